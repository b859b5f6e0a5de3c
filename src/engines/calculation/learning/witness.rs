//! Writes down what the search learns, in the terms of the proof checker.

use super::fact::Fact;
use super::sharing::Piles;
use super::{Search, given};
use crate::engines::calculation::deal::Deal;
use crate::engines::calculation::slots::Slots;
use crate::model::position::Position;
use crate::proof::{Lessons, Literal};
use crate::search::{Budget, Limit};

/// A position that is small enough for the learning search.
pub(crate) struct Witness {
    deal: Deal,
    slots: Slots,
}

impl Witness {
    pub(crate) fn new(position: &Position) -> Option<Witness> {
        let deal = Deal::new(position)?;
        Some(Witness { slots: Slots::new(&deal)?, deal })
    }

    /// The lessons that rule out a win; `None` if there is one.
    pub(crate) fn lessons(&self, budget: Budget<'_>) -> Result<Option<Lessons>, Limit> {
        let (Witness { deal, slots }, mut lessons) = (self, Lessons::default());
        if Piles::of(deal) != Piles::UnnamedPair {
            lessons.naming = given::naming(deal, slots).into_iter().map(|slot| slot as u8).collect();
        }
        let Ok(mut search) = Search::new(deal, slots, true) else { return Ok(Some(lessons)) };
        let won = search.run(budget, |lesson| {
            lessons.literals.extend(lesson.iter().copied().map(literal).chain([Literal::END]));
            lessons.literals.capacity() * size_of::<Literal>()
        })?;
        Ok((!won).then_some(lessons))
    }
}

fn literal(fact: Fact) -> Literal {
    let by_kind =
        [Literal::waits_for, Literal::sooner, Literal::fills, Literal::claimed_by, Literal::together, Literal::on_pile];
    let literal = by_kind[fact.kind()](fact.subject(), fact.slot());
    if fact.is_negation() { !literal } else { literal }
}
