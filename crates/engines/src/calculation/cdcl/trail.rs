//! What is known under the present decisions, and why. The order of events is kept transitively closed, so a deadlock,
//! which is a cycle in that order, shows the moment that it is made.

use super::fact::{Event, Fact, FactRow, Facts, ROWS};
use super::sharing::Sharing;
use crate::calculation::slots::{MOST_SLOTS, bits};

/// Why a fact holds.
#[derive(Clone, Copy, Debug)]
pub(super) enum Antecedent {
    /// A decision or, before the first decision, a certainty.
    Given,
    Implied(Fact),
    Both(Fact, Fact),
    Clause(u32),
    /// The first event of the fact comes no later than this fact's first, and its second no sooner than this one's.
    Through(Fact),
    /// Of two piles: it is known whether these slots share one, and whether each does with one of the fact's, in order.
    Joined(u8, u8),
    Stacking(super::stacking::Cover),
}

/// A fact that is false, and a reason why it must be true.
pub(super) struct Conflict(pub(super) Fact, pub(super) Antecedent);

/// Facts of one row that became known together.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) slots: u64,
    pub(super) reason: Antecedent,
    pub(super) row: FactRow,
    /// How many decisions were in force.
    pub(super) level: u16,
    /// The row's entry before this one.
    previous: u16,
}

/// Small enough to copy at each decision, so that nothing has to be undone fact by fact.
#[derive(Clone, Copy)]
struct Knowledge {
    facts: Facts,
    newest: [u16; ROWS],
    /// By slot: it is filled after at least this many cards have arrived, and at most this many.
    earliest: [u8; MOST_SLOTS],
    latest: [u8; MOST_SLOTS],
}

pub(super) struct Trail {
    piles: Sharing,
    now: Knowledge,
    /// What was known before each decision, and in how many entries.
    past: Vec<(Knowledge, usize)>,
    pub(super) entries: Vec<Entry>,
    /// The facts that some clause waits for, and those of them that it has not yet been told.
    pub(super) watched: Facts,
    pub(super) news: Vec<(FactRow, u64)>,
}

impl Trail {
    pub(super) fn new(cards: usize, piles: Sharing) -> Trail {
        let now = Knowledge { facts: Facts::NONE, newest: [0; _], earliest: [0; _], latest: [cards as u8; _] };
        Trail { piles, now, past: Vec::new(), entries: Vec::new(), watched: Facts::NONE, news: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn facts(&self) -> &Facts {
        &self.now.facts
    }

    pub(super) fn level(&self) -> usize {
        self.past.len()
    }

    /// Whether a true fact rests on no decision.
    #[inline(always)]
    pub(super) fn is_certain(&self, fact: Fact) -> bool {
        self.past.first().is_none_or(|(known, _)| known.facts.has(fact))
    }

    /// Whether a true fact was unknown before the last decision.
    #[inline(always)]
    pub(super) fn is_fresh(&self, fact: Fact) -> bool {
        self.past.last().is_some_and(|(known, _)| !known.facts.has(fact))
    }

    /// The entry that made a true fact known.
    #[inline]
    pub(super) fn entry(&self, fact: Fact) -> &Entry {
        debug_assert!(self.facts().has(fact));
        let mut entry = &self.entries[usize::from(self.now.newest[fact.row().index()])];
        while entry.slots & fact.bit() == 0 {
            entry = &self.entries[usize::from(entry.previous)];
        }
        entry
    }

    pub(super) fn decide(&mut self, fact: Fact) {
        self.past.push((self.now, self.entries.len()));
        self.establish(fact, Antecedent::Given);
    }

    /// Takes back all but the first `level` decisions.
    pub(super) fn back_to(&mut self, level: usize) {
        if let Some((known, entries)) = self.past.get(level) {
            self.now = *known;
            self.entries.truncate(*entries);
            self.past.truncate(level);
            self.news.clear();
        }
    }

    #[inline]
    pub(super) fn imply(&mut self, fact: Fact, reason: Antecedent) -> Result<(), Conflict> {
        if self.facts().has(!fact) {
            return Err(Conflict(fact, reason));
        }
        if !self.facts().has(fact) {
            self.establish(fact, reason);
        }
        Ok(())
    }

    /// For a fact that is not known either way.
    pub(super) fn establish(&mut self, fact: Fact, reason: Antecedent) {
        debug_assert!(!self.facts().has(fact) && !self.facts().has(!fact));
        self.record(fact.row(), fact.bit(), reason);
        if let Some((first, second)) = fact.events() {
            self.close(first, second, Antecedent::Through(fact));
        } else if let Some((one, other)) = fact.pair() {
            let mirror = FactRow::together_with(other);
            self.record(if fact.is_negation() { !mirror } else { mirror }, 1 << one, reason);
            if self.piles == Sharing::UnnamedPair {
                self.join(one, other, fact.is_negation());
            }
        }
    }

    /// Of two piles: settles who is together among all the slots that were tied to `one` or to `other`.
    fn join(&mut self, one: usize, other: usize, apart: bool) {
        let [ours, mut theirs] = [(one, other), (other, one)].map(|(slot, newcomer)| {
            let row = FactRow::together_with(slot);
            [self.facts()[row] | 1 << slot, self.facts()[!row]].map(|camp| camp & !(1 << newcomer))
        });
        if apart {
            theirs.reverse();
        }
        for (ours, theirs, near, far) in [(ours, theirs, one, other), (theirs, ours, other, one)] {
            let reason = Antecedent::Joined(near as u8, far as u8);
            for camp in 0..2 {
                for row in bits(ours[camp]).map(FactRow::together_with) {
                    self.record(row, theirs[camp], reason);
                    self.record(!row, theirs[1 - camp], reason);
                }
            }
        }
    }

    #[inline(always)]
    fn record(&mut self, row: FactRow, slots: u64, reason: Antecedent) {
        let slots = slots & !self.now.facts[row];
        if slots == 0 {
            return;
        }
        self.now.facts[row] |= slots;
        let previous = std::mem::replace(&mut self.now.newest[row.index()], self.entries.len() as u16);
        self.entries.push(Entry { slots, reason, row, level: self.past.len() as u16, previous });
        if slots & self.watched[row] != 0 {
            self.news.push((row, slots & self.watched[row]));
        }
    }

    /// Puts all that is before `first` before all that is after `second`. The order was closed and did not have them
    /// the other way round, so this cannot contradict it.
    fn close(&mut self, first: Event, second: Event, reason: Antecedent) {
        let [(row_1, itself_1, earliest_1, latest_1), (row_2, itself_2, earliest_2, latest_2)] =
            [(first, 1), (second, 0)].map(|(event, own)| match event {
                Event::Arrival(card) => (FactRow::waits_for(card.into()), 0, card + own, card + own),
                Event::Filling(slot) => {
                    let slot = usize::from(slot) % MOST_SLOTS;
                    (FactRow::later_than(slot), 1 << slot, self.now.earliest[slot], self.now.latest[slot])
                }
            });
        let facts = self.facts();
        let before = facts[!row_1] & !facts[!row_2] | itself_1;
        let after = facts[row_2] & !facts[row_1] | itself_2;
        for slot in bits(before) {
            self.record(FactRow::later_than(slot), after, reason);
            self.now.latest[slot] = self.now.latest[slot].min(latest_2);
        }
        for slot in bits(after) {
            self.record(!FactRow::later_than(slot), before, reason);
            self.now.earliest[slot] = self.now.earliest[slot].max(earliest_1);
        }
        (earliest_2..earliest_1).for_each(|card| self.record(FactRow::waits_for(card.into()), after, reason));
        (latest_2..latest_1).for_each(|card| self.record(!FactRow::waits_for(card.into()), before, reason));
    }

    pub(super) fn bytes(&self) -> usize {
        self.past.capacity() * size_of::<Knowledge>() + self.entries.capacity() * size_of::<Entry>()
    }
}
