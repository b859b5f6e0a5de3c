//! A relaxation that ignores the order of the stock: a position is lost if its piles cannot be emptied even there.
//!
//! In it the whole stock is in hand; a rank, once uncovered, fills any number of slots; and each pile is taken
//! apart as if the others claimed no slots. A pile card is *freed* when the foundations have reached as many slots of
//! its rank as there are cards of that rank from it to the top of its pile. No step of this can hinder another, so the
//! greedy closure is all that can happen; and by induction on a real line of play, the closure has reached every slot
//! and freed every card that the line has. So a card that it leaves on a pile can never go up.
//!
//! The witness is where the closure stops: a slot for each foundation and a depth for each pile.

use super::setup::{MAX_FOUNDATIONS, MAX_PILES};
use super::state::Packed;
use crate::engine::Cut;

pub(super) const CUT: Cut = Cut {
    name: "blocked-piles",
    about: "gives up when the piles could not be emptied even with the whole stock in hand",
    keeps_shortest: true,
};

pub(super) fn applies(state: &Packed) -> bool {
    let deal = state.deal();
    let mut uncovered = deal.arrivals()[state.next.into()..].iter().fold(0_u16, |ranks, rank| ranks | 1 << rank);
    let one = |rank: u8| 1_u64 << (4 * rank);
    let count = |counts: u64, rank: u8| counts >> (4 * rank) & 15;
    // A nibble a rank: the slots reached, and the cards freed from each pile.
    let (mut reached, mut freed) = (0, [0; MAX_PILES]);
    let (mut left, mut depth) = ([0; MAX_FOUNDATIONS], [0; MAX_PILES]);
    for (foundation, left) in left.iter_mut().enumerate().take(deal.foundations) {
        *left = usize::from(state.left(foundation));
        reached += one(deal.wanted[foundation][*left]);
    }
    loop {
        let before = reached;
        let mut emptied = true;
        for pile in 0..deal.piles {
            let mut rank = state.card(pile, depth[pile]);
            while rank != 0 && count(freed[pile], rank) < count(reached, rank) {
                freed[pile] += one(rank);
                uncovered |= 1 << rank;
                depth[pile] += 1;
                rank = state.card(pile, depth[pile]);
            }
            emptied &= rank == 0;
        }
        if emptied {
            return false;
        }
        for (left, wanted) in left.iter_mut().zip(&deal.wanted).take(deal.foundations) {
            while uncovered >> wanted[*left] & 1 != 0 {
                *left -= 1;
                reached += one(wanted[*left]);
            }
        }
        if reached == before {
            return true;
        }
    }
}
