//! Decides whether a deal of Creepy Crawly, Spider or Calculation can be won.
//!
//! ```
//! use winnable::{DealId, Options, Verdict, solve};
//! let mut position = DealId::from(42).deal("spider suits=2".parse()?)?;
//! let solution = solve(&position, &Options::default())?;
//! assert_eq!(solution.verdict, Verdict::Winnable);
//! for next in solution.moves {
//!     position.play(next)?;
//! }
//! assert!(position.is_won());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | start at |
//! |---|---|
//! | choose a game and its rules | [`Rules`] |
//! | get a position | [`DealId`], [`Layout`], [`formats::read_deal`] |
//! | decide it | [`solve`] |
//! | work with unseen cards | [`Deal`], [`hint::enumerate`] |
//! | follow a game, by moves or as a player types them | [`Played`] |
//! | get the next move, or the one that lost | [`hint`] |
//! | say why a deal is lost | [`explain`] |
//! | prove a verdict, and check a proof or a result | [`proof`], [`formats::Claim`] |
//! | play without peeking | [`players`] |
//! | turn a formula into a deal | [`Reduction`] |
//! | rate many deals, merge results, compare heuristics | the module `batch` |
//!
//! The library prints nothing, and returns an error for a caller's mistake. Its nouns display as the text that their
//! `FromStr` reads, and work with serde.
//!
//! # Features
//!
//! | feature | adds |
//! |---|---|
//! | `batch` | work on many deals, with its files |
//! | `cli`, the default | `batch`, and the `winnable` command |
//!
//! With neither, the library opens no file and handles no signal. It then runs on `wasm32-unknown-unknown`, where it
//! takes its clock from JavaScript through `wasm-bindgen`.

#[cfg(feature = "batch")]
pub mod batch;
mod engines;
pub mod explain;
pub mod formats;
pub mod hint;
mod model;
mod odds;
pub mod players;
pub mod proof;
mod random;
mod reductions;
mod search;
mod solve;

#[cfg(feature = "batch")]
pub use batch::{BatchError, Comparison, Config, Deals, Measure, Ratio, Standing, bench};
pub use engines::{Cut, NamedHeuristic, Weight};
pub use formats::{DealId, DealIdError, ReadError};
pub use model::cards::{Card, Rank, Suit};
pub use model::moves::{Move, NoSuchPlace, Place};
pub use model::plain::{IllegalMove, NotAWin};
pub use model::played::Played;
pub use model::position::partial::{NotPlayed, NotRevealed, PartialDeal, Slot};
pub use model::position::{Column, Deal, Event, InvalidLayout, Layout, Position};
pub use model::rules::{Discard, Family, Game, Rule, RuleError, Rules};
pub use model::text::ParseError;
pub use reductions::{Formula, ReduceError, Reduction};
pub use search::{Limit, Monitor};
pub use solve::{
    Guide, Heuristic, Length, Options, Solution, SolveError, Strategy, Verdict, cuts, heuristics, solve, strategies,
};

/// For the tuners in `examples/`.
#[doc(hidden)]
pub mod tuning {
    pub use crate::engines::calculation::{Fitted, fit_policy, fit_quick};
    pub use crate::engines::spider::{BlindTuner, Tuner, WeightSet};
    pub use crate::players::calculation::fit::CalculationTuner;
}
