//! A column as the heuristic sees it: its top run, and a summary of all beneath.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, Not};

use crate::spider::packed::setup::{Face, KING, rank};

/// What the head of a run lies on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Seat {
    #[default]
    Floor,
    /// A card one rank higher, of another suit. The run can leave it and come back.
    Soft,
    /// Any other face-up card.
    Hard,
    /// A face-down card.
    Hidden,
}

impl Seat {
    #[inline(always)]
    pub(crate) fn is_hard(self) -> bool {
        matches!(self, Seat::Hard | Seat::Hidden)
    }
}

/// The default is an empty column.
#[derive(Clone, Copy, Default)]
pub struct Pile {
    /// The cost of the whole column.
    pub(crate) cost: i32,
    /// The part of it that stays while the top run grows or shrinks.
    pub(crate) bare: i32,
    /// A bit for each rank beneath the top run.
    pub(crate) ranks_beneath: u16,
    pub(crate) head: Face,
    pub(crate) low: Face,
    pub(crate) length: u8,
    pub(crate) seat: Seat,
    /// How many runs have a hard or hidden seat.
    pub(crate) hard: u8,
    pub(crate) soft: u8,
    /// How many runs with a soft seat are on top, and the head of the run that bears them.
    pub(crate) stairs: u8,
    pub(crate) stairhead: Face,
    /// 0 for no king, 1 for a king on the floor alone, 2 for a king on another card.
    pub(crate) king: u8,
}

/// What columns offer to a move and want from one, so that a few ANDs count the moves of a position.
///
/// ```text
/// word 0, a bit a rank:  63..48 wanted under stairs | 47..32 from the floor | 31..16 from a hard seat | 15..0 open
/// word 1, a bit a face:  open
/// word 2, a bit a face:  wanted, to join a run in its suit
/// word 3, a bit a face:  wanted by cards of the top run that could leave their seat and come back
/// ```
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Marks(pub(crate) [u64; 4]);

impl Marks {
    /// Those of a column with this top run.
    #[inline(always)]
    pub(crate) fn of(seat: Seat, stairhead: Face, head: Face, low: Face) -> Marks {
        let lane = (u32::from_le_bytes([32, 48, 16, 16]) >> (8 * seat as u8)) as u8;
        let (open, wanted) = (1 << (low & 63), 2 << (head & 63));
        Marks([
            1 << rank(low) | 2 << ((rank(stairhead) + lane) & 63),
            open,
            wanted,
            (wanted << u8::from(seat == Seat::Soft)) - 2 * open,
        ])
    }

    /// How many ranks allow a move that leaves a hard seat, joins a suit, empties a column or carries stairs; and how
    /// many are open.
    #[inline(always)]
    pub(super) fn counts(self) -> [usize; 5] {
        let [ranks, open, wanted, _] = self.0;
        let (joins, open_ranks) = ((open & wanted | (open & wanted) >> 32) as u32, ranks & 0xffff);
        let ones = |set: u64| set.count_ones() as usize;
        let joins = ones(((joins | joins << 16) >> 16).into());
        [
            ones(open_ranks & ranks >> 16),
            joins,
            ones(open_ranks & ranks >> 32),
            ones(ranks & ranks >> 48),
            ones(open_ranks),
        ]
    }
}

impl BitOr for Marks {
    type Output = Marks;

    #[inline(always)]
    fn bitor(self, other: Marks) -> Marks {
        Marks(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitAnd for Marks {
    type Output = Marks;

    #[inline(always)]
    fn bitand(self, other: Marks) -> Marks {
        Marks(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl Not for Marks {
    type Output = Marks;

    #[inline(always)]
    fn not(self) -> Marks {
        Marks(std::array::from_fn(|word| !self.0[word]))
    }
}

impl Pile {
    /// This pile with a run on it that does not continue its own. Its costs are not yet set.
    #[inline(always)]
    pub(super) fn covered(&self, head: Face, length: u8, face_down: bool) -> Pile {
        let face_up = select_unpredictable(rank(self.low) == rank(head) + 1, Seat::Soft, Seat::Hard);
        let seat = if self.length == 0 { Seat::Floor } else { select_unpredictable(face_down, Seat::Hidden, face_up) };
        let is_soft = seat == Seat::Soft;
        Pile {
            cost: 0,
            bare: 0,
            ranks_beneath: self.all_ranks(),
            head,
            low: head + 1 - length,
            length,
            seat,
            hard: self.hard + u8::from(seat.is_hard()),
            soft: self.soft + u8::from(is_soft),
            stairs: select_unpredictable(is_soft, self.stairs + 1, 0),
            stairhead: select_unpredictable(is_soft, self.stairhead, head),
            king: select_unpredictable(rank(head) == KING, 1 + u8::from(self.length != 0), self.king),
        }
    }

    /// This pile after a move onto its open card. Its costs are not yet set.
    #[inline(always)]
    pub(crate) fn built_on(&self, low: Face, count: u8) -> Pile {
        let joins = self.low == low + count;
        let head = select_unpredictable(joins, self.head, low + count - 1);
        Pile {
            ranks_beneath: select_unpredictable(joins, self.ranks_beneath, self.all_ranks()),
            head,
            low,
            length: head + 1 - low,
            seat: select_unpredictable(joins, self.seat, Seat::Soft),
            soft: self.soft + u8::from(!joins),
            stairs: self.stairs + u8::from(!joins),
            ..*self
        }
    }

    #[inline(always)]
    fn all_ranks(&self) -> u16 {
        self.ranks_beneath | (((1u32 << self.length) - 1) << rank(self.low)) as u16
    }

    /// 0 if it is empty, and then by its hard seats.
    #[inline(always)]
    pub(super) fn depth(&self) -> u8 {
        self.hard.min(5) + u8::from(self.length != 0)
    }

    #[inline(always)]
    pub(crate) fn marks(&self) -> Marks {
        if rank(self.low) == 0 { Marks::default() } else { Marks::of(self.seat, self.stairhead, self.head, self.low) }
    }
}
