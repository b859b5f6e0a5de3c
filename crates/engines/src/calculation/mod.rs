//! Calculation, for up to 13 ranks, 13 piles and 104 cards.

mod any_size;
mod blocked_piles;
mod bound;
mod cdcl;
mod empty_piles;
mod fit;
mod lanes;
mod nibbles;
pub mod rollout;
pub mod setup;
mod shorten;
pub mod slots;
mod state;
mod sure_play;
#[cfg(test)]
pub(crate) mod tests;
mod transfers;

pub(crate) use any_size::AnySizeCalculation;
pub(crate) use cdcl::{Fact, Tracer};
use setup::Setup;
use slots::Slots;
pub(crate) use state::Packed;
use state::Step;
pub(crate) use transfers::WithTransfers;

use crate::engine::{Cut, Engine, Gap, NamedHeuristic, Strategy, Tuning, best_first_then_dfs};
use crate::search::{Budget, Limit, Outcome, dfs, with_best_instructions};
use winnable_core::moves::Move;
use winnable_core::position::Position;
use winnable_core::rules::Variant;

impl Engine for Packed {
    const CUTS: &[Cut] = &[empty_piles::CUT, sure_play::CUT, blocked_piles::CUT, cdcl::CUT];
    const HEURISTICS: &[NamedHeuristic] = &[fit::HEURISTIC];
    const SPECIAL: Option<Strategy> = Some(Strategy::Cdcl);
    /// The bound is nearly always exact, and the rollouts meet it sooner.
    const SIXTEENTHS_TO_PROVE: u64 = 4;

    fn accepts(variant: Variant) -> bool {
        variant == Variant::USUAL
    }

    fn pack(position: &Position, tuning: &Tuning<'_>) -> Option<Packed> {
        Some(Packed::new(Setup::new(position)?, tuning))
    }

    fn push_moves(&self, step: Step, moves: &mut Vec<Move>) {
        moves.push(step.to_move());
    }

    fn auto(&self, _: &Position, tuning: &Tuning<'_>, budget: Budget<'_>) -> Outcome<Move> {
        if Packed::auto_means(tuning) == Strategy::BestFirst {
            return self.in_moves(best_first_then_dfs(self, budget));
        }
        match by_plan(self.deal(), tuning, budget) {
            Ok(Some(outcome)) => outcome,
            Ok(None) => self.in_moves(best_first_then_dfs(self, budget)),
            Err(Limit::Memory) => self.in_moves(dfs(self, budget)),
            Err(limit) => Outcome::Stopped(limit),
        }
    }

    /// Only the forward searches have a use for the heuristic, so whoever weights it means them.
    fn auto_means(tuning: &Tuning<'_>) -> Strategy {
        if tuning.weights.is_empty() { Strategy::Auto } else { Strategy::BestFirst }
    }

    fn special(&self, tuning: &Tuning<'_>, budget: Budget<'_>) -> Option<Outcome<Move>> {
        let (deal, slots) = (self.deal(), Slots::new(self.deal())?);
        Some(match cdcl::search(deal, &slots, tuning.allows(&empty_piles::CUT), budget) {
            Ok(plan) => plan.map_or(Outcome::Lost, |plan| Outcome::Won(slots.carry_out(deal, &plan))),
            Err(limit) => Outcome::Stopped(limit),
        })
    }

    fn shorten(&self, gap: &Gap<'_>, nodes: u64, tuning: &Tuning<'_>, budget: Budget<'_>) -> bool {
        let (Some(slots), Some(detours)) = (Slots::new(self.deal()), &self.shared.detours) else { return false };
        shorten::shorten(self.deal(), &slots, detours, gap, tuning.seed, budget.slice(nodes));
        true
    }
}

/// The verdict of the searches that choose a route for each card, if they can give one.
fn by_plan(deal: &Setup, tuning: &Tuning<'_>, budget: Budget<'_>) -> Result<Option<Outcome<Move>>, Limit> {
    let Some(slots) = Slots::new(deal) else { return Ok(None) };
    let plan = match rollout::search(deal, &slots, tuning.seed, budget)? {
        None if !tuning.allows(&cdcl::CUT) => return Ok(None),
        None => cdcl::search(deal, &slots, tuning.allows(&empty_piles::CUT), budget)?,
        found => found,
    };
    Ok(Some(plan.map_or(Outcome::Lost, |plan| {
        Outcome::Won(with_best_instructions(
            #[inline(always)]
            || slots.carry_out(deal, &plan),
        ))
    })))
}
