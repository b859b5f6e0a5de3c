//! The exact key of a position.

use crate::spider::packed::column::Column;
use crate::spider::packed::setup::MAX_COLUMNS;
use crate::spider::packed::tableau::Columns;

/// The columns and then the number of rows dealt, two to a word: 32 bytes for seven columns, and 48 for ten.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    words: [u64; MAX_COLUMNS / 2 + 1],
    length: u8,
}

impl Key {
    #[inline(always)]
    pub(crate) fn new(columns: &Columns, count: usize, rows_dealt: u8) -> Key {
        let pair = |[low, high]: [Column; 2]| u64::from(low.0) | u64::from(high.0) << 32;
        let mut words = std::array::from_fn(|word| pair(columns.as_chunks().0[word]));
        words[count / 2] |= u64::from(rows_dealt) << 32;
        Key { words, length: count as u8 / 2 + 1 }
    }

    #[inline(always)]
    pub(crate) fn replace(&mut self, index: usize, old: Column, new: Column) {
        self.words[index / 2] ^= u64::from(old.0 ^ new.0) << (index % 2 * 32);
    }
}

impl AsRef<[u64]> for Key {
    #[inline]
    fn as_ref(&self) -> &[u64] {
        &self.words[..self.length.into()]
    }
}
