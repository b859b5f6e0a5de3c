//! Evidence for a verdict: what it consists of, how it is made, stored and checked.
//!
//! Only `check` must be trusted, with the plain rules. It uses nothing from `games`, `search` or `prove`.

mod check;
mod file;
mod prove;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use check::layout::{CARDS, DEALT, Event, has, moved, suit_left};
pub(crate) use check::piles::needs;
pub use check::{Flaw, Proof};
pub use file::{FileError, MAX_FILE_BYTES, ProofFile, is_proof_file, seal};
pub(crate) use prove::piles::Blockage;
pub use prove::{NoProof, prove, prove_to_file};
