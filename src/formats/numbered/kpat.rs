//! KPat's numbering, for Spider.

use super::dealing::{self, microsoft, shuffle, two_decks_by_rank};
use crate::cards::Card;
use crate::cards::Suit::{Clubs, Diamonds, Hearts, Spades};
use crate::game::Rules;
use crate::position::Layout;

pub(super) fn deal(rules: Rules, number: u32) -> Layout {
    let mut deck = two_decks_by_rank(match rules.suits() {
        1 => [Spades; 4],
        2 => [Hearts, Spades, Hearts, Spades],
        _ => [Clubs, Diamonds, Hearts, Spades],
    });
    shuffle(&mut deck, microsoft(number.into()));
    let mut layout = dealing::spider(rules, deck, (0..10).cycle());
    // Each row waits as a pile of its own, and is dealt from that pile's top.
    layout.stock.chunks_mut(10).for_each(<[Card]>::reverse);
    layout
}
