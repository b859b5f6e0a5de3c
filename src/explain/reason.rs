//! The kinds of reason why a deal is lost.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{BlockedPiles, Deadlock, LockedRanks};
use crate::Slot;

/// Why a deal is lost. It displays as words that a player can follow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// Of Creepy Crawly.
    Deadlock(Deadlock),
    /// Of Calculation.
    BlockedPiles(BlockedPiles),
    /// Of Spider.
    LockedRanks(LockedRanks),
    /// Of Spider with unseen cards: no column empties and no suit is completed, whatever each of them is.
    EndlessPlaces,
    /// No line of play turns up an unseen card, and a win would turn up all.
    OutOfReach,
    /// The unseen cards can lie in so many ways, and each is lost.
    EveryArrangement(u64),
    /// No few cards were found that tell why.
    CompleteSearch,
}

impl Reason {
    /// Where the cards lie that it is about.
    pub fn marked(&self) -> &[Slot] {
        match self {
            Reason::Deadlock(Deadlock { marked, .. })
            | Reason::BlockedPiles(BlockedPiles { marked, .. })
            | Reason::LockedRanks(LockedRanks { marked, .. }) => marked,
            _ => &[],
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reason::Deadlock(deadlock) => write!(f, "{deadlock} ({})", deadlock.kind),
            Reason::BlockedPiles(piles) => write!(f, "{piles} (blocked piles)"),
            Reason::LockedRanks(lock) => write!(f, "{lock} (locked ranks)"),
            Reason::EndlessPlaces => f.write_str(
                "no column can be emptied and no suit completed, even if each hidden card were whichever is most use \
                 (endless places)",
            ),
            Reason::OutOfReach => f.write_str("no line of play turns up any hidden card (cards out of reach)"),
            Reason::EveryArrangement(count) => {
                write!(f, "a complete search found no win in any of {count} arrangements")
            }
            Reason::CompleteSearch => f.write_str("a complete search found no win"),
        }
    }
}
