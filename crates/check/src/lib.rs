//! The checker. It follows a proof step by step, or works out afresh the argument that a proof names.
//! `docs/how-it-works/checking-proofs.md` says why that suffices.
//!
//! The types that are stored are declared here and below. A change to one of them is a new version of the file.

pub mod closed_set;
pub mod file;
pub mod layout;
pub mod learnt_clauses;
pub mod nogoods;
pub mod piles;
pub mod spider;

use serde::{Deserialize, Serialize};

use closed_set::ClosedSet;
pub use file::{FileError, MAX_FILE_BYTES, ProofFile, is_proof_file};
use learnt_clauses::LearntClauses;
use nogoods::Nogood;
use spider::{Allowance, any_arrangement, endless_places, exhaustion};
use winnable_core::moves::{Move, Place};
use winnable_core::position::Position;

/// The memory in which [`Proof::check`] works out a loss of Spider.
const USUAL_MEMORY: usize = 2 << 30;

/// Evidence that a position can be won, or that it cannot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proof(pub Evidence);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Evidence {
    Win(Vec<StoredMove>),
    ClosedSet(ClosedSet),
    Nogoods(Vec<Nogood>),
    LearntClauses(LearntClauses),
    EndlessPlaces,
    /// Here and below, the check meets no more than so many states.
    AnyArrangement {
        states: u64,
    },
    Exhaustion {
        states: u64,
    },
}

/// From, to, and how many cards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredMove(#[serde(with = "StoredPlace")] pub Place, #[serde(with = "StoredPlace")] pub Place, pub u32);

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
pub struct Flaw(pub String);

/// What a check may spend. The solver's `Options` are such limits.
pub trait Limits {
    /// Runs a check, which reports the bytes that it holds at each step, and ends if the answer is an error.
    fn watch<T>(&self, check: impl FnOnce(&mut dyn FnMut(usize) -> Result<(), Flaw>) -> T) -> T;
}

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
    ///
    /// A loss of Spider is worked out afresh, in up to 2 GiB. [`Proof::check_within`] takes other limits.
    pub fn check(&self, position: &Position) -> Result<(), Flaw> {
        self.check_watched(position, &mut |bytes| {
            demand!(bytes <= USUAL_MEMORY, "the memory limit was reached before the check was complete");
            Ok(())
        })
    }

    /// As [`Proof::check`], but a loss of Spider is worked out within these limits. Other proofs need none: their size
    /// bounds their check.
    pub fn check_within(&self, position: &Position, limits: &impl Limits) -> Result<(), Flaw> {
        limits.watch(|watch| self.check_watched(position, watch))
    }

    /// `watch` is as in [`Allowance`].
    fn check_watched(&self, position: &Position, watch: &mut dyn FnMut(usize) -> Result<(), Flaw>) -> Result<(), Flaw> {
        match &self.0 {
            Evidence::Win(moves) => {
                let moves: Vec<Move> =
                    moves.iter().map(|&StoredMove(from, to, count)| Move { from, to, count }).collect();
                position.check_win(&moves).map_err(|why| Flaw(why.to_string()))
            }
            Evidence::ClosedSet(set) => set.check(position),
            Evidence::Nogoods(nogoods) => nogoods::check(nogoods, position),
            Evidence::LearntClauses(clauses) => clauses.check(position),
            Evidence::EndlessPlaces => {
                demand!(endless_places::holds(position), "the lemma of endless places does not hold");
                Ok(())
            }
            &Evidence::AnyArrangement { states } => {
                any_arrangement::check(position, &mut Allowance::new(states, watch))
            }
            &Evidence::Exhaustion { states } => exhaustion::check(position, &mut Allowance::new(states, watch)),
        }
    }

    /// How many parts it has, and what one is called.
    pub fn extent(&self) -> (usize, &'static str) {
        match &self.0 {
            Evidence::Win(moves) => (moves.len(), "move"),
            Evidence::ClosedSet(set) => (set.keys.len() / set.key_length.max(1), "position"),
            Evidence::Nogoods(nogoods) => (nogoods.len(), "nogood"),
            Evidence::LearntClauses(clauses) => (clauses.iter().count(), "learnt clause"),
            Evidence::EndlessPlaces => (1, "lemma"),
            &Evidence::AnyArrangement { states } | &Evidence::Exhaustion { states } => {
                (usize::try_from(states).unwrap_or(usize::MAX), "state")
            }
        }
    }
}
