//! Mends what the player told the session: a card with the wrong name, or a start that was not the deal's.

use std::cmp::Reverse;

use super::Session;
use crate::{Card, Deal, DealId, Move, Place, Played, Position, Slot};

/// What else [`Session::rename`] changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Renamed {
    /// If every copy of the new name was in use: the card that gave it up, and took the old name in its place.
    pub exchanged: Option<Slot>,
    /// How many of the last moves are gone, because the first of them cannot be made with the cards as they now are.
    pub dropped: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotRenamed {
    #[error("{0} has no name yet")]
    Unnamed(Slot),
    #[error("{0} cannot lie there in this deal")]
    Impossible(Card),
}

/// Every slot of a position, with its card.
fn cards(position: &Position) -> impl Iterator<Item = (Slot, Card)> {
    let stock = position.stock().iter().enumerate().map(|(index, &card)| (Slot::Stock(index), card));
    let columns = position.columns().iter().enumerate().flat_map(|(column, it)| {
        it.cards.iter().enumerate().map(move |(depth, &card)| (Slot::Column { column, depth }, card))
    });
    stock.chain(columns)
}

impl Session {
    /// Gives a card another name. The moves stay, as far as they are legal with it.
    pub fn rename(&mut self, slot: Slot, card: Card) -> Result<Renamed, NotRenamed> {
        let (start, moves) = (self.game.start().clone(), self.moves());
        if start.card(slot).ok_or(NotRenamed::Unnamed(slot))? == card {
            return Ok(Renamed::default());
        }
        // The name comes from an unseen card if it can. Otherwise another card is wrong too: likeliest one that no
        // move bears out, then one that was only inferred, and then the one named longest ago.
        let exchange = |other: Slot| {
            let mut session = Session { route: None, expert: None, ..self.clone() };
            let kept = session.replay(start.exchanged(slot, other)?, &moves);
            let named = self.named.iter().rposition(|&named| named == other);
            Some((
                (!start.is_unseen(other), Reverse(kept), named, other.is_exposed_in(start.stand_in())),
                other,
                session,
            ))
        };
        let others = cards(start.stand_in()).filter(|&(_, held)| held == card).filter_map(|(other, _)| exchange(other));
        let ((is_named, Reverse(kept), ..), other, session) =
            others.min_by_key(|it| it.0).ok_or(NotRenamed::Impossible(card))?;
        *self = session;
        self.named.retain(|&named| named != slot);
        self.named.push(slot);
        Ok(Renamed { exchanged: is_named.then_some(other), dropped: moves.len() - kept })
    }

    /// Each card with this name, and where it lies after the moves, unless it has left the table.
    pub fn copies(&self, card: Card) -> Vec<(Slot, Option<Slot>)> {
        let (start, moves) = (self.game.start(), self.moves());
        let named = cards(start.stand_in()).filter(|&(slot, _)| start.card(slot) == Some(card));
        named.map(|(slot, _)| (slot, trace(start.stand_in().clone(), &moves, slot))).collect()
    }

    /// Whether the session began in the middle of a game. The player may then be able to undo further than it can say.
    pub fn lacks_earlier_moves(&self) -> bool {
        let shape = |position: &Position| {
            let columns = position.columns().iter().map(|column| (column.cards.len(), column.face_down));
            // Programs differ in which columns are the longer ones.
            let mut columns: Vec<_> = columns.collect();
            columns.sort_unstable();
            (position.stock().len(), columns)
        };
        let start = self.game.start().stand_in();
        // A deal of another size than the game's has no opening.
        start.rules().deck_size() <= crate::players::MOST_CARDS as u64
            && DealId::from(1).deal(*start.rules()).is_ok_and(|opening| shape(&opening) != shape(start))
    }

    /// The same game from its `opening`, with each card of this session that cannot have moved since then.
    pub fn restarted(&self, opening: Deal) -> Session {
        let (start, position) = (self.game.start(), self.game.start().stand_in());
        let dealt = opening.stand_in().stock().len().saturating_sub(position.stock().len());
        let in_opening = |(slot, _)| match slot {
            Slot::Stock(index) => Some((Slot::Stock(index + dealt), start.card(slot)?)),
            // The card that lies on a face-down one has never moved either.
            Slot::Column { column, depth } => {
                let face_down = position.columns()[column].face_down;
                (face_down > 0 && depth <= face_down).then_some((slot, start.card(slot)?))
            }
        };
        let known = cards(position).filter_map(in_opening);
        let deal = known.fold(opening, |deal, (slot, card)| deal.reveal(slot, card).unwrap_or(deal));
        Session::new(Played::new(deal), self.can_undo)
    }
}

/// Follows one card through legal moves.
fn trace(mut position: Position, moves: &[Move], mut slot: Slot) -> Option<Slot> {
    for &played in moves {
        let before = position.clone();
        position.play(played).ok()?;
        let height = |column: usize| before.columns()[column].cards.len();
        let onto = |offset: usize| match played.to {
            Place::Column(to) => Some(Slot::Column { column: to as usize, depth: height(to as usize) + offset }),
            Place::Tableau => Some(Slot::Column { column: offset, depth: height(offset) }),
            _ => None,
        };
        let (dealt, count) = (before.stock().len() - position.stock().len(), played.count as usize);
        slot = match slot {
            Slot::Stock(index) if index < dealt => onto(index)?,
            Slot::Stock(index) => Slot::Stock(index - dealt),
            Slot::Column { column, depth } if played.from == Place::Column(column as u32) => {
                (depth + count).checked_sub(height(column)).map_or(Some(slot), onto)?
            }
            _ => slot,
        };
        if matches!(slot, Slot::Column { column, depth } if depth >= position.columns()[column].cards.len()) {
            return None;
        }
    }
    Some(slot)
}
