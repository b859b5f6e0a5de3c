//! A string of four-bit numbers that can grow and shrink anywhere.

/// Nibble `i` is bits `4 * (i % 16)..` of word `i / 16`. Only the first `used` words are ever other than zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Nibbles {
    words: [u64; 8],
    used: u8,
}

/// By count, the mask of that many nibbles from the start.
static BELOW: [[u64; 8]; 129] = {
    let (mut masks, mut count) = ([[0; 8]; 129], 0);
    while count < 128 {
        masks[count + 1] = masks[count];
        masks[count + 1][count / 16] |= 15 << (count % 16 * 4);
        count += 1;
    }
    masks
};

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

    #[inline(always)]
    pub(super) fn insert(&mut self, at: usize, nibble: u8) {
        let (kept, moved) = (&BELOW[at], &BELOW[at + 1]);
        let (everywhere, mut carry) = (u64::from(nibble) * 0x1111_1111_1111_1111, 0);
        self.rewrite(|index, words| {
            let raised = words[index] << 4 | std::mem::replace(&mut carry, words[index] >> 60);
            words[index] & kept[index] | everywhere & (kept[index] ^ moved[index]) | raised & !moved[index]
        });
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, at: usize) {
        let kept = &BELOW[at];
        self.rewrite(|index, words| {
            let lowered = words[index] >> 4 | words.get(index + 1).map_or(0, |next| next << 60);
            words[index] & kept[index] | lowered & !kept[index]
        });
    }

    /// Replaces the words from the first up. Loops of a fixed length leave no branch to mispredict.
    #[inline(always)]
    fn rewrite(&mut self, mut word: impl FnMut(usize, &[u64; 8]) -> u64) {
        (0..4).for_each(|index| self.words[index] = word(index, &self.words));
        if self.used > 4 {
            (4..8).for_each(|index| self.words[index] = word(index, &self.words));
        }
    }
}

impl AsRef<[u64]> for Nibbles {
    #[inline]
    fn as_ref(&self) -> &[u64] {
        &self.words[..self.used.into()]
    }
}
