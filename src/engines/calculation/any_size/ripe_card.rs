//! Plays a ripe card at once: one that every foundation that still needs its rank wants next.
//!
//! In a win the card goes to one of those foundations, which takes nothing before it. So that move commutes with all
//! that come earlier: made now, it only uncovers a card sooner. The win stays legal, and gets no longer.

use super::foundations::Foundations;
use crate::engines::Cut;

pub(super) const CUT: Cut = Cut {
    name: "ripe-card",
    about: "in large deals, plays a card at once if no foundation will want its rank later",
    keeps_shortest: true,
};

pub(super) fn is_ripe(foundations: &Foundations, rank: u32) -> bool {
    foundations.wants().iter().all(|&(_, each)| foundations.height_of(each, rank) <= foundations.height(each) + 1)
}
