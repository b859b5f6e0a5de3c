//! What a benchmark found.

use std::time::Duration;

use serde::Serialize;

use super::Ratio;
use winnable_core::rules::{Game, Rules};
use winnable_engines::solve::Strategy;

/// What [`bench`](super::bench) found. It displays as a table, and serialises as `winnable bench --json` prints it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    pub game: Game,
    /// `None` for deal files under several.
    pub rules: Option<Rules>,
    /// How many deals each configuration tried.
    pub deals: u64,
    /// Whether a win decides its deal only once it is proved to have the fewest moves.
    pub shortest: bool,
    pub time_limit: Option<Duration>,
    pub node_limit: Option<u64>,
    /// In the order given.
    pub configs: Vec<Standing>,
}

/// How one configuration did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    pub name: String,
    /// The search that ran, where `Auto` came down to one with a name.
    pub strategy: Strategy,
    pub decided: u64,
    pub winnable: u64,
    pub unwinnable: u64,
    pub unknown: u64,
    /// The mean number of moves in its wins, as the search found them.
    pub win_length: Option<f64>,
    /// The deals that the first configuration won too, and by how many moves its wins of those were longer, on average.
    pub both_won: u64,
    pub more_moves: Option<f64>,
    /// The mean over those of its wins that have one.
    pub lower_bound: Option<f64>,
    /// The means for a deal of these counts of [`Work`](crate::Work). `None` if its searches have none.
    pub generated: Option<f64>,
    pub table_hits: Option<f64>,
    pub iterations: Option<f64>,
    /// The most for any deal.
    pub peak_memory: Option<usize>,
    pub nodes: Measure,
    pub seconds: Measure,
}

/// What the deals cost, in nodes or in seconds. But for `par2`, an undecided deal counts at what it spent.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Measure {
    /// To within 1 part in 32.
    pub median: f64,
    pub mean: f64,
    pub total: f64,
    /// The mean, with each undecided deal at twice the limit; `None` if there is such a deal and no such limit.
    pub par2: Option<f64>,
    pub ratio: Ratio,
    /// How many deals were decided at each cost or less, cheapest first.
    #[serde(skip)]
    pub(super) cactus: Vec<(u64, f64)>,
}
