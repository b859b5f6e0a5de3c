//! The checker. It follows a proof step by step, and searches for nothing. docs/proofs.md says why that suffices.
//!
//! The types that are stored are declared here and below. A change to one of them is a new version of the file.

pub(super) mod closed_set;
pub(super) mod dead_ends;
pub(super) mod layout;
pub(super) mod lessons;
pub(super) mod piles;

use serde::{Deserialize, Serialize};

use crate::model::moves::{Move, Place};
use crate::model::position::Position;
use closed_set::ClosedSet;
use dead_ends::DeadEnd;
use lessons::Lessons;

/// Evidence that a position can be won, or that it cannot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proof(pub(super) Evidence);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Evidence {
    Win(Vec<StoredMove>),
    ClosedSet(ClosedSet),
    DeadEnds(Vec<DeadEnd>),
    Lessons(Lessons),
}

/// From, to, and how many cards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct StoredMove(
    #[serde(with = "StoredPlace")] pub Place,
    #[serde(with = "StoredPlace")] pub Place,
    pub u32,
);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Place")]
enum StoredPlace {
    Stock,
    Tableau,
    Column(u32),
    Foundation(u32),
    Discard,
}

/// Why a proof shows nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Flaw(pub(super) String);

/// Returns from the function with a [`Flaw`] unless the condition holds.
macro_rules! demand {
    ($condition:expr, $($why:tt)+) => {
        if !$condition {
            return Err(Flaw(format!($($why)+)));
        }
    };
}
use demand;

impl Proof {
    /// Whether it claims a win. Otherwise it claims that there is none.
    pub fn claims_win(&self) -> bool {
        matches!(self.0, Evidence::Win(_))
    }

    /// Succeeds only if the claim is true of this position.
    pub fn check(&self, position: &Position) -> Result<(), Flaw> {
        match &self.0 {
            Evidence::Win(moves) => {
                let moves: Vec<Move> =
                    moves.iter().map(|&StoredMove(from, to, count)| Move { from, to, count }).collect();
                position.check_win(&moves).map_err(|why| Flaw(why.to_string()))
            }
            Evidence::ClosedSet(set) => set.check(position),
            Evidence::DeadEnds(dead_ends) => dead_ends::check(dead_ends, position),
            Evidence::Lessons(lessons) => lessons.check(position),
        }
    }

    /// How many parts it has, and what one is called.
    pub fn extent(&self) -> (usize, &'static str) {
        match &self.0 {
            Evidence::Win(moves) => (moves.len(), "move"),
            Evidence::ClosedSet(set) => (set.keys.len() / set.key_length.max(1), "position"),
            Evidence::DeadEnds(dead_ends) => (dead_ends.len(), "dead end"),
            Evidence::Lessons(lessons) => (lessons.iter().count(), "lesson"),
        }
    }
}
