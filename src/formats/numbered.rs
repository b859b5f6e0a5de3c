//! Deal numbers. A numbered deal never changes.

use std::fmt;
use std::str::FromStr;

use crate::cards::{Card, Rank, Suit};
use crate::game::{Game, Rules};
use crate::position::{Layout, Position};
use crate::random::Random;

/// The name of a deal, such as `42`.
///
/// ```
/// use winnable::{DealId, Game, Rules};
/// let position = DealId::from(42).deal(Rules::new(Game::Spider))?;
/// assert_eq!(position.stock().len(), 50);
/// # Ok::<(), winnable::DealIdError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DealId {
    number: u64,
}

/// A name that is no deal's, or no deal's under the given rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct DealIdError(String);

impl DealId {
    pub const fn number(self) -> u64 {
        self.number
    }

    /// The deal of another number in the same numbering.
    pub const fn with_number(self, number: u64) -> DealId {
        DealId { number }
    }

    /// The opening position.
    pub fn deal(self, rules: Rules) -> Result<Position, DealIdError> {
        let usual = Rules::new(rules.game());
        if rules.ranks() != usual.ranks() || (rules.columns() != usual.columns() && rules.game() != Game::Calculation) {
            return Err(DealIdError("only full-size deals are numbered: leave out ranks and columns".to_owned()));
        }
        Ok(own_deal(rules, self.number).trust())
    }
}

impl From<u64> for DealId {
    fn from(number: u64) -> DealId {
        DealId { number }
    }
}

impl FromStr for DealId {
    type Err = DealIdError;

    fn from_str(name: &str) -> Result<DealId, DealIdError> {
        let refusal = |_| DealIdError(format!("{name:?} is not a deal number; they go from 0 to {}", u64::MAX));
        name.parse::<u64>().map(DealId::from).map_err(refusal)
    }
}

impl fmt::Display for DealId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number.fmt(f)
    }
}

fn own_deal(rules: Rules, number: u64) -> Layout {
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
