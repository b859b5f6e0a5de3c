//! Symmetry breaking: of several empty piles, only the first takes a card.
//!
//! Sound because the rules treat all piles alike: swapping the names of two empty piles in the rest of a win gives a
//! win of the same length.

use super::state::Packed;
use crate::engine::Cut;

pub(super) const CUT: Cut =
    Cut { name: "empty-piles", about: "of several empty piles, only the first takes a card", keeps_shortest: true };

/// Whether this pile can be passed over.
#[inline]
pub(super) fn applies(state: &Packed, pile: usize) -> bool {
    state.card(pile, 0) == 0 && (0..pile).any(|earlier| state.card(earlier, 0) == 0)
}
