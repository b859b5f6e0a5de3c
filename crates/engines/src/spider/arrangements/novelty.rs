//! Count-based novelty: how seldom a search has been to classes like this one.
//!
//! Digs in different columns barely interact, so most classes only combine what others have done already. A narrow win
//! has a step that no other line has, and it shows as a pair of *atoms* that is seldom true together. An atom says how
//! far one column is dug and whether its head is free, or how many cards of one rank are open.

use super::chained_deal::{ChainedDeal, MOST_COLUMNS, TOP};
use super::class::Class;
use super::sets::Cards;

/// Enough that few of a deal's pairs share a count.
const MOST_COUNTS: usize = 1 << 18;

/// The hashes of a class's atoms, those of the columns first.
#[derive(Clone, Copy)]
pub(super) struct Atoms {
    hashes: [u16; MOST_COLUMNS + TOP],
    columns: u8,
    count: u8,
    /// Pairs are counted apart for each number of rows dealt, and of empty columns.
    stage: u32,
    outline: u32,
}

impl Atoms {
    /// `free` has the cards that can be freed to move.
    #[inline(always)]
    pub(super) fn new(class: &Class, outline_hash: u64, free: &Cards, deal: &ChainedDeal) -> Atoms {
        let hash = |kind: usize, value: usize| {
            let product = ((kind << 16 | value) as u32 + 1).wrapping_mul(0x9e37_79b9);
            (product ^ product >> 15).wrapping_mul(0x85eb_ca6b) >> 12
        };
        let (outline, mut hashes, mut count) = (&class.outline, [0; _], deal.columns);
        for (column, atom) in hashes[..deal.columns].iter_mut().enumerate() {
            let is_free = class.head(column, deal).is_some_and(|head| head.slots & free[head.rank] != 0);
            *atom = hash(column, outline.heads[column].dig() << 1 | usize::from(is_free)) as u16;
        }
        // Nothing goes on an ace.
        for rank in deal.ace + 1..=TOP {
            hashes[count] = hash(MOST_COLUMNS + rank, outline.open.of(rank).min(2) as usize) as u16;
            count += usize::from(outline.open.has(rank));
        }
        let stage = hash(32 + usize::from(outline.rows_dealt), outline.empty(deal).count_ones() as usize);
        Atoms { hashes, columns: deal.columns as u8, count: count as u8, stage, outline: outline_hash as u32 }
    }

    /// Each pair of which at least one atom is a column's.
    #[inline(always)]
    fn pairs(&self, mut visit: impl FnMut(usize)) {
        let hashes = &self.hashes[..self.count.into()];
        for (at, &first) in hashes[..self.columns.into()].iter().enumerate() {
            hashes[at + 1..].iter().for_each(|&second| visit((self.stage ^ u32::from(first ^ second)) as usize));
        }
    }
}

/// How often each pair, and each outline, has been expanded. Some share a count.
#[derive(Default)]
pub(super) struct Visits {
    pairs: Vec<u16>,
    outlines: Vec<u16>,
}

impl Visits {
    pub(super) fn reset(&mut self, most_bytes: usize) {
        let length = 1 << (most_bytes / 4).clamp(1, MOST_COUNTS).ilog2();
        for counts in [&mut self.pairs, &mut self.outlines] {
            counts.clear();
            counts.resize(length, 0);
        }
    }

    pub(super) fn bytes(&self) -> usize {
        4 * self.pairs.capacity()
    }

    /// The counts of its rarest pair, and of its outline.
    #[inline(always)]
    pub(super) fn of(&self, atoms: &Atoms) -> (u32, u32) {
        let (mut rarest, last) = (u16::MAX, self.pairs.len() - 1);
        let pairs = &self.pairs[..=last];
        atoms.pairs(|pair| rarest = rarest.min(pairs[pair & last]));
        (rarest.into(), self.outlines[atoms.outline as usize & last].into())
    }

    #[inline(always)]
    pub(super) fn add(&mut self, atoms: &Atoms) {
        let (last, count) = (self.pairs.len() - 1, |count: &mut u16| *count = count.saturating_add(1));
        atoms.pairs(|pair| count(&mut self.pairs[pair & last]));
        count(&mut self.outlines[atoms.outline as usize & last]);
    }
}

/// Sixteen times the logarithm of one more than the count, in whole numbers so that every machine agrees.
#[inline(always)]
pub(super) fn log(count: u32) -> i32 {
    let whole = (count + 1).ilog2();
    (whole * 16 + ((count + 1) << 4 >> whole & 15)) as i32
}
