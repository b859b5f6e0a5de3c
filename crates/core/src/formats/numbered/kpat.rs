//! KPat's numbering, for Spider and Simple Simon.

use super::dealing::{by_rank, lay_out, microsoft, row_by_row, shuffle, with_full_last_row};
use crate::cards::Card;
use crate::cards::Suit::{Clubs, Diamonds, Hearts, Spades};
use crate::position::Layout;
use crate::rules::{Game, Rules};

pub(super) fn deal(rules: Rules, number: u32) -> Layout {
    let game = rules.game();
    let suits = match rules.suits() {
        1 => [Spades; 4],
        2 => [Hearts, Spades, Hearts, Spades],
        3 => [Clubs, Spades, Hearts, Spades],
        _ => [Clubs, Diamonds, Hearts, Spades],
    };
    let mut deck = by_rank(game, suits);
    shuffle(&mut deck, microsoft(number.into()));
    let places = if game == Game::Spider { row_by_row(game) } else { with_full_last_row(game.preset().heights) };
    let mut layout = lay_out(rules, deck, &places);
    // Each row waits as a pile of its own, and is dealt from that pile's top.
    layout.stock.chunks_mut(10).for_each(<[Card]>::reverse);
    layout
}
