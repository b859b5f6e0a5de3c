//! Foundations that can shrink as well as grow.

use winnable_core::position::Position;

/// There are fewer foundations than ranks.
const MOST: usize = super::MOST_RANKS - 1;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct TwoWayFoundations {
    /// Each one's top rank, or 0 while it is empty. That at index `i` counts in steps of `i + 1`.
    tops: [u8; MOST],
    count: u8,
    ranks: u8,
}

impl TwoWayFoundations {
    pub(super) fn of(position: &Position) -> TwoWayFoundations {
        let (mut tops, count) = ([0; MOST], position.foundations().len() as u8);
        tops.iter_mut().zip(position.foundations()).for_each(|(top, rank)| *top = rank.number() as u8);
        TwoWayFoundations { tops, count, ranks: position.rules().ranks() as u8 }
    }

    pub(super) fn count(&self) -> usize {
        self.count.into()
    }

    pub(super) fn key(&self) -> u64 {
        self.tops.iter().fold(0, |key, &top| key << 4 | u64::from(top))
    }

    pub(super) fn top(&self, index: usize) -> Option<u8> {
        Some(self.tops[index]).filter(|&top| top > 0)
    }

    fn after(&self, index: usize, top: u8) -> Option<u8> {
        let next = top + index as u8 + 1;
        (top != self.ranks).then(|| if next > self.ranks { next - self.ranks } else { next })
    }

    pub(super) fn wanted(&self, index: usize) -> Option<u8> {
        self.after(index, self.tops[index])
    }

    pub(super) fn wanting(&self, rank: u8) -> impl Iterator<Item = usize> {
        (0..self.count()).filter(move |&index| self.wanted(index) == Some(rank))
    }

    /// How many cards the foundation that is nearest to this rank must take first.
    pub(super) fn wait_for(&self, rank: u8) -> i32 {
        let needs = |index| std::iter::successors(self.wanted(index), move |&top| self.after(index, top));
        (0..self.count()).filter_map(|index| needs(index).position(|next| next == rank)).min().unwrap_or(0) as i32
    }

    pub(super) fn raise(&mut self, index: usize) {
        self.tops[index] = self.wanted(index).expect("a card goes only on a foundation that wants one");
    }

    pub(super) fn lower(&mut self, index: usize) {
        let (top, step) = (self.tops[index], index as u8 + 1);
        self.tops[index] = if top >= step { top - step } else { top + self.ranks - step };
    }
}
