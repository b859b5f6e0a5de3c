//! Which cards share a pile. The rule of the piles speaks of nothing else, so what is learnt holds however the piles
//! are named. Two piles that start empty are never named at all, which halves the conflicts.

use super::fact::{Fact, Row};
use super::trail::{Conflict, Reason, Trail};
use crate::calculation::deal::Deal;
use crate::calculation::slots::bits;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Piles {
    /// The trail keeps the slots in two camps.
    UnnamedPair,
    /// This many, with a fact for each slot and pile.
    Named(usize),
}

impl Piles {
    pub(super) fn of(deal: &Deal) -> Piles {
        if deal.piles == 2 && deal.laid == 0 { Piles::UnnamedPair } else { Piles::Named(deal.piles) }
    }

    /// Two cards on one named pile are together.
    #[inline(never)]
    pub(super) fn propagate(self, trail: &mut Trail) -> Result<(), Conflict> {
        let Piles::Named(count) = self else { return Ok(()) };
        for on_pile in (0..count).map(Row::on_pile) {
            for slot in bits(trail.facts()[on_pile]) {
                let (here, shared) = (on_pile.of(slot), Row::together_with(slot));
                for other in bits(trail.facts()[!shared] & !trail.facts()[!on_pile]) {
                    trail.imply(!on_pile.of(other), Reason::Both(here, !Fact::together(slot, other)))?;
                }
                for other in bits(trail.facts()[on_pile] & !trail.facts()[shared] & !(1 << slot)) {
                    trail.imply(Fact::together(slot, other), Reason::Both(here, on_pile.of(other)))?;
                }
            }
        }
        Ok(())
    }

    /// The pile of a slot's card, once all are settled.
    pub(super) fn chosen(self, trail: &Trail, slot: usize) -> usize {
        let holds = |row: Row| trail.facts().has(row.of(slot));
        match self {
            Piles::UnnamedPair => holds(!Row::together_with(0)).into(),
            Piles::Named(count) => (0..count).find(|&pile| holds(Row::on_pile(pile))).expect("every card has a pile"),
        }
    }
}
