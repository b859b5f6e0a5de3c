//! Conflict analysis: resolution back to the first unique implication point, and then recursive clause minimisation
//! (as in Eén and Sörensson's MiniSat).

use super::clauses::Clauses;
use super::fact::{Fact, Facts};
use super::stacking::Stacking;
use super::trail::{Antecedent, Conflict, Trail};
use super::vsids::Vsids;
use crate::calculation::slots::bits;

/// How far back to look for the causes of a fact that may be needless.
const MOST_DEPTH: u32 = 24;

/// All that it takes to say why a fact holds.
#[derive(Clone, Copy)]
pub(super) struct Grounds<'a> {
    pub(super) trail: &'a Trail,
    pub(super) clauses: &'a Clauses,
    pub(super) stacking: &'a Stacking,
}

impl Grounds<'_> {
    /// Whether `test` passes each of the true facts that imply `fact`, stopping at the first that fails.
    #[inline(always)]
    fn all_causes(self, fact: Fact, reason: Antecedent, mut test: impl FnMut(Fact) -> bool) -> bool {
        match reason {
            Antecedent::Given => false,
            Antecedent::Implied(cause) => test(cause),
            Antecedent::Clause(clause) => self.clauses.facts(clause).iter().all(|&other| other == fact || test(!other)),
            Antecedent::Stacking(cover) => self
                .stacking
                .forbidden(cover)
                .expect("it was enforced")
                .iter()
                .all(|&cause| cause == !fact || test(cause)),
            Antecedent::Both(one, other) => test(one) && test(other),
            Antecedent::Joined(near, far) => {
                let ((one, other), near, far) = (fact.pair().expect("a fact about a pair"), near.into(), far.into());
                let links = [(near, far), (one, near), (far, other)].into_iter().filter(|(from, to)| from != to);
                let mut links = links.map(|(from, to)| Fact::together(from, to));
                links.all(|link| test(if self.trail.facts().has(link) { link } else { !link }))
            }
            Antecedent::Through(link) => {
                let ((first, last), (second, third)) = fact.events().zip(link.events()).expect("facts about order");
                let causes = [Some(link), Fact::before(first, second), Fact::before(third, last)];
                causes.into_iter().flatten().all(test)
            }
        }
    }
}

pub(super) struct Analysis {
    /// Facts that have a part in the conflict, or follow from those that have.
    seen: Facts,
    /// Facts that do not follow from them.
    needed: Facts,
    marked: Vec<Fact>,
    /// The learnt clause. Its first fact is the one that it implies, and its second the last other to be refuted.
    pub(super) clause: Vec<Fact>,
    /// The stored clauses that had a part in the conflict.
    pub(super) used: Vec<u32>,
}

impl Analysis {
    pub(super) fn new() -> Analysis {
        Analysis { seen: Facts::NONE, needed: Facts::NONE, marked: Vec::new(), clause: Vec::new(), used: Vec::new() }
    }

    /// Works out the learnt clause, and returns its glue and the decision level that implies its first fact.
    #[inline(never)]
    pub(super) fn learn(&mut self, conflict: Conflict, grounds: Grounds<'_>, vsids: &mut Vsids) -> (u16, usize) {
        self.resolve(conflict, grounds);
        self.marked.iter().for_each(|&fact| vsids.bump(fact));
        let level = |fact: Fact| grounds.trail.entry(!fact).level;
        let levels = |clause: &[Fact]| clause.iter().fold(0_u64, |levels, &fact| levels | 1 << (level(fact) % 64));
        let present = levels(&self.clause);
        for at in (1..self.clause.len()).rev() {
            let fact = !self.clause[at];
            let reason = grounds.trail.entry(fact).reason;
            if grounds.all_causes(fact, reason, |cause| self.follows(cause, grounds, present, MOST_DEPTH)) {
                self.clause.swap_remove(at);
            }
        }
        for fact in self.marked.drain(..) {
            (self.seen[fact.row()], self.needed[fact.row()]) = (0, 0);
        }
        let glue = levels(&self.clause).count_ones() as u16;
        let Some(last) = (1..self.clause.len()).max_by_key(|&at| level(self.clause[at])) else { return (glue, 0) };
        self.clause.swap(1, last);
        (glue, level(self.clause[1]).into())
    }

    /// Replaces the facts since the last decision by their causes, newest first, until only one is left.
    fn resolve(&mut self, Conflict(mut fact, mut reason): Conflict, grounds: Grounds<'_>) {
        let trail = grounds.trail;
        self.clause.clear();
        self.clause.push(fact);
        let mut open = self.mark(!fact, trail);
        let newest_first = trail.entries.iter().rev();
        let (mut entries, mut pending) = (newest_first, (0, fact.row(), reason));
        loop {
            if let Antecedent::Clause(clause) = reason {
                self.used.push(clause);
            }
            grounds.all_causes(fact, reason, |cause| {
                open += self.mark(cause, trail);
                true
            });
            while pending.0 == 0 {
                let entry = entries.next().expect("a conflict rests on the last decision");
                pending = (entry.slots & self.seen[entry.row], entry.row, entry.reason);
            }
            let slot = bits(pending.0).next().expect("there is a slot");
            (fact, reason) = (pending.1.of(slot), pending.2);
            pending.0 ^= 1 << slot;
            open -= 1;
            if open == 0 {
                self.clause[0] = !fact;
                return;
            }
        }
    }

    /// Takes note of a cause. Returns 1 if it is new and has still to be explained.
    #[inline(always)]
    fn mark(&mut self, cause: Fact, trail: &Trail) -> u32 {
        if self.seen.has(cause) || trail.is_certain(cause) {
            return 0;
        }
        self.seen.insert(cause);
        self.marked.push(cause);
        if trail.is_fresh(cause) {
            return 1;
        }
        self.clause.push(!cause);
        0
    }

    /// Whether a true fact follows from those in the clause, whose levels are in `levels`.
    fn follows(&mut self, fact: Fact, grounds: Grounds<'_>, levels: u64, depth: u32) -> bool {
        if self.seen.has(fact) || grounds.trail.is_certain(fact) {
            return true;
        }
        if self.needed.has(fact) || depth == 0 {
            return false;
        }
        let entry = grounds.trail.entry(fact);
        let follows = levels >> (entry.level % 64) & 1 != 0
            && grounds.all_causes(fact, entry.reason, |cause| self.follows(cause, grounds, levels, depth - 1));
        if follows { &mut self.seen } else { &mut self.needed }.insert(fact);
        self.marked.push(fact);
        follows
    }
}
