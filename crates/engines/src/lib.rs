//! All that looks for a verdict: the searches, an engine for each family of games, the provers and the blind players.
//!
//! This crate is a part of [`winnable`](https://docs.rs/winnable), which publishes what a program should use of it. The
//! rest of what is public here serves that library and the trainers, and changes freely.

mod any_size;
pub mod calculation;
mod crawly;
pub mod engine;
pub mod odds;
pub mod players;
pub mod prove;
pub mod search;
pub mod solve;
pub mod spider;
#[cfg(test)]
mod testing;
