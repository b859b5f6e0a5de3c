//! Spider, packed: up to 13 ranks, 13 columns and 104 cards.

mod board;
mod bound;
mod cuts;
mod deal;
mod key;
mod state;
mod step;
#[cfg(test)]
mod tests;

pub(crate) use state::Spider;

use super::{Cut, Engine, NamedHeuristic, Tuning, best_first_then_dfs};
use crate::moves::Move;
use crate::position::Position;
use crate::search::{Budget, Outcome};
use deal::Deal;
use step::Step;

impl Engine for Spider {
    const CUTS: &[Cut] = cuts::ALL;
    const HEURISTICS: &[NamedHeuristic] =
        &[NamedHeuristic { name: "disorder", about: "counts the cards that lie out of order", weights: &[] }];

    fn pack(position: &Position, tuning: &Tuning<'_>) -> Option<Spider> {
        Some(Spider::new(Deal::new(position)?, tuning))
    }

    fn spell(&self, step: Step, moves: &mut Vec<Move>) {
        moves.push(step.spelled(&self.shared.deal));
    }

    fn auto(&self, _: &Position, _: &Tuning<'_>, budget: Budget<'_>) -> Outcome<Move> {
        self.spelled(best_first_then_dfs(self, budget))
    }
}
