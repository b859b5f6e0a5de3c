//! The heuristic: how well the piles fit the order in which the foundations will want their cards.

use super::setup::MAX_FOUNDATIONS;
use super::state::Packed;
use crate::engine::{NamedHeuristic, Tuning, Weight};

/// For each card on a pile.
const PILED: Weight = Weight { name: "piled", default: 3 };
/// For each slot by which a card is wanted sooner than the one beneath it: room that is lost to other cards.
const GAP: Weight = Weight { name: "gap", default: 1 };
/// For each slot by which it is wanted later.
const LATE: Weight = Weight { name: "late", default: 3 };
/// For a card above one that the same foundation wants first.
const CLASH: Weight = Weight { name: "clash", default: 30 };

pub(super) const HEURISTIC: NamedHeuristic = NamedHeuristic {
    name: "fit",
    about: "piles should be stacked in the order in which the foundations will want their cards",
    weights: &[PILED, GAP, LATE, CLASH],
};

pub(super) struct Fit {
    piled: i64,
    gap: i64,
    late: i64,
    clash: i64,
}

impl Fit {
    pub(super) fn new(tuning: &Tuning<'_>) -> Fit {
        let [piled, gap, late, clash] = [PILED, GAP, LATE, CLASH].map(|weight| tuning.weight(&weight).into());
        Fit { piled, gap, late, clash }
    }

    /// Orders the piles for a card: the least distance on one foundation from it to the top card, `under`, or to the
    /// end if that is 0. It is 13 or more if no foundation wants the two in that order.
    #[inline]
    pub(super) fn misfit(state: &Packed, under: u8, rank: u8) -> u8 {
        let [slots, beneath] = [rank, under].map(|rank| &state.deal().slots[usize::from(rank % 16)]);
        let filled = |at: usize| u8::from(slots[at] > state.lefts[at]).wrapping_neg();
        let distances: [u8; 16] = std::array::from_fn(|at| slots[at].wrapping_sub(beneath[at]) | filled(at));
        distances.into_iter().fold(u8::MAX, u8::min)
    }

    /// Gives each pile card, from the bottom up, the cheapest slot that is still free, and adds up the costs.
    pub(super) fn score(&self, state: &Packed) -> i32 {
        let deal = state.deal();
        let mut free: [u16; MAX_FOUNDATIONS] = [0; _];
        (0..deal.foundations).for_each(|foundation| free[foundation] = (2 << state.left(foundation)) - 1);
        let mut total = 0;
        for pile in 0..deal.piles {
            let (mut beneath, mut soonest) = (1, [0; MAX_FOUNDATIONS]);
            for depth in (0..state.height(pile)).rev() {
                let rank = usize::from(state.card(pile, depth));
                let slots = (0..deal.foundations).map(|foundation| (foundation, deal.slots[rank][foundation]));
                let costs = slots.filter(|&(foundation, slot)| free[foundation] >> slot & 1 != 0);
                let costs = costs.map(|(foundation, slot)| {
                    let rise = i64::from(slot) - i64::from(beneath);
                    let clash = if slot < soonest[foundation] { self.clash } else { 0 };
                    (clash + if rise < 0 { -rise * self.late } else { rise * self.gap }, foundation, slot)
                });
                let (cost, foundation, slot) = costs.min().expect("every card has a slot");
                total += self.piled + cost;
                free[foundation] ^= 1 << slot;
                soonest[foundation] = soonest[foundation].max(slot);
                beneath = slot;
            }
        }
        total.clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }
}
