//! Decides whether a deal of Creepy Crawly, Spider or Calculation can be won, with every card known.
//!
//! Get a [`Position`] from a [`DealId`] or a [`Layout`], and give it to [`solve`]. Items that are hidden from this
//! documentation serve the `winnable` command, and may change in any release.

#[cfg(feature = "batch")]
#[doc(hidden)]
pub mod batch;
mod engines;
#[doc(hidden)]
pub mod explain;
#[doc(hidden)]
pub mod formats;
#[doc(hidden)]
pub mod hint;
mod model;
#[doc(hidden)]
pub mod proof;
mod random;
mod reductions;
mod search;
mod solve;

#[cfg(feature = "batch")]
#[doc(hidden)]
pub use batch::compare::bench_watched;
#[cfg(feature = "batch")]
pub use batch::compare::{Comparison, Config, Measure, Ratio, Standing, bench};
#[cfg(feature = "batch")]
pub use batch::{BatchError, Deals};
pub use engines::{Cut, NamedHeuristic, Weight};
pub use formats::{DealId, DealIdError, ReadError};
pub use model::cards::{Card, Rank, Suit};
pub use model::moves::{Move, NoSuchPlace, Place};
pub use model::plain::{IllegalMove, NotAWin};
pub use model::position::partial::{Deal, NotPlayed, NotRevealed, PartialDeal, Slot};
pub use model::position::{Column, Event, InvalidLayout, Layout, Position};
pub use model::rules::{Family, Game, RuleError, Rules};
pub use reductions::{Formula, ReduceError, Reduction};
pub use search::{Limit, Monitor};
pub use solve::{Guide, Heuristic, Length, Options, Solution, SolveError, Strategy, Verdict, cuts, heuristics, solve};

/// For the tuners in `examples/`.
#[doc(hidden)]
pub mod tuning {
    pub use crate::engines::calculation::{Fitted, fit_policy};
    pub use crate::engines::spider::{Tuner, WeightSet};
}
