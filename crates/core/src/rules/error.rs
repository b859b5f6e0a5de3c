//! What can be wrong with a choice of game and rules.

use super::Game;
use crate::position::Position;

/// A game, rule or value that does not exist.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    #[error("no game is called {0:?}; the games are {games}", games = Game::names(Game::ALL))]
    NoSuchGame(String),
    #[error("{game} has no rule {key:?}; its rules are {}", game.rule_keys().join(", "))]
    NoSuchRule { game: Game, key: String },
    /// `wanted` lists the values that there are.
    #[error("{key} must be {wanted} in {game}, not {value:?}")]
    NoSuchValue { game: Game, key: &'static str, value: String, wanted: String },
    #[error("{0:?} is not a rule; write a name, =, and a value")]
    NotASetting(String),
    #[error("these rules make {0} cards, and the most is {most}", most = Position::MAX_CARDS)]
    TooManyCards(u64),
    #[error("this height lays out {laid} cards, but the deck has only {deck}")]
    TooHigh { laid: u64, deck: u64 },
    #[error("this height lays out {laid} cards, but the stock is one row, and the deck has {deck}")]
    TooLow { laid: u64, deck: u64 },
}
