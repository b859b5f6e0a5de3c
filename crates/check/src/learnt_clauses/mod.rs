//! A loss of Calculation, shown as a SAT solver would show it: by a list of clauses that ends in a contradiction.
//!
//! `premises` says what is true of every win. Each learnt clause must follow from those and the clauses before it by
//! reverse unit propagation (RUP): supposing it false leads to a clause with no literal left. So no win exists.

mod clauses;
mod literal;
pub mod premises;

use serde::{Deserialize, Serialize};

use super::{Checkpoint, Flaw, demand, lists};
use clauses::Clauses;
pub use literal::Literal;
use winnable_core::position::Position;
use winnable_core::rules::{Family, Variant};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LearntClauses {
    /// Slots, in the order that gives the empty piles their names.
    #[serde(deserialize_with = "lists::list")]
    pub naming: Vec<u8>,
    /// Clauses, each closed by [`Literal::END`]. At least one literal of each holds in any win.
    #[serde(deserialize_with = "lists::list")]
    pub literals: Vec<Literal>,
}

impl LearntClauses {
    pub fn iter(&self) -> impl Iterator<Item = &[Literal]> {
        let closed = self.literals.split_inclusive(|&literal| literal == Literal::END);
        closed.filter_map(|clause| clause.strip_suffix(&[Literal::END]))
    }

    /// Returns the number of clauses.
    pub(super) fn check(&self, position: &Position, watch: Checkpoint<'_>) -> Result<u64, Flaw> {
        let cards = position.cards_left();
        let applies = position.rules().family() == Family::Calculation && position.rules().variant() == Variant::USUAL;
        demand!(applies, "learnt clauses are for Calculation alone");
        // The premises have every card touch a pile, so with none they would contradict themselves.
        demand!(!position.columns().is_empty(), "learnt clauses prove nothing of a deal without piles");
        demand!(cards.max(position.columns().len()) <= Literal::RANGE, "the deal is too large for learnt clauses");
        demand!(
            self.naming.len() <= cards && self.naming.iter().all(|&slot| usize::from(slot) < cards),
            "the piles are named by slots that the deal does not have"
        );
        let (mut known, mut stated, mut count) = (Clauses::new(watch), Ok(()), 0);
        premises::state(position, &self.naming, &mut |clause| {
            if stated.is_ok() {
                stated = known.add(clause);
            }
        });
        stated?;
        for clause in self.iter() {
            count += 1;
            demand!(known.imply(clause)?, "learnt clause {count} does not follow from what is known before it");
            known.add(clause)?;
        }
        demand!(known.imply(&[])?, "the learnt clauses do not rule out a win");
        Ok(count)
    }
}
