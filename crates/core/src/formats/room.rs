//! Keeps the reading of a deal within a limit on memory. A few bytes of text can stand for millions of cards.

use super::{ReadError, ReadRemedy, Unreadable};
use crate::rules::Rules;

/// The memory that is left to read a deal in. Each part is paid for before it is made.
#[derive(Clone, Copy, Debug)]
pub(super) struct Room {
    left: usize,
}

/// What each thing takes at the peak, when the lines, the draft and the position are all in memory.
impl Room {
    pub(super) const LINE: usize = 64;
    pub(super) const CARD: usize = 20;
    const COLUMN: usize = 224;
    const RANK: usize = 12;
    /// A tag, attribute or value of XML or JSON, once parsed.
    pub(super) const NODE: usize = 160;

    pub(super) const ANY: Room = Room { left: usize::MAX };

    pub(super) const fn new(bytes: usize) -> Room {
        Room { left: bytes }
    }

    pub(super) fn take(&mut self, count: usize, bytes_each: usize) -> Result<(), ReadError> {
        let left = self.left.checked_sub(count.saturating_mul(bytes_each));
        self.left = left.ok_or_else(|| ReadError::from(Unreadable::TooLargeForMemory).with(ReadRemedy::MoreMemory))?;
        Ok(())
    }

    /// Pays for the columns, and for the count of each rank by which a layout is checked.
    pub(super) fn take_for(&mut self, rules: &Rules) -> Result<(), ReadError> {
        self.take(rules.columns(), Room::COLUMN)?;
        self.take(rules.ranks() as usize, Room::RANK)
    }
}
