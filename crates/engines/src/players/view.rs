//! What a person at the table sees.

use winnable_core::cards::{Card, Rank};
use winnable_core::moves::Move;
use winnable_core::position::partial::Slot;
use winnable_core::position::{Column, Deal, Layout, Position, unchecked};
use winnable_core::rules::Rules;

/// All that a player can see of a position. It has no place for where a hidden card lies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    rules: Rules,
    /// How many cards are face down, and the others.
    columns: Vec<(usize, Vec<Card>)>,
    stock: usize,
    next_card: Option<Card>,
    foundations: Vec<Rank>,
    unseen: Vec<Card>,
    legal_moves: Vec<Move>,
}

impl View {
    pub fn of(position: &Position) -> View {
        let (stock, next_card, foundations, unseen, legal_moves) = Default::default();
        let columns = vec![Default::default(); position.columns().len()];
        let mut view = View { rules: *position.rules(), columns, stock, next_card, foundations, unseen, legal_moves };
        view.look(position);
        view
    }

    /// Moves on to a later position of the same game.
    pub(super) fn look(&mut self, position: &Position) {
        for ((face_down, cards), column) in self.columns.iter_mut().zip(position.columns()) {
            *face_down = column.face_down;
            column.face_up().clone_into(cards);
        }
        (self.stock, self.legal_moves) = (position.stock().len(), position.legal_moves());
        self.next_card = position.stock().first().copied().filter(|_| self.rules.draws_singly());
        position.foundations().clone_into(&mut self.foundations);
        if self.unseen.len() != hidden_cards(position) {
            let face_down = position.columns().iter().flat_map(|column| &column.cards[..column.face_down]);
            self.unseen.clear();
            self.unseen.extend(face_down.chain(&position.stock()[usize::from(self.next_card.is_some())..]));
            self.unseen.sort_unstable();
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Of a column: how many cards are face down, and then the others, the open one last. Past the last there are none.
    pub fn column(&self, index: usize) -> (usize, &[Card]) {
        self.columns.get(index).map_or((0, &[]), |(face_down, cards)| (*face_down, cards))
    }

    /// How many cards are still to be dealt.
    pub fn stock(&self) -> usize {
        self.stock
    }

    /// The stock's next card, in a game that shows it.
    pub fn next_card(&self) -> Option<Card> {
        self.next_card
    }

    /// The top rank of each of Calculation's foundations.
    pub fn foundations(&self) -> &[Rank] {
        &self.foundations
    }

    /// The cards that have yet to show, sorted, as anyone can work them out from the deck.
    pub fn unseen(&self) -> &[Card] {
        &self.unseen
    }

    pub fn legal_moves(&self) -> &[Move] {
        &self.legal_moves
    }

    /// The same, as a deal in which every hidden card is unseen.
    pub(super) fn deal(&self) -> Deal {
        let (mut layout, mut order) = (Layout::new(self.rules), self.unseen.iter().copied());
        for (column, (face_down, cards)) in layout.columns.iter_mut().zip(&self.columns) {
            let cards = order.by_ref().take(*face_down).chain(cards.iter().copied()).collect();
            *column = Column { cards, face_down: *face_down };
        }
        layout.stock = self.next_card.into_iter().chain(order).collect();
        layout.foundations.clone_from(&self.foundations);
        let position = unchecked::position_of(layout);
        unchecked::with_unseen(hidden_slots(&position), position)
    }
}

/// How many cards a player cannot see.
pub fn hidden_cards(position: &Position) -> usize {
    let in_stock = position.stock().len().saturating_sub(position.rules().draws_singly().into());
    in_stock + position.columns().iter().map(|column| column.face_down).sum::<usize>()
}

/// Where they lie, in order.
pub fn hidden_slots(position: &Position) -> Vec<Slot> {
    let in_stock = (position.rules().draws_singly().into()..position.stock().len()).map(Slot::Stock);
    let in_column =
        |(column, held): (usize, &Column)| (0..held.face_down).map(move |depth| Slot::Column { column, depth });
    in_stock.chain(position.columns().iter().enumerate().flat_map(in_column)).collect()
}
