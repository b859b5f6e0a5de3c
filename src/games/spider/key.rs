//! The exact key of a position.

use super::board::{CELLS, FIRST_WALL};
use super::deal::{Deal, Face};

/// The board's cells at six bits each, in as many words as the deal needs: eleven for 104 cards in ten columns.
///
/// ```text
/// bit 0..11: rows dealt | wall (0) | column 1 .. | wall | column 2 .. | zeros
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    words: [u64; 12],
    length: u8,
}

impl Key {
    #[inline]
    pub(super) fn new(cells: &[Face; CELLS], rows_dealt: u8, deal: &Deal) -> Key {
        let mut groups = [0; 16];
        for (group, bytes) in groups.iter_mut().zip(cells[FIRST_WALL - 2..].as_chunks().0) {
            let x = u64::from_le_bytes(*bytes);
            let x = x & 0x003f_003f_003f_003f | x >> 2 & 0x0fc0_0fc0_0fc0_0fc0;
            let x = x & 0x0000_0fff_0000_0fff | x >> 4 & 0x00ff_f000_00ff_f000;
            *group = x & 0x00ff_ffff | x >> 8 & 0xffff_ff00_0000;
        }
        groups[0] |= u64::from(rows_dealt);
        let mut words = [0; 12];
        for (three, &[a, b, c, d]) in words.as_chunks_mut().0.iter_mut().zip(groups.as_chunks().0) {
            *three = [a | b << 48, b >> 16 | c << 32, c >> 32 | d << 16];
        }
        Key { words, length: (6 * (2 + deal.columns + deal.cards)).div_ceil(64) as u8 }
    }
}

impl AsRef<[u64]> for Key {
    #[inline]
    fn as_ref(&self) -> &[u64] {
        &self.words[..self.length.into()]
    }
}
