//! Positions of any size, and what makes one valid.

mod column;
mod deal;
mod foundations;
mod layout;
pub mod partial;
pub mod unchecked;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub use column::{Column, Event};
pub use deal::Deal;
pub use layout::{InvalidLayout, Layout};

use crate::cards::{Card, Rank};
use crate::rules::{Discard, Game, Rules};

/// A valid position with every card known. It comes only from [`Layout::validate`], or from another by a legal move.
///
/// All that happens by itself has happened: no exposed card is face down, and no suit is waiting to leave unaided.
#[derive(Clone, Debug)]
pub struct Position {
    rules: Rules,
    /// Shared between copies; the first `dealt` cards are gone.
    stock: Arc<[Card]>,
    dealt: usize,
    pub columns: Vec<Column>,
    pub(crate) foundations: Vec<Rank>,
}

impl Position {
    /// The most cards that a position may hold.
    pub const MAX_CARDS: usize = 1 << 24;

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn game(&self) -> Game {
        self.rules.game()
    }

    /// The cards still to be dealt, the next one first.
    pub fn stock(&self) -> &[Card] {
        &self.stock[self.dealt..]
    }

    /// The columns, or Calculation's piles, from the left.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The top rank of each of Calculation's foundations, or [`Rank::EMPTY`]. The other games have none.
    pub fn foundations(&self) -> &[Rank] {
        &self.foundations
    }

    /// The number of cards in the stock and the columns.
    pub fn cards_left(&self) -> usize {
        self.stock().len() + self.columns.iter().map(|column| column.cards.len()).sum::<usize>()
    }

    /// Whether the table is clear or, under `discard=never`, each suit lies alone in a column from its king to its ace.
    pub fn is_won(&self) -> bool {
        let suits_stay = self.rules.discard() == Discard::Never;
        let is_a_suit = |column: &Column| {
            column.cards.len() == self.rules.ranks() as usize && column.ends_in_whole_suit(&self.rules)
        };
        self.stock().is_empty()
            && self.columns.iter().all(|column| column.cards.is_empty() || (suits_stay && is_a_suit(column)))
    }

    /// The same cards, open to editing.
    pub fn to_layout(&self) -> Layout {
        let mut layout = Layout::new(self.rules);
        layout.stock = self.stock().to_vec();
        layout.columns = self.columns.clone();
        layout.foundations = self.foundations.clone();
        layout
    }

    /// How many copies of a card are in the stock and the columns.
    pub fn copies_left(&self, card: Card) -> usize {
        let cards = self.stock().iter().chain(self.columns.iter().flat_map(|column| &column.cards));
        cards.filter(|&&held| held == card).count()
    }

    /// A copy of `other`, in this one's memory.
    pub(crate) fn overwritten_with(self, other: &Position) -> Position {
        let Position { mut columns, mut foundations, .. } = self;
        columns.resize_with(other.columns.len(), Column::default);
        for (column, Column { cards, face_down }) in columns.iter_mut().zip(&other.columns) {
            column.cards.clone_from(cards);
            column.face_down = *face_down;
        }
        foundations.clone_from(&other.foundations);
        Position { rules: other.rules, stock: other.stock.clone(), dealt: other.dealt, columns, foundations }
    }

    pub(crate) fn draw(&mut self) -> Option<Card> {
        let card = *self.stock.get(self.dealt)?;
        self.dealt += 1;
        Some(card)
    }

    fn identity(&self) -> (&Rules, &[Card], &[Column], &[Rank]) {
        (&self.rules, self.stock(), &self.columns, &self.foundations)
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.stock().len(), &self.columns, &self.foundations).hash(state);
    }
}
