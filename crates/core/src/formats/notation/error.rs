//! Why some text is not a list of legal moves.

use std::fmt;

use crate::formats::ReadError;
use crate::moves::Move;
use crate::plain::IllegalMove;
use crate::position::partial::{NotPlayed, NotRevealed, Slot};

/// Why some text is not a list of legal moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MovesError {
    /// Counted from 1.
    pub line: Option<usize>,
    /// The move's number in the game, from 1, and its words, if one move is at fault.
    pub at: Option<(usize, String)>,
    pub cause: BadMove,
}

/// What is wrong with a move, or with a file of them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadMove {
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("{}", NotPlayed::MovesUnseen)]
    MovesUnseen,
    /// The move shows a card that neither the deal nor the move names. `example` is a move that names one.
    #[error("{}; write it in the deal, or name it as in {example:?}", NotPlayed::TurnsUp(*slot))]
    ShowsUnseen { slot: Slot, example: &'static str },
    #[error(transparent)]
    NotRevealed(#[from] NotRevealed),
    /// The words fit these moves, and perhaps more.
    #[error("this could be {}; say which", .0.iter().map(|it| format!("\"{it}\"")).collect::<Vec<_>>().join(" or "))]
    Ambiguous(Vec<Move>),
    /// The words are no move, or name cards that are not there. The sentence says how.
    #[error("{0}")]
    Malformed(String),
    #[error("this is not a result: it is not JSON")]
    NotAResult,
    #[error(transparent)]
    NotText(Box<ReadError>),
}

impl From<String> for BadMove {
    fn from(sentence: String) -> BadMove {
        BadMove::Malformed(sentence)
    }
}

impl From<BadMove> for MovesError {
    fn from(cause: BadMove) -> MovesError {
        MovesError { line: None, at: None, cause }
    }
}

impl From<ReadError> for MovesError {
    fn from(error: ReadError) -> MovesError {
        BadMove::NotText(Box::new(error)).into()
    }
}

impl MovesError {
    pub(super) fn malformed(sentence: impl Into<String>) -> MovesError {
        BadMove::Malformed(sentence.into()).into()
    }
}

impl fmt::Display for MovesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, &self.at) {
            (Some(line), Some((number, words))) => write!(f, "line {line}: move {number} ({words:?}): "),
            (None, Some((number, words))) => write!(f, "move {number} ({words}): "),
            (Some(line), None) => write!(f, "line {line}: "),
            (None, None) => Ok(()),
        }?;
        self.cause.fmt(f)
    }
}

impl std::error::Error for MovesError {}
