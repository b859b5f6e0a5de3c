//! PySolFC's numbering, for every game but Creepy Crawly.

use rand_mt::Mt;

use super::dealing::{self, by_rank, microsoft, shuffle, with_full_last_row};
use crate::cards::Suit::{Clubs, Diamonds, Hearts, Spades};
use crate::cards::{Card, Rank, Suit};
use crate::position::Layout;
use crate::rules::{Game, Rules};

/// The first number that is shuffled by Python's generator.
const FIRST_PYTHON: u128 = 32_000;

pub(super) fn deal(rules: Rules, number: u128) -> Layout {
    if number < FIRST_PYTHON {
        return microsoft_deal(rules, number as u64);
    }
    let mut deck = by_suit(&rules);
    shuffle(&mut deck, python(number));
    lay_out(rules, deck)
}

pub(super) fn microsoft_deal(rules: Rules, number: u64) -> Layout {
    // A single deck is first put in FreeCell's order.
    let is_single = rules.game().preset().decks == 1;
    let mut deck = if is_single { by_rank(rules.game(), [Clubs, Diamonds, Hearts, Spades]) } else { by_suit(&rules) };
    shuffle(&mut deck, microsoft(number));
    lay_out(rules, deck)
}

fn by_suit(rules: &Rules) -> Vec<Card> {
    let suits = match rules.suits() {
        1 => [Clubs; 4],
        2 => [Clubs, Clubs, Hearts, Hearts],
        _ => Suit::ALL,
    };
    let card = |index: usize| Card::new(Rank::of(index as u32 % 13 + 1), suits[index / 13 % 4]);
    (0..52 * rules.game().preset().decks).map(card).collect()
}

/// `int(random() * bound)` after Python's `random.seed(number)`.
fn python(number: u128) -> impl FnMut(usize) -> usize {
    let words = (number.ilog2() / 32 + 1) as usize;
    let mut twister = Mt::new_with_key([0, 32, 64].map(|shift| (number >> shift) as u32).into_iter().take(words));
    move |bound| {
        let (high, low) = (u64::from(twister.next_u32() >> 5), u64::from(twister.next_u32() >> 6));
        ((high << 26 | low) as f64 / (1_u64 << 53) as f64 * bound as f64) as usize
    }
}

fn lay_out(rules: Rules, deck: Vec<Card>) -> Layout {
    match rules.game() {
        Game::Calculation => calculation(rules, deck),
        Game::Spider => dealing::lay_out(rules, deck, &with_full_last_row(&[6, 5, 5, 6, 5, 5, 6, 5, 5, 6])),
        game => dealing::lay_out(rules, deck, &with_full_last_row(game.preset().heights)),
    }
}

fn calculation(rules: Rules, mut deck: Vec<Card>) -> Layout {
    let mut layout = Layout::new(rules);
    layout.foundations = (1..=4).map(Rank::of).collect();
    // The foundations take the A, 2, 3 and 4 that would have been dealt last.
    let mut bases = layout.foundations.clone();
    deck.retain(|card| bases.iter().position(|&base| base == card.rank()).map(|at| bases.remove(at)).is_none());
    layout.stock = deck.iter().rev().map(|card| Card::suitless(card.rank())).collect();
    layout
}
