//! Cards as bit numbers, so that a set of them is one word.
//!
//! ```text
//!  51       39 38       26 25       13 12        0
//! [ K ... A D | K ... A H | K ... A S | K ... A C ]      a card's target is the next bit up
//! ```

use winnable_core::cards::Card;
use winnable_core::position::Position;

/// The bit of the ace of each suit.
pub(super) const ACES: u64 = 1 | 1 << 13 | 1 << 26 | 1 << 39;

pub(super) fn index(card: Card) -> u8 {
    13 * card.suit_index() + card.rank().number() as u8 - 1
}

pub(super) const fn bit(index: u8) -> u64 {
    1 << (index & 63)
}

pub(super) const fn has(set: u64, index: u8) -> bool {
    set & bit(index) != 0
}

pub(super) const fn lowest(set: u64) -> u8 {
    set.trailing_zeros() as u8
}

/// The members of a set, lowest first.
pub(super) fn each(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| lowest(set));
        set &= set.wrapping_sub(1);
        member
    })
}

/// The top rank of each suit, whether or not the suit is in play.
pub(super) fn kings(position: &Position) -> u64 {
    ACES << (position.rules().ranks() - 1)
}
