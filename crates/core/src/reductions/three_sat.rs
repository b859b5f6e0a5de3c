//! Brings a formula to the papers' form: at least one clause, three literals in each, and no variable unused.

use ahash::AHashSet;

use super::formula::{Formula, is_true};

/// `2v` for variable `v`, counted from 0, and `2v + 1` for its negation.
pub(super) type Literal = usize;

/// Satisfiable exactly when the formula that it came from is.
#[derive(Clone, Debug)]
pub(super) struct ThreeSat {
    pub(super) variables: usize,
    pub(super) clauses: Vec<[Literal; 3]>,
    /// The formula's numbers for the first variables. The others are new, and tie the parts of a clause together.
    kept: Vec<u32>,
}

impl ThreeSat {
    pub(super) fn new(formula: &Formula) -> ThreeSat {
        let mut kept: Vec<u32> = formula.clauses().iter().flatten().map(|literal| literal.unsigned_abs()).collect();
        kept.sort_unstable();
        kept.dedup();
        let mut normal = ThreeSat { variables: kept.len(), clauses: Vec::new(), kept };
        for clause in formula.clauses() {
            let mut seen = AHashSet::new();
            let distinct = clause.iter().filter(|&&literal| seen.insert(literal));
            let literals: Vec<Literal> = distinct.map(|&literal| normal.renumbered(literal)).collect();
            normal.add(&literals);
        }
        if normal.clauses.is_empty() {
            let new = normal.new_variable();
            normal.add(&[new, new + 1]);
        }
        normal
    }

    fn renumbered(&self, literal: i32) -> Literal {
        2 * self.kept.partition_point(|&variable| variable < literal.unsigned_abs()) + usize::from(literal < 0)
    }

    fn new_variable(&mut self) -> Literal {
        self.variables += 1;
        2 * (self.variables - 1)
    }

    fn add(&mut self, literals: &[Literal]) {
        match *literals {
            [] => {
                let new = self.new_variable();
                self.clauses.extend([[new; 3], [new + 1; 3]]);
            }
            [only] => self.clauses.push([only; 3]),
            [first, last] => self.clauses.push([first, last, last]),
            // (a b c d) becomes (a b y)(¬y c d).
            [mut link, ref middle @ .., last_but_one, last] => {
                for &literal in middle {
                    let new = self.new_variable();
                    self.clauses.push([link, literal, new]);
                    link = new + 1;
                }
                self.clauses.push([link, last_but_one, last]);
            }
        }
    }

    /// From an assignment that satisfies the formula, the true literal of each variable.
    pub(super) fn true_literals(&self, assignment: &[bool]) -> Vec<Literal> {
        let mut chosen: Vec<Literal> = (0..self.variables).map(|variable| 2 * variable + 1).collect();
        for (literal, &variable) in chosen.iter_mut().zip(&self.kept) {
            *literal -= usize::from(is_true(variable as i32, assignment));
        }
        for clause in &self.clauses {
            // Only a part of a long clause can still be false, and its last literal is then a new variable.
            if !clause.iter().any(|&literal| chosen[literal / 2] == literal) {
                chosen[clause[2] / 2] = clause[2];
            }
        }
        chosen
    }

    /// The values of the formula's own variables, from those of these. The unused ones are false.
    pub(super) fn assignment(&self, formula: &Formula, values: &[bool]) -> Vec<bool> {
        let mut assignment = vec![false; formula.variables()];
        self.kept.iter().zip(values).for_each(|(&variable, &value)| assignment[variable as usize - 1] = value);
        assignment
    }

    /// For each literal, the places where it stands: three times the clause's index, plus its own in the clause.
    pub(super) fn occurrences(&self) -> Vec<Vec<usize>> {
        let mut places = vec![Vec::new(); 2 * self.variables];
        self.clauses.iter().flatten().enumerate().for_each(|(place, &literal)| places[literal].push(place));
        places
    }

    /// For each clause, the place of its first true literal.
    pub(super) fn witnesses(&self, true_literals: &[Literal]) -> Vec<usize> {
        let first_true = |(index, clause): (usize, &[Literal; 3])| {
            3 * index + clause.iter().position(|&literal| true_literals[literal / 2] == literal).expect("a true clause")
        };
        self.clauses.iter().enumerate().map(first_true).collect()
    }
}
