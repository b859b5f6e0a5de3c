//! One move, in two bytes.

use crate::spider::packed::setup::Setup;
use winnable_core::moves::{Move, Place};

/// ```text
/// bit 15..12: how late to try it | bit 11..8: from | bit 7..4: to | bit 3..0: how many cards
/// ```
///
/// A row of the stock has no cards, and a discard goes to column 15.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step(pub(crate) u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Shift { from: usize, to: usize, count: u8 },
    DealRow,
    Discard { from: usize },
}

impl Step {
    pub(crate) const DEAL_ROW: Step = Step(0);
    const OFF: usize = 15;

    #[inline]
    pub(crate) const fn shift(from: usize, to: usize, count: u8) -> Step {
        Step((from << 8 | to << 4) as u16 | count as u16)
    }

    pub(crate) const fn discard(from: usize) -> Step {
        Step::shift(from, Step::OFF, 1)
    }

    /// The same move, sorting after those of a lower `lateness`, which is below 16.
    #[inline]
    pub(crate) const fn ranked(self, lateness: u8) -> Step {
        Step(self.0 | (lateness as u16) << 12)
    }

    /// From, to and count, for a step that is known to be a shift.
    #[inline]
    pub(crate) const fn parts(self) -> (usize, usize, u8) {
        (self.0 as usize >> 8 & 15, self.0 as usize >> 4 & 15, self.0 as u8 & 15)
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
