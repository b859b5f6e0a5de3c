//! The classes that wait to be expanded, in a queue for each depth. A depth costs more the more often it is served, so
//! the search neither dives to the end nor dwells at the start.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::novelty::log;

/// A class in a queue.
#[derive(Clone, Copy)]
pub(super) struct Queued {
    pub(super) level: usize,
    pub(super) price: i32,
    pub(super) index: u32,
}

#[derive(Default)]
struct Level {
    queue: BinaryHeap<(Reverse<i32>, u32)>,
    served: u32,
}

#[derive(Default)]
pub(super) struct Frontier {
    /// For each doubling of the times that a depth has been served.
    toll: i32,
    levels: Vec<Level>,
    /// By level: its depth, and the price of its cheapest class with the toll.
    depths: Vec<u16>,
    prices: Vec<i32>,
}

impl Frontier {
    pub(super) fn new(toll: i32) -> Frontier {
        Frontier { toll, ..Frontier::default() }
    }

    #[inline(always)]
    pub(super) fn level_of(&mut self, depth: u16) -> usize {
        // The newest depths are the busiest.
        self.depths.iter().rposition(|&other| other == depth).unwrap_or_else(|| {
            self.levels.push(Level::default());
            self.depths.push(depth);
            self.prices.push(i32::MAX);
            self.levels.len() - 1
        })
    }

    #[inline(always)]
    pub(super) fn push(&mut self, Queued { level, price, index }: Queued) {
        self.levels[level].queue.push((Reverse(price), index));
        self.reprice(level);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Queued> {
        let least = self.prices.iter().copied().min()?;
        let level = self.prices.iter().position(|&price| price == least)?;
        let (Reverse(price), index) = self.levels[level].queue.pop()?;
        self.reprice(level);
        Some(Queued { level, price, index })
    }

    #[inline(always)]
    pub(super) fn serve(&mut self, level: usize) {
        self.levels[level].served += 1;
        self.reprice(level);
    }

    #[inline(always)]
    fn reprice(&mut self, level: usize) {
        let Level { queue, served } = &self.levels[level];
        self.prices[level] = queue.peek().map_or(i32::MAX, |(Reverse(price), _)| price + self.toll * log(*served) / 16);
    }
}
