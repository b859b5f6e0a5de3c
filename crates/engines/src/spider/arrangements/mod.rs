//! Searches of whole classes of positions, which reach across the rows of the stock.
//!
//! Most of Spider's positions differ only by moves that can be taken back, and a row lands differently on each, so
//! their numbers multiply from row to row. Here they are one class, and what a dealt card fell on is chosen when it
//! moves. A relaxation of the classes proves losses. An exploration of exact classes finds narrow wins, and the
//! relaxation guides it where it can.

mod chained_deal;
mod class;
mod dead_end;
mod exact;
mod exploration;
mod fixed_point;
mod frontier;
mod graph;
mod inference;
#[cfg(test)]
mod invariant;
mod layers;
mod matching;
mod novelty;
mod reconstruction;
mod relaxed;
mod sets;
#[cfg(test)]
pub(super) mod tests;
mod weights;

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::thread;

pub(super) use exploration::POSITIONS_TO_FINISH;

use crate::engine::Cut;
use crate::search::{Budget, Limit};
use crate::spider::packed::setup::Setup;
use chained_deal::ChainedDeal;
use exploration::{Exploration, Turn};
use fixed_point::FixedPoint;
use graph::Distances;
use winnable_core::moves::Move;

/// The argument is in `relaxed.rs`, `inference.rs` and `dead_end.rs`.
pub(crate) const CUT: Cut = Cut {
    name: "any-arrangement",
    about: "the deal is lost even if, at each move, the cards that have moved lie in the best way that they ever could",
    keeps_shortest: true,
};

/// One more thread explores for each so much memory. With less, its attempts would be too small to be of use.
const BYTES_PER_EXPLORER: usize = 64 << 20;

/// Both searches can be left off and taken up again.
pub(super) struct Arrangements {
    deal: ChainedDeal,
    /// `None` once it has ended without a proof, or outgrown its memory.
    relaxation: Option<FixedPoint>,
    guide: Option<Distances>,
    pub(super) can_explore: bool,
    /// One for each thread.
    explorations: Vec<Exploration>,
    attempts: AtomicU64,
}

impl Arrangements {
    /// `None` if the classes cannot describe this deal.
    pub(super) fn new(setup: &Setup) -> Option<Arrangements> {
        let deal = ChainedDeal::new(setup)?;
        let (relaxation, (guide, explorations, attempts)) = (Some(FixedPoint::new(&deal)), Default::default());
        // Exact classes know nothing of `runs-onto=suit`.
        Some(Arrangements { deal, relaxation, guide, can_explore: !setup.runs_keep_suit, explorations, attempts })
    }

    /// What it keeps between turns.
    pub(super) fn bytes(&self) -> usize {
        self.relaxation.as_ref().map_or(0, FixedPoint::bytes)
            + self.guide.as_ref().map_or(0, Distances::bytes)
            + self.explorations.iter().map(Exploration::bytes).sum::<usize>()
    }

    /// The relaxation has met no goal yet. After one it may still prove a loss, but seldom does.
    pub(super) fn looks_lost(&self) -> bool {
        self.relaxation.as_ref().is_some_and(|relaxation| !relaxation.has_goal())
    }

    pub(super) fn is_relaxing(&self) -> bool {
        self.relaxation.is_some()
    }

    /// Spends up to `nodes` on the relaxation. If that shows the deal lost, returns how many classes it took.
    pub(super) fn relax(&mut self, nodes: u64, budget: Budget<'_>) -> Result<Option<u64>, Limit> {
        let Some(relaxation) = &mut self.relaxation else { return Ok(None) };
        let ended = relaxation.grow(&self.deal, Budget { memory: budget.memory / 4 * 3, ..budget.slice(nodes) });
        if relaxation.proves_loss() {
            return Ok(Some(relaxation.graph.classes() as u64));
        }
        budget.check()?;
        if relaxation.has_goal() {
            // The old guide makes room first.
            if self.guide.take().is_none() {
                self.explorations.iter_mut().for_each(Exploration::give_way_to_guide);
            }
            self.guide = Some(relaxation.graph.distances(relaxation.is_reached()));
        }
        if relaxation.is_reached() || ended == Err(Limit::Memory) {
            self.relaxation = None;
        }
        Ok(None)
    }

    /// Spends `nodes` on the exploration, in an eighth of the memory, or stops when `finish` makes a win of a line. Spare
    /// threads make attempts of their own.
    pub(super) fn explore(
        &mut self,
        nodes: u64,
        seed: u64,
        budget: Budget<'_>,
        finish: impl Fn(Vec<Move>) -> Result<Option<Vec<Move>>, Limit> + Sync,
    ) -> Result<Option<Vec<Move>>, Limit> {
        let helpers: Vec<_> = (0..budget.memory / BYTES_PER_EXPLORER).map_while(|_| budget.borrow_thread()).collect();
        let (memory, slice, win) = (budget.memory / 8 / (1 + helpers.len()), budget.slice(nodes), OnceLock::new());
        self.explorations.retain(|exploration| exploration.bytes() <= memory);
        self.explorations.resize_with(1 + helpers.len(), Exploration::default);
        let turn = Turn { deal: &self.deal, guide: self.guide.as_ref(), attempts: &self.attempts, seed, memory };
        let work = |exploration: &mut Exploration| -> Result<(), Limit> {
            let mut meter = slice.meter();
            while win.get().is_none() {
                if let Some(line) = exploration.step(&turn, &mut meter)? {
                    // The beam has a meter of its own, which must see all that this one has spent.
                    drop(meter);
                    finish(line)?.into_iter().for_each(|moves| drop(win.set(moves)));
                    meter = slice.meter();
                }
            }
            Ok(())
        };
        let (own, others) = self.explorations.split_first_mut().expect("one for this thread");
        thread::scope(|scope| {
            // If the system refuses a thread, the search goes on without it.
            others.iter_mut().for_each(|other| drop(thread::Builder::new().spawn_scoped(scope, || work(other))));
            // It ends with the slice, or with a limit that the whole budget shows.
            let _ = work(own);
        });
        win.into_inner().map_or_else(|| budget.check().map(|()| None), |win| Ok(Some(win)))
    }
}
