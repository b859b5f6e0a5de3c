//! The game as facts that only ever become true, and sets of positions described by them.
//!
//! ```text
//!  63         57   56    55      52 51                    0
//! [ landed 6..0 | dealt | gone DHSC | moved, a bit a card  ]
//! ```
//!
//! - *moved*: the card lies on its target, and so never moves again; of a king, that it has left its first place.
//! - *gone*: the suit has left. This makes its king *moved* too.
//! - *landed i*: the stock's card i was dealt just where a [`Landing`] says, which is kept aside. The last such fact
//!   stands for the rest of a long stock too.
//!
//! Each fact up to *dealt* is also the name of the act that makes it true. A win makes all of them true.

use std::ops::{BitOr, BitOrAssign};

use super::bits::bit;

pub(super) type Fact = u8;

/// For each card of the stock, the card that it lands on, or the foot of an empty column.
pub(super) type Landing = [u8; 13];

pub(super) const FIRST_GONE: Fact = 52;
pub(super) const DEALT: Fact = 56;
const FIRST_LANDED: Fact = 57;
const LAST_LANDED: Fact = 63;
pub(super) const ALL_GONE: u64 = 0xF << FIRST_GONE;
pub(super) const ALL_LANDED: u64 = u64::MAX << FIRST_LANDED;

pub(super) const fn gone(card: u8) -> Fact {
    FIRST_GONE + card / 13
}

pub(super) fn landed(column: usize) -> Fact {
    (FIRST_LANDED + column as u8).min(LAST_LANDED)
}

/// Every position in which all of `done` are true and all of `undone` are false.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pattern {
    pub(super) done: u64,
    pub(super) undone: u64,
}

impl Pattern {
    pub(super) const fn done(fact: Fact) -> Pattern {
        Pattern { done: bit(fact), undone: 0 }
    }

    pub(super) const fn undone(fact: Fact) -> Pattern {
        Pattern { done: 0, undone: bit(fact) }
    }

    /// Each of these facts as it stands in `facts`.
    pub(super) const fn fixing(these: u64, facts: u64) -> Pattern {
        Pattern { done: these & facts, undone: these & !facts }
    }

    /// Leaves it to the caller to compare landings.
    pub(super) const fn matches(self, facts: u64) -> bool {
        (self.done & !facts) | (self.undone & facts) == 0
    }

    /// The columns whose landings the pattern mentions.
    pub(super) const fn landed_columns(self) -> u64 {
        (self.done as i64 >> FIRST_LANDED) as u64 & ((1 << 13) - 1)
    }
}

impl BitOr for Pattern {
    type Output = Pattern;

    fn bitor(self, other: Pattern) -> Pattern {
        Pattern { done: self.done | other.done, undone: self.undone | other.undone }
    }
}

impl BitOrAssign for Pattern {
    fn bitor_assign(&mut self, other: Pattern) {
        *self = *self | other;
    }
}
