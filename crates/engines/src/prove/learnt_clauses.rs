//! Writes down what Calculation's CDCL learns, in the terms of the checker.

use crate::calculation::{Fact, Tracer};
use crate::search::{Budget, Limit};
use winnable_check::learnt_clauses::{LearntClauses, Literal};

/// The clauses that rule out a win; `None` if there is one.
pub(super) fn find(tracer: &Tracer, budget: Budget<'_>) -> Result<Option<LearntClauses>, Limit> {
    let mut literals = Vec::new();
    let wins = tracer.wins(budget, |clause| {
        literals.extend(clause.iter().copied().map(literal).chain([Literal::END]));
        literals.capacity() * size_of::<Literal>()
    })?;
    Ok((!wins).then(|| LearntClauses { naming: tracer.naming(), literals }))
}

fn literal(fact: Fact) -> Literal {
    let by_kind =
        [Literal::waits_for, Literal::sooner, Literal::fills, Literal::claimed_by, Literal::together, Literal::on_pile];
    let literal = by_kind[fact.kind()](fact.subject(), fact.slot());
    if fact.is_negation() { !literal } else { literal }
}
