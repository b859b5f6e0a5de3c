//! The kinds of search, by name.

use std::fmt;

/// The kind of search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Whatever is best for the game. Given time, it decides any deal.
    #[default]
    Auto,
    Dfs,
    /// Iterative deepening A*, whose wins have the fewest moves.
    Ida,
    /// A*, whose wins have the fewest moves too. It keeps every position, on one thread.
    AStar,
    /// A* with its bound multiplied by `astar_weight`. Its wins have at most that many times the fewest moves.
    WeightedAStar,
    BestFirst,
    /// Spider's beam search alone. It finds wins and never shows a loss, so it needs a limit.
    Beam,
    /// Creepy Crawly's nogood learning.
    Nogoods,
    /// Calculation's conflict-driven clause learning alone, without the rollouts that come first under `Auto`.
    Cdcl,
}

impl Strategy {
    /// Those that every game has.
    pub const ALL: &[Strategy] =
        &[Strategy::Auto, Strategy::Dfs, Strategy::Ida, Strategy::AStar, Strategy::WeightedAStar, Strategy::BestFirst];
    /// Those that belong to one engine.
    pub const SPECIAL: &[Strategy] = &[Strategy::Beam, Strategy::Nogoods, Strategy::Cdcl];

    pub const fn name(self) -> &'static str {
        match self {
            Strategy::Auto => "auto",
            Strategy::Dfs => "dfs",
            Strategy::Ida => "ida",
            Strategy::AStar => "astar",
            Strategy::WeightedAStar => "weighted-astar",
            Strategy::BestFirst => "best-first",
            Strategy::Beam => "beam",
            Strategy::Nogoods => "nogoods",
            Strategy::Cdcl => "cdcl",
        }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
