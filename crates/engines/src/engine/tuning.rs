//! The named parts of an engine, and the choice among them.

use crate::search::Bound;

/// A pruning rule. It can be switched off, which costs time and never changes a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cut {
    pub name: &'static str,
    pub about: &'static str,
    /// Whether a win of the fewest moves always survives it. The others are off in a search for one.
    pub keeps_shortest: bool,
}

impl Cut {
    /// The manual gives `sure-play` a second name.
    pub(crate) fn main_name(name: &str) -> &str {
        if name == "ripe-card" { "sure-play" } else { name }
    }
}

/// A built-in way to order moves and positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamedHeuristic {
    pub name: &'static str,
    pub about: &'static str,
    pub weights: &'static [Weight],
}

/// A number in a heuristic that can be set by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Weight {
    pub name: &'static str,
    pub default: i32,
}

/// How an engine is to search. The default has every cut on, and the default heuristic.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tuning<'a> {
    /// The names of the cuts that are off, or `all`.
    pub(crate) no_prune: &'a [String],
    pub(crate) shortest: bool,
    /// One of the engine's own; any other name means its default.
    pub(crate) heuristic: Option<&'a str>,
    pub(crate) weights: &'a [(String, i32)],
    pub(crate) seed: u64,
    pub(crate) bound: Bound,
    pub(crate) beam_width: Option<usize>,
}

impl Tuning<'_> {
    pub(crate) fn allows(&self, cut: &Cut) -> bool {
        let is_named = |name: &String| Cut::main_name(name) == cut.name || name == "all";
        (cut.keeps_shortest || !self.shortest) && !self.no_prune.iter().any(is_named)
    }

    pub(crate) fn uses(&self, heuristic: &NamedHeuristic) -> bool {
        self.heuristic == Some(heuristic.name)
    }

    pub(crate) fn weight(&self, weight: &Weight) -> i32 {
        self.weights.iter().rfind(|(name, _)| name == weight.name).map_or(weight.default, |&(_, value)| value)
    }
}
