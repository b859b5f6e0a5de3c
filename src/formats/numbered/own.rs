//! Our own numbering: one deal for each 64-bit number.

use crate::model::cards::{Card, Rank, Suit};
use crate::model::position::Layout;
use crate::model::rules::Rules;
use crate::random::Random;

pub(super) fn deal(rules: Rules, number: u64) -> Layout {
    use Suit::{Clubs, Hearts, Spades};
    let suits = match rules.suits() {
        1 => [Spades; 4],
        2 => [Spades, Hearts, Spades, Hearts],
        3 => [Clubs, Spades, Hearts, Spades],
        _ => Suit::ALL,
    };
    let (preset, is_calculation) = (rules.game().preset(), rules.has_counting_foundations());
    let card = |index: usize| match Rank::of(index as u32 % 13 + 1) {
        rank if is_calculation => Card::suitless(rank),
        rank => Card::new(rank, suits[index / 13 % 4]),
    };
    let mut layout = Layout::new(rules);
    if is_calculation {
        layout.foundations = (1..=4).map(Rank::of).collect();
    }
    layout.stock = (layout.foundations.len()..52 * preset.decks).map(card).collect();
    Random::new(number).shuffle(&mut layout.stock);

    for (index, (column, &height)) in layout.columns.iter_mut().zip(preset.heights).enumerate() {
        column.cards.reserve_exact(height.into());
        column.face_down = rules.dealt_face_down(index);
    }
    let mut laid_out = 0;
    for row in 0..preset.heights.iter().copied().max().unwrap_or(0) {
        for (column, _) in layout.columns.iter_mut().zip(preset.heights).filter(|&(_, &height)| row < height) {
            column.cards.push(layout.stock[laid_out]);
            laid_out += 1;
        }
    }
    layout.stock.drain(..laid_out);
    layout
}
