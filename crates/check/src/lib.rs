//! The checker. It follows a proof step by step, or works out afresh the argument that a proof names.
//! `docs/how-it-works/checking-proofs.md` says why that suffices.
//!
//! The types that are stored are declared here and below. A change to one of them is a new version of the file.

pub mod closed_set;
pub mod file;
pub mod layout;
pub mod learnt_clauses;
mod lists;
pub mod nogoods;
pub mod piles;
pub mod spider;
pub mod stock_in_hand;

use serde::{Deserialize, Serialize};

use closed_set::ClosedSet;
pub use file::{FileError, MAX_FILE_BYTES, ProofFile, is_proof_file};
use learnt_clauses::LearntClauses;
use nogoods::Nogood;
use spider::{Allowance, any_arrangement, endless_places, exhaustion};
use winnable_core::moves::{Move, Place};
use winnable_core::plain::NotAWin;
use winnable_core::position::Position;

/// The memory in which a proof is read and checked, unless the caller names a limit.
const USUAL_MEMORY: usize = 2 << 30;

/// Evidence that a position can be won, or that it cannot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proof(pub Evidence);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Evidence {
    Win(#[serde(deserialize_with = "lists::list")] Vec<StoredMove>),
    ClosedSet(ClosedSet),
    Nogoods(#[serde(deserialize_with = "lists::list")] Vec<Nogood>),
    LearntClauses(LearntClauses),
    EndlessPlaces,
    /// Here and below, the check meets no more than so many states.
    AnyArrangement {
        states: u64,
    },
    Exhaustion {
        states: u64,
    },
    /// `AnyArrangement` with the lemmas of inference and of dead ends, and so with another count of states.
    PrunedArrangement {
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

/// How much a check went through. The check counts this itself, whatever the proof says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub parts: u64,
    /// What one part is called, such as `move`.
    pub noun: &'static str,
}

/// Is told at each step of a check how many bytes it holds, and ends it by returning an error.
type Checkpoint<'a> = &'a mut dyn FnMut(usize) -> Result<(), Flaw>;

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

    /// Succeeds only if the claim is true of this position. It may take 2 GiB, and any time.
    pub fn check(&self, position: &Position) -> Result<(), Flaw> {
        let mut checkpoint = |bytes| {
            demand!(bytes <= USUAL_MEMORY, "the memory limit was reached before the check was complete");
            Ok(())
        };
        self.check_watched(position, &mut checkpoint).map(drop)
    }

    /// As [`Proof::check`], within other limits. The proof itself counts towards the memory.
    pub fn check_within(&self, position: &Position, limits: &impl Limits) -> Result<Extent, Flaw> {
        limits.watch(|watch| self.check_watched(position, watch))
    }

    fn check_watched(&self, position: &Position, watch: Checkpoint<'_>) -> Result<Extent, Flaw> {
        let held = self.bytes();
        let watch = &mut |bytes: usize| watch(held.saturating_add(bytes));
        let (parts, noun) = match &self.0 {
            Evidence::Win(moves) => (replay(moves, position, watch)?, "move"),
            Evidence::ClosedSet(set) => (set.check(position, watch)?, "position"),
            Evidence::Nogoods(nogoods) => (nogoods::check(nogoods, position, watch)?, "nogood"),
            Evidence::LearntClauses(clauses) => (clauses.check(position, watch)?, "learnt clause"),
            Evidence::EndlessPlaces => {
                demand!(endless_places::holds(position), "the lemma of endless places does not hold");
                (1, "lemma")
            }
            &(Evidence::AnyArrangement { states } | Evidence::PrunedArrangement { states }) => {
                let mut allowance = Allowance::new(states, watch);
                let prunes = matches!(self.0, Evidence::PrunedArrangement { .. });
                any_arrangement::check(position, prunes, &mut allowance)?;
                (allowance.states, "state")
            }
            &Evidence::Exhaustion { states } => {
                let mut allowance = Allowance::new(states, watch);
                exhaustion::check(position, &mut allowance)?;
                (allowance.states, "state")
            }
        };
        Ok(Extent { parts, noun })
    }

    /// The memory that it takes.
    fn bytes(&self) -> usize {
        match &self.0 {
            Evidence::Win(moves) => size_of_val(&**moves),
            Evidence::ClosedSet(set) => set.bytes(),
            Evidence::Nogoods(nogoods) => nogoods.iter().map(Nogood::bytes).sum(),
            Evidence::LearntClauses(clauses) => size_of_val(&*clauses.literals) + clauses.naming.len(),
            Evidence::EndlessPlaces
            | Evidence::AnyArrangement { .. }
            | Evidence::Exhaustion { .. }
            | Evidence::PrunedArrangement { .. } => 0,
        }
    }
}

/// Returns the number of moves.
fn replay(moves: &[StoredMove], start: &Position, watch: Checkpoint<'_>) -> Result<u64, Flaw> {
    let (mut position, flaw) = (start.clone(), |why: NotAWin| Flaw(why.to_string()));
    for (number, &StoredMove(from, to, count)) in (1..).zip(moves) {
        watch(0)?;
        let played = Move { from, to, count };
        position.play(played).map_err(|why| flaw(NotAWin::Illegal { number, played, why }))?;
    }
    demand!(position.is_won(), "{}", NotAWin::Unfinished { cards_left: position.cards_left() });
    Ok(moves.len() as u64)
}
