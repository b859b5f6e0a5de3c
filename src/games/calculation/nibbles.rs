//! A string of four-bit numbers that can grow and shrink anywhere.

/// Nibble `i` is bits `4 * (i % 16)..` of word `i / 16`. Only the first `used` words are ever other than zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Nibbles {
    words: [u64; 8],
    used: u8,
}

impl Nibbles {
    /// Zeros, with room for `length` nibbles, at most 128.
    pub(super) fn new(length: usize) -> Nibbles {
        debug_assert!(length <= 128);
        Nibbles { words: [0; 8], used: length.div_ceil(16) as u8 }
    }

    #[inline]
    pub(super) fn get(&self, at: usize) -> u8 {
        (self.words[at / 16 % 8] >> (at % 16 * 4) & 15) as u8
    }

    /// The nibble must not overflow.
    #[inline]
    pub(super) fn add(&mut self, at: usize, change: i8) {
        let word = &mut self.words[at / 16 % 8];
        *word = word.wrapping_add_signed(i64::from(change) << (at % 16 * 4));
    }

    #[inline]
    pub(super) fn insert(&mut self, at: usize, nibble: u8) {
        let (mut carry, mut shift) = (u64::from(nibble), at % 16 * 4);
        for word in &mut self.words[at / 16..self.used.into()] {
            let moved = *word >> shift << shift;
            (*word, carry, shift) = (*word ^ moved | carry << shift | moved << 4, *word >> 60, 0);
        }
        debug_assert_eq!(carry, 0);
    }

    #[inline]
    pub(super) fn remove(&mut self, at: usize) {
        let (first, rest) = self.words[at / 16..self.used.into()].split_first_mut().expect("the nibble is in use");
        let mut carry = 0;
        for word in rest.iter_mut().rev() {
            (*word, carry) = (*word >> 4 | carry, *word << 60);
        }
        let kept = (1 << (at % 16 * 4)) - 1;
        *first = *first & kept | *first >> 4 & !kept | carry;
    }
}

impl AsRef<[u64]> for Nibbles {
    #[inline]
    fn as_ref(&self) -> &[u64] {
        &self.words[..self.used.into()]
    }
}
