//! The fewest moves to a win, from below.
//!
//! Every card takes one move to its foundation, and one more if it makes a detour by a pile. Were every waiting card
//! free to go up at any time, a position would be just the foundations' heights and the number of cards dealt: few
//! enough to solve them all. A real win is a win of that game too, so it makes at least as many detours.

use super::setup::{MAX_FOUNDATIONS, Setup};

/// The usual game takes 1.4 MB. A deal that would take more than this goes without.
const MOST_BYTES: usize = 4 << 20;
const IMPOSSIBLE: u8 = 128;

/// The fewest detours still to come: a row for each choice of the foundations' next slots, with an entry for each
/// number of cards that have arrived.
pub(super) struct Detours {
    fewest: Vec<u8>,
    strides: [usize; MAX_FOUNDATIONS],
    foundations: usize,
}

impl Detours {
    pub(super) fn new(deal: &Setup) -> Option<Detours> {
        let (width, foundations, mut strides) = (deal.cards + 1, deal.foundations, [0; MAX_FOUNDATIONS]);
        let mut bytes = width;
        for (stride, &left) in strides.iter_mut().zip(&deal.left).take(foundations) {
            *stride = bytes;
            bytes = Some(bytes * (usize::from(left) + 1)).filter(|&bytes| bytes <= MOST_BYTES)?;
        }
        // By rank, latest first: how many cards have arrived when each copy has.
        let mut arrived: [Vec<usize>; 16] = Default::default();
        (0..deal.cards).rev().for_each(|at| arrived[usize::from(deal.arrivals()[at])].push(at + 1));

        let mut fewest = vec![IMPOSSIBLE; bytes];
        fewest[deal.cards] = 0;
        let (mut left, mut lacking) = ([0; MAX_FOUNDATIONS], [0; 16]);
        for start in (width..bytes).step_by(width) {
            for ((slot, wanted), &first) in left.iter_mut().zip(&deal.wanted).zip(&deal.left).take(foundations) {
                if *slot < usize::from(first) {
                    *slot += 1;
                    lacking[usize::from(wanted[*slot])] += 1;
                    break;
                }
                wanted[1..=std::mem::take(slot)].iter().for_each(|&rank| lacking[usize::from(rank)] -= 1);
            }
            // The foundations cannot be this high before the cards on them have arrived.
            let first =
                (1..16).filter_map(|rank| arrived[rank].get(lacking[rank]).copied()).fold(deal.laid, usize::max);
            let (done, row) = fewest[..start + width].split_at_mut(start);
            for foundation in (0..foundations).filter(|&foundation| left[foundation] > 0) {
                let after = &done[start - strides[foundation]..][..width];
                row[first..].iter_mut().zip(&after[first..]).for_each(|(entry, &lifted)| *entry = lifted.min(*entry));
                let copies = &arrived[usize::from(deal.wanted[foundation][left[foundation]])];
                copies.iter().filter(|&&count| count > first).for_each(|&at| row[at - 1] = row[at - 1].min(after[at]));
            }
            (first..deal.cards).rev().for_each(|at| row[at] = row[at].min(row[at + 1] + 1));
        }
        Some(Detours { fewest, strides, foundations })
    }

    #[inline]
    pub(super) fn at(&self, arrived: usize, left: impl Fn(usize) -> u8) -> u8 {
        let row: usize = (0..self.foundations).map(|at| self.strides[at] * usize::from(left(at))).sum();
        self.fewest[row + arrived]
    }
}
