//! Slots and cards as bits of a word, for deals of up to 64 cards.

use std::hint::select_unpredictable;

use super::setup::{MAX_FOUNDATIONS, MAX_PILES, Setup};
use super::state::Step;
use winnable_core::moves::{Move, Place};

pub(super) const MOST_SLOTS: usize = 64;

/// The indices of the set bits, lowest first.
#[inline(always)]
pub(super) fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// The slots, numbered foundation by foundation in the order in which each takes them.
pub struct Slots {
    pub(super) rank: [u8; MOST_SLOTS],
    pub(super) foundation: [u8; MOST_SLOTS],
    /// Each foundation's first slot.
    pub(super) first: [u8; MAX_FOUNDATIONS],
    pub(super) of_rank: [u64; 16],
}

/// Where a card goes. The pile means nothing for a card whose slot is ready when it arrives.
#[derive(Clone, Copy, Default)]
pub struct Route {
    pub(super) slot: u8,
    pub(super) pile: u8,
}

/// A route for each card, in order of arrival. It decides a whole game: with its slot fixed, a card is only in the way
/// on a pile, so it may as well go up as soon as it can.
pub(super) type Plan = [Route; MOST_SLOTS];

impl Slots {
    /// `None` if there are too many.
    pub fn new(deal: &Setup) -> Option<Slots> {
        if deal.cards > MOST_SLOTS {
            return None;
        }
        let (mut slots, mut slot) = (Slots { rank: [0; _], foundation: [0; _], first: [0; _], of_rank: [0; _] }, 0);
        for foundation in 0..deal.foundations {
            slots.first[foundation] = slot as u8;
            for &rank in deal.wanted[foundation][1..=deal.left[foundation].into()].iter().rev() {
                (slots.rank[slot], slots.foundation[slot]) = (rank, foundation as u8);
                slots.of_rank[usize::from(rank)] |= 1 << slot;
                slot += 1;
            }
        }
        Some(slots)
    }

    /// The moves of a plan.
    #[inline(always)]
    pub(super) fn carry_out(&self, deal: &Setup, plan: &Plan) -> Vec<Move> {
        let mut moves = Vec::with_capacity(2 * deal.cards);
        // Sets of slots: those next to be filled, and those whose cards are on top of piles.
        let unfinished = (0..deal.foundations).filter(|&foundation| deal.left[foundation] > 0);
        let (mut ready, mut open) = (unfinished.fold(0_u64, |set, foundation| set | 1 << self.first[foundation]), 0);
        let (mut tops, mut covered, mut piles) = ([0_u64; MAX_PILES], [0_u64; MOST_SLOTS], [0; MOST_SLOTS]);
        let firsts = ready;
        for (card, &Route { slot, pile }) in plan[..deal.cards].iter().enumerate() {
            let (slot, bit) = (usize::from(slot), 1 << slot);
            let (goes_up, top) = ((card >= deal.laid) & (ready & bit != 0), &mut tops[usize::from(pile)]);
            if card >= deal.laid {
                let (up, down) = (Place::Foundation(self.foundation[slot].into()), Place::Column(pile.into()));
                moves.push(Move::single(Place::Stock, select_unpredictable(goes_up, up, down)));
            }
            (covered[slot], piles[slot]) = (*top, pile);
            ready ^= select_unpredictable(goes_up, bit | bit << 1 & !firsts, 0);
            (*top, open) = select_unpredictable(goes_up, (*top, open), (bit, open ^ (*top | bit)));
            while card + 1 >= deal.laid && ready & open != 0 {
                let slot = (ready & open).trailing_zeros() as usize;
                moves.push(Step::Lift { pile: piles[slot], foundation: self.foundation[slot] }.to_move());
                ready ^= 1 << slot | 2 << slot & !firsts;
                open ^= 1 << slot | covered[slot];
                tops[usize::from(piles[slot])] = covered[slot];
            }
        }
        moves
    }
}
