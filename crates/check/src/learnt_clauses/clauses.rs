//! Unit propagation. A clause is looked at only when one of its first two literals becomes false.

use std::ops::Range;

use super::Literal;

pub(super) struct Clauses {
    literals: Vec<Literal>,
    /// By literal, the clauses that have it first or second, each with a literal of its own that may spare the look.
    watchers: Vec<Vec<(Literal, Range<u32>)>>,
    holds: Vec<bool>,
    /// The literals that hold, in the order in which they were found.
    found: Vec<Literal>,
    contradictory: bool,
}

impl Clauses {
    pub(super) fn new() -> Clauses {
        let (watchers, holds) = (vec![Vec::new(); Literal::COUNT], vec![false; Literal::COUNT]);
        Clauses { literals: Vec::new(), watchers, holds, found: Vec::new(), contradictory: false }
    }

    pub(super) fn add(&mut self, clause: &[Literal]) {
        if self.contradictory || clause.iter().any(|literal| self.holds[literal.index()]) {
            return;
        }
        let mut open: Vec<Literal> = clause.iter().copied().filter(|&open| !self.holds[(!open).index()]).collect();
        open.sort_unstable();
        open.dedup();
        match open[..] {
            [] => self.contradictory = true,
            [only] => self.contradictory = self.is_absurd(only),
            [first, second, ..] => {
                let place = self.literals.len() as u32..(self.literals.len() + open.len()) as u32;
                self.watchers[first.index()].push((second, place.clone()));
                self.watchers[second.index()].push((first, place));
                self.literals.extend(open);
            }
        }
    }

    /// Whether supposing the clause false leads to a contradiction.
    pub(super) fn imply(&mut self, clause: &[Literal]) -> bool {
        let certain = self.found.len();
        let follows = self.contradictory || clause.iter().any(|&literal| self.is_absurd(!literal));
        self.found.drain(certain..).for_each(|supposed| self.holds[supposed.index()] = false);
        follows
    }

    /// Supposes a literal and all that follows, up to the first contradiction.
    fn is_absurd(&mut self, literal: Literal) -> bool {
        let mut next = self.found.len();
        let mut consistent = self.suppose(literal);
        while consistent && next < self.found.len() {
            consistent = self.visit_watchers(!self.found[next]);
            next += 1;
        }
        !consistent
    }

    /// False if the opposite holds.
    fn suppose(&mut self, literal: Literal) -> bool {
        if self.holds[(!literal).index()] {
            return false;
        }
        if !std::mem::replace(&mut self.holds[literal.index()], true) {
            self.found.push(literal);
        }
        true
    }

    /// Each clause that watches a false literal watches another, or has its last one supposed. False if that fails.
    fn visit_watchers(&mut self, failed: Literal) -> bool {
        let (mut watchers, mut consistent) = (std::mem::take(&mut self.watchers[failed.index()]), true);
        watchers.retain(|(spare, place)| {
            if !consistent || self.holds[spare.index()] {
                return true;
            }
            let clause = &mut self.literals[place.start as usize..place.end as usize];
            if clause[0] == failed {
                clause.swap(0, 1);
            }
            let other = clause[0];
            let Some(open) = (2..clause.len()).find(|&at| !self.holds[(!clause[at]).index()]) else {
                consistent = self.suppose(other);
                return true;
            };
            clause.swap(1, open);
            self.watchers[clause[1].index()].push((other, place.clone()));
            false
        });
        self.watchers[failed.index()] = watchers;
        consistent
    }
}
