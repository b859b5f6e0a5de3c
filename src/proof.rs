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

pub use winnable_check::{Extent, FileError, Flaw, Limits, MAX_FILE_BYTES, Proof, ProofFile, is_proof_file};
pub use winnable_engines::prove::{NoProof, Unchecked, prove, prove_to_file, verify};
