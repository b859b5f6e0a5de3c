//! Our own numbering: one deal for each 64-bit number.

use crate::cards::{Card, Rank, Suit};
use crate::game::{Game, Rules};
use crate::position::Layout;
use crate::random::Random;

pub(super) fn deal(rules: Rules, number: u64) -> Layout {
    use Suit::{Hearts, Spades};
    let suits = match rules.suits() {
        1 => [Spades; 4],
        2 => [Spades, Hearts, Spades, Hearts],
        _ => Suit::ALL,
    };
    let (deck, laid_out) = match rules.game() {
        Game::CreepyCrawly => (0..52, 48),
        Game::Spider => (0..104, 54),
        Game::Calculation => (4..52, 0),
    };
    let card = |index: u32| match rules.game() {
        Game::Calculation => Card::suitless(Rank::of(index % 13 + 1)),
        _ => Card::new(Rank::of(index % 13 + 1), suits[index as usize / 13 % 4]),
    };
    let mut deck: Vec<Card> = deck.map(card).collect();
    Random::new(number).shuffle(&mut deck);

    let mut layout = Layout::new(rules);
    for (index, column) in layout.columns.iter_mut().enumerate().take(laid_out) {
        column.cards = deck[index..laid_out].iter().step_by(rules.columns()).copied().collect();
        column.face_down = if rules.game() == Game::Spider { column.cards.len() - 1 } else { 1 };
    }
    deck.drain(..laid_out);
    layout.stock = deck;
    if rules.game() == Game::Calculation {
        layout.foundations = (1..=4).map(Rank::of).collect();
    }
    layout
}
