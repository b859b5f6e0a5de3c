//! A column as the heuristic sees it: its top run, and a summary of all beneath.

use crate::engines::spider::deal::{Face, KING, rank};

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

/// The default is an empty column.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pile {
    /// The cost of the whole column.
    pub(crate) cost: i32,
    /// The part of it that stays when the top is covered.
    pub(super) buried_cost: i32,
    /// A bit for each rank beneath the top run.
    pub(super) ranks_beneath: u16,
    pub(crate) head: Face,
    pub(crate) low: Face,
    pub(crate) length: u8,
    pub(crate) seat: Seat,
    pub(crate) height: u8,
    /// How many runs have a hard or hidden seat.
    pub(crate) hard: u8,
    pub(super) soft: u8,
    /// How many runs with a soft seat are on top, and the head of the run that bears them.
    pub(super) stairs: u8,
    pub(super) stairhead: Face,
    /// 0 for no king, 1 for a king on the floor alone, 2 for a king on another card.
    pub(super) king: u8,
}

/// What columns offer to a move and want from one, so that a few ANDs count the moves of a position.
///
/// ```text
/// word 0, a bit a rank:  63..48 wanted under stairs | 47..32 from the floor | 31..16 from a hard seat | 15..0 open
/// word 1, a bit a face:  open
/// word 2, a bit a face:  wanted, to join a run in its suit
/// ```
pub(crate) type Marks = [u64; 3];

impl Pile {
    /// This pile with a run on it that does not continue its own. Its costs are not yet set.
    #[inline]
    pub(super) fn covered(&self, head: Face, length: u8, face_down: bool) -> Pile {
        let seat = match () {
            _ if self.length == 0 => Seat::Floor,
            _ if face_down => Seat::Hidden,
            _ if rank(self.low) == rank(head) + 1 => Seat::Soft,
            _ => Seat::Hard,
        };
        let is_soft = seat == Seat::Soft;
        Pile {
            cost: 0,
            buried_cost: 0,
            ranks_beneath: self.ranks_beneath | ((1 << self.length) - 1) << rank(self.low),
            head,
            low: head + 1 - length,
            length,
            seat,
            height: self.height + length,
            hard: self.hard + u8::from(matches!(seat, Seat::Hard | Seat::Hidden)),
            soft: self.soft + u8::from(is_soft),
            stairs: if is_soft { self.stairs + 1 } else { 0 },
            stairhead: if is_soft { self.stairhead } else { head },
            king: if rank(head) == KING { 1 + u8::from(self.length != 0) } else { self.king },
        }
    }

    #[inline]
    pub(crate) fn marks(&self) -> Marks {
        if rank(self.low) == 0 {
            return [0; 3];
        }
        let lane = [32, 48, 16, 16][self.seat as usize];
        [1 << rank(self.low) | 2 << (rank(self.stairhead) + lane), 1 << (self.low & 63), 2 << (self.head & 63)]
    }
}
