//! A loss of Calculation, shown as a SAT solver would show it: by a list of clauses that ends in a contradiction.
//!
//! `premises` says what is true of every win. Each lesson must follow from those and the lessons before it in the
//! simplest way: supposing it false, clauses with one literal left lead to a clause with none. So no win exists.

mod clauses;
mod literal;
pub(in crate::proof) mod premises;

use serde::{Deserialize, Serialize};

use super::{Flaw, demand};
use crate::model::position::Position;
use crate::model::rules::Family;
use clauses::Clauses;
pub(crate) use literal::Literal;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Lessons {
    /// Slots, in the order that gives the empty piles their names.
    pub(crate) naming: Vec<u8>,
    /// Clauses, each closed by [`Literal::END`]. At least one literal of each holds in any win.
    pub(crate) literals: Vec<Literal>,
}

impl Lessons {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &[Literal]> {
        let closed = self.literals.split_inclusive(|&literal| literal == Literal::END);
        closed.filter_map(|lesson| lesson.strip_suffix(&[Literal::END]))
    }

    pub(super) fn check(&self, position: &Position) -> Result<(), Flaw> {
        let cards = position.cards_left();
        demand!(position.rules().family() == Family::Calculation, "lessons are for Calculation alone");
        demand!(cards.max(position.columns().len()) <= Literal::RANGE, "the deal is too large for lessons");
        demand!(
            self.naming.len() <= cards && self.naming.iter().all(|&slot| usize::from(slot) < cards),
            "the piles are named by slots that the deal does not have"
        );
        let mut known = Clauses::new();
        premises::state(position, &self.naming, &mut |clause| known.add(clause));
        for (number, lesson) in (1..).zip(self.iter()) {
            demand!(known.imply(lesson), "lesson {number} does not follow from what is known before it");
            known.add(lesson);
        }
        demand!(known.imply(&[]), "the lessons do not rule out a win");
        Ok(())
    }
}
