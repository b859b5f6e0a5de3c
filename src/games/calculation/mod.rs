//! Calculation, for up to 13 ranks, 13 piles and 104 cards.

mod blocked_piles;
mod bound;
mod deal;
mod empty_piles;
mod fit;
mod nibbles;
mod state;
mod sure_play;
#[cfg(test)]
mod tests;

use deal::Deal;
pub(crate) use state::Packed;
use state::Step;

use super::{Cut, Engine, NamedHeuristic, Tuning, best_first_then_dfs};
use crate::moves::Move;
use crate::position::Position;
use crate::search::{Budget, Outcome};

impl Engine for Packed {
    const CUTS: &[Cut] = &[empty_piles::CUT, sure_play::CUT, blocked_piles::CUT];
    const HEURISTICS: &[NamedHeuristic] = &[fit::HEURISTIC];

    fn pack(position: &Position, tuning: &Tuning<'_>) -> Option<Packed> {
        Some(Packed::new(Deal::new(position)?, tuning))
    }

    fn spell(&self, step: Step, moves: &mut Vec<Move>) {
        moves.push(step.spell());
    }

    fn auto(&self, _: &Position, _: &Tuning<'_>, budget: Budget<'_>) -> Outcome<Move> {
        self.spelled(best_first_then_dfs(self, budget))
    }
}
