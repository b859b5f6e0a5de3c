//! Blind players: those who cannot peek at a hidden card, or take a move back.

pub mod calculation;
mod casual;
mod contestant;
pub mod endgame;
mod expert;
mod playouts;
pub mod sampling;
mod scott;
mod view;

pub use casual::Casual;
pub use contestant::{Contestant, NoSuchPlayer};
pub use expert::{Expert, Plan, suggestion};
pub use playouts::{Referee, correct_chances};
pub use view::{View, hidden_cards, hidden_slots};

use crate::search::Monitor;
use winnable_core::moves::Move;
use winnable_core::plain::IllegalMove;
use winnable_core::position::Position;

/// Our players take a game of up to so many cards, and as many columns.
pub const MOST_CARDS: usize = 1_000;
/// A game that takes more moves than this for each of its cards is going round in circles.
const MOST_MOVES_PER_CARD: usize = 100;

/// Plays one game, and may take it that each of its moves is made.
pub trait Player {
    /// The next move, or `None` to give up.
    fn choose(&mut self, view: &View) -> Option<Move>;

    /// Asks a player that searches to do so within so many bytes, and to stop once the monitor is interrupted.
    fn keep_to(&mut self, _memory: usize, _monitor: &Monitor) {}
}

impl<F: FnMut(&View) -> Option<Move>> Player for F {
    fn choose(&mut self, view: &View) -> Option<Move> {
        self(view)
    }
}

/// Whether the player wins from here, within a hundred moves for each card. The plain rules referee.
pub fn wins(position: &Position, player: &mut (impl Player + ?Sized)) -> Result<bool, IllegalMove> {
    Ok(play_out(position, player)?.0)
}

/// The same, with the moves that were made.
pub fn play_out(position: &Position, player: &mut (impl Player + ?Sized)) -> Result<(bool, Vec<Move>), IllegalMove> {
    let (mut view, mut position, mut moves) = (View::of(position), position.clone(), Vec::new());
    for _ in 0..MOST_MOVES_PER_CARD * position.cards_left() {
        let Some(chosen) = (!position.is_won()).then(|| player.choose(&view)).flatten() else { break };
        position.play(chosen)?;
        moves.push(chosen);
        view.look(&position);
    }
    Ok((position.is_won(), moves))
}
