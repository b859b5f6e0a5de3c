//! What the other programs' ways of dealing have in common.

use crate::cards::{Card, Rank, Suit};
use crate::game::Rules;
use crate::position::Layout;

/// The cards that Spider lays out before play.
pub(super) const LAID_OUT: usize = 54;

/// Two decks, each with its four aces first.
pub(super) fn two_decks_by_rank(suits: [Suit; 4]) -> Vec<Card> {
    (0..104).map(|index| Card::new(Rank::of(index / 4 % 13 + 1), suits[index as usize % 4])).collect()
}

/// Fisher-Yates from the last card down. `below(n)` is a number from 0 to `n - 1`.
pub(super) fn shuffle(deck: &mut [Card], mut below: impl FnMut(usize) -> usize) {
    for last in (1..deck.len()).rev() {
        deck.swap(last, below(last + 1));
    }
}

/// The generator of Microsoft's FreeCell, with the extension to 33-bit numbers that FreeCell Pro made.
pub(super) fn microsoft(number: u64) -> impl FnMut(usize) -> usize {
    let mut state = number as u32;
    move |bound| {
        state = state.wrapping_mul(214_013).wrapping_add(2_531_011);
        let high = state as usize >> 16;
        let drawn = match number >> 31 {
            0 => high & 0x7FFF,
            1 => high | 0x8000,
            _ => high + 1,
        };
        drawn % bound
    }
}

/// Deals from the deck's last card onto the columns that `places` names, and leaves the rest as the stock.
pub(super) fn spider(rules: Rules, mut deck: Vec<Card>, places: impl Iterator<Item = usize>) -> Layout {
    deck.reverse();
    let mut layout = Layout::new(rules);
    layout.stock = deck.split_off(LAID_OUT);
    for (card, place) in deck.into_iter().zip(places) {
        let column = &mut layout.columns[place];
        column.face_down = column.cards.len();
        column.cards.push(card);
    }
    layout
}
