//! The integration tests, as one program so that they link once.

mod any_size;
mod batch;
mod bench;
mod blind;
mod commands;
mod endings;
mod examples;
mod fewest_moves;
mod formats;
mod library;
mod manual;
mod proof_limits;
mod proofs;
mod reductions;
mod run;
mod runs_onto;
mod session;
mod signature;
mod single_cards;
mod traps;
mod version_1;
mod weights;
