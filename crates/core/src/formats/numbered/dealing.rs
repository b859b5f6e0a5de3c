//! What the other programs' ways of dealing have in common.

use crate::cards::{Card, Rank, Suit};
use crate::position::Layout;
use crate::rules::{Game, Rules};

/// The game's decks, each with its four aces first.
pub(super) fn by_rank(game: Game, suits: [Suit; 4]) -> Vec<Card> {
    let card = |index: usize| Card::new(Rank::of(index as u32 / 4 % 13 + 1), suits[index % 4]);
    (0..52 * game.preset().decks).map(card).collect()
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

/// The columns that take the cards, in turn, when they are laid out row by row from the left.
pub(super) fn row_by_row(game: Game) -> Vec<usize> {
    let heights = game.preset().heights;
    let rows = 0..heights.iter().copied().max().unwrap_or(0);
    rows.flat_map(|row| (0..heights.len()).filter(move |&column| row < heights[column])).collect()
}

/// As [`row_by_row`], but with each column's last card kept for a last, full row.
pub(super) fn with_full_last_row(heights: &[u8]) -> Vec<usize> {
    let rows = 1..heights.iter().copied().max().unwrap_or(0);
    let buried = rows.flat_map(|row| (0..heights.len()).filter(move |&column| row < heights[column]));
    buried.chain(0..heights.len()).collect()
}

/// Deals from the deck's last card onto the columns that `places` names, and leaves the rest as the stock.
pub(super) fn lay_out(rules: Rules, mut deck: Vec<Card>, places: &[usize]) -> Layout {
    deck.reverse();
    let mut layout = Layout::new(rules);
    layout.stock = deck.split_off(places.len());
    for (card, &place) in deck.into_iter().zip(places) {
        layout.columns[place].cards.push(card);
    }
    for (index, column) in layout.columns.iter_mut().enumerate() {
        // The programs differ in which of Spider's columns are the long ones.
        column.face_down = if rules.game() == Game::Spider && rules.deals_face_down() {
            column.cards.len() - 1
        } else {
            rules.dealt_face_down(index)
        };
    }
    layout
}
