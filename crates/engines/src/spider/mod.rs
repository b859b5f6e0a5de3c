//! Spider, packed: up to 13 ranks, 20 columns and 208 cards.

mod any_size;
mod arrangements;
mod auto;
pub mod beam;
pub mod blind;
mod cuts;
pub mod evaluation;
pub mod packed;
mod state;
#[cfg(test)]
mod tests;
mod tidy;

use std::sync::Arc;

pub(crate) use any_size::AnySizeSpider;
#[cfg(test)]
pub(crate) use arrangements::tests::{Refutation, refute};
pub use cuts::endless_places::is_lost_with_endless_places;
pub(crate) use state::Spider;

use crate::engine::{Cut, Engine, Gap, NamedHeuristic, Strategy, Tuning};
use crate::search::{Budget, Outcome};
use cuts::loose_cards::Verdicts;
use evaluation::weights::{DISORDER, FITTED};
use packed::setup::Setup;
use packed::step::Step;
use tidy::{elimination, shortcuts};
use winnable_core::moves::Move;
use winnable_core::position::Position;
use winnable_core::rules::Variant;

/// A longer win has wandered, as only those of the complete searches do.
const MOST_MOVES_PER_CARD: usize = 3;
/// Enough for a win of some thousand moves.
const ELIMINATION_NODES: u64 = 10_000;

impl Engine for Spider {
    const CUTS: &[Cut] = cuts::ALL;
    const HEURISTICS: &[NamedHeuristic] = &[FITTED, DISORDER];
    const SPECIAL: Option<Strategy> = Some(Strategy::Beam);

    fn accepts(variant: Variant) -> bool {
        let Variant { deal_on_empty: _, deal_when_stuck, discard, runs_keep_suit: _, between_foundations: _ } = variant;
        !deal_when_stuck && discard != winnable_core::Discard::Never
    }

    fn pack(position: &Position, tuning: &Tuning<'_>) -> Option<Spider> {
        Some(Spider::new(Setup::new(position)?, tuning))
    }

    fn take_share<'a>(&mut self, budget: Budget<'a>) -> Budget<'a> {
        let shared = Arc::get_mut(&mut self.shared).expect("no search has begun");
        let for_verdicts = if shared.cuts.loose_cards { Verdicts::MOST_BYTES.min(budget.memory / 8) } else { 0 };
        shared.verdicts = Verdicts::new(for_verdicts);
        let for_bases = shared.deal.bases.limit(budget.memory / 16);
        Budget { memory: budget.memory - for_verdicts - for_bases, ..budget }
    }

    fn push_moves(&self, step: Step, moves: &mut Vec<Move>) {
        moves.push(step.to_move(&self.shared.deal));
    }

    fn auto(&self, position: &Position, tuning: &Tuning<'_>, budget: Budget<'_>) -> Outcome<Move> {
        auto::decide(self, position, tuning, budget).unwrap_or_else(Outcome::Stopped)
    }

    fn special(&self, tuning: &Tuning<'_>, budget: Budget<'_>) -> Option<Outcome<Move>> {
        let beam = beam::BeamSearch::new(self, tuning);
        // A run ends early when its beam never fills; only a win or a limit ends the search.
        let mut ends = std::iter::repeat_with(|| beam.run(u64::MAX, budget).transpose()).flatten();
        Some(ends.next()?.map_or_else(Outcome::Stopped, Outcome::Won))
    }

    fn tidy(position: &Position, win: Vec<Move>, tuning: &Tuning<'_>, budget: Budget<'_>) -> Vec<Move> {
        let uncut = Tuning { no_prune: &["all".to_owned()], ..*tuning };
        let mut root = Spider::pack(position, &uncut).expect("packed before");
        let budget = root.take_share(budget);
        let deal = &root.shared.deal;
        let wanders = win.len() > MOST_MOVES_PER_CARD * deal.cards;
        let win = if wanders { shortcuts::take(&root, win, budget.memory) } else { win };
        let win = beam::tidy(deal, win, tuning, budget);
        elimination::eliminate(deal, &win, budget.slice(ELIMINATION_NODES).meter())
    }

    fn shorten(&self, gap: &Gap<'_>, nodes: u64, tuning: &Tuning<'_>, budget: Budget<'_>) -> bool {
        beam::shorten(&self.shared.deal, gap, nodes, tuning, budget)
    }
}
