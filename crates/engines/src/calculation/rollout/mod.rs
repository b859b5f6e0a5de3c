//! Backward rollouts: plays from the won position to the deal, over and over, under a fitted policy. It never reports
//! a loss.
//!
//! Backwards, a pile is safe as long as its cards are in order of arrival, so a line of play cannot deadlock the piles.
//! It can only run out of room on them. Fresh rollouts with noise win sooner than a beam of the same cost.

pub mod board;
pub mod policy;
pub mod quick;

use board::{Board, FoundationCards};
use policy::Policy;

use super::setup::Setup;
use super::slots::{Plan, Route, Slots};
use crate::search::{Budget, Limit, with_best_instructions};
use winnable_core::random::Random;

/// By the number of piles from two up: past this many rollouts, the complete search is the better bet.
const ROLLOUTS: [u32; 3] = [16, 512, 128];

/// A winning plan, if one turns up. Each card that is taken off a foundation counts as a node.
pub(super) fn search(deal: &Setup, slots: &Slots, seed: u64, budget: Budget<'_>) -> Result<Option<Plan>, Limit> {
    if !FoundationCards::suits(deal) {
        return Ok(None);
    }
    let cards = &FoundationCards::new(deal, slots);
    match deal.piles {
        1 => Ok(None),
        2 => with_best_instructions(
            #[inline(always)]
            || roll_out::<2>(cards, seed, budget),
        ),
        3 => with_best_instructions(
            #[inline(always)]
            || roll_out::<3>(cards, seed, budget),
        ),
        _ => with_best_instructions(
            #[inline(always)]
            || roll_out::<4>(cards, seed, budget),
        ),
    }
}

#[inline(always)]
fn roll_out<const PILES: usize>(cards: &FoundationCards, seed: u64, budget: Budget<'_>) -> Result<Option<Plan>, Limit> {
    let (policy, mut meter, mut random) = (Policy::fitted(PILES), budget.quick_meter(), Random::new(seed));
    let mut plan = [Route::default(); _];
    for weights in quick::FITTED.iter().filter(|_| PILES == 4) {
        let left = quick::roll_out(cards, weights, &mut plan);
        meter.charge(cards.count as u32 - left)?;
        if left == 0 {
            return Ok(Some(plan));
        }
    }
    'rollouts: for attempt in 0..ROLLOUTS[PILES - 2] {
        let mut board = Board::<PILES>::won(cards);
        while !board.is_at_start() {
            meter.tick()?;
            let mut cheapest = i32::MAX;
            board.choices(
                #[inline(always)]
                |choice, features| {
                    let noise = if attempt == 0 { 0 } else { policy::noise(&mut random) };
                    cheapest = cheapest.min((policy.cost(&features) + noise) << 16 | i32::from(choice.0));
                },
            );
            if cheapest == i32::MAX {
                continue 'rollouts;
            }
            board.take(board::Choice(cheapest as u16), &mut plan);
        }
        return Ok(Some(plan));
    }
    Ok(None)
}
