//! Ways round [`Layout::validate`], for inner loops that know their cards to be right. `winnable` does not publish
//! them, so that its users' positions are always valid.

use super::{Column, Layout, Position};

/// For a layout that is valid by construction.
pub fn position_of(layout: Layout) -> Position {
    layout.trust()
}

/// Overwrites a column in place. The caller must end with a valid position.
#[inline]
pub fn set_column(position: &mut Position, index: usize, column: &Column) {
    position.columns[index].cards.clone_from(&column.cards);
    position.columns[index].face_down = column.face_down;
}
