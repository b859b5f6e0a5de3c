//! Every column that one stage of a search has met, each stored and scored once.
//!
//! The positions of a beam share most of their columns and most of their moves. So a position is a few numbers, and
//! making a move is, nearly always, looking up two more.

use std::ops::Index;

use crate::engines::spider::board::Run;
use crate::engines::spider::deal::{Deal, Face};
use crate::engines::spider::evaluation::{Marks, Outlook, Pile, Seat};
use crate::random::Random;

/// The first ones are the empty columns, from the left.
pub(super) type PileId = u32;
const ID_BITS: u32 = 26;

/// The low bits of a print, or of a sum of prints, depend only on how far down each column has been dug.
pub(super) const DIG_BITS: u32 = 20;

/// One cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Entry {
    pub(super) marks: Marks,
    /// A lossy hash of the column; a position's is the sum of its columns'.
    pub(super) print: u64,
    pub(super) pile: Pile,
    /// The column without its top run.
    pub(super) beneath: PileId,
}

const _: () = assert!(size_of::<Entry>() == 64);

pub(super) struct Piles<'a> {
    pub(super) outlook: &'a Outlook,
    entries: Vec<Entry>,
    /// A slot holds `beneath | face down | head | length | id`. It forgets on a collision, and a column stored twice
    /// has the same print both times.
    known: Vec<u64>,
    ranks: u8,
    /// Whether stock is left, so that it matters which column is which.
    places_matter: bool,
    /// Costs are blurred by up to `noise`, in a way drawn from `seed`.
    noise: u64,
    seed: u64,
    /// By column: what each card out of sequence costs beyond its weights.
    biases: [i32; 16],
}

/// The memory of a finished stage's columns, for the next to use.
#[derive(Default)]
pub(super) struct Room {
    entries: Vec<Entry>,
    known: Vec<u64>,
}

#[inline]
fn mix(word: u64) -> u64 {
    let word = word.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (word ^ word >> 32).wrapping_mul(0xBF58_476D_1CE4_E5B9)
}

impl<'a> Piles<'a> {
    pub(super) fn new(
        deal: &Deal,
        outlook: &'a Outlook,
        places_matter: bool,
        plan: &super::Plan,
        room: Room,
    ) -> Piles<'a> {
        let Room { mut entries, mut known } = room;
        entries.clear();
        entries.reserve(plan.width.min(1024) * 32 + 256);
        let empty = |column| Entry { marks: [0; 3], print: 0, pile: outlook.empty(column), beneath: column as PileId };
        entries.extend((0..deal.columns).map(empty));
        known.clear();
        known.resize((plan.width * 32 + 256).next_power_of_two(), 0);
        let mut random = Random::new(plan.seed);
        let biases = [(); 16].map(|()| random.below(plan.bias as usize) as i32 - plan.bias as i32 / 2);
        Piles { outlook, entries, known, biases, ranks: deal.ranks, places_matter, noise: plan.noise, seed: plan.seed }
    }

    pub(super) fn into_room(self) -> Room {
        Room { entries: self.entries, known: self.known }
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// The part of a position's cost that is this attempt's own.
    pub(super) fn bias(&self, columns: &[PileId]) -> i32 {
        columns.iter().zip(self.biases).map(|(&id, bias)| bias * i32::from(self[id].pile.hard)).sum()
    }

    /// Whether a beam should stop, lest the numbers run out.
    pub(super) fn is_crowded(&self) -> bool {
        self.len() > 1 << (ID_BITS - 2)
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

    /// The column with a run put on it. A suit that this completes leaves.
    #[inline(always)]
    pub(super) fn add(&mut self, column: usize, id: PileId, head: Face, length: u8) -> PileId {
        let Entry { pile, beneath, .. } = &self[id];
        let (beneath, head, length, face_down) = match pile.low == head + 1 {
            true => (*beneath, pile.head, pile.length + length, pile.seat == Seat::Hidden),
            false => (id, head, length, false),
        };
        if length == self.ranks { beneath } else { self.stack(column, beneath, head, length, face_down) }
    }

    /// The column with `count` cards taken off its top run.
    #[inline(always)]
    pub(super) fn take(&mut self, column: usize, id: PileId, count: u8) -> PileId {
        let Entry { pile, beneath, .. } = &self[id];
        match pile.length - count {
            0 => *beneath,
            left => self.stack(column, *beneath, pile.head, left, pile.seat == Seat::Hidden),
        }
    }

    /// The column with a run of its own on top.
    #[inline(always)]
    pub(super) fn stack(&mut self, column: usize, beneath: PileId, head: Face, length: u8, face_down: bool) -> PileId {
        let key = u64::from(beneath) << 11 | u64::from(face_down) << 10 | u64::from(head) << 4 | u64::from(length);
        let slot = (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 36) as usize & (self.known.len() - 1);
        if self.known[slot] >> ID_BITS != key {
            self.known[slot] = key << ID_BITS | self.len() as u64;
            self.make(column, beneath, head, length, face_down);
        }
        self.known[slot] as PileId & ((1 << ID_BITS) - 1)
    }

    #[inline(never)]
    fn make(&mut self, column: usize, beneath: PileId, head: Face, length: u8, face_down: bool) {
        let mut pile = self.outlook.stack(column, &self[beneath].pile, head, length, face_down);
        let place = if self.places_matter || pile.hard > 0 { column as u64 + 1 } else { 0 };
        let run = u64::from(head) << 6 | u64::from(length) << 2 | pile.seat as u64;
        let cards = mix(self[beneath].print ^ (place << 12 | run));
        let dug = mix(place << 8 | (u64::from(pile.hard) + 1)) >> (64 - DIG_BITS);
        pile.cost += (((mix(cards ^ self.seed) >> 32) * self.noise) >> 32) as i32;
        pile.cost += self.biases[column & 15] * i32::from(pile.hard);
        self.entries.push(Entry { marks: pile.marks(), print: cards >> DIG_BITS << DIG_BITS | dug, pile, beneath });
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
}

impl Index<PileId> for Piles<'_> {
    type Output = Entry;

    #[inline(always)]
    fn index(&self, id: PileId) -> &Entry {
        &self.entries[id as usize]
    }
}
