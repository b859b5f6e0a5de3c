//! Beam search for a win. It hashes and cuts as it likes, so it can never show that a position is lost.

mod admission;
mod children;
mod diversity;
mod expansion;
mod fingerprint;
mod foundations;
mod incumbent;
pub mod level;
pub mod node;
mod penalties;
pub mod piles;
pub mod plan;
mod queue;
mod row;
mod series;
mod shorten;
mod start;
#[cfg(test)]
mod tests;

use std::sync::{Mutex, MutexGuard, OnceLock};
use std::thread;

pub(super) use shorten::{shorten, tidy};

use super::state::Spider;
use crate::engine::Tuning;
use crate::search::{Budget, Limit, Meter};
use crate::spider::packed::setup::Setup;
use crate::spider::packed::step::Step;
use crate::spider::packed::tableau::Tableau;
use level::{Beam, Pace};
use node::{NARROW, WIDE};
use plan::{BeamPlan, Room, is_wide};
use series::Series;
use winnable_core::moves::Move;
use winnable_core::rules::Discard;

/// A search that ends within this many nodes would lose more by starting a thread than it gained.
const NODES_ALONE: u64 = 1_500;

/// Attempts at a win. It can be left off and taken up again.
pub(super) struct BeamSearch<'a> {
    root: &'a Spider,
    room: Room,
    series: Mutex<Series>,
    win: OnceLock<Vec<Step>>,
}

/// What the workers share until the search is left off.
struct Turn<'a> {
    is_over: &'a (dyn Fn() -> bool + Sync),
    budget: Budget<'a>,
    /// What no worker holds.
    memory: Mutex<usize>,
}

impl<'a> Turn<'a> {
    fn new(is_over: &'a (dyn Fn() -> bool + Sync), budget: Budget<'a>) -> Turn<'a> {
        Turn { is_over, budget, memory: Mutex::new(budget.memory) }
    }
}

/// A worker's part of the memory. Its beam keeps its buffers between attempts, so the part never shrinks.
struct Held<'a> {
    memory: &'a Mutex<usize>,
    bytes: usize,
}

impl Held<'_> {
    /// Takes what the plan needs. `plan` is told the most that it can have.
    fn grow_for(&mut self, room: Room, plan: impl FnOnce(usize) -> (BeamPlan, Vec<Step>)) -> (BeamPlan, Vec<Step>) {
        let mut left = self.memory.lock().expect("nothing panics under this lock");
        let (plan, opening) = plan(self.bytes + *left);
        let more = room.bytes(&plan).saturating_sub(self.bytes).min(*left);
        (*left, self.bytes) = (*left - more, self.bytes + more);
        (plan, opening)
    }
}

impl Drop for Held<'_> {
    fn drop(&mut self) {
        *self.memory.lock().expect("nothing panics under this lock") += self.bytes;
    }
}

/// Stops an attempt when another has won.
struct Rivalry<'a, 'b> {
    meter: Meter<'a>,
    win: &'b OnceLock<Vec<Step>>,
}

impl Pace for Rivalry<'_, '_> {
    #[inline]
    fn tick(&mut self) -> Result<(), Limit> {
        self.meter.tick()?;
        if self.win.get().is_some() { Err(Limit::Interrupted) } else { Ok(()) }
    }
}

impl<'a> BeamSearch<'a> {
    pub(super) fn new(root: &'a Spider, tuning: &Tuning<'_>) -> BeamSearch<'a> {
        let room = Room::new(&root.shared.deal, tuning, 0);
        BeamSearch { root, room, series: Mutex::new(Series::new(tuning.seed)), win: OnceLock::new() }
    }

    /// Starts attempts until one wins or `nodes` more are spent. Spare threads take attempts of their own after the first,
    /// and any that is idle shares the levels of a wide one.
    pub(super) fn run(&self, nodes: u64, budget: Budget<'_>) -> Result<Option<Vec<Move>>, Limit> {
        let until = budget.nodes_spent().saturating_add(nodes);
        let is_over = || budget.nodes_spent() >= until;
        let turn = &Turn::new(&is_over, budget);
        let ended = thread::scope(|scope| {
            self.work(turn, &|| {
                if budget.nodes_spent() <= NODES_ALONE {
                    return;
                }
                // All are borrowed before any starts: one that ends at once would else be borrowed again, for ever.
                for borrowed in std::iter::from_fn(|| budget.borrow_thread()).collect::<Vec<_>>() {
                    let help = move || drop((self.work(turn, &|| ()), borrowed));
                    let is_late = self.win.get().is_some() || is_over() || budget.check().is_err();
                    if is_late || thread::Builder::new().spawn_scoped(scope, help).is_err() {
                        break;
                    }
                }
            })
        });
        self.moves().map_or(ended.map(|()| None), |win| Ok(Some(win)))
    }

    /// The same on this thread, until its attempts have taken up so many positions, whatever others spend meanwhile.
    pub(super) fn run_alone(&self, positions: u64, budget: Budget<'_>) -> Result<Option<Vec<Move>>, Limit> {
        self.work(&Turn::new(&|| self.series().positions >= positions, budget), &|| ()).map(|()| self.moves())
    }

    fn series(&self) -> MutexGuard<'_, Series> {
        self.series.lock().expect("nothing panics under this lock")
    }

    fn moves(&self) -> Option<Vec<Move>> {
        self.win.get().map(|line| with_discards(self.root.board, &self.root.shared.deal, line))
    }

    /// `spawn` is called before each attempt.
    fn work(&self, turn: &Turn<'_>, spawn: &dyn Fn()) -> Result<(), Limit> {
        let work = if is_wide(&self.root.shared.deal) { Self::attempts::<WIDE> } else { Self::attempts::<NARROW> };
        work(self, turn, spawn)
    }

    fn attempts<const LANES: usize>(&self, turn: &Turn<'_>, spawn: &dyn Fn()) -> Result<(), Limit> {
        let (deal, budget) = (&self.root.shared.deal, turn.budget);
        let mut beam = Beam::<LANES>::new(deal, &self.root.shared.evaluation);
        beam.lender = Some(budget);
        let mut held = Held { memory: &turn.memory, bytes: 0 };
        while self.win.get().is_none() && !(turn.is_over)() {
            spawn();
            let (plan, opening) = held
                .grow_for(self.room, |most| self.series().next(deal, self.room.within(most.min(budget.memory / 2))));
            let pace = &mut Rivalry { meter: budget.meter(), win: &self.win };
            // Even an attempt with no move to make counts, so that the beam always ends.
            pace.tick()?;
            let attempted = beam.attempt(&self.root.board, &opening, &plan, pace);
            beam.report(budget);
            let mut series = self.series();
            if let Some(line) = attempted? {
                self.win.get_or_init(|| line);
            } else if let Some(nearest) = &beam.nearest {
                series.incumbent.offer(nearest.cost, || beam.line_to(nearest.trail));
                series.penalties.learn(&nearest.stuck);
            }
            let positions = beam.trail.len() - opening.len();
            let width = beam.nearest.map_or(plan.width, |nearest| plan.width_at(nearest.cost));
            let was_crowded = positions >= 4 * width || width <= 4;
            series.count(positions, was_crowded);
            if !was_crowded && opening.is_empty() {
                // So few positions that the beam never filled are the complete search's to finish.
                break;
            }
        }
        Ok(())
    }
}

/// The moves of a line of the beam's, which takes each whole suit to leave at once.
fn with_discards(mut board: Tableau, deal: &Setup, line: &[Step]) -> Vec<Move> {
    if deal.discard == Discard::Auto {
        return line.iter().map(|step| step.to_move(deal)).collect();
    }
    let (mut moves, mut line) = (Vec::with_capacity(line.len() + 8), line.iter().copied());
    loop {
        let whole_suit = (0..deal.columns).find(|&column| board.columns[column].length() == deal.ranks);
        let discards = whole_suit.map(|column| (Step::discard(column), deal.ranks / deal.leaving()));
        let Some((step, times)) = discards.or_else(|| Some((line.next()?, 1))) else { return moves };
        for _ in 0..times {
            moves.push(step.to_move(deal));
            board.play(step, deal);
        }
    }
}
