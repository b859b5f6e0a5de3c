//! The columns of one stage of a search, each scored once.
//!
//! The positions of a beam share most of their columns, so a position is a few numbers.

use std::hint::select_unpredictable;
use std::ops::Index;

use super::penalties::Penalties;
use crate::spider::evaluation::{Marks, Outlook, Pile, Seat};
use crate::spider::packed::setup::{Face, KING, Setup, rank};
use crate::spider::packed::tableau::Run;
use winnable_core::random::Random;

/// The first ones are the empty columns, from the left.
pub(super) type PileId = u32;

/// One cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Entry {
    pub(super) marks: Marks,
    pub pile: Pile,
    /// The column without its top run.
    pub beneath: PileId,
    /// [`Outlook::covered_cost`], with which a move onto it is scored unmade.
    covered: i32,
}

const _: () = assert!(size_of::<Entry>() == 64);

pub struct Piles<'a> {
    pub outlook: &'a Outlook,
    entries: Vec<Entry>,
    pub(super) ranks: u8,
    /// By column: [`Pile::bare`] with one run on the floor, less its head's cost, without a king and with one.
    floors: [[i32; 2]; 32],
    /// The cost of each seat, and of each run that a move makes, is blurred by up to `noise`, in a way drawn from `seed`.
    noise: i64,
    seed: u64,
    /// By column: what each card out of sequence costs beyond its weights.
    biases: [i32; 32],
    penalties: Penalties,
}

impl<'a> Piles<'a> {
    /// `entries` must be empty.
    pub(super) fn new(
        deal: &Setup,
        outlook: &'a Outlook,
        plan: &super::BeamPlan,
        mut entries: Vec<Entry>,
    ) -> Piles<'a> {
        let (mut floors, mut biases, mut random) = ([[0; _]; _], [0; _], Random::new(plan.seed));
        for column in 0..deal.columns {
            let pile = outlook.empty(column);
            let on_floor =
                |head| outlook.stack(column, &pile, head, 1, false).bare - outlook.head_cost(Seat::Floor, head);
            floors[column] = [1, KING].map(on_floor);
            biases[column] = random.below(plan.bias as usize) as i32 - plan.bias as i32 / 2;
            entries.push(Entry { marks: Marks::default(), pile, beneath: column as PileId, covered: 0 });
        }
        Piles {
            outlook,
            entries,
            floors,
            biases,
            penalties: plan.penalties,
            ranks: deal.ranks,
            noise: plan.noise as i64,
            seed: random.next_u64() | 1,
        }
    }

    /// The memory, for the next stage to use.
    pub(super) fn into_room(self) -> Vec<Entry> {
        self.entries
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// What a run with this head costs out of sequence in this attempt, beyond its weights.
    #[inline(always)]
    pub(super) fn bias(&self, column: usize, head: Face) -> i32 {
        self.biases[column & 31] + self.penalties.of(column, head)
    }

    #[inline(always)]
    fn blur(&self, place: usize, card: Face) -> i32 {
        let hash = ((place as u64) << 6 | u64::from(card)).pow(2).wrapping_mul(self.seed);
        (((hash as i64 >> 32) * self.noise) >> 32) as i32
    }

    /// A column after a move onto its open card, even if that makes a whole suit.
    #[inline(always)]
    pub(super) fn built_on(&self, column: usize, old: &Entry, low: Face, count: u8) -> Pile {
        let pile = old.pile.built_on(low, count);
        let soft = old.covered + self.outlook.head_cost(Seat::Soft, pile.head);
        self.priced(column, pile, select_unpredictable(old.pile.low == low + count, old.pile.bare, soft))
    }

    /// A column without some, but not all, of its top run.
    #[inline(always)]
    pub(super) fn split(&self, column: usize, old: &Pile, count: u8) -> Pile {
        self.priced(column, Pile { low: old.low + count, length: old.length - count, ..*old }, old.bare)
    }

    /// The cost of a column of one run.
    #[inline(always)]
    pub(super) fn floor_cost(&self, column: usize, low: Face, count: u8) -> i32 {
        let head = low + count - 1;
        self.floors[column & 31][usize::from(rank(head) == KING)]
            + self.outlook.head_cost(Seat::Floor, head)
            + self.outlook.ends_cost(column, Seat::Floor, head, low, count)
    }

    #[inline(always)]
    fn priced(&self, column: usize, pile: Pile, bare: i32) -> Pile {
        let blur = 2 * self.blur(column + 16 * usize::from(pile.head) + 1024 * usize::from(pile.soft), pile.low);
        Pile {
            bare,
            cost: bare + blur + self.outlook.ends_cost(column, pile.seat, pile.head, pile.low, pile.length),
            ..pile
        }
    }

    #[inline(always)]
    fn store(&mut self, column: usize, pile: Pile, beneath: PileId) -> PileId {
        let covered = self.outlook.covered_cost(&pile) + self.blur(column, pile.low);
        self.entries.push(Entry { marks: pile.marks(), pile, beneath, covered });
        self.entries.len() as PileId - 1
    }

    /// The column after a legal move onto it. A suit that this completes leaves.
    #[inline(always)]
    pub(super) fn land(&mut self, column: usize, id: PileId, low: Face, count: u8) -> PileId {
        let old = &self[id];
        if old.pile.length == 0 {
            return self.add(column, id, low + count - 1, count);
        }
        let pile = self.built_on(column, old, low, count);
        let beneath = select_unpredictable(old.pile.low == low + count, old.beneath, id);
        if pile.length == self.ranks { beneath } else { self.store(column, pile, beneath) }
    }

    /// The column with `count` cards taken off its top run.
    #[inline(always)]
    pub(super) fn take(&mut self, column: usize, id: PileId, count: u8) -> PileId {
        let Entry { pile, beneath, .. } = &self[id];
        if count == pile.length { *beneath } else { self.store(column, self.split(column, pile, count), *beneath) }
    }

    /// The column with any run put on it. A suit that this completes leaves.
    #[inline(always)]
    pub(super) fn add(&mut self, column: usize, id: PileId, head: Face, length: u8) -> PileId {
        let Entry { pile, beneath, .. } = &self[id];
        let (beneath, head, length, face_down) = match pile.low == head + 1 {
            true => (*beneath, pile.head, pile.length + length, pile.seat == Seat::Hidden),
            false => (id, head, length, false),
        };
        if length == self.ranks { beneath } else { self.stack(column, beneath, head, length, face_down) }
    }

    /// The column with a run of its own on top.
    fn stack(&mut self, column: usize, beneath: PileId, head: Face, length: u8, face_down: bool) -> PileId {
        let under = &self[beneath].pile;
        let mut pile = self.outlook.stack(column, under, head, length, face_down);
        let blur = if under.length == 0 { 0 } else { self.blur(column, under.low) };
        let own = blur + self.bias(column, head) * i32::from(pile.seat.is_hard());
        (pile.bare, pile.cost) = (pile.bare + own, pile.cost + own);
        self.store(column, pile, beneath)
    }

    /// The column of these runs, the most buried first.
    pub(super) fn lay(&mut self, column: usize, runs: impl Iterator<Item = Run>) -> PileId {
        let (mut id, mut on_whole_suit) = (column as u32, false);
        // A whole suit leaves as soon as it is open, so it can be left out if nothing joins across the gap.
        for run in runs {
            if run.length < self.ranks {
                id = self.stack(column, id, run.head, run.length, run.on_face_down || on_whole_suit);
            }
            on_whole_suit = run.length == self.ranks;
        }
        id
    }

    /// The number here of a column from the stage before. `adopted` remembers the answers, and starts as zeros.
    pub(super) fn adopt(&mut self, old: &Piles<'_>, adopted: &mut [PileId], column: usize, id: PileId) -> PileId {
        let Entry { pile, beneath, .. } = &old[id];
        if pile.length == 0 {
            return id;
        }
        if adopted[id as usize] == 0 {
            let beneath = self.adopt(old, adopted, column, *beneath);
            adopted[id as usize] = self.stack(column, beneath, pile.head, pile.length, pile.seat == Seat::Hidden);
        }
        adopted[id as usize]
    }

    /// The top runs of a column and of those beneath it.
    pub fn runs(&self, id: PileId) -> impl Iterator<Item = &Entry> {
        std::iter::successors(Some(&self[id]), |entry| Some(&self[entry.beneath]))
            .take_while(|entry| entry.pile.length > 0)
    }
}

impl Index<PileId> for Piles<'_> {
    type Output = Entry;

    #[inline(always)]
    fn index(&self, id: PileId) -> &Entry {
        &self.entries[id as usize]
    }
}
