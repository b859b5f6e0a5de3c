//! The moves of a position that are worth a look, scored without being made.

use std::hint::select_unpredictable;

use super::node::{Child, Node, WON};
use super::piles::{Entry, Piles};
use crate::spider::evaluation::{Marks, Pile, Seat};
use crate::spider::packed::bits;
use crate::spider::packed::setup::{Face, rank};
use crate::spider::packed::step::Step;

/// Which moves to make.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub columns: usize,
    /// No move may leave fewer cards than this on the table.
    pub(super) fewest_cards: u8,
    /// Whether to try each empty column, and not just the first.
    pub(super) every_space: bool,
    /// Whether a run may be split for any card that takes it, and not just to make a longer run.
    pub(super) every_split: bool,
    /// Whether a run on a soft seat that can join its suit must do so, which is nearly always right.
    pub(super) joins_at_once: bool,
    pub(super) runs_keep_suit: bool,
    /// The lowest rank, if cards leave singly.
    pub(super) ace: Option<u8>,
}

/// What a move does to one of its columns.
#[derive(Clone, Copy, Default)]
struct Change {
    cost: i32,
    lost: Marks,
    gained: Marks,
    /// To the number of empty columns, and the cards that leave the table.
    empty: i8,
    gone: u8,
}

impl Change {
    #[inline(always)]
    fn uncovering(old: &Entry, new: &Entry) -> Change {
        let empty = (new.pile.length == 0).into();
        Change { cost: new.pile.cost - old.pile.cost, lost: old.marks, gained: new.marks, empty, gone: 0 }
    }

    #[inline(always)]
    fn becoming(old: &Entry, new: Pile) -> Change {
        let gained = Marks::of(new.seat, new.stairhead, new.head, new.low);
        Change { cost: new.cost - old.pile.cost, lost: old.marks, gained, empty: 0, gone: 0 }
    }
}

/// A position that is being expanded.
pub(super) struct Parent<'a, const LANES: usize> {
    node: &'a Node<LANES>,
    piles: &'a Piles<'a>,
    wanted: Wanted,
    marks: Marks,
    /// The marks that two or more columns have.
    repeated: Marks,
    empty: u8,
}

impl<'a, const LANES: usize> Parent<'a, LANES> {
    #[inline(always)]
    pub(super) fn new(node: &'a Node<LANES>, piles: &'a Piles<'a>, wanted: Wanted) -> Self {
        let (marks, repeated) = node.marks(piles, wanted.columns);
        Parent { node, piles, wanted, marks, repeated, empty: node.spaces().count_ones() as u8 }
    }

    #[inline(always)]
    fn entry(&self, column: usize) -> &'a Entry {
        &self.piles[self.node.columns[column % LANES]]
    }

    /// Gives each child's cost. The cards that moved last stay put, as one move would have done for both.
    #[inline(always)]
    pub(super) fn children(&self, mut found: impl FnMut(i32, Step)) {
        let (node, found, [open_ranks, open_faces, _, loose]) = (self.node, &mut found, self.marks.0);
        if let Some(ace) = self.wanted.ace {
            self.discards(node.foundations.wanted(ace) & open_faces, found);
        }
        let (_, last_to, last_count) = node.last.parts();
        let stays =
            u32::from(last_to < self.wanted.columns && self.entry(last_to).pile.length == last_count) << last_to;
        let places = if self.wanted.every_split { (open_ranks & 0xffff) * 0x0001_0001_0001_0001 } else { open_faces };
        if places & loose != 0 {
            let faces = |from| places & self.entry(from).marks.0[3];
            for from in bits((0..self.wanted.columns).fold(0, |set, from| set | u32::from(faces(from) != 0) << from)) {
                let (source, joins) = (self.entry(from), faces(from) & self.entry(from).marks.0[2]);
                if self.wanted.joins_at_once && joins & open_faces != 0 {
                    let mut targets = bits(node.showing(node.wanted[from]));
                    let to = targets.find(|&to| self.entry(to).marks.0[1] == joins).expect("that face is open");
                    return self.onto_card(from, to, source.pile.length, self.lifting_all(source), found);
                }
                self.splits(from, faces(from) ^ joins, found);
            }
        }
        // One loop over all the pairs of columns has one end to mispredict.
        let (mut sources, mut untried) = (node.movable() & !stays, u32::MAX);
        while sources != 0 {
            let from = sources.trailing_zeros() as usize % LANES;
            let (source, targets) = (self.entry(from), node.showing(node.wanted[from]) & untried);
            let others = targets & targets.wrapping_sub(1);
            (sources, untried) =
                select_unpredictable(others == 0, (sources & (sources - 1), u32::MAX), (sources, others));
            self.onto_card(
                from,
                targets.trailing_zeros() as usize,
                source.pile.length,
                self.lifting_all(source),
                found,
            );
        }
        for to in bits(self.spaces()) {
            let is_raised = |from| u32::from(self.entry(from).pile.seat != Seat::Floor);
            for from in bits((0..self.wanted.columns).fold(0, |set, from| set | is_raised(from) << from) & !stays) {
                self.onto_floor(from, to, self.entry(from).pile.length, self.lifting_all(self.entry(from)), found);
            }
        }
    }

    #[inline(always)]
    fn spaces(&self) -> u32 {
        let empty = self.node.spaces();
        if self.wanted.every_space { empty } else { empty & empty.wrapping_neg() }
    }

    /// The moves of the cards that lie on each of these faces of the top run.
    #[inline(always)]
    fn splits(&self, from: usize, mut faces: u64, found: &mut impl FnMut(i32, Step)) {
        let (pile, (_, last_to, last_count)) = (&self.entry(from).pile, self.node.last.parts());
        while faces != 0 {
            let under = faces.trailing_zeros() as Face;
            let count = under - pile.low;
            for to in bits(self.node.showing(rank(under))) {
                let target = &self.entry(to).pile;
                let lengthens = (target.low == under) & (target.length + count > pile.length);
                if (lengthens | self.wanted.every_split) & ((from, count) != (last_to, last_count)) {
                    self.onto_card(from, to, count, self.lifting(from, count), found);
                }
            }
            faces &= faces - 1;
        }
    }

    /// The children in which one of these open faces has left.
    #[inline(never)]
    fn discards(&self, faces: u64, found: &mut impl FnMut(i32, Step)) {
        for from in (0..self.wanted.columns).filter(|&from| faces >> self.entry(from).pile.low & 1 == 1) {
            self.offer(Step::discard(from), self.lifting(from, 1), Change { gone: 1, ..Change::default() }, found);
        }
    }

    /// The best move into an empty column that leaves no other empty.
    #[inline(always)]
    pub(super) fn best_filling(&self) -> Option<Child> {
        let mut best = Child { cost: i32::MAX, ..Child::default() };
        let found =
            &mut |cost, step| best = select_unpredictable(cost < best.cost, Child { cost, step, parent: 0 }, best);
        for from in 0..self.wanted.columns {
            let pile = &self.entry(from).pile;
            let whole = if pile.seat == Seat::Floor { 0 } else { pile.length };
            for count in [whole, u8::from(pile.length > 1), if pile.length > 2 { pile.length - 1 } else { 0 }] {
                if count > 0 {
                    let lifted = self.lifting(from, count);
                    for to in bits(self.spaces()) {
                        self.onto_floor(from, to, count, lifted, found);
                    }
                }
            }
        }
        (best.cost < i32::MAX).then_some(best)
    }

    #[inline(always)]
    fn lifting_all(&self, source: &Entry) -> Change {
        Change::uncovering(source, &self.piles[source.beneath])
    }

    #[inline(always)]
    fn lifting(&self, from: usize, count: u8) -> Change {
        let old = self.entry(from);
        if count == old.pile.length {
            self.lifting_all(old)
        } else {
            Change::becoming(old, self.piles.split(from, &old.pile, count))
        }
    }

    #[inline(always)]
    fn onto_card(&self, from: usize, to: usize, count: u8, lifted: Change, found: &mut impl FnMut(i32, Step)) {
        let (low, old, step) = (self.entry(from).pile.low, self.entry(to), Step::shift(from, to, count));
        if self.wanted.runs_keep_suit && count > 1 && old.pile.low != low + count {
            return;
        }
        let new = self.piles.built_on(to, old, low, count);
        if new.length == self.piles.ranks {
            std::hint::cold_path();
            self.offer(step, lifted, Change { gone: new.length, ..self.lifting_all(old) }, found);
        } else {
            self.offer(step, lifted, Change::becoming(old, new), found);
        }
    }

    #[inline(always)]
    fn onto_floor(&self, from: usize, to: usize, count: u8, lifted: Change, found: &mut impl FnMut(i32, Step)) {
        let (low, head) = (self.entry(from).pile.low, self.entry(from).pile.low + count - 1);
        let cost = self.piles.floor_cost(to, low, count) - self.entry(to).pile.cost;
        let landed = Change { cost, gained: Marks::of(Seat::Floor, head, head, low), empty: -1, ..Change::default() };
        self.offer(Step::shift(from, to, count), lifted, landed, found);
    }

    #[inline(always)]
    fn offer(&self, step: Step, lifted: Change, landed: Change, found: &mut impl FnMut(i32, Step)) {
        let marks = self.marks & (self.repeated | !(lifted.lost | landed.lost)) | lifted.gained | landed.gained;
        let (empty, cards) =
            (self.empty.wrapping_add_signed(lifted.empty + landed.empty), self.node.cards - landed.gone);
        let cost =
            self.node.columns_cost + lifted.cost + landed.cost + self.piles.outlook.board_cost(marks, empty, cards);
        if landed.gone == 0 || cards >= self.wanted.fewest_cards {
            found(if landed.gone > 0 && cards == 0 { cost.min(0) + WON } else { cost }, step);
        }
    }
}
