//! Calculation, for up to 13 ranks, 13 piles and 104 cards.

mod any_size;
mod blocked_piles;
mod bound;
mod cdcl;
mod deal;
mod empty_piles;
mod fit;
mod lanes;
mod nibbles;
mod rollout;
mod slots;
mod state;
mod sure_play;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use any_size::AnySizeCalculation;
pub(crate) use cdcl::{Fact, Tracer};
use deal::Deal;
pub use rollout::{Fitted, fit as fit_policy};
use slots::Slots;
pub(crate) use state::Packed;
use state::Step;

use super::{Cut, Engine, NamedHeuristic, Tuning, best_first_then_dfs};
use crate::model::moves::Move;
use crate::model::position::Position;
use crate::model::rules::Variant;
use crate::search::{Budget, Limit, Outcome, dfs};

impl Engine for Packed {
    const CUTS: &[Cut] = &[empty_piles::CUT, sure_play::CUT, blocked_piles::CUT, cdcl::CUT];
    const HEURISTICS: &[NamedHeuristic] = &[fit::HEURISTIC];

    fn accepts(variant: Variant) -> bool {
        variant == Variant::USUAL
    }

    fn pack(position: &Position, tuning: &Tuning<'_>) -> Option<Packed> {
        Some(Packed::new(Deal::new(position)?, tuning))
    }

    fn spell(&self, step: Step, moves: &mut Vec<Move>) {
        moves.push(step.spell());
    }

    fn auto(&self, _: &Position, tuning: &Tuning<'_>, budget: Budget<'_>) -> Outcome<Move> {
        // Only the forward searches have a use for a heuristic, so whoever chooses or weights one means them.
        if tuning.heuristic.is_some() || !tuning.weights.is_empty() {
            return self.spelled(best_first_then_dfs(self, budget));
        }
        match by_plan(self.deal(), tuning, budget) {
            Ok(Some(outcome)) => outcome,
            Ok(None) => self.spelled(best_first_then_dfs(self, budget)),
            Err(Limit::Memory) => self.spelled(dfs(self, budget)),
            Err(limit) => Outcome::Stopped(limit),
        }
    }
}

/// The verdict of the searches that choose a route for each card, if they can give one.
fn by_plan(deal: &Deal, tuning: &Tuning<'_>, budget: Budget<'_>) -> Result<Option<Outcome<Move>>, Limit> {
    let Some(slots) = Slots::new(deal) else { return Ok(None) };
    let plan = match rollout::search(deal, &slots, tuning.seed, budget)? {
        None if !tuning.allows(&cdcl::CUT) => return Ok(None),
        None => cdcl::search(deal, &slots, tuning.allows(&empty_piles::CUT), budget)?,
        found => found,
    };
    Ok(Some(plan.map_or(Outcome::Lost, |plan| Outcome::Won(slots.carry_out(deal, &plan)))))
}
