//! How a deal is to be solved.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::catalogue::{cuts, heuristic, heuristics, strategies};
use super::{Misuse, Setting, SolveError};
use crate::engine::{Cut, Strategy, Tuning};
use crate::search::{Bound, Budget, Counters, Monitor, SpareThreads};
use crate::spider::evaluation::weights::{FITTED, place_of};
use winnable_core::position::Position;
use winnable_core::rules::Game;

impl FromStr for Strategy {
    type Err = SolveError;

    fn from_str(name: &str) -> Result<Strategy, SolveError> {
        let all = Strategy::ALL.iter().chain(Strategy::SPECIAL).copied();
        all.clone()
            .find(|one| one.name() == name)
            .ok_or_else(|| Setting::Strategy(None).has_no(name, all.map(Strategy::name)))
    }
}

winnable_core::serde_as_text!(Strategy);

impl FromStr for Bound {
    type Err = SolveError;

    fn from_str(name: &str) -> Result<Bound, SolveError> {
        let all = Bound::ALL.iter().copied();
        all.clone().find(|one| one.name() == name).ok_or_else(|| Setting::Bound.has_no(name, all.map(Bound::name)))
    }
}

/// How much work goes into making a win short.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Length {
    /// The first win found.
    Any,
    /// The first win found, after some milliseconds of tidying.
    #[default]
    Tidy,
    /// A win of the fewest moves or, if the limits come first, the best found.
    Shortest,
}

/// A heuristic of your own. It only orders the search, so it cannot change a verdict.
pub trait Heuristic: Send + Sync {
    /// Positions with lower scores are tried first.
    fn score(&self, position: &Position) -> i32;
}

impl<F: Fn(&Position) -> i32 + Send + Sync> Heuristic for F {
    fn score(&self, position: &Position) -> i32 {
        self(position)
    }
}

/// What orders the search.
#[derive(Clone, Default)]
#[non_exhaustive]
pub enum Guide {
    /// The game's tuned heuristic.
    #[default]
    Default,
    /// One of [`heuristics`].
    Named(String),
    Custom(Arc<dyn Heuristic>),
}

impl fmt::Debug for Guide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Guide::Default => "default",
            Guide::Named(name) => name,
            Guide::Custom(_) => "custom",
        })
    }
}

/// Start from [`Options::default`] and set what you need.
#[derive(Clone, Debug)]
pub struct Options {
    pub strategy: Strategy,
    pub heuristic: Guide,
    /// Values for the heuristic's weights, by name.
    pub weights: Vec<(String, i32)>,
    /// The names of the pruning rules to switch off, or `all`.
    pub no_prune: Vec<String>,
    pub length: Length,
    /// Whether the searches keep a transposition table; by default they do.
    pub table: bool,
    /// For IDA* and A*, and so for the fewest moves.
    pub bound: Bound,
    /// For weighted A*: from 1 to 1,000, and by default 1.5.
    pub astar_weight: f64,
    /// The width of every attempt of Spider's beam, as far as memory allows. By default they grow.
    pub beam_width: Option<usize>,
    pub seed: u64,
    /// By default, one for each core.
    pub threads: usize,
    /// For one deal; by default 60 s.
    pub time_limit: Option<Duration>,
    pub node_limit: Option<u64>,
    /// Bytes for the search, on all its threads; by default 2 GiB.
    pub memory: usize,
    pub monitor: Monitor,
}

impl Default for Options {
    fn default() -> Options {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Options { threads, time_limit: Some(Duration::from_secs(60)), memory: 2 << 30, ..Options::repeatable() }
    }
}

impl Options {
    /// For a small search that, given a node limit, ends alike on any machine.
    pub(crate) fn repeatable() -> Options {
        Options {
            strategy: Strategy::default(),
            heuristic: Guide::default(),
            weights: Vec::new(),
            no_prune: Vec::new(),
            length: Length::default(),
            table: true,
            bound: Bound::default(),
            astar_weight: 1.5,
            beam_width: None,
            seed: 0,
            threads: 1,
            time_limit: None,
            node_limit: None,
            memory: 64 << 20,
            monitor: Monitor::default(),
        }
    }

    /// Checks that the game has every strategy, heuristic, weight and pruning rule that is named, and that they fit.
    pub fn check(&self, game: Game) -> Result<(), SolveError> {
        if !(1.0..=1000.0).contains(&self.astar_weight) {
            return Err(Misuse::AStarWeight.into());
        }
        if Strategy::SPECIAL.contains(&self.strategy) {
            self.check_special_strategy(game)?;
        }
        if self.no_prune.is_empty() && self.weights.is_empty() && !matches!(self.heuristic, Guide::Named(_)) {
            return Ok(());
        }
        let cuts: Vec<_> = cuts(game).iter().map(|cut| cut.name).chain(["all"]).collect();
        if let Some(name) = self.no_prune.iter().find(|name| !cuts.contains(&Cut::main_name(name))) {
            return Err(Setting::Cut(game).has_no(name, cuts));
        }
        let heuristic = heuristic(game, &self.heuristic)?;
        let weights = heuristic.map_or(&[][..], |heuristic| heuristic.weights);
        let has_tables = heuristic == Some(FITTED);
        let is_known =
            |name: &str| weights.iter().any(|weight| weight.name == name) || has_tables && place_of(name).is_some();
        let known = weights.iter().map(|weight| weight.name).chain(has_tables.then_some("TABLE.ROWS.GROUP.INDEX"));
        match self.weights.iter().find(|(name, _)| !is_known(name)) {
            Some((name, _)) => Err(Setting::Weight.has_no(name, known)),
            None => Ok(()),
        }
    }

    fn check_special_strategy(&self, game: Game) -> Result<(), SolveError> {
        let (strategy, known) = (self.strategy, strategies(game));
        let is_default = match &self.heuristic {
            Guide::Named(name) => name == heuristics(game)[0].name,
            other => matches!(other, Guide::Default),
        };
        let why = match strategy {
            _ if !known.contains(&strategy) => {
                return Err(Setting::Strategy(Some(game)).has_no(strategy.name(), known.iter().map(|it| it.name())));
            }
            Strategy::Beam if self.time_limit.is_none() && self.node_limit.is_none() => Misuse::NeedsLimit(strategy),
            Strategy::Beam if self.heuristic.suits_any_engine() => Misuse::ForeignHeuristic(strategy),
            Strategy::Nogoods | Strategy::Cdcl if !is_default || !self.weights.is_empty() => {
                Misuse::NeedlessHeuristic(strategy)
            }
            _ => return Ok(()),
        };
        Err(why.into())
    }

    /// These options with what is left of their limits, after work that began at `start` and took so many nodes.
    #[doc(hidden)]
    pub fn left_after(&self, start: Instant, nodes: u64) -> Options {
        let time_limit = self.time_limit.map(|limit| limit.saturating_sub(start.elapsed()));
        Options { time_limit, node_limit: self.node_limit.map(|limit| limit.saturating_sub(nodes)), ..self.clone() }
    }

    /// The limits on a search that begins at `start`.
    pub fn budget<'a>(&'a self, start: Instant, counters: &'a Counters, spare: &'a SpareThreads) -> Budget<'a> {
        Budget {
            counters,
            has_table: self.table,
            node_limit: self.node_limit.unwrap_or(u64::MAX),
            deadline: self.time_limit.and_then(|limit| start.checked_add(limit)),
            memory: self.memory,
            monitor: &self.monitor,
            spare_threads: spare,
        }
    }

    pub(crate) fn tuning(&self) -> Tuning<'_> {
        Tuning {
            no_prune: &self.no_prune,
            shortest: matches!(self.strategy, Strategy::Ida | Strategy::AStar | Strategy::WeightedAStar),
            heuristic: if let Guide::Named(name) = &self.heuristic { Some(name) } else { None },
            weights: &self.weights,
            seed: self.seed,
            bound: self.bound,
            beam_width: self.beam_width,
        }
    }
}
