//! Keeps a beam from filling up with the same position, or with near copies of it.

use super::fingerprint::DIG_BITS;
use crate::search::prefetch;

/// The fingerprints of positions that have had their turn. It may forget one, and may mistake one for another.
#[derive(Default)]
pub(super) struct Fingerprints(Vec<[u32; 4]>);

impl Fingerprints {
    pub(super) fn reset(&mut self, room: usize) {
        self.0.clear();
        self.0.resize((room / 4).next_power_of_two(), [0; 4]);
    }

    #[inline]
    fn index(&self, fingerprint: u64) -> usize {
        (fingerprint >> 40) as usize & (self.0.len() - 1)
    }

    /// Starts to load what [`Fingerprints::insert`] will read.
    #[inline]
    pub(super) fn fetch(&self, fingerprint: u64) {
        prefetch(&self.0[self.index(fingerprint)]);
    }

    /// True if the fingerprint is new.
    #[inline]
    pub(super) fn insert(&mut self, fingerprint: u64) -> bool {
        let (index, tag) = (self.index(fingerprint), (fingerprint >> 8) as u32 | 1);
        let bucket = &mut self.0[index];
        let is_new = bucket.iter().fold(true, |is_new, &held| is_new & (held != tag));
        if is_new {
            *bucket = [tag, bucket[0], bucket[1], bucket[2]];
        }
        is_new
    }
}

/// Lets only so many of each kind through.
#[derive(Default)]
pub(super) struct Quota(Vec<u8>);

impl Quota {
    pub(super) fn reset(&mut self, admissions: usize, each: u8) {
        self.0.clear();
        self.0.resize((admissions * 24).next_power_of_two().clamp(64, 1 << DIG_BITS), each);
    }

    /// How many more of this kind may pass. For a fingerprint, the kind is how far down each column has been dug.
    #[inline]
    pub(super) fn left(&mut self, kind: u64) -> &mut u8 {
        // A fingerprint is a sum. Unsquared, two kinds that once shared a place would do so in every position.
        let kind = kind & ((1 << DIG_BITS) - 1);
        let index = ((kind * kind + kind).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) as usize & (self.0.len() - 1);
        &mut self.0[index]
    }
}
