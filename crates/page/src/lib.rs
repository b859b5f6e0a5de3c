//! What both web pages draw: the page of `winnable solve --html`, and the one that runs the solver in a browser.
//!
//! The scripts and styles are in `assets/`. This crate is a part of [`winnable`](https://docs.rs/winnable).

mod replay;
mod story;

pub use replay::{Replay, TooLargeToDraw, check_size};
pub use story::{Story, finished_suits};
