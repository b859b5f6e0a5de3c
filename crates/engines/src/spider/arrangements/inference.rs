//! What the move of a head shows about the position that it is made in. Without this, a card that may be in either of two
//! places would serve first as if it were in one, and then as if it were in the other.
//!
//! Each step drops only facts that are false in every position of the class from which the head can move:
//!
//! - A card that moves bears nothing, or a movable card of its suit. If it is not open and only one card can be that
//!   one, then that card lies on no other, and moves too.
//! - A card that has been dealt, is no head and has not left is loose, so it has a parent. If only one card can be its
//!   parent, then that one bears no other and is no tip. If none can, there is no such position.

use super::chained_deal::ChainedDeal;
use super::class::Class;
use super::sets::{Cards, Links, OneOf, Slots, each};
use crate::spider::packed::bits;

impl Class {
    /// The class of those positions in which this head can move, if there may be any.
    #[inline(always)]
    pub(super) fn freeing(mut self, head: OneOf, movable: &Cards, loose: &Cards, deal: &ChainedDeal) -> Option<Class> {
        let OneOf { mut rank, mut slots } = head;
        while slots.is_power_of_two() && self.facts.links[rank] != Links::NONE {
            let links = &mut self.facts.links[rank];
            let carried = *links & deal.suited[rank] & Links::between(slots, movable[rank - 1]);
            let next = if self.facts.open[rank] & slots == 0 { carried.children() } else { 0 };
            *links &= !(Links::from(slots) | Links::to(if next.is_power_of_two() { next } else { 0 })) | carried;
            self.seat(loose[rank - 1], rank)?;
            (rank, slots) = (rank - 1, next);
        }
        Some(self)
    }

    /// The cards that are loose in every position of the class.
    #[inline(always)]
    pub(super) fn surely_loose(&self, deal: &ChainedDeal) -> Cards {
        let (outline, mut loose) = (&self.outline, deal.dealt_by[usize::from(self.outline.rows_dealt)]);
        let mut exclude = |cards: &Cards| loose.iter_mut().zip(cards).for_each(|(loose, slots)| *loose &= !slots);
        deal.suits.iter().zip(outline.left).filter(|&(_, left)| left > 0).for_each(|(suit, _)| exclude(suit));
        for (heads, chains) in outline.heads.iter().zip(&deal.chains).filter(|(heads, _)| heads.depth() > 0) {
            exclude(&chains[heads.depth()].heads_so_far);
        }
        for (column, heads) in outline.heads[..deal.columns].iter().enumerate() {
            loose[heads.floor()] &= !self.facts.floor[column];
            bits(heads.rows()).map(|row| deal.dealt(row, column)).for_each(|head| loose[head.rank] &= !head.slots);
        }
        loose
    }

    /// Unit propagation, for these children and their parents of this rank.
    #[inline(always)]
    fn seat(&mut self, children: Slots, rank: usize) -> Option<()> {
        let (facts, mut taken) = (&mut self.facts, 0);
        loop {
            let before = taken;
            for child in each(children) {
                let parents = facts.links[rank].parents_of(child);
                if parents == 0 {
                    return None;
                } else if parents.is_power_of_two() {
                    facts.links[rank] &= !Links::between(parents, !child);
                    taken |= parents;
                }
            }
            if taken == before {
                break;
            }
        }
        facts.landed_on.iter_mut().chain([&mut facts.open]).for_each(|tips| tips[rank] &= !taken);
        Some(())
    }
}
