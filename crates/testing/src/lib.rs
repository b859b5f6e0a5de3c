//! What the tests of several crates share: small seeded deals, and brute force by the plain rules.

mod brute_force;
mod deals;

pub use brute_force::*;
pub use deals::*;
