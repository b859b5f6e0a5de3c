//! PySolFC's numbering, for Spider and Calculation.

use rand_mt::Mt;

use super::dealing::{self, microsoft, shuffle};
use crate::cards::{Card, Rank, Suit};
use crate::game::{Game, Rules};
use crate::position::Layout;

/// The first number that is shuffled by Python's generator.
const FIRST_PYTHON: u128 = 32_000;

pub(super) fn deal(rules: Rules, number: u128) -> Layout {
    if number < FIRST_PYTHON {
        return microsoft_deal(rules, number as u64);
    }
    let mut deck = deck(&rules);
    shuffle(&mut deck, python(number));
    lay_out(rules, deck)
}

pub(super) fn microsoft_deal(rules: Rules, number: u64) -> Layout {
    let mut deck = deck(&rules);
    if deck.len() == 52 {
        // A single deck is first put in FreeCell's order, by rank.
        deck.sort();
    }
    shuffle(&mut deck, microsoft(number));
    lay_out(rules, deck)
}

fn deck(rules: &Rules) -> Vec<Card> {
    use Suit::{Clubs, Hearts};
    let rank = |index: u32| Rank::of(index % 13 + 1);
    if rules.game() == Game::Calculation {
        return (0..52).map(rank).map(Card::suitless).collect();
    }
    let suits = match rules.suits() {
        1 => [Clubs; 4],
        2 => [Clubs, Clubs, Hearts, Hearts],
        _ => Suit::ALL,
    };
    (0..104).map(|index| Card::new(rank(index), suits[index as usize / 13 % 4])).collect()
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

fn lay_out(rules: Rules, mut deck: Vec<Card>) -> Layout {
    if rules.game() == Game::Spider {
        return dealing::spider(rules, deck, (0..10).cycle().take(40).chain([0, 3, 6, 9]).chain(0..10));
    }
    let mut layout = Layout::new(rules);
    layout.foundations = (1..=4).map(Rank::of).collect();
    // The foundations take the A, 2, 3 and 4 that would have been dealt last.
    let mut bases = layout.foundations.clone();
    deck.retain(|card| bases.iter().position(|&base| base == card.rank()).map(|at| bases.remove(at)).is_none());
    deck.reverse();
    layout.stock = deck;
    layout
}
