//! Why a search gave no answer at all.

use std::fmt;

use crate::engine::Strategy;
use winnable_core::{Card, Game};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    #[error(transparent)]
    Usage(#[from] Misuse),
    /// An engine's answer failed its check, and was withheld.
    #[error("a fault in the solver: {0}")]
    Fault(String),
}

/// The options or the position ask for something that cannot be done.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Misuse {
    #[error("no {setting} is called {name:?}; {}", choice(known))]
    NoSuchName { setting: Setting, name: String, known: Vec<&'static str> },
    #[error("the strategy {0} never shows a loss, so it needs a limit")]
    NeedsLimit(Strategy),
    #[error("the strategy {0} takes only the game's own heuristics")]
    ForeignHeuristic(Strategy),
    #[error("the strategy {0} takes no heuristic")]
    NeedlessHeuristic(Strategy),
    #[error("the weight of A* is from 1 to 1000")]
    AStarWeight,
    #[error("this deal is too large for the strategy {0}")]
    TooLargeForStrategy(Strategy),
    #[error("the strategy {0} cannot play under {1}")]
    StrategyLacksRule(Strategy, &'static str),
    /// The rule is given as `key=value`.
    #[error("under {rule} a deal is solved only up to 13 ranks, {columns} columns and {cards} cards")]
    TooLargeForRule { rule: &'static str, columns: usize, cards: usize },
    #[error("this deal is too large for the {0} engine")]
    TooLargeForEngine(Game),
    #[error("no engine plays {0} by these rules")]
    NoEngine(Game),
    /// The `noun` is a card, a column or a pile.
    #[error("a hint with unseen cards takes {most} {noun}s at most")]
    TooLargeForHint { most: usize, noun: &'static str },
    #[error("a goal is for creepy-crawly and its relatives, not for {0}")]
    NoGoals(Game),
    #[error("{0} is not in play")]
    GoalNotInPlay(Card),
    #[error("{0} already lies on the next card of its suit, and never moves again")]
    GoalSettled(Card),
}

/// A part of [`Options`](super::Options) that is chosen by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// Of one game, or of any.
    Strategy(Option<Game>),
    Cut(Game),
    Heuristic(Game),
    Weight,
    Bound,
}

impl Setting {
    pub(super) fn has_no(self, name: &str, known: impl IntoIterator<Item = &'static str>) -> SolveError {
        Misuse::NoSuchName { setting: self, name: name.to_owned(), known: known.into_iter().collect() }.into()
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Setting::Strategy(None) => f.write_str("strategy"),
            Setting::Strategy(Some(game)) => write!(f, "strategy of {game}"),
            Setting::Cut(game) => write!(f, "pruning rule of {game}"),
            Setting::Heuristic(game) => write!(f, "heuristic of {game}"),
            Setting::Weight => f.write_str("weight of this heuristic"),
            Setting::Bound => f.write_str("bound"),
        }
    }
}

fn choice(known: &[&str]) -> String {
    if known.is_empty() { "there is none to choose".to_owned() } else { format!("choose from {}", known.join(", ")) }
}
