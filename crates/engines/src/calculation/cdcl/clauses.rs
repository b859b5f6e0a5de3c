//! Stored clauses, given or learnt, each with two watched facts (Moskewicz and others, "Chaff").

use super::fact::{Fact, ROWS};
use super::trail::{Antecedent, Conflict, Trail};
use crate::calculation::slots::bits;

/// In place of a clause's address: the clause is just the watched fact and the watch's `other`.
const PAIR: u32 = u32::MAX;
const HEADER: usize = 2;
/// In the header: the clause has explained a conflict since the last reduction.
const USED: u16 = 1 << 15;
/// How much more glue an idle clause counts as having.
const IDLE_PENALTY: u16 = 3;

#[derive(Clone, Copy)]
struct WatchedClause {
    /// Another fact of the clause. While it holds, the clause need not be read.
    other: Fact,
    clause: u32,
}

pub(super) struct Clauses {
    /// ```text
    ///  length | USED, glue (0 for a given clause) | the two watched facts | the other facts | length | ...
    /// ```
    arena: Vec<Fact>,
    /// By fact, the index of the list of clauses that watch its negation; 0 while it has none.
    list_of: Vec<u16>,
    lists: Vec<Vec<WatchedClause>>,
}

impl Clauses {
    pub(super) fn new() -> Clauses {
        Clauses { arena: Vec::new(), list_of: vec![0; 64 * ROWS], lists: vec![Vec::new()] }
    }

    /// Adds a clause before any decision is made.
    pub(super) fn require(&mut self, trail: &mut Trail, clause: &[Fact]) -> Result<(), Conflict> {
        self.add_simplified(trail, clause, 0)
    }

    fn add_simplified(&mut self, trail: &mut Trail, clause: &[Fact], glue: u16) -> Result<(), Conflict> {
        if clause.iter().any(|&fact| trail.facts().has(fact)) {
            return Ok(());
        }
        let open: smallvec::SmallVec<[Fact; 64]> =
            clause.iter().copied().filter(|&fact| !trail.facts().has(!fact)).collect();
        if open.len() < 2 {
            return trail.imply(*open.first().unwrap_or(&clause[0]), Antecedent::Given);
        }
        self.add(trail, &open, glue);
        Ok(())
    }

    /// Watches the first two facts, and returns the reason for the first should all the others be false. `glue` is a
    /// learnt clause's number of decision levels (LBD): the fewer, the more use it is likely to be.
    pub(super) fn add(&mut self, trail: &mut Trail, facts: &[Fact], glue: u16) -> Antecedent {
        let clause = if facts.len() == 2 { PAIR } else { self.arena.len() as u32 };
        self.watch(trail, facts[0], WatchedClause { other: facts[1], clause });
        self.watch(trail, facts[1], WatchedClause { other: facts[0], clause });
        if clause == PAIR {
            return Antecedent::Implied(!facts[1]);
        }
        self.arena.extend([Fact(facts.len() as u16), Fact(glue)]);
        self.arena.extend(facts);
        Antecedent::Clause(clause)
    }

    #[inline(always)]
    fn watch(&mut self, trail: &mut Trail, fact: Fact, watch: WatchedClause) {
        trail.watched.insert(!fact);
        let list = &mut self.list_of[usize::from((!fact).0)];
        if *list == 0 {
            *list = self.lists.len() as u16;
            self.lists.push(Vec::with_capacity(8));
        }
        self.lists[usize::from(*list)].push(watch);
    }

    #[inline]
    pub(super) fn facts(&self, clause: u32) -> &[Fact] {
        &self.arena[clause as usize + HEADER..][..self.arena[clause as usize].0.into()]
    }

    pub(super) fn note_use(&mut self, clause: u32) {
        self.arena[clause as usize + 1].0 |= USED;
    }

    /// Draws every conclusion that the news allows.
    #[inline(never)]
    pub(super) fn propagate(&mut self, trail: &mut Trail) -> Result<(), Conflict> {
        let mut told = 0;
        while let Some(&(row, slots)) = trail.news.get(told) {
            told += 1;
            for fact in bits(slots).map(|slot| row.of(slot)) {
                let index = usize::from(self.list_of[usize::from(fact.0)]);
                let mut list = std::mem::take(&mut self.lists[index]);
                let result = self.visit(trail, !fact, &mut list);
                if list.is_empty() {
                    trail.watched.remove(fact);
                }
                self.lists[index] = list;
                result?;
            }
        }
        trail.news.clear();
        Ok(())
    }

    #[inline(always)]
    fn visit(&mut self, trail: &mut Trail, failed: Fact, list: &mut Vec<WatchedClause>) -> Result<(), Conflict> {
        let mut at = 0;
        while let Some(&WatchedClause { other, clause }) = list.get(at) {
            at += 1;
            if trail.facts().has(other) {
                continue;
            }
            if clause == PAIR {
                trail.imply(other, Antecedent::Implied(!failed))?;
                continue;
            }
            let length = usize::from(self.arena[clause as usize].0);
            let facts = &mut self.arena[clause as usize + HEADER..][..length];
            let other = Fact(facts[0].0 ^ facts[1].0 ^ failed.0);
            list[at - 1].other = other;
            if trail.facts().has(other) {
                continue;
            }
            let Some(spare) = (2..length).find(|&spare| !trail.facts().has(!facts[spare])) else {
                trail.imply(other, Antecedent::Clause(clause))?;
                continue;
            };
            let replacement = std::mem::replace(&mut facts[spare], failed);
            (facts[0], facts[1]) = (other, replacement);
            at -= 1;
            list.swap_remove(at);
            self.watch(trail, replacement, WatchedClause { other, clause });
        }
        Ok(())
    }

    /// Forgets the less useful half of the learnt clauses. No decision may be in force.
    pub(super) fn reduce(&mut self, trail: &mut Trail) -> Result<(), Conflict> {
        let (arena, mut clauses, mut at) = (std::mem::take(&mut self.arena), Vec::new(), 0);
        while at < arena.len() {
            let (length, mark) = (usize::from(arena[at].0), arena[at + 1].0);
            let glue = mark & !USED;
            let worth = if glue == 0 || mark & USED != 0 { glue } else { glue + IDLE_PENALTY };
            clauses.push((worth, glue, &arena[at + HEADER..][..length]));
            at += HEADER + length;
        }
        clauses.sort_by_key(|&(worth, _, facts)| (worth, facts.len()));
        let given = clauses.partition_point(|&(worth, ..)| worth == 0);
        clauses.truncate(given.midpoint(clauses.len()));
        self.lists.iter_mut().for_each(|list| list.retain(|watch| watch.clause == PAIR));
        clauses.into_iter().try_for_each(|(_, glue, facts)| self.add_simplified(trail, facts, glue))
    }

    pub(super) fn bytes(&self) -> usize {
        let watches = self.lists.iter().map(|list| size_of_val(list) + list.capacity() * size_of::<WatchedClause>());
        // A reduction holds the arena twice.
        2 * self.arena.capacity() * size_of::<Fact>() + watches.sum::<usize>()
    }
}
