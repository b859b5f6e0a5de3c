//! Decides whether a deal of Creepy Crawly, Spider or Calculation can be won, with every card known.
//!
//! Get a [`Position`] from a [`DealId`] or a [`Layout`], and give it to [`solve`]. Items that are hidden from this
//! documentation serve the `winnable` command, and may change in any release.

#[doc(hidden)]
pub mod batch;
mod bench;
mod cards;
#[doc(hidden)]
pub mod explain;
#[doc(hidden)]
pub mod formats;
mod game;
mod games;
#[doc(hidden)]
pub mod hint;
mod moves;
#[doc(hidden)]
pub mod played;
mod position;
#[doc(hidden)]
pub mod proof;
mod random;
mod reductions;
mod rules;
mod search;
mod solve;

pub use batch::{BatchError, Deals};
#[doc(hidden)]
pub use bench::bench_watched;
pub use bench::{Comparison, Config, Measure, Ratio, Standing, bench};
pub use cards::{Card, Rank, Suit};
pub use formats::{DealId, DealIdError, ReadError};
#[doc(hidden)]
pub use game::Family;
pub use game::{Game, RuleError, Rules};
pub use games::{Cut, NamedHeuristic, Weight};
pub use moves::{Move, NoSuchPlace, Place};
pub use position::{Column, Event, InvalidLayout, Layout, Position};
pub use reductions::{Formula, ReduceError, Reduction};
pub use rules::{IllegalMove, NotAWin};
pub use search::{Limit, Monitor};
pub use solve::{Guide, Heuristic, Length, Options, Solution, SolveError, Strategy, Verdict, cuts, heuristics, solve};

/// For the tuners in `examples/`.
#[doc(hidden)]
pub mod tuning {
    pub use crate::games::calculation::{Fitted, fit_policy};
    pub use crate::games::spider::{Table, Tuner};
}
