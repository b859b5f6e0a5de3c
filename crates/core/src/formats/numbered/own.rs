//! Our own numbering: one deal for each 64-bit number.

use crate::cards::{Card, Rank, Suit};
use crate::position::{Column, Layout};
use crate::random::Random;
use crate::rules::{RuleError, Rules};

/// `spare` is overwritten.
pub(super) fn deal(rules: Rules, number: u64, spare: Vec<Column>) -> Result<Layout, RuleError> {
    use Suit::{Clubs, Hearts, Spades};
    let suits = match rules.suits() {
        1 => [Spades; 4],
        2 => [Spades, Hearts, Spades, Hearts],
        3 => [Clubs, Spades, Hearts, Spades],
        _ => Suit::ALL,
    };
    let (opening, ranks) = (rules.opening()?, rules.ranks());
    let foundations = (1..=rules.dealt_foundations() as u32).map(Rank::of).collect();
    let mut layout =
        Layout { rules, stock: Vec::with_capacity(rules.deck_size() as usize), columns: spare, foundations };
    layout.columns.resize_with(rules.columns(), Column::default);
    for column in &mut layout.columns {
        column.cards.clear();
        column.face_down = 0;
    }
    for &suit in suits.iter().cycle().take((rules.deck_size() / u64::from(ranks)) as usize) {
        let ace = if rules.has_suits() { Card::new(Rank::of(1), suit) } else { Card::suitless(Rank::of(1)) };
        layout.stock.extend((0..ranks).map(|steps| ace.raised(steps)));
    }
    layout.stock.drain(..layout.foundations.len());
    Random::new(number).shuffle(&mut layout.stock);

    // Row by row. Up to the lowest column's height each row is full, and a column's cards come at even steps.
    let heights = opening.iter().map(|&(height, _)| height);
    let (full_rows, rows) = (heights.clone().min().unwrap_or(0), heights.max().unwrap_or(0));
    for (index, (column, &(height, face_down))) in layout.columns.iter_mut().zip(&opening).enumerate() {
        column.face_down = face_down;
        column.cards.reserve_exact(height);
        column.cards.extend((0..full_rows).map(|row| layout.stock[row * opening.len() + index]));
    }
    let mut laid_out = full_rows * opening.len();
    for row in full_rows..rows {
        for (column, _) in layout.columns.iter_mut().zip(&opening).filter(|&(_, &(height, _))| row < height) {
            column.cards.push(layout.stock[laid_out]);
            laid_out += 1;
        }
    }
    layout.stock.drain(..laid_out);
    Ok(layout)
}
