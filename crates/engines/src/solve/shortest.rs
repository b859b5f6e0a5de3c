//! The fewest moves, from both ends: IDA* raises the lower bound, and the engine looks for shorter wins, in turns.

use web_time::Instant;

use crate::engine::{Engine, Gap, Milestone, Tuning};
use crate::search::{Budget, Ida, Limit, MemoryBudget, Outcome};
use winnable_core::moves::Move;
use winnable_core::position::Position;

/// Work is counted in nodes of the engine's, or in positions that IDA* generates, which take about as long.
const FIRST_TURN: u64 = 16_000;
const GENERATED_PER_NODE: u64 = 8;
/// A proof is in reach if the iterations that are left would take less work than this, each three times the last.
const IN_REACH: u64 = 1 << 34;
/// With none in reach, IDA* has a sixteenth of the work until this much is done, and then a quarter.
const LATE: u64 = 3_000_000;

/// The shortest win found within the budget, and each step by which the ends came together.
pub(crate) fn minimise<E: Engine>(
    position: &Position,
    win: Vec<Move>,
    tuning: &Tuning<'_>,
    start: Instant,
    budget: Budget<'_>,
) -> (Vec<Move>, Vec<Milestone>) {
    let Some(mut root) = E::pack(position, &Tuning { shortest: true, ..*tuning }) else {
        return Gap::new(win, 0, start, budget).finish();
    };
    let whole = root.take_share(budget);
    let [for_ida, for_engine] = [3, 1].map(|quarters| Budget { memory: whole.memory / 4 * quarters, ..whole });
    let (gap, memory) = (Gap::new(win, tuning.bound.of(&mut root), start, budget), MemoryBudget::new(for_ida.memory));
    if !gap.is_closed() {
        root.study(&gap, tuning, whole);
        gap.raise(tuning.bound.of(&mut root));
    }
    let (mut ida, mut can_shorten) = (Ida::new(&root, tuning.bound, &memory, for_ida).ok(), true);
    let (mut proving, mut shortening) = (0_u64, 0);
    while !gap.is_closed() && budget.check().is_ok() && (can_shorten || ida.is_some()) {
        let is_in_reach = 3_u64.saturating_pow(gap.lengths().len() as u32).saturating_mul(proving) < IN_REACH;
        let work = proving + shortening;
        let share = match (can_shorten, is_in_reach) {
            (false, _) => 16,
            (_, true) => E::SIXTEENTHS_TO_PROVE,
            _ if work < LATE => 1,
            _ => 4,
        };
        let turn = |share: u64| (work / 64 * share).max(FIRST_TURN);
        let Some(search) = ida.as_mut().filter(|_| 16 * proving <= share * work) else {
            let before = budget.nodes_spent();
            can_shorten = root.shorten(&gap, turn(16 - share), tuning, for_engine);
            shortening += budget.nodes_spent() - before;
            continue;
        };
        let before = budget.counters.work().generated;
        match root.in_moves(search.advance(for_ida.slice(turn(share) / GENERATED_PER_NODE))) {
            Outcome::Won(win) => gap.offer(win),
            Outcome::Lost => gap.raise(search.fewest()),
            Outcome::Stopped(Limit::Nodes) => {}
            Outcome::Stopped(_) => ida = None,
        }
        proving += budget.counters.work().generated - before;
    }
    gap.finish()
}
