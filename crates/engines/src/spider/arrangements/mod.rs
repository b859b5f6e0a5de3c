//! Searches of whole classes of positions, which reach across the rows of the stock.
//!
//! Most of Spider's positions differ only by moves that can be taken back, and a row lands differently on each, so
//! their numbers multiply from row to row. Here they are one class, and what a dealt card fell on is chosen when it
//! moves. A relaxation of the classes proves losses. Where it does not, it guides a search of exact classes for a win.

mod chained_deal;
mod class;
mod exact;
mod fixed_point;
mod guided;
#[cfg(test)]
mod invariant;
mod matching;
mod reconstruction;
mod relaxed;
mod sets;
#[cfg(test)]
pub(super) mod tests;

use crate::engine::Cut;
use crate::search::{Budget, Limit};
use crate::spider::packed::setup::Setup;
use chained_deal::ChainedDeal;
use fixed_point::{Distances, FixedPoint};
use guided::{Attempt, ExactSearch};
use winnable_core::moves::Move;
use winnable_core::random::Random;

/// The argument is in `relaxed.rs`.
pub(crate) const CUT: Cut = Cut {
    name: "any-arrangement",
    about: "the deal is lost even if, at each move, the cards that have moved lie in the best way that they ever could",
    keeps_shortest: true,
};

/// The classes that the first attempt at a win may keep. Each later one may keep so many more.
const FIRST_ATTEMPT: usize = 2_000;
const WIDER: usize = 2_000;

/// Both searches can be left off and taken up again.
pub(super) struct Arrangements {
    deal: ChainedDeal,
    /// `None` once it has ended without a proof, or outgrown its memory.
    relaxation: Option<FixedPoint>,
    distances: Option<Distances>,
    seeks_wins: bool,
    attempts: usize,
}

impl Arrangements {
    /// `None` if the classes cannot describe this deal.
    pub(super) fn new(setup: &Setup) -> Option<Arrangements> {
        let deal = ChainedDeal::new(setup)?;
        let relaxation = Some(FixedPoint::new(&deal));
        // Exact classes know nothing of `runs-onto=suit`.
        Some(Arrangements { deal, relaxation, distances: None, seeks_wins: !setup.runs_keep_suit, attempts: 0 })
    }

    /// What it keeps between turns.
    pub(super) fn bytes(&self) -> usize {
        self.relaxation.as_ref().map_or(0, FixedPoint::bytes) + self.distances.as_ref().map_or(0, Distances::bytes)
    }

    /// The relaxation has met no goal yet. After one it may still prove a loss, but seldom does.
    pub(super) fn looks_lost(&self) -> bool {
        self.relaxation.as_ref().is_some_and(|relaxation| !relaxation.has_goal())
    }

    pub(super) fn is_relaxing(&self) -> bool {
        self.relaxation.is_some()
    }

    pub(super) fn can_seek(&self) -> bool {
        self.seeks_wins && self.distances.is_some()
    }

    /// Spends up to `nodes` on the relaxation. If that shows the deal lost, returns how many classes it took.
    pub(super) fn relax(&mut self, nodes: u64, budget: Budget<'_>) -> Result<Option<u64>, Limit> {
        let Some(relaxation) = &mut self.relaxation else { return Ok(None) };
        let ended = relaxation.grow(&self.deal, budget.memory / 4 * 3, &mut budget.slice(nodes).meter());
        if relaxation.proves_loss() {
            return Ok(Some(relaxation.classes()));
        }
        budget.check()?;
        if relaxation.has_goal() {
            // The old ones make room first.
            self.distances = None;
            self.distances = Some(relaxation.distances());
        }
        if relaxation.is_reached() || ended == Err(Limit::Memory) {
            self.relaxation = None;
        }
        Ok(None)
    }

    /// Starts attempts until `nodes` are spent, or one gets to three empty columns with the stock out and `finish`
    /// makes a win of its moves.
    pub(super) fn seek(
        &mut self,
        nodes: u64,
        seed: u64,
        budget: Budget<'_>,
        mut finish: impl FnMut(Vec<Move>) -> Result<Option<Vec<Move>>, Limit>,
    ) -> Result<Option<Vec<Move>>, Limit> {
        let Some(distances) = &self.distances else { return Ok(None) };
        let until = budget.nodes_spent().saturating_add(nodes);
        let room = budget.memory.saturating_sub(self.bytes()) / 2 / ExactSearch::BYTES_PER_CLASS;
        let mut guided = ExactSearch::new();
        while budget.nodes_spent() < until {
            let most_classes = (FIRST_ATTEMPT + WIDER * self.attempts).min(room).max(1);
            let seed = Random::new(seed ^ (self.attempts as u64) << 32).next_u64();
            let attempt = Attempt { deal: &self.deal, distances, seed, most_classes };
            self.attempts += 1;
            let moves = guided.run(&attempt, &mut budget.meter())?;
            if let Some(win) = moves.map(&mut finish).transpose()?.flatten() {
                return Ok(Some(win));
            }
        }
        Ok(None)
    }
}
