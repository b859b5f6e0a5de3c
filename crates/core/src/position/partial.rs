//! A deal in which the player has not seen every card.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Deal, Event, Layout, Position};
use crate::cards::{Card, Rank, Suit};
use crate::moves::{Move, Place};
use crate::plain::IllegalMove;
use crate::random::Random;
use crate::rules::Rules;

/// Where a card lies. All counts are from 0: the stock's from its next card, a column's from its most buried one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Slot {
    Stock(usize),
    Column { column: usize, depth: usize },
}

/// A valid deal whose unseen cards, all face down or in the stock, can lie in at least two ways.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PartialDeal {
    /// The arrangement that has the pool in ascending order. It is a guess, so it never leaves this file as the deal.
    stand_in: Position,
    /// Sorted.
    unseen: Vec<Slot>,
    /// The whole suits that the full deck has beyond these cards.
    discarded: Vec<Suit>,
}

/// Why a partial deal did not take a move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotPlayed {
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("a card that has not been seen is face down, so it cannot move")]
    MovesUnseen,
    /// Reveal this slot and play the move again, which may ask for the next slot.
    #[error("it turns up {0}, which has not been seen")]
    TurnsUp(Slot),
}

/// Why a card cannot be the one in a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotRevealed {
    #[error("{0} is not an unseen card")]
    AlreadySeen(Slot),
    #[error("{0} is not among the unseen cards")]
    NotInPool(Card),
    #[error("{0} is one card more than was asked for")]
    NotAsked(Card),
}

impl Deal {
    /// `stand_in` has the pool in the `unseen` slots, which are sorted and not face up.
    pub(crate) fn new(stand_in: Position, unseen: Vec<Slot>, discarded: Vec<Suit>) -> Deal {
        let mut partial = PartialDeal { stand_in, unseen, discarded };
        let pool = partial.pool();
        if pool.first() == pool.last() {
            return Deal::Known(partial.stand_in);
        }
        partial.stand_in = partial.arranged(&pool);
        partial.discarded.sort();
        Deal::Partial(partial)
    }

    /// The deal with the cards of two slots exchanged. An unseen slot stays unseen, so its card joins the pool.
    ///
    /// `None` if there is no such slot, or if a suit would then have left the table.
    pub fn exchanged(&self, one: Slot, other: Slot) -> Option<Deal> {
        let (before, exists) = (self.stand_in(), |slot| self.is_unseen(slot) || self.card(slot).is_some());
        let mut layout = (exists(one) && exists(other)).then(|| before.to_layout())?;
        one.put(other.card_in(before), &mut layout);
        other.put(one.card_in(before), &mut layout);
        let after = Some(layout.trust()).filter(|after| after.cards_left() == before.cards_left())?;
        Some(match self {
            Deal::Known(_) => Deal::Known(after),
            Deal::Partial(partial) => Deal::new(after, partial.unseen.clone(), partial.discarded.clone()),
        })
    }
}

impl PartialDeal {
    pub fn rules(&self) -> &Rules {
        self.stand_in.rules()
    }

    /// The stock's slots in dealing order, then each column's.
    pub fn unseen(&self) -> &[Slot] {
        &self.unseen
    }

    /// The cards that lie in the unseen slots, sorted, with each copy.
    pub fn pool(&self) -> Vec<Card> {
        let mut pool: Vec<Card> = self.unseen.iter().map(|slot| slot.card_in(&self.stand_in)).collect();
        pool.sort();
        pool
    }

    /// The whole suits that have left the table.
    pub fn discarded(&self) -> &[Suit] {
        &self.discarded
    }

    /// One arrangement, for what all of them share: the shape, the seen cards and the legal moves.
    pub fn stand_in(&self) -> &Position {
        &self.stand_in
    }

    pub fn is_unseen(&self, slot: Slot) -> bool {
        self.unseen.binary_search(&slot).is_ok()
    }

    /// The number of distinct arrangements, if it fits.
    pub fn arrangement_count(&self) -> Option<u64> {
        let (mut count, mut placed) = (1_u64, 0_u128);
        for copies in self.pool().chunk_by(|a, b| a == b) {
            for copy in 1..=copies.len() as u128 {
                placed += 1;
                count = (u128::from(count) * placed / copy).try_into().ok()?;
            }
        }
        Some(count)
    }

    /// Every distinct arrangement, once.
    pub fn arrangements(&self) -> impl Iterator<Item = Position> {
        std::iter::successors(Some(self.pool()), |order| next_order(order)).map(|order| self.arranged(&order))
    }

    /// The one of [`arrangements`](PartialDeal::arrangements) that has this index, or the last.
    pub fn arrangement(&self, index: usize) -> Position {
        self.arranged(&(0..index).fold(self.pool(), |order, _| next_order(&order).unwrap_or(order)))
    }

    /// Arrangements drawn uniformly and independently, without end.
    pub fn samples(&self, seed: u64) -> impl Iterator<Item = Position> {
        let (mut random, mut order) = (Random::new(seed), self.pool());
        std::iter::repeat_with(move || {
            random.shuffle(&mut order);
            self.arranged(&order)
        })
    }

    /// The deal with this card in this slot. It is known once the other unseen cards can lie in only one way.
    pub fn reveal(&self, slot: Slot, card: Card) -> Result<Deal, NotRevealed> {
        let index = self.unseen.binary_search(&slot).map_err(|_| NotRevealed::AlreadySeen(slot))?;
        let mut order = self.pool();
        let held = order.binary_search(&card).map_err(|_| NotRevealed::NotInPool(card))?;
        order.swap(index, held);
        let mut unseen = self.unseen.clone();
        unseen.remove(index);
        Ok(Deal::new(self.arranged(&order), unseen, self.discarded.clone()))
    }

    /// Makes a move that turns up no unseen card, or leaves the deal as it was.
    pub fn play(&mut self, played: Move) -> Result<Vec<Event>, NotPlayed> {
        self.refuse_to_move_unseen(played)?;
        let (mut next, mut events) = (self.stand_in.clone(), Vec::new());
        next.play_observed(played, |event| events.push(event))?;
        // The stock comes first: what a dealt card uncovers by completing a suit depends on that card.
        let dealt = self.stand_in.stock().len() - next.stock().len();
        let in_stock = self.unseen.first().filter(|&&slot| slot < Slot::Stock(dealt));
        // Of several in one column, the last lies on the others.
        if let Some(&slot) = in_stock.or_else(|| self.unseen.iter().rfind(|slot| slot.is_exposed_in(&next))) {
            return Err(NotPlayed::TurnsUp(slot));
        }
        for slot in &mut self.unseen {
            if let Slot::Stock(index) = slot {
                *index -= dealt;
            }
        }
        self.discarded.extend(suits_gone(&self.stand_in, &next));
        self.discarded.sort();
        self.stand_in = next;
        Ok(events)
    }

    /// The unseen cards that a move shows first: one, or some of a row. In Calculation it is the next card, whatever the move.
    pub fn shown_by(&self, played: Option<Move>) -> Vec<Slot> {
        let drawn = match played.map(|played| self.clone().play(played)) {
            _ if self.rules().draws_singly() => 1,
            Some(Err(NotPlayed::TurnsUp(Slot::Stock(_)))) => self.rules().columns(),
            Some(Err(NotPlayed::TurnsUp(slot))) => return vec![slot],
            _ => 0,
        };
        (0..drawn).map(Slot::Stock).filter(|&slot| self.is_unseen(slot)).collect()
    }

    /// The plain rules would judge such a move by the stand-in's card, and name it.
    fn refuse_to_move_unseen(&self, played: Move) -> Result<(), NotPlayed> {
        match played.from {
            Place::Stock if self.rules().draws_singly() && self.is_unseen(Slot::Stock(0)) => {
                Err(NotPlayed::TurnsUp(Slot::Stock(0)))
            }
            Place::Column(column) => {
                let column = column as usize;
                let held = self.stand_in.columns.get(column).map_or(0, |column| column.cards.len());
                match held.checked_sub(played.count as usize) {
                    Some(depth) if self.is_unseen(Slot::Column { column, depth }) => Err(NotPlayed::MovesUnseen),
                    _ => Ok(()),
                }
            }
            _ => Ok(()),
        }
    }

    fn arranged(&self, order: &[Card]) -> Position {
        let mut layout = self.stand_in.to_layout();
        self.unseen.iter().zip(order).for_each(|(slot, &card)| slot.put(card, &mut layout));
        layout.trust()
    }
}

impl Slot {
    fn card_in(self, position: &Position) -> Card {
        match self {
            Slot::Stock(index) => position.stock()[index],
            Slot::Column { column, depth } => position.columns[column].cards[depth],
        }
    }

    fn put(self, card: Card, layout: &mut Layout) {
        match self {
            Slot::Stock(index) => layout.stock[index] = card,
            Slot::Column { column, depth } => layout.columns[column].cards[depth] = card,
        }
    }

    /// Whether a column's card that was face down no longer is.
    pub fn is_exposed_in(self, position: &Position) -> bool {
        matches!(self, Slot::Column { column, depth } if depth >= position.columns[column].face_down)
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Slot::Stock(index) => write!(f, "card {} of the stock", index.saturating_add(1)),
            Slot::Column { column, depth } => {
                write!(f, "card {} of column {}", depth.saturating_add(1), column.saturating_add(1))
            }
        }
    }
}

impl Position {
    /// How many suits of this kind are still in play, whole or in part. A king is the last to leave.
    pub fn copies_of(&self, suit: Suit) -> usize {
        self.copies_left(Card::new(Rank::of(self.rules().ranks()), suit))
    }
}

/// The whole suits that `before` has and `after` has not.
fn suits_gone(before: &Position, after: &Position) -> impl Iterator<Item = Suit> {
    Suit::ALL.into_iter().flat_map(|suit| std::iter::repeat_n(suit, before.copies_of(suit) - after.copies_of(suit)))
}

/// The next permutation in lexicographic order, which passes over those that only exchange equal cards.
fn next_order(order: &[Card]) -> Option<Vec<Card>> {
    let pivot = order.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let mut next = order.to_vec();
    next.swap(pivot, order.iter().rposition(|&card| card > order[pivot])?);
    next[pivot + 1..].reverse();
    Some(next)
}
