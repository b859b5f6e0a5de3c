//! The plain rules: the reference implementation of every game, at any size.
//!
//! Nothing here may use the engines or the searches: these rules judge what the engines find.

mod calculation;
mod illegal;
mod tableau;

use std::cell::Cell;

use crate::moves::{Move, Place};
use crate::position::{Column, Event, Position};
use crate::rules::Columns;

pub use illegal::IllegalMove;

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
    ($condition:expr, $why:expr) => {
        if !$condition {
            std::hint::cold_path();
            return Err($why);
        }
    };
}
use require;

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
        let unfinished = (!position.is_won()).then(|| NotAWin::Unfinished { cards_left: position.cards_left() });
        SPARE.set((self.cards_left() + self.columns.len() <= 128).then_some(position));
        unfinished.map_or(Ok(()), Err)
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
    position.columns.get(index as usize).ok_or(IllegalMove::NoSuchPlace(Place::Column(index)))
}

fn no_such_move(position: &Position, played: Move) -> IllegalMove {
    IllegalMove::NoSuchMove { game: position.game(), from: played.from, to: played.to }
}
