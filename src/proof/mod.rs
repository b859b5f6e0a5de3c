//! Evidence for a verdict: what it consists of, how it is made, stored and checked.
//!
//! Only [`Proof::check`] must be trusted, with the plain rules. It uses nothing of the engines, searches or provers.
//!
//! ```
//! use winnable::proof::{MAX_FILE_BYTES, ProofFile, prove};
//! use winnable::{DealId, Game, Options, Rules, solve};
//! let (position, options) = (DealId::from(1).deal(Rules::new(Game::CreepyCrawly))?, Options::default());
//! let proof = prove(&position, &solve(&position, &options)?, &options, MAX_FILE_BYTES)?;
//! let bytes = ProofFile::new(&position, proof).to_bytes();
//!
//! let file = ProofFile::from_bytes(&bytes)?;
//! file.check(&position)?;
//! assert!(file.check(&DealId::from(2).deal(*position.rules())?).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod file;
mod limits;
mod prove;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use check::layout::{CARDS, DEALT, Event, has, moved, suit_left};
pub(crate) use check::piles::needs;
pub(crate) use check::spider::endless_places::{Unmoved, stages};
pub use check::{Flaw, Proof};
pub use file::{FileError, MAX_FILE_BYTES, ProofFile, is_proof_file};
pub(crate) use prove::piles::Blockage;
pub use prove::{NoProof, prove, prove_to_file};
