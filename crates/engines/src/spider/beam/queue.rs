//! A bucket queue: it puts candidates in order of price, near enough, without comparing them.

pub(super) const BUCKETS: usize = 256;
/// A bucket spans this many bits of the price.
const GRAIN: u32 = 4;
/// No more than this is gained by most moves.
const HEADROOM: i32 = 1_400;
const NONE: u32 = u32::MAX;

/// Yields the cheapest first.
pub(super) struct Queue<T> {
    /// The price at which the first bucket starts.
    base: i32,
    /// A bit for each bucket that has any, and the first word of those that may not be 0.
    filled: [u64; BUCKETS / 64],
    word: usize,
    firsts: [u32; BUCKETS],
    /// Each with the next of its bucket.
    items: Vec<(T, u32)>,
}

impl<T> Queue<T> {
    pub(super) fn new() -> Box<Queue<T>> {
        Box::new(Queue { base: 0, filled: [0; _], word: 0, firsts: [NONE; _], items: Vec::with_capacity(256) })
    }

    /// Empties it, for prices that are mostly above this one.
    #[inline(always)]
    pub(super) fn reset(&mut self, price: i32) {
        (self.base, self.filled, self.word, self.firsts) = (price.saturating_sub(HEADROOM), [0; _], 0, [NONE; _]);
        self.items.clear();
    }

    #[inline(always)]
    pub(super) fn bucket(&self, price: i32) -> usize {
        (price.wrapping_sub(self.base) >> GRAIN).clamp(0, BUCKETS as i32 - 1) as usize
    }

    pub(super) fn pushed(&self) -> usize {
        self.items.len()
    }

    #[inline(always)]
    pub(super) fn push(&mut self, price: i32, item: T) {
        let bucket = self.bucket(price);
        let next = std::mem::replace(&mut self.firsts[bucket], self.items.len() as u32);
        self.filled[bucket / 64] |= 1 << (bucket % 64);
        self.items.push((item, next));
    }
}

impl<T: Copy> Iterator for Queue<T> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        while *self.filled.get(self.word)? == 0 {
            self.word += 1;
        }
        let filled = &mut self.filled[self.word];
        let bit = filled.trailing_zeros() as usize % 64;
        let first = &mut self.firsts[self.word * 64 + bit];
        let (item, next) = self.items[*first as usize];
        (*first, *filled) = (next, *filled ^ u64::from(next == NONE) << bit);
        Some(item)
    }
}
