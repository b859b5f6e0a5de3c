//! Ways round [`Layout::validate`], for inner loops that know their cards to be right. `winnable` does not publish
//! them, so that its users' positions are always valid.

use super::partial::Slot;
use super::{Column, Deal, Layout, Position};

/// For a layout that is valid by construction.
pub fn position_of(layout: Layout) -> Position {
    layout.trust()
}

/// Forgets which card is in which of these slots, which must be in order, and face down or in the stock. The deal is one
/// to play and not to write out: it does not know which suits have left.
pub fn with_unseen(slots: Vec<Slot>, position: Position) -> Deal {
    Deal::new(position, slots, Vec::new())
}

/// Overwrites a column in place. The caller must end with a valid position.
#[inline]
pub fn set_column(position: &mut Position, index: usize, column: &Column) {
    position.columns[index].cards.clone_from(&column.cards);
    position.columns[index].face_down = column.face_down;
}
