//! Unit propagation. A clause is looked at only when one of its first two literals becomes false.

use std::ops::Range;

use super::Literal;
use crate::{Checkpoint, Flaw};

/// The limits are looked at after so many literals and clauses have been.
const WORK_BETWEEN_CHECKPOINTS: usize = 4096;

/// A literal of the clause that may spare the look, and where the clause is.
type Watcher = (Literal, Range<u32>);

pub(super) struct Clauses<'a> {
    literals: Vec<Literal>,
    /// By literal, the clauses that have it first or second.
    watchers: Vec<Vec<Watcher>>,
    /// The capacities of those lists, added up.
    room_for_watchers: usize,
    holds: Vec<bool>,
    /// The literals that hold, in the order in which they were found.
    found: Vec<Literal>,
    contradictory: bool,
    checkpoint: Checkpoint<'a>,
    /// Since the last checkpoint.
    work: usize,
}

impl<'a> Clauses<'a> {
    pub(super) fn new(checkpoint: Checkpoint<'a>) -> Clauses<'a> {
        let (watchers, holds) = (vec![Vec::new(); Literal::COUNT], vec![false; Literal::COUNT]);
        let (literals, found) = Default::default();
        Clauses { literals, watchers, room_for_watchers: 0, holds, found, contradictory: false, checkpoint, work: 0 }
    }

    pub(super) fn add(&mut self, clause: &[Literal]) -> Result<(), Flaw> {
        self.count_work(1 + clause.len(), size_of_val(clause))?;
        if self.contradictory || clause.iter().any(|literal| self.holds[literal.index()]) {
            return Ok(());
        }
        let mut open: Vec<Literal> = clause.iter().copied().filter(|&open| !self.holds[(!open).index()]).collect();
        open.sort_unstable();
        open.dedup();
        match open[..] {
            [] => self.contradictory = true,
            [only] => self.contradictory = self.is_absurd(only)?,
            [first, second, ..] => {
                let place = self.literals.len() as u32..(self.literals.len() + open.len()) as u32;
                self.watch(first, (second, place.clone()));
                self.watch(second, (first, place));
                self.literals.extend(open);
            }
        }
        Ok(())
    }

    /// Whether supposing the clause false leads to a contradiction.
    pub(super) fn imply(&mut self, clause: &[Literal]) -> Result<bool, Flaw> {
        let (certain, mut follows) = (self.found.len(), self.contradictory);
        for &literal in clause {
            follows = follows || self.is_absurd(!literal)?;
        }
        self.found.drain(certain..).for_each(|supposed| self.holds[supposed.index()] = false);
        Ok(follows)
    }

    /// `more_bytes` are about to be taken.
    fn count_work(&mut self, work: usize, more_bytes: usize) -> Result<(), Flaw> {
        self.work += work;
        if self.work < WORK_BETWEEN_CHECKPOINTS {
            return Ok(());
        }
        self.work = 0;
        let lists = size_of_val(&*self.watchers) + self.room_for_watchers * size_of::<Watcher>();
        (self.checkpoint)(lists + size_of_val(&*self.literals) + more_bytes)
    }

    fn watch(&mut self, literal: Literal, watcher: Watcher) {
        let list = &mut self.watchers[literal.index()];
        let room = list.capacity();
        list.push(watcher);
        self.room_for_watchers += list.capacity() - room;
    }

    /// Supposes a literal and all that follows, up to the first contradiction.
    fn is_absurd(&mut self, literal: Literal) -> Result<bool, Flaw> {
        let mut next = self.found.len();
        let mut consistent = self.suppose(literal);
        while consistent && next < self.found.len() {
            let failed = !self.found[next];
            let watchers = &*self.watchers[failed.index()];
            self.count_work(1 + watchers.len(), size_of_val(watchers))?;
            consistent = self.visit_watchers(failed);
            next += 1;
        }
        Ok(!consistent)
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
            let open = (2..clause.len()).find(|&at| !self.holds[(!clause[at]).index()]);
            self.work += open.unwrap_or(clause.len());
            let Some(open) = open else {
                consistent = self.suppose(other);
                return true;
            };
            clause.swap(1, open);
            let watched = clause[1];
            self.watch(watched, (other, place.clone()));
            false
        });
        self.watchers[failed.index()] = watchers;
        consistent
    }
}
