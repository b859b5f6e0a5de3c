//! The default strategy: four searches share the nodes, in turns that grow longer. Each has all the threads in its turn.

use super::arrangements::{Arrangements, POSITIONS_TO_FINISH};
use super::beam::BeamSearch;
use super::cuts::endless_places;
use super::state::Spider;
use crate::engine::{Engine, Tuning};
use crate::search::{Budget, Limit, Outcome, dfs};
use crate::spider::packed::setup::Setup;
use winnable_core::moves::Move;
use winnable_core::position::Position;

/// The beam has this many nodes to itself, or the second number in an opening, which is hardly ever lost.
const FIRST_TURN: u64 = 1_000;
const FIRST_TURN_OF_OPENING: u64 = 1_000_000;
/// Most deals are won by now, so from here on a proof is worth more.
const LATE: u64 = 50_000;
/// A position that has outlasted so many nodes is seldom won by the beam, unless it is an opening.
const VERY_LATE: u64 = 1_500_000;
/// For the narrow beams with which each thread tries to finish the exploration's lines.
const MEMORY_TO_FINISH: usize = 2 << 20;

#[derive(Clone, Copy)]
enum Search {
    DepthFirst,
    Relaxation,
    Exploration,
    Beam,
}

fn is_opening(deal: &Setup) -> bool {
    deal.cards > 52 && deal.rows() > 2
}

impl Search {
    const ALL: [Search; 4] = [Search::DepthFirst, Search::Relaxation, Search::Exploration, Search::Beam];

    /// Its share of the nodes, once so many are spent. The relaxation's cost about as much as the beam's, the
    /// exploration's twice as much, and those of depth-first search three times.
    fn share(self, deal: &Setup, arrangements: Option<&Arrangements>, spent: u64) -> u64 {
        let (is_late, looks_lost) = (spent > LATE, arrangements.is_some_and(Arrangements::looks_lost));
        match (self, arrangements) {
            (Search::Beam, Some(others)) if spent > VERY_LATE && others.can_explore && !is_opening(deal) => 64,
            (Search::Beam, _) => 256,
            (Search::DepthFirst, _) if is_opening(deal) => 1,
            (Search::DepthFirst, None) => 128,
            (Search::DepthFirst, _) if deal.rows() == 0 => 32,
            (Search::DepthFirst, _) => 4,
            (_, None) => 0,
            (Search::Relaxation, Some(arrangements)) if !arrangements.is_relaxing() => 0,
            // So far from the last row it nearly always outgrows the memory before it ends.
            (Search::Relaxation, _) if is_opening(deal) && deal.rows() > 3 => 16,
            (Search::Relaxation, _) if !is_late || is_opening(deal) => 64,
            (Search::Relaxation, _) if looks_lost => 320,
            (Search::Relaxation, _) => 96,
            (Search::Exploration, Some(arrangements)) if !is_late || !arrangements.can_explore => 0,
            (Search::Exploration, _) => 160,
        }
    }
}

pub(super) fn decide(
    root: &Spider,
    position: &Position,
    tuning: &Tuning<'_>,
    budget: Budget<'_>,
) -> Result<Outcome<Move>, Limit> {
    let (deal, cuts, start) = (&root.shared.deal, root.shared.cuts, budget.nodes_spent());
    if cuts.endless_places {
        budget.meter().tick()?;
        if endless_places::is_lost(deal) {
            return Ok(Outcome::Lost);
        }
    }
    let beam = BeamSearch::new(root, tuning);
    let first_turn = if is_opening(deal) { FIRST_TURN_OF_OPENING } else { FIRST_TURN };
    if let Some(win) = beam.run(first_turn, budget)? {
        return Ok(Outcome::Won(win));
    }
    let mut arrangements = cuts.any_arrangement.then(|| Arrangements::new(deal)).flatten();
    // Stride scheduling: the search whose clock is behind goes next, and a node costs it less the larger its share.
    let (mut clocks, mut depth_first_turn) = ([0, 0, 0, first_turn], FIRST_TURN / 4);
    let mut has_room_for_depth_first = true;
    loop {
        let (before, spent) = (budget.nodes_spent(), budget.nodes_spent() - start);
        let share = |search| match search {
            Search::DepthFirst if !has_room_for_depth_first => 0,
            search => search.share(deal, arrangements.as_ref(), spent),
        };
        let running = Search::ALL.into_iter().filter(|&search| share(search) > 0);
        let search = running.min_by_key(|&search| clocks[search as usize]).expect("the beam always runs");
        let (now, share, looks_lost) =
            (clocks[search as usize], share(search), arrangements.as_ref().is_some_and(Arrangements::looks_lost));
        let turn = (spent / 8 * share / 256).max(FIRST_TURN / 4);
        let kept = arrangements.as_ref().map_or(0, Arrangements::bytes);
        let rest = Budget { memory: budget.memory.saturating_sub(kept), ..budget };
        let win = match (search, &mut arrangements) {
            (Search::DepthFirst, _) => {
                match dfs(root, rest.slice(depth_first_turn)) {
                    // It starts afresh each time, so its turns must grow fast.
                    Outcome::Stopped(Limit::Nodes) => depth_first_turn = depth_first_turn.saturating_mul(4),
                    Outcome::Stopped(Limit::Memory) if looks_lost => {}
                    // The others can go on in any memory, but only a limit would ever end them on a lost position.
                    Outcome::Stopped(Limit::Memory) if budget.deadline.is_some() => has_room_for_depth_first = false,
                    outcome => return Ok(root.in_moves(outcome)),
                }
                None
            }
            (Search::Relaxation, Some(arrangements)) => match arrangements.relax(turn, budget)? {
                Some(_) => return Ok(Outcome::Lost),
                None => None,
            },
            (Search::Exploration, Some(arrangements)) => {
                let spare = Budget { memory: MEMORY_TO_FINISH.min(rest.memory / 8), ..rest };
                arrangements.explore(turn, tuning.seed, budget, |line| finish(position, line, tuning, spare))?
            }
            _ => beam.run(turn, rest)?,
        };
        if let Some(win) = win {
            return Ok(Outcome::Won(win));
        }
        budget.check()?;
        // A search that is not running must not save up.
        clocks.iter_mut().for_each(|clock| *clock = now.max(*clock));
        clocks[search as usize] += (budget.nodes_spent() - before).max(turn) * 256 / share;
    }
}

/// Plays the line, and has the beam win from its end.
fn finish(
    start: &Position,
    line: Vec<Move>,
    tuning: &Tuning<'_>,
    budget: Budget<'_>,
) -> Result<Option<Vec<Move>>, Limit> {
    let mut position = start.clone();
    // A suit that left by itself before the line meant it to may spoil the rest.
    if line.iter().any(|&played| position.play(played).is_err()) {
        return Ok(None);
    }
    if position.is_won() {
        return Ok(Some(line));
    }
    let end = Spider::pack(&position, tuning).expect("no larger than the start");
    Ok(BeamSearch::new(&end, tuning).run_alone(POSITIONS_TO_FINISH, budget)?.map(|rest| [line, rest].concat()))
}
