//! Moves, and the places that they name.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::text::ParseError;
use crate::serde_as_text;

/// Where cards come from or go to. Indices count from 0 here, and from 1 in text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Place {
    /// `stock`
    Stock,
    /// `tableau`: where a row of the stock is dealt.
    Tableau,
    /// `c1`, `c2`, ...: a column, or a pile of Calculation.
    Column(u32),
    /// `f1`, `f2`, ...: a foundation of Calculation.
    Foundation(u32),
    /// `foundation`: where a whole suit goes under `discard=manual`, and a card under `discard=cards`.
    Discard,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Place::Stock => f.write_str("stock"),
            Place::Tableau => f.write_str("tableau"),
            Place::Column(index) => write!(f, "c{}", u64::from(index) + 1),
            Place::Foundation(index) => write!(f, "f{}", u64::from(index) + 1),
            Place::Discard => f.write_str("foundation"),
        }
    }
}

/// A word that names no place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a place; the places are stock, tableau, c1.., f1.. and foundation")]
pub struct NoSuchPlace(String);

impl FromStr for Place {
    type Err = NoSuchPlace;

    fn from_str(word: &str) -> Result<Place, NoSuchPlace> {
        let index = |prefix: char| {
            let digits = word.strip_prefix(prefix).filter(|digits| !digits.starts_with(['+', '0']))?;
            Some(digits.parse::<u32>().ok()? - 1)
        };
        match word {
            "stock" => Ok(Place::Stock),
            "tableau" => Ok(Place::Tableau),
            "foundation" => Ok(Place::Discard),
            _ => (index('c').map(Place::Column).or_else(|| index('f').map(Place::Foundation)))
                .ok_or_else(|| NoSuchPlace(word.to_owned())),
        }
    }
}

serde_as_text!(Place);

/// One act of the player's. What happens by itself, a card turning up or a suit leaving, is not a move.
///
/// ```
/// # use winnable_core as winnable;
/// use winnable::{Move, Place};
/// let shift: Move = "c3 to c6 (2 cards)".parse()?;
/// assert_eq!(shift, Move { from: Place::Column(2), to: Place::Column(5), count: 2 });
/// assert_eq!(Move::DEAL.to_string(), "stock to tableau");
/// # Ok::<(), winnable::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Move {
    pub from: Place,
    pub to: Place,
    /// How many cards move together; 1 for a row of the stock.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub count: u32,
}

fn one() -> u32 {
    1
}

fn is_one(count: &u32) -> bool {
    *count == 1
}

impl Move {
    /// Deals a row of the stock.
    pub const DEAL: Move = Move { from: Place::Stock, to: Place::Tableau, count: 1 };

    /// Takes the last `count` cards of one column to another.
    pub const fn shift(from: usize, to: usize, count: usize) -> Move {
        Move { from: Place::Column(from as u32), to: Place::Column(to as u32), count: count as u32 }
    }

    /// Takes a whole suit, or a single card, off a column.
    pub const fn discard(from: usize, count: u32) -> Move {
        Move { from: Place::Column(from as u32), to: Place::Discard, count }
    }

    pub const fn single(from: Place, to: Place) -> Move {
        Move { from, to, count: 1 }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.from, self.to)?;
        match (self.count, self.from, self.to) {
            // In a typed move, no count would mean whichever run fits.
            (1, Place::Column(_), Place::Column(_)) => f.write_str(" (1 card)"),
            (1, ..) => Ok(()),
            (count, ..) => write!(f, " ({count} cards)"),
        }
    }
}

/// Reads a move as it displays. [`Played::play_text`](crate::Played::play_text) also takes moves named by their cards.
impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Move, ParseError> {
        let read = || {
            let (from, to, count) = match text.split_whitespace().collect::<Vec<_>>()[..] {
                [from, "to", to] => (from, to, 1),
                [from, "to", to, count, "card)" | "cards)"] => (from, to, count.strip_prefix('(')?.parse().ok()?),
                _ => return None,
            };
            Some(Move { from: from.parse().ok()?, to: to.parse().ok()?, count })
        };
        read().ok_or_else(|| ParseError::new(text, "a move, such as \"c3 to c6\" or \"c3 to c6 (2 cards)\""))
    }
}
