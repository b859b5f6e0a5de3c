//! Formulas in conjunctive normal form.

use super::ReduceError;

/// A conjunction of clauses. As in DIMACS, variables count from 1 and a negative number is a negated variable.
///
/// An assignment is a slice with the value of variable 1 first. Variables past its end are false.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    variables: usize,
    clauses: Vec<Vec<i32>>,
}

impl Formula {
    /// The most variables that a formula may declare.
    pub const MAX_VARIABLES: usize = 1 << 24;

    /// Clauses may have any length, and variables may go unused.
    pub fn new(variables: usize, clauses: Vec<Vec<i32>>) -> Result<Formula, ReduceError> {
        if variables > Formula::MAX_VARIABLES {
            return Err(ReduceError::TooManyVariables);
        }
        let is_known = |literal: &i32| (1..=variables).contains(&(literal.unsigned_abs() as usize));
        match clauses.iter().flatten().find(|literal| !is_known(literal)) {
            Some(&literal) => Err(ReduceError::NoSuchVariable { literal, variables }),
            None => Ok(Formula { variables, clauses }),
        }
    }

    pub fn variables(&self) -> usize {
        self.variables
    }

    pub fn clauses(&self) -> &[Vec<i32>] {
        &self.clauses
    }

    /// The index of the first clause that an assignment leaves false; `None` if it satisfies the formula.
    pub fn first_false_clause(&self, assignment: &[bool]) -> Option<usize> {
        self.clauses.iter().position(|clause| !clause.iter().any(|&literal| is_true(literal, assignment)))
    }
}

pub(super) fn is_true(literal: i32, assignment: &[bool]) -> bool {
    (assignment.get(literal.unsigned_abs() as usize - 1) == Some(&true)) == (literal > 0)
}
