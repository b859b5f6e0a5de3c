//! Help for a player in the middle of a game, who may not have seen every card.

mod advice;
mod blame;
mod census;
mod estimate;
mod explorer;
mod merit;
mod purse;
mod uncover;

pub use advice::{Advice, advise};
pub use blame::Blame;
pub use census::{Census, MOST_ARRANGEMENTS, Tally, census};
pub use estimate::{Estimate, Prospect, estimate};
pub use explorer::{Directions, Explorer, Next};

use crate::model::moves::Move;
use crate::model::position::Position;

/// In a deal of more cards than this, the legal moves are too many to weigh one by one.
pub const MOST_CARDS_WEIGHED: usize = 1_000;

/// For moves that are known to be legal.
fn after(position: &Position, moves: &[Move]) -> Position {
    let mut position = position.clone();
    moves.iter().for_each(|&played| position.play(played).expect("a legal move"));
    position
}

/// Whether, with no search, `win` shows that `first` keeps the position winnable: because the move can be taken back,
/// or is one that the win makes later anyway, or is not in the win's way.
fn still_wins(position: &Position, first: Move, win: &[Move]) -> bool {
    let next = after(position, &[first]);
    let wins_without = |skipped: usize| {
        let mut position = next.clone();
        let mut moves = win.iter().enumerate().filter(|&(index, _)| index != skipped);
        moves.all(|(_, &played)| position.play(played).is_ok()) && position.is_won()
    };
    let mut back = next.clone();
    (back.play(Move { from: first.to, to: first.from, ..first }).is_ok() && back == *position)
        || wins_without(win.iter().position(|&played| played == first).unwrap_or(win.len()))
}
