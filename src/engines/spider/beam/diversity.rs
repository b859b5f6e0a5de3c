//! Keeps a beam from filling up with the same position, or with near copies of it.

use super::piles::DIG_BITS;

/// The prints of positions that have had their turn. It may forget one, and may mistake one for another.
#[derive(Default)]
pub(super) struct Seen(Vec<[u32; 4]>);

impl Seen {
    pub(super) fn reset(&mut self, room: usize) {
        self.0.clear();
        self.0.resize((room / 4).next_power_of_two(), [0; 4]);
    }

    /// True if the print is new.
    #[inline]
    pub(super) fn insert(&mut self, print: u64) -> bool {
        let (index, tag) = ((print >> 40) as usize & (self.0.len() - 1), (print >> 8) as u32 | 1);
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
        self.0.resize((admissions * 8).next_power_of_two().clamp(64, 1 << DIG_BITS), each);
    }

    /// How many more of this kind may pass. For a print, the kind is how far down each column has been dug.
    #[inline]
    pub(super) fn left(&mut self, kind: u64) -> &mut u8 {
        let index = kind as usize & (self.0.len() - 1);
        &mut self.0[index]
    }
}

/// Sorts by cost, and then by index.
#[inline]
pub(super) fn ticket(cost: i32, index: usize) -> u64 {
    u64::from(cost as u32 ^ 1 << 31) << 32 | index as u64
}

/// The indices on some tickets, cheapest first. They are sorted a batch at a time, as most are never wanted.
pub(super) fn cheapest_first(mut tickets: &mut [u64], mut batch: usize) -> impl Iterator<Item = usize> {
    let batches = std::iter::from_fn(move || {
        if batch < tickets.len() {
            tickets.select_nth_unstable(batch);
        }
        let first = tickets.split_off_mut(..batch.min(tickets.len())).filter(|first| !first.is_empty())?;
        first.sort_unstable();
        batch += batch / 2;
        Some(&*first)
    });
    batches.flatten().map(|&ticket| ticket as u32 as usize)
}
