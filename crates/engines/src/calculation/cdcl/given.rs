//! What every win satisfies, apart from the rule of the piles: the clauses that the search starts from.

use super::fact::{Fact, FactRow};
use super::trail::Conflict;
use crate::calculation::setup::Setup;
use crate::calculation::slots::{Slots, bits};

/// Takes a clause: facts of which at least one holds.
pub(super) type Require<'a> = &'a mut dyn FnMut(&[Fact]) -> Result<(), Conflict>;

/// Each foundation takes its slots in order, and none before the starting piles are laid.
pub(super) fn order(deal: &Setup, slots: &Slots, require: Require<'_>) -> Result<(), Conflict> {
    for slot in 0..deal.cards {
        if slot > 0 && slots.foundation[slot - 1] == slots.foundation[slot] {
            require(&[Fact::sooner(slot - 1, slot)])?;
        }
    }
    let Some(last_laid) = deal.laid.checked_sub(1) else { return Ok(()) };
    (0..deal.cards).try_for_each(|slot| require(&[FactRow::waits_for(last_laid).of(slot)]))
}

/// Each card fills one slot of its rank, and each slot takes one card, once it has arrived.
pub(super) fn matching(deal: &Setup, slots: &Slots, require: Require<'_>) -> Result<(), Conflict> {
    let mut previous = [None; 16];
    for (card, rank) in deal.arrivals().iter().map(|&rank| usize::from(rank)).enumerate() {
        let is_last = !deal.arrivals()[card + 1..].contains(&(rank as u8));
        for slot in bits(slots.of_rank[rank]) {
            let [fills, claimed, waits] =
                [FactRow::filled_by, FactRow::claimed_by, FactRow::waits_for].map(|row| row(card).of(slot));
            if is_last {
                require(&[claimed])?;
            }
            require(&[!fills, claimed])?;
            if let Some(claimed_before) = previous[rank].map(|earlier| FactRow::claimed_by(earlier).of(slot)) {
                require(&[!claimed_before, claimed])?;
                require(&[!claimed_before, !fills])?;
                require(&[!claimed, claimed_before, fills])?;
                require(&[claimed_before, waits])?;
            } else {
                require(&[!claimed, fills])?;
                require(&[waits])?;
            }
        }
        exactly_one(bits(slots.of_rank[rank]).map(|slot| FactRow::filled_by(card).of(slot)), require)?;
        previous[rank] = Some(card);
    }
    Ok(())
}

/// Each card passes over one pile: for a card that starts on a pile, that one.
pub(super) fn piles(deal: &Setup, slots: &Slots, require: Require<'_>) -> Result<(), Conflict> {
    (0..deal.cards)
        .try_for_each(|slot| exactly_one((0..deal.piles).map(|pile| FactRow::on_pile(pile).of(slot)), require))?;
    for (card, (pile, &rank)) in deal.starting_piles().zip(deal.arrivals()).enumerate() {
        for slot in bits(slots.of_rank[usize::from(rank)]) {
            require(&[!FactRow::filled_by(card).of(slot), FactRow::on_pile(pile).of(slot)])?;
        }
    }
    Ok(())
}

/// The `empty-piles` rule: the piles that start empty can be renamed so that, going through the slots in any fixed
/// order, each is used only after the one to its left.
pub(super) fn empty_piles_in_turn(deal: &Setup, slots: &Slots, require: Require<'_>) -> Result<(), Conflict> {
    let order = naming(deal, slots);
    let empty = (0..deal.piles).filter(|&pile| deal.heights[pile] == 0).map(FactRow::on_pile);
    for (left, right) in empty.clone().zip(empty.skip(1)) {
        for (count, &slot) in order.iter().enumerate() {
            let earlier = order[..count].iter().map(|&earlier| left.of(earlier));
            require(&earlier.chain([!right.of(slot)]).collect::<Vec<_>>())?;
        }
    }
    Ok(())
}

/// The order for that rule. Middle slots go first, as their cards are the most in the way.
pub(super) fn naming(deal: &Setup, slots: &Slots) -> Vec<usize> {
    let mut order: Vec<usize> = (0..deal.cards).collect();
    order.sort_by_key(|&slot| {
        let foundation = usize::from(slots.foundation[slot]);
        (2 * (slot - usize::from(slots.first[foundation]))).abs_diff(deal.left[foundation].into())
    });
    order
}

fn exactly_one(facts: impl Iterator<Item = Fact>, require: Require<'_>) -> Result<(), Conflict> {
    let facts: Vec<_> = facts.collect();
    for (count, &one) in facts.iter().enumerate() {
        facts[..count].iter().try_for_each(|&other| require(&[!one, !other]))?;
    }
    require(&facts)
}
