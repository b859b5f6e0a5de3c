//! One move, in four bytes.

use crate::spider::packed::setup::Setup;
use winnable_core::moves::{Move, Place};

/// ```text
/// byte 3: how late to try it | byte 2: from | byte 1: to | byte 0: how many cards
/// ```
///
/// A row of the stock has no cards, and a discard goes to column 31.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Shift { from: usize, to: usize, count: u8 },
    DealRow,
    Discard { from: usize },
}

impl Step {
    pub(crate) const DEAL_ROW: Step = Step(0);
    pub(crate) const OFF: usize = 31;

    #[inline]
    pub(crate) const fn shift(from: usize, to: usize, count: u8) -> Step {
        Step((from << 16 | to << 8) as u32 | count as u32)
    }

    pub(crate) const fn discard(from: usize) -> Step {
        Step::shift(from, Step::OFF, 1)
    }

    /// The same move, sorting after those of a lower `lateness`.
    #[inline]
    pub(crate) const fn ranked(self, lateness: u8) -> Step {
        Step(self.0 | (lateness as u32) << 24)
    }

    /// From, to and count, for a step that is known to be a shift.
    #[inline]
    pub(crate) const fn parts(self) -> (usize, usize, u8) {
        (self.0 as usize >> 16 & 31, self.0 as usize >> 8 & 31, self.0 as u8)
    }

    #[inline]
    pub(crate) const fn action(self) -> Action {
        match self.parts() {
            (_, _, 0) => Action::DealRow,
            (from, Step::OFF, _) => Action::Discard { from },
            (from, to, count) => Action::Shift { from, to, count },
        }
    }

    #[inline]
    pub(crate) const fn is_shift(self) -> bool {
        matches!(self.action(), Action::Shift { .. })
    }

    /// The step for a legal move.
    pub(crate) fn of(played: Move) -> Step {
        match (played.from, played.to) {
            (Place::Column(from), Place::Column(to)) => Step::shift(from as usize, to as usize, played.count as u8),
            (Place::Column(from), _) => Step::discard(from as usize),
            _ => Step::DEAL_ROW,
        }
    }

    pub(crate) fn to_move(self, deal: &Setup) -> Move {
        match self.action() {
            Action::Shift { from, to, count } => Move::shift(from, to, count.into()),
            Action::DealRow => Move::DEAL,
            Action::Discard { from } => Move::discard(from, deal.leaving().into()),
        }
    }
}
