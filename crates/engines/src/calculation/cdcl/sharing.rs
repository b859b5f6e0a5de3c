//! Which cards share a pile. The rule of the piles speaks of nothing else, so what is learnt holds however the piles
//! are named. Two piles that start empty are never named at all, which halves the conflicts.

use super::fact::{Fact, FactRow};
use super::trail::{Antecedent, Conflict, Trail};
use crate::calculation::setup::Setup;
use crate::calculation::slots::bits;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sharing {
    /// The trail keeps the slots in two camps.
    UnnamedPair,
    /// This many, with a fact for each slot and pile.
    Named(usize),
}

impl Sharing {
    pub(super) fn of(deal: &Setup) -> Sharing {
        if deal.piles == 2 && deal.laid == 0 { Sharing::UnnamedPair } else { Sharing::Named(deal.piles) }
    }

    /// Two cards on one named pile are together.
    #[inline(never)]
    pub(super) fn propagate(self, trail: &mut Trail) -> Result<(), Conflict> {
        let Sharing::Named(count) = self else { return Ok(()) };
        for on_pile in (0..count).map(FactRow::on_pile) {
            for slot in bits(trail.facts()[on_pile]) {
                let (here, shared) = (on_pile.of(slot), FactRow::together_with(slot));
                for other in bits(trail.facts()[!shared] & !trail.facts()[!on_pile]) {
                    trail.imply(!on_pile.of(other), Antecedent::Both(here, !Fact::together(slot, other)))?;
                }
                for other in bits(trail.facts()[on_pile] & !trail.facts()[shared] & !(1 << slot)) {
                    trail.imply(Fact::together(slot, other), Antecedent::Both(here, on_pile.of(other)))?;
                }
            }
        }
        Ok(())
    }

    /// The pile of a slot's card, once all are settled.
    pub(super) fn chosen(self, trail: &Trail, slot: usize) -> usize {
        let holds = |row: FactRow| trail.facts().has(row.of(slot));
        match self {
            Sharing::UnnamedPair => holds(!FactRow::together_with(0)).into(),
            Sharing::Named(count) => {
                (0..count).find(|&pile| holds(FactRow::on_pile(pile))).expect("every card has a pile")
            }
        }
    }
}
