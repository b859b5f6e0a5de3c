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
//! | ask whether any [`Deal`] can be won, and why not, even with unseen cards | [`ask`] |
//! | get the bare verdict of a position, as quickly as can be | [`solve`] |
//! | follow a game, by moves or as a player types them | [`Played`] |
//! | get the next move, or the one that lost | [`hint`] |
//! | lead a player through a real game, with or without undo | [`session`] |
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
//! | `machine` | the memory and threads that the machine or container has room for |
//! | `cli`, the default | both, and the `winnable` command |
//!
//! With none, the library opens no file and handles no signal. It then runs on `wasm32-unknown-unknown`, where it
//! takes its clock from JavaScript through `wasm-bindgen`.

mod answer;
#[cfg(feature = "batch")]
pub mod batch;
pub mod explain;
pub mod hint;
#[cfg(feature = "machine")]
pub mod machine;
pub mod players;
pub mod proof;
pub mod session;
mod weights_file;

pub use answer::{Answer, BlindOdds, Conclusion, Doubt, Remedy, ask};
#[cfg(feature = "batch")]
pub use batch::{BatchError, Comparison, Config, Deals, Measure, Ratio, Standing, bench};
pub use weights_file::{WeightsError, WeightsFile};
pub use winnable_core::{
    Card, Column, Deal, DealId, DealIdError, Discard, Event, Family, Formula, Game, IllegalMove, InvalidLayout, Layout,
    Move, NoSuchPlace, NotAWin, NotPlayed, NotRevealed, ParseError, PartialDeal, Place, Played, Position, Rank,
    ReadError, ReduceError, Reduction, Rule, RuleError, Rules, Slot, Suit, formats,
};
pub use winnable_engines::engine::{Cut, NamedHeuristic, Weight};
pub use winnable_engines::search::{Bound, Limit, Monitor, Work};
pub use winnable_engines::solve::{
    Guide, Heuristic, Length, Milestone, Misuse, Options, Setting, Solution, SolveError, Strategy, Verdict, cuts,
    heuristics, solve, strategies, weights,
};

/// The manual's example is a test.
#[cfg(doctest)]
#[doc = include_str!("../docs/using/rust.md")]
struct LibraryPage;
