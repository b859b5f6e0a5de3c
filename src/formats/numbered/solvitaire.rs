//! Solvitaire's numbering, for Spider with four suits.

use rand_mt::Mt;

use super::dealing::{self, LAID_OUT, shuffle, two_decks_by_rank};
use crate::cards::Suit::{Clubs, Diamonds, Hearts, Spades};
use crate::game::Rules;
use crate::position::Layout;

pub(super) fn deal(rules: Rules, number: u32) -> Layout {
    let mut deck = two_decks_by_rank([Clubs, Hearts, Spades, Diamonds]);
    shuffle(&mut deck, boost_uniform(Mt::new(number)));
    // The stock is taken off the deck first, a card at a time, which turns it over.
    deck[LAID_OUT..].reverse();
    deck.rotate_left(LAID_OUT);
    dealing::spider(rules, deck, (0..10).cycle())
}

/// Boost's `uniform_int_distribution`: equal buckets, and another draw for a number past the last.
fn boost_uniform(mut twister: Mt) -> impl FnMut(usize) -> usize {
    move |bound| loop {
        let bucket = (u64::from(twister.next_u32()) / ((1 << 32) / bound as u64)) as usize;
        if bucket < bound {
            return bucket;
        }
    }
}
