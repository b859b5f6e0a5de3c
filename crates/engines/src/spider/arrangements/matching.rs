//! Bipartite matchings: of covered columns with ranks, and of children with parents.

use super::chained_deal::MOST_COLUMNS;
use super::sets::{Counts, Links, Slots, each};
use crate::spider::packed::bits;

/// Each of `columns` must take one of its `ranks`, which together use up `counts`. Drops the ranks that a column has in
/// no such matching. Given one matching, a column can take another rank if those who give way come round to its own.
pub(super) fn narrow_ranks(ranks: &mut [u16; MOST_COLUMNS], columns: u16, counts: Counts) {
    let mut seating = Assignment { ranks, seats: counts, holders: [0; 16] };
    if !bits(columns).all(|column| seating.seat(column, &mut 0)) {
        return ranks.fill(0);
    }
    let holders = seating.holders;
    let undecided = bits(columns).fold(0, |all, column| all | u16::from(!ranks[column].is_power_of_two()) << column);
    let held = (0..16).fold(0, |held, rank| held | u16::from(holders[rank] & undecided != 0) << rank);
    let mut leads_to = [0; 16];
    bits(held).for_each(|rank| leads_to[rank] = bits(holders[rank]).fold(0, |all, column| all | ranks[column]));
    for via in bits(held) {
        let onward = leads_to[via];
        leads_to.iter_mut().for_each(|ranks| *ranks |= onward * (*ranks >> via & 1));
    }
    for own in bits(held) {
        for column in bits(holders[own] & undecided) {
            ranks[column] = bits(ranks[column]).fold(0, |kept, rank| kept | (leads_to[rank] >> own & 1) << rank);
        }
    }
}

struct Assignment<'a> {
    ranks: &'a [u16; MOST_COLUMNS],
    seats: Counts,
    /// By rank: a bit for each column that has taken it.
    holders: [u16; 16],
}

impl Assignment<'_> {
    /// Looks for an augmenting path.
    fn seat(&mut self, column: usize, tried: &mut u16) -> bool {
        if let Some(rank) = bits(self.ranks[column]).find(|&rank| self.seats.has(rank)) {
            self.seats.take(rank);
            self.holders[rank] |= 1 << column;
            return true;
        }
        let untried = self.ranks[column] & !*tried;
        *tried |= untried;
        for rank in bits(untried) {
            if let Some(moved) = bits(self.holders[rank]).find(|&holder| self.seat(holder, tried)) {
                self.holders[rank] ^= 1 << moved | 1 << column;
                return true;
            }
        }
        false
    }
}

/// Every child must lie on a parent of its own, by one of the links, and the parents left over must be among `open`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Pairing {
    pub(super) links: Links,
    pub(super) parents: Slots,
    pub(super) children: Slots,
    pub(super) open: Slots,
}

impl Pairing {
    /// One way to do it, in which each child in turn takes a `preferred` link if it can.
    pub(super) fn any(self, preferred: Links) -> Option<Links> {
        let Some(child) = each(self.children).next() else {
            return (self.parents & !self.open == 0).then_some(Links::NONE);
        };
        let [first, others] = [preferred, !preferred].map(|kind| (self.links & kind).parents_of(child) & self.parents);
        each(first).chain(each(others)).find_map(|parent| {
            let rest = Pairing { parents: self.parents ^ parent, children: self.children ^ child, ..self };
            Some(rest.any(preferred)? | Links::between(parent, child))
        })
    }

    /// Adds to `used` the links and open parents of every way. `known` keeps the answer for each set of parents left.
    fn collect(self, known: &mut [Option<bool>; 256], used: &mut (Links, Slots)) -> bool {
        if let Some(possible) = known[usize::from(self.parents)] {
            return possible;
        }
        let mut possible = self.children == 0 && self.parents & !self.open == 0;
        if possible {
            used.1 |= self.parents;
        }
        let child = self.children & self.children.wrapping_neg();
        for parent in each(self.links.parents_of(child) & self.parents) {
            if (Pairing { parents: self.parents ^ parent, children: self.children ^ child, ..self })
                .collect(known, used)
            {
                used.0 |= Links::between(parent, child);
                possible = true;
            }
        }
        known[usize::from(self.parents)] = Some(possible);
        possible
    }
}

/// Arc consistency for pairings, with the recent answers kept.
pub(super) struct Narrower(Vec<(Pairing, Option<(Links, Slots)>)>);

impl Default for Narrower {
    fn default() -> Narrower {
        Narrower(vec![(Pairing::default(), Some((Links::NONE, 0))); 1 << Narrower::BITS])
    }
}

impl Narrower {
    const BITS: u32 = 12;

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    /// The links and the open parents that some way uses, or `None` if there is no way.
    #[inline]
    pub(super) fn narrow(&mut self, pairing: Pairing) -> Option<(Links, Slots)> {
        let Pairing { parents, children, .. } = pairing;
        if children == 0 {
            return (parents & !pairing.open == 0).then_some((Links::NONE, parents));
        }
        let (links, open) = (pairing.links & Links::between(parents, children), pairing.open & parents);
        let pairing = Pairing { links, open, ..pairing };
        let hash = super::class::hash(0, &[links.0, u32::from_le_bytes([parents, children, open, 0]).into()]);
        let kept = &mut self.0[(hash >> (64 - Narrower::BITS)) as usize];
        if kept.0 != pairing {
            let mut used = (Links::NONE, 0);
            *kept = (pairing, pairing.collect(&mut [None; 256], &mut used).then_some(used));
        }
        kept.1
    }
}
