//! Seeded formulas, and a SAT solver's word on them.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use rand_mt::Mt64;
use winnable::Formula;

pub struct Dice(Mt64);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(Mt64::new(seed))
    }

    pub fn roll(&mut self, least: usize, most: usize) -> usize {
        least + (self.0.next_u64() % (most - least + 1) as u64) as usize
    }

    /// Each clause has from `shortest` to `longest` literals, drawn with replacement.
    pub fn formula(&mut self, variables: usize, clauses: usize, (shortest, longest): (usize, usize)) -> Formula {
        let clause = |_| {
            let length = self.roll(shortest, longest);
            (0..length).map(|_| self.roll(1, variables) as i32 * [1, -1][self.roll(0, 1)]).collect()
        };
        Formula::new(variables, (0..clauses).map(clause).collect()).unwrap()
    }
}

/// A satisfying assignment, by batsat.
pub fn model(formula: &Formula) -> Option<Vec<bool>> {
    let mut solver = BasicSolver::default();
    let variables: Vec<_> = (0..formula.variables()).map(|_| solver.new_var_default()).collect();
    for clause in formula.clauses() {
        let literal = |&literal: &i32| Lit::new(variables[literal.unsigned_abs() as usize - 1], literal > 0);
        solver.add_clause_reuse(&mut clause.iter().map(literal).collect());
    }
    (solver.solve_limited(&[]) == lbool::TRUE)
        .then(|| variables.iter().map(|&variable| solver.value_var(variable) == lbool::TRUE).collect())
}
