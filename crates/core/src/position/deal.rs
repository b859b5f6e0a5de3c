//! A deal as a player has it, whether or not every card has been seen.

use super::partial::{NotPlayed, NotRevealed, PartialDeal, Slot};
use super::{Event, Position};
use crate::cards::Card;
use crate::moves::{Move, Place};
use crate::rules::Rules;

/// A deal as a player has it. It displays as deal text, and is read from it.
///
/// ```
/// # use winnable_core as winnable;
/// use winnable::{Deal, Slot};
/// let deal: Deal = "game: creepy-crawly\nrules: ranks=2 columns=3\ndiscarded: C D\n1: ?? 2H\n2: ?? 2S\n3:".parse()?;
/// let buried = Slot::Column { column: 0, depth: 0 };
/// assert_eq!((deal.card(buried), deal.known()), (None, None));
///
/// // With one of two cards named, the other is known too.
/// let deal = deal.reveal(buried, "AS".parse()?)?;
/// assert_eq!(deal.card(Slot::Column { column: 1, depth: 0 }), Some("AH".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Deal {
    Known(Position),
    Partial(PartialDeal),
}

impl Deal {
    pub fn rules(&self) -> &Rules {
        self.stand_in().rules()
    }

    /// The position, if every card is known.
    pub fn known(&self) -> Option<&Position> {
        if let Deal::Known(position) = self { Some(position) } else { None }
    }

    /// A position with the deal's shape and its seen cards. The others in it are a guess.
    pub fn stand_in(&self) -> &Position {
        match self {
            Deal::Known(position) => position,
            Deal::Partial(partial) => partial.stand_in(),
        }
    }

    pub fn is_unseen(&self, slot: Slot) -> bool {
        matches!(self, Deal::Partial(partial) if partial.is_unseen(slot))
    }

    /// The card in a slot, unless it is unseen or there is none.
    pub fn card(&self, slot: Slot) -> Option<Card> {
        let card = match slot {
            Slot::Stock(index) => self.stand_in().stock().get(index),
            Slot::Column { column, depth } => self.stand_in().columns().get(column)?.cards.get(depth),
        };
        card.copied().filter(|_| !self.is_unseen(slot))
    }

    /// The moves that are legal however the unseen cards lie.
    pub fn legal_moves(&self) -> Vec<Move> {
        // Whether the stock's next card fits a foundation depends on what it is.
        let builds_from_stock =
            |played: &Move| matches!((played.from, played.to), (Place::Stock, Place::Foundation(_)));
        let mut moves = self.stand_in().legal_moves();
        moves.retain(|played| !(builds_from_stock(played) && self.is_unseen(Slot::Stock(0))));
        moves
    }

    /// Makes a move that shows no unseen card, and tells what followed from it; or leaves the deal as it was.
    pub fn play(&mut self, played: Move) -> Result<Vec<Event>, NotPlayed> {
        match self {
            Deal::Known(position) => {
                let mut events = Vec::new();
                position.play_observed(played, |event| events.push(event))?;
                Ok(events)
            }
            Deal::Partial(partial) => partial.play(played),
        }
    }

    /// The deal with this card in this slot. Naming a card that is known to be there changes nothing.
    pub fn reveal(&self, slot: Slot, card: Card) -> Result<Deal, NotRevealed> {
        match self {
            _ if self.card(slot) == Some(card) => Ok(self.clone()),
            Deal::Known(_) => Err(NotRevealed::NotInPool(card)),
            Deal::Partial(partial) => partial.reveal(slot, card),
        }
    }
}

impl From<Position> for Deal {
    fn from(position: Position) -> Deal {
        Deal::Known(position)
    }
}

impl From<PartialDeal> for Deal {
    fn from(partial: PartialDeal) -> Deal {
        Deal::Partial(partial)
    }
}
