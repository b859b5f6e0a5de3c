//! The plain rules: the reference implementation of every game, at any size.
//!
//! Nothing here may use the engines or the searches: these rules judge what the engines find.

mod calculation;
mod tableau;

use std::cell::Cell;

use crate::moves::{Move, Place};
use crate::position::{Column, Event, Position};
use crate::rules::Columns;

/// Why the rules forbid a move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct IllegalMove(String);

/// Why a list of moves is not a win.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotAWin {
    /// `number` counts from 1.
    #[error("move {number} ({} to {}) is illegal: {why}", played.from, played.to)]
    Illegal { number: usize, played: Move, why: IllegalMove },
    #[error("the moves are legal, but end with {cards_left} cards left")]
    Unfinished { cards_left: usize },
}

/// Returns from the function with an [`IllegalMove`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($why:tt)+) => {
        if !$condition {
            return Err(super::illegal(move || format!($($why)+)));
        }
    };
}
use require;

/// Out of line, so that a legal move pays nothing for the words.
#[cold]
#[inline(never)]
fn illegal(why: impl FnOnce() -> String) -> IllegalMove {
    IllegalMove(why())
}

impl Position {
    /// Makes a move, or leaves the position as it was.
    #[inline]
    pub fn play(&mut self, played: Move) -> Result<(), IllegalMove> {
        self.play_observed(played, |_| ())
    }

    /// Makes a move, and reports each card that turns up and each suit that leaves.
    #[inline]
    pub fn play_observed(&mut self, played: Move, mut observe: impl FnMut(Event)) -> Result<(), IllegalMove> {
        match self.rules().family().play().columns {
            Columns::Waste => calculation::play(self, played),
            Columns::Built(building) => tableau::play(self, building, played, &mut observe),
        }
    }

    /// Every move that the rules allow, with no regard to sense or symmetry.
    pub fn legal_moves(&self) -> Vec<Move> {
        match self.rules().family().play().columns {
            Columns::Waste => calculation::legal_moves(self),
            Columns::Built(building) => tableau::legal_moves(self, building),
        }
    }

    /// Succeeds only if the moves are legal from here and end in a win.
    pub fn check_win(&self, moves: &[Move]) -> Result<(), NotAWin> {
        thread_local! {
            /// The last copy, if it was small. Its columns have grown already, which saves a third of a short replay.
            static SPARE: Cell<Option<Position>> = const { Cell::new(None) };
        }
        let mut position = SPARE.take().map_or_else(|| self.clone(), |spare| spare.overwritten_with(self));
        match self.rules().family().play().columns {
            Columns::Waste => replay(moves, |played| calculation::play(&mut position, played)),
            Columns::Built(building) => {
                replay(moves, |played| tableau::play(&mut position, building, played, &mut |_| ()))
            }
        }?;
        let cards_left = position.cards_left();
        SPARE.set((self.cards_left() + self.columns.len() <= 128).then_some(position));
        if cards_left == 0 { Ok(()) } else { Err(NotAWin::Unfinished { cards_left }) }
    }
}

fn replay(moves: &[Move], mut play: impl FnMut(Move) -> Result<(), IllegalMove>) -> Result<(), NotAWin> {
    for (index, played) in moves.iter().enumerate() {
        play(*played).map_err(|why| NotAWin::Illegal { number: index + 1, played: *played, why })?;
    }
    Ok(())
}

#[inline]
fn column_at(position: &Position, index: u32) -> Result<&Column, IllegalMove> {
    position.columns.get(index as usize).ok_or_else(|| illegal(move || format!("there is no {}", Place::Column(index))))
}

fn no_such_move(position: &Position, played: Move) -> IllegalMove {
    IllegalMove(format!("{} has no move from {} to {}", position.game(), played.from, played.to))
}
