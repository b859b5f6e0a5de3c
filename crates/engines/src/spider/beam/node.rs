//! A position of the beam.

use std::hint::select_unpredictable;

use wide::u8x16;

use super::fingerprint;
use super::foundations::Foundations;
use super::piles::{PileId, Piles};
use crate::search::prefetch;
use crate::spider::evaluation::{Marks, Seat};
use crate::spider::packed::setup::{MAX_COLUMNS, rank};
use crate::spider::packed::step::Step;

/// Below any cost that the weights can give.
pub(super) const WON: i32 = -(1 << 29);

/// The lanes of a position's vectors. The beam is compiled for each, so that the usual games do not pay for wide ones.
pub const NARROW: usize = 16;
pub(super) const WIDE: usize = 32;

#[derive(Clone, Copy)]
pub struct Node<const LANES: usize = NARROW> {
    /// By column: the rank that is open, 0 if it is empty, and the rank that its top run could go on.
    pub(super) open: [u8; LANES],
    pub(super) wanted: [u8; LANES],
    pub columns: [PileId; LANES],
    pub cost: i32,
    /// The part of the cost that is the columns' own.
    pub(super) columns_cost: i32,
    pub fingerprint: u64,
    /// Its place in the trail, which leads back to the start.
    pub trail: u32,
    pub(super) moves: u16,
    pub(super) last: Step,
    pub cards: u8,
    pub(super) foundations: Foundations,
}

/// A move that is scored, but not made.
#[derive(Clone, Copy, Default)]
pub(super) struct Child {
    pub cost: i32,
    pub(super) parent: u32,
    pub(super) step: Step,
}

impl<const LANES: usize> Node<LANES> {
    /// The last lane stands for the foundations.
    pub(super) const COLUMNS: usize = if LANES == NARROW { 13 } else { MAX_COLUMNS };

    pub(super) fn new(foundations: Foundations) -> Self {
        let (cost, columns_cost, fingerprint, trail, moves, last, cards) = Default::default();
        let (open, wanted, columns) = ([0; _], [0; _], [0; _]);
        Node { open, wanted, columns, cost, columns_cost, fingerprint, trail, moves, last, cards, foundations }
    }

    /// Starts to load it.
    #[inline(always)]
    pub(super) fn fetch(&self) {
        prefetch(&self.open);
        prefetch(&self.columns[LANES / 2]);
        prefetch(&self.fingerprint);
    }

    /// The marks that any column has, and those that two or more have.
    #[inline(always)]
    pub fn marks(&self, piles: &Piles<'_>, columns: usize) -> (Marks, Marks) {
        let (mut any, mut repeated) = <(Marks, Marks)>::default();
        for &id in &self.columns[..columns] {
            (any, repeated) = (any | piles[id].marks, repeated | any & piles[id].marks);
        }
        (any, repeated)
    }

    /// A bit for each empty column.
    #[inline(always)]
    pub fn spaces(&self) -> u32 {
        self.showing(0)
    }

    /// A bit for each column with this rank open.
    #[inline(always)]
    pub(super) fn showing(&self, rank: u8) -> u32 {
        lanes_where(&self.open, |open| open.simd_eq(u8x16::splat(rank)))
    }

    /// A bit for each column whose top run some card takes.
    #[inline(always)]
    pub(super) fn movable(&self) -> u32 {
        let open = &self.open[..Self::COLUMNS];
        lanes_where(&self.wanted, |wanted| {
            open.iter().fold(u8x16::ZERO, |any, &rank| any | wanted.simd_eq(u8x16::splat(rank)))
        })
    }

    /// Sets the fingerprint, and how many cards there are, from the columns.
    pub(super) fn count(&mut self, piles: &Piles<'_>, columns: usize) {
        (self.fingerprint, self.cards) = (0, 0);
        for column in 0..columns {
            for pile in piles.runs(self.columns[column]).map(|entry| &entry.pile) {
                let own = fingerprint::cards(column, pile.low, pile.length)
                    .wrapping_add(fingerprint::seat(column, pile.seat));
                (self.fingerprint, self.cards) = (self.fingerprint.wrapping_add(own), self.cards + pile.length);
            }
        }
    }

    /// Sets the ranks and the costs from the columns.
    #[inline(always)]
    pub(super) fn assess(&mut self, piles: &Piles<'_>, columns: usize) {
        // No rank matches a column that does not exist.
        (self.open, self.wanted, self.columns_cost) = ([u8::MAX; _], [15; _], 0);
        for column in 0..columns {
            self.show(column, piles);
            self.columns_cost += piles[self.columns[column]].pile.cost;
        }
        let (marks, empty) = (self.marks(piles, columns).0, self.spaces().count_ones() as u8);
        self.cost = self.columns_cost + piles.outlook.board_cost(marks, empty, self.cards);
    }

    #[inline(always)]
    fn show(&mut self, column: usize, piles: &Piles<'_>) {
        let pile = &piles[self.columns[column]].pile;
        self.open[column] = rank(pile.low);
        self.wanted[column] = select_unpredictable(pile.length == 0, 15, rank(pile.head) + 1);
    }

    /// What a step adds to the fingerprint. A suit that leaves stays counted.
    #[inline(always)]
    pub(super) fn fingerprint_of(&self, step: Step, piles: &Piles<'_>) -> u64 {
        let (from, to, count) = step.parts();
        let (from, to) = (from % LANES, to % LANES);
        let source = &piles[self.columns[from]].pile;
        let left = select_unpredictable(count == source.length, source.seat, Seat::Soft);
        let taken = select_unpredictable(self.open[to] == 0, Seat::Floor, Seat::Soft);
        let part =
            |column, seat| fingerprint::cards(column, source.low, count).wrapping_add(fingerprint::seat(column, seat));
        part(to, taken).wrapping_sub(part(from, left))
    }

    /// The same wherever a step, which adds this to the fingerprint, is made between the same two columns.
    #[inline(always)]
    pub(super) fn kind_of(&self, step: Step, fingerprint: u64, piles: &Piles<'_>) -> u64 {
        let (from, to, _) = step.parts();
        let cost = |column: usize| piles[self.columns[column.min(Self::COLUMNS - 1)]].pile.cost as u64;
        (fingerprint >> 32).wrapping_add(cost(from).wrapping_mul(40_503)).wrapping_add(cost(to))
    }

    /// Turns a copy of the child's parent into the child.
    #[inline(always)]
    pub(super) fn make(
        &mut self,
        Child { cost, step, .. }: Child,
        fingerprint: u64,
        trail: u32,
        piles: &mut Piles<'_>,
    ) {
        (self.cost, self.fingerprint, self.trail, self.moves, self.last) =
            (cost, fingerprint, trail, self.moves + 1, step);
        let (from, to, count) = step.parts();
        let (from, low) = (from % LANES, piles[self.columns[from % LANES]].pile.low);
        self.replace(from, piles.take(from, self.columns[from], count), piles);
        if let Some(&old) = self.columns[..Self::COLUMNS].get(to) {
            let stored = piles.len();
            self.replace(to, piles.land(to, old, low, count), piles);
            // Only a column that its suit has left is not new.
            self.cards -= if piles.len() == stored { piles.ranks } else { 0 };
        } else {
            (self.foundations, self.cards) = (self.foundations.after(low), self.cards - 1);
        }
    }

    #[inline(always)]
    pub(super) fn after(mut self, child: Child, trail: u32, piles: &mut Piles<'_>) -> Self {
        self.make(child, self.fingerprint.wrapping_add(self.fingerprint_of(child.step, piles)), trail, piles);
        self
    }

    #[inline(always)]
    fn replace(&mut self, column: usize, id: PileId, piles: &Piles<'_>) {
        self.columns_cost += piles[id].pile.cost - piles[self.columns[column]].pile.cost;
        self.columns[column] = id;
        self.show(column, piles);
    }
}

#[inline(always)]
fn lanes_where<const LANES: usize>(lanes: &[u8; LANES], test: impl Fn(u8x16) -> u8x16) -> u32 {
    lanes.as_chunks().0.iter().rev().fold(0, |set, &part| set << 16 | test(u8x16::from_array(part)).to_bitmask())
}
