//! The foundations of `discard=cards`, as the beam keeps them.

use crate::spider::packed::setup::{Face, KING, Setup, rank};
use crate::spider::packed::tableau::Tableau;

/// The card that each foundation wants next, if it is begun and not complete; otherwise 0. Only tiny decks can have
/// more of them than this holds, and the beam does without the rest.
#[derive(Clone, Copy, Default)]
pub(super) struct Foundations([Face; 8]);

impl Foundations {
    pub(super) fn of(board: &Tableau, deal: &Setup) -> Foundations {
        let above_aces = (0..64).filter(|&face| (KING + 2 - deal.ranks..=KING).contains(&rank(face)));
        let wanted = above_aces.flat_map(|face| std::iter::repeat_n(face, board.foundations_for(face).into()));
        let mut foundations = Foundations::default();
        foundations.0.iter_mut().zip(wanted).for_each(|(slot, face)| *slot = face);
        foundations
    }

    /// A bit for each face that may leave.
    pub(super) fn wanted(self, ace: u8) -> u64 {
        let aces = if self.0.contains(&0) { 0x0001_0001_0001_0001 << ace } else { 0 };
        self.0.iter().fold(aces, |wanted, &face| wanted | 1 << (face & 63))
    }

    /// With a card that may leave gone.
    pub(super) fn after(mut self, face: Face) -> Foundations {
        let place = |wanted| self.0.iter().position(|&slot| slot == wanted);
        let place = place(face).or_else(|| place(0)).expect("a foundation wants the card");
        self.0[place] = if rank(face) == KING { 0 } else { face + 1 };
        self
    }
}
