//! Blind players: those who cannot peek at a hidden card, or take a move back.
//!
//! ```
//! use winnable::players::{Casual, View, wins};
//! let position = winnable::DealId::from(2).deal("creepy-crawly".parse()?)?;
//! let mut gives_up = |_: View<'_>| None;
//! assert!(!wins(&position, &mut gives_up)?);
//! assert!((0..100).any(|seed| wins(&position, &mut Casual::new(seed)) == Ok(true)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod casual;

pub use casual::Casual;

use crate::model::cards::{Card, Rank};
use crate::model::moves::Move;
use crate::model::plain::IllegalMove;
use crate::model::position::Position;
use crate::model::rules::Rules;

/// A game that takes more moves than this for each of its cards is going round in circles.
const MOST_MOVES_PER_CARD: usize = 100;

/// All that a player can see of a position.
#[derive(Clone, Copy)]
pub struct View<'a>(&'a Position);

impl<'a> View<'a> {
    pub fn of(position: &'a Position) -> View<'a> {
        View(position)
    }

    pub fn rules(self) -> &'a Rules {
        self.0.rules()
    }

    /// Of a column: how many cards are face down, and then the others, the open one last. Past the last there are none.
    pub fn column(self, index: usize) -> (usize, &'a [Card]) {
        self.0.columns().get(index).map_or((0, &[]), |column| (column.face_down, column.face_up()))
    }

    /// How many cards are still to be dealt.
    pub fn stock(self) -> usize {
        self.0.stock().len()
    }

    /// The stock's next card, in a game that shows it.
    pub fn next_card(self) -> Option<Card> {
        self.0.stock().first().copied().filter(|_| self.rules().draws_singly())
    }

    /// The top rank of each of Calculation's foundations.
    pub fn foundations(self) -> &'a [Rank] {
        self.0.foundations()
    }

    pub fn legal_moves(self) -> Vec<Move> {
        self.0.legal_moves()
    }
}

/// Plays one game.
pub trait Player {
    /// The next move, or `None` to give up.
    fn choose(&mut self, view: View<'_>) -> Option<Move>;
}

impl<F: FnMut(View<'_>) -> Option<Move>> Player for F {
    fn choose(&mut self, view: View<'_>) -> Option<Move> {
        self(view)
    }
}

/// Whether the player wins from here, within a hundred moves for each card.
pub fn wins(position: &Position, player: &mut impl Player) -> Result<bool, IllegalMove> {
    let mut position = position.clone();
    for _ in 0..MOST_MOVES_PER_CARD * position.cards_left() {
        let Some(chosen) = (!position.is_won()).then(|| player.choose(View(&position))).flatten() else { break };
        position.play(chosen)?;
    }
    Ok(position.is_won())
}
