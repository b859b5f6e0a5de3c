//! Lemma (endless places): a deal is lost if no column empties and no suit comes into reach, even though a card that
//! has moved is then a place for ever, for any number of cards.
//!
//! Keep of each column the cards that cannot have moved. The last of them is its *top*. Until a column empties or a
//! suit leaves, every card that lies on a top may have moved, so only a top or such a card can be open. A top can then
//! move only onto one of those, or be carried by the next card of its suit, which it lies on. That card is either the
//! one kept beneath it or one that may have moved, and so a place. So once every such top has been taken off, play
//! moves none of the cards that are left before the next row.

use super::{ByRank, is_in_scope, rank, suit};
use winnable_core::cards::Card;
use winnable_core::position::Position;
use winnable_core::position::partial::Slot;
use winnable_core::rules::Discard;

/// The cards that cannot have moved while some number of rows have been dealt.
#[derive(Clone)]
pub struct Unmoved {
    /// Each card with where it began. No column is empty.
    pub columns: Vec<Vec<(Card, Slot)>>,
    face_down: Vec<usize>,
    /// The ranks of the cards that may have moved.
    moved: ByRank<bool>,
    /// By suit, the cards that have been a top.
    reached: [ByRank<bool>; 4],
}

impl Unmoved {
    /// Whether a card of this rank may be open.
    pub fn offers(&self, place: usize) -> bool {
        self.moved[place] || self.columns.iter().any(|column| column.last().is_some_and(|top| rank(top.0) == place))
    }

    /// Whether a copy of this card has been a top.
    pub fn has_reached(&self, card: Card) -> bool {
        self.reached[suit(card)][rank(card)]
    }

    /// Takes off every top that may move. `None` if a column may empty.
    fn lift_all(&mut self) -> Option<()> {
        let mut is_settled = false;
        while !std::mem::replace(&mut is_settled, true) {
            for index in 0..self.columns.len() {
                let (&(top, _), beneath) = self.columns[index].split_last()?;
                self.face_down[index] = self.face_down[index].min(beneath.len());
                self.reached[suit(top)][rank(top)] = true;
                let is_carried = beneath[self.face_down[index]..].last().is_some_and(|next| top.is_just_below(next.0));
                if is_carried || self.offers(rank(top) + 1) {
                    self.columns[index].pop();
                    self.moved[rank(top)] = true;
                    is_settled = false;
                }
            }
        }
        Some(())
    }
}

/// What stays unmoved before the first row and after each. `None` unless the lemma holds.
///
/// The `granted` ranks count as places from the start, which can only make it fail.
pub fn stages(position: &Position, granted: impl IntoIterator<Item = usize>) -> Option<Vec<Unmoved>> {
    if !is_in_scope(position) || position.rules().discard() == Discard::Cards {
        return None;
    }
    let columns = position.columns().iter().enumerate().map(|(column, held)| {
        held.cards.iter().enumerate().map(|(depth, &card)| (card, Slot::Column { column, depth })).collect()
    });
    let mut unmoved = Unmoved {
        columns: columns.collect(),
        face_down: position.columns().iter().map(|column| column.face_down).collect(),
        moved: ByRank::default(),
        reached: Default::default(),
    };
    granted.into_iter().for_each(|place| unmoved.moved[place] = true);
    unmoved.lift_all()?;
    let (mut stages, mut stock) = (vec![unmoved.clone()], position.stock().iter().enumerate());
    while stock.len() > 0 {
        for (column, (index, &card)) in unmoved.columns.iter_mut().zip(&mut stock) {
            column.push((card, Slot::Stock(index)));
        }
        unmoved.lift_all()?;
        stages.push(unmoved.clone());
    }
    let king = position.rules().ranks() as usize;
    unmoved.reached.iter().all(|suit| suit[1..=king].contains(&false)).then_some(stages)
}

pub fn holds(position: &Position) -> bool {
    stages(position, []).is_some()
}
