//! The exact key of a position.

use super::board::{CELLS, FIRST_WALL};
use super::deal::{Deal, Face};

/// The board's cells at six bits each. Every 32 cells take three words: the fourth eight are shared out among the spare
/// bits of the rest. That is six words for one deck and twelve for two.
///
/// ```text
/// cells:   a0 .. a7 | b0 .. b7 | c0 .. c7 | d0 .. d7
/// a byte:  word 0: d[1..0] a | word 1: d[3..2] b | word 2: d[5..4] c
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    words: [u64; 12],
    length: u8,
}

impl Key {
    #[inline]
    pub(super) fn new(cells: &[Face; CELLS], rows_dealt: u8, deal: &Deal) -> Key {
        const SPARE: u64 = 0xc0c0_c0c0_c0c0_c0c0;
        let mut words = [0; 12];
        for (three, four) in words.as_chunks_mut().0.iter_mut().zip(cells[FIRST_WALL..].as_chunks().0.as_chunks().0) {
            let [a, b, c, d] = four.map(u64::from_le_bytes);
            *three = [a | d << 6 & SPARE, b | d << 4 & SPARE, c | d << 2 & SPARE];
        }
        // The rows dealt go in place of the first wall, and of the last cell, which is never reached.
        let length = 3 * (deal.columns + deal.cards + 1).div_ceil(32);
        words[0] |= u64::from(rows_dealt & 63);
        words[length - 1] |= u64::from(rows_dealt >> 6) << 62;
        Key { words, length: length as u8 }
    }
}

impl AsRef<[u64]> for Key {
    #[inline]
    fn as_ref(&self) -> &[u64] {
        &self.words[..self.length.into()]
    }
}
