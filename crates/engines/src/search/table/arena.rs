//! The arena of the table's keys. They never move, so growing the table rewrites only its index.

use std::sync::atomic::AtomicU64;

use crate::search::memory::zeroed_words;

/// Numbered cells of equal width, in segments that double in size.
pub(super) struct Arena {
    segments: Vec<Box<[AtomicU64]>>,
    width: usize,
    /// The first segment has `1 << first_shift` cells.
    first_shift: u32,
    /// The last segment is cut short to end here.
    most: usize,
}

impl Arena {
    pub(super) fn new(width: usize, first: usize, most: usize) -> Arena {
        Arena { segments: Vec::new(), width, first_shift: first.next_power_of_two().ilog2(), most }
    }

    fn start_of(&self, segment: usize) -> usize {
        ((1 << segment) - 1) << self.first_shift
    }

    /// Makes the first `count` cells exist, unless the system refuses.
    pub(super) fn provide(&mut self, count: usize) -> Option<()> {
        while self.start_of(self.segments.len()) < count {
            let (start, end) = (self.start_of(self.segments.len()), self.start_of(self.segments.len() + 1));
            self.segments.push(zeroed_words((end.min(self.most) - start) * self.width)?);
        }
        Some(())
    }

    #[inline]
    pub(super) fn get(&self, cell: usize) -> &[AtomicU64] {
        let segment = ((cell >> self.first_shift) + 1).ilog2() as usize;
        &self.segments[segment][(cell - self.start_of(segment)) * self.width..][..self.width]
    }
}
