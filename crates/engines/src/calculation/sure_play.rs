//! A dominance rule: an open card goes up at once if every foundation that still lacks its rank wants it now.
//!
//! In any win the card goes to one of those foundations, and nothing else goes there first. Make that move now instead:
//! every other move stays legal, since the card was only ever in the way, and the win is no longer. Which of the
//! foundations takes it is still searched.

use super::state::Packed;
use crate::engine::Cut;

pub(super) const CUT: Cut = Cut {
    name: "sure-play",
    about: "an open card goes up at once if every foundation that lacks its rank wants it now",
    keeps_shortest: true,
};

/// Whether no foundation wants this rank later than now.
#[inline]
pub(super) fn applies(state: &Packed, rank: u8) -> bool {
    state.deal().slots[usize::from(rank)].iter().zip(&state.lefts).all(|(slot, left)| slot >= left)
}
