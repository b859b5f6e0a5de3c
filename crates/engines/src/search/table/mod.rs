//! The transposition table: whole keys, shared between threads, growing to a cap and then evicting.
//!
//! A position in the table is one that some thread has expanded or is about to. So a hit is always safe to skip, and
//! eviction only makes a search repeat itself.

mod arena;
mod slot;
mod store;

use std::ops::Range;
use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard};

use super::Limit;
use super::memory::MemoryBudget;
use store::{Claimed, Lease, Store};

pub(crate) struct TranspositionTable<'a> {
    /// Written only to grow. Threads hold it for reading over many probes, and let go at each poll.
    store: RwLock<Store>,
    /// Held by a thread that waits to grow the store. Otherwise the others take the store back before it has woken,
    /// poll after poll, and it can sleep through most of a search.
    turnstile: Mutex<()>,
    memory: &'a MemoryBudget,
    /// What finished tasks left of their cells.
    unused: Mutex<Vec<Range<usize>>>,
    is_off: bool,
}

/// What a table makes of a position that it already has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Revisit {
    Never,
    /// For a search with a bound on depth, which sees further from a position that it reaches sooner.
    WhenShallower,
}

const POISONED: &str = "another thread of this search panicked";

impl<'a> TranspositionTable<'a> {
    /// Starts at a few kilobytes, and grows to at most `cap` bytes as far as `memory` allows.
    pub(crate) fn new(
        key_words: usize,
        revisit: Revisit,
        cap: usize,
        memory: &'a MemoryBudget,
    ) -> Result<TranspositionTable<'a>, Limit> {
        let store = RwLock::new(Store::new(key_words, revisit, cap, memory)?);
        Ok(TranspositionTable { store, turnstile: Mutex::new(()), memory, unused: Mutex::default(), is_off: false })
    }

    /// A table that is off forgets each position at once.
    pub(crate) fn on_if(self, is_on: bool) -> TranspositionTable<'a> {
        TranspositionTable { is_off: !is_on, ..self }
    }

    #[cold]
    fn read(&self) -> RwLockReadGuard<'_, Store> {
        drop(self.turnstile.lock());
        self.store.read().expect(POISONED)
    }

    fn grow_if_due(&self) {
        let _turn = self.turnstile.lock();
        let mut store = self.store.write().expect(POISONED);
        if store.is_due_to_grow() {
            store.grow(self.memory);
        }
    }

    /// A thread that `is_alone` must call [`Handle::share`] before another claims anything.
    pub(crate) fn handle(&self, is_alone: bool) -> Handle<'_> {
        let cells = self.unused.lock().unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_default();
        Handle { table: self, store: None, own: Lease { cells, is_alone }, cells_ran_out: false, evicting: self.is_off }
    }
}

/// One thread's way into the table.
pub(crate) struct Handle<'a> {
    table: &'a TranspositionTable<'a>,
    store: Option<RwLockReadGuard<'a, Store>>,
    own: Lease,
    cells_ran_out: bool,
    evicting: bool,
}

impl Drop for Handle<'_> {
    fn drop(&mut self) {
        if !self.own.cells.is_empty() {
            self.table.unused.lock().unwrap_or_else(PoisonError::into_inner).push(self.own.cells.clone());
        }
    }
}

impl Handle<'_> {
    /// Records the position. True if it is now this thread's to expand.
    #[inline(always)]
    pub(crate) fn claim(&mut self, key: &[u64], depth: u32) -> bool {
        if self.table.is_off {
            return true;
        }
        if self.own.cells.is_empty() && !self.cells_ran_out {
            self.lease_cells();
        }
        let store = self.store.get_or_insert_with(|| self.table.read());
        self.evicting = store.is_full();
        store.claim(key, depth, &mut self.own)
    }

    /// Starts to fetch what a claim will read first.
    #[inline(always)]
    pub(crate) fn prefetch(&self, key: &[u64]) {
        self.store.iter().for_each(|store| _ = store.prefetch(key));
    }

    /// Just after a claim: a cheap view of the keys that no claim would be granted for, if the table can offer one.
    #[inline]
    pub(crate) fn claimed(&self) -> Option<Claimed<'_>> {
        self.store.as_ref()?.claimed()
    }

    /// Whether a table that is on was full at the last claim.
    pub(crate) fn is_full(&self) -> bool {
        self.evicting && !self.table.is_off
    }

    /// Whether the table forgets positions: it was full at the last claim, or is off.
    #[inline]
    pub(crate) fn is_evicting(&self) -> bool {
        self.evicting
    }

    /// Tells a full table how many nodes lay below a position, so that it evicts cheaper ones first.
    pub(crate) fn record_work(&mut self, key: &[u64], depth: u32, nodes: u64) {
        self.claim(key, depth);
        self.store.iter().for_each(|store| store.record_work(key, nodes));
    }

    pub(crate) fn share(&mut self) {
        self.own.is_alone = false;
    }

    /// Lets another thread grow the table. To be called at each poll.
    pub(crate) fn release(&mut self) {
        self.store = None;
    }

    #[cold]
    fn lease_cells(&mut self) {
        loop {
            let store = self.store.get_or_insert_with(|| self.table.read());
            self.own.cells = store.lease_cells();
            if !self.own.cells.is_empty() || store.is_full() {
                self.cells_ran_out = self.own.cells.is_empty();
                return;
            }
            self.release();
            self.table.grow_if_due();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_growing_table_evicts_nothing() {
        let memory = MemoryBudget::new(64 << 20);
        let table = TranspositionTable::new(2, Revisit::Never, 64 << 20, &memory).unwrap();
        let mut handle = table.handle(true);
        assert!((0..100_000).all(|n| handle.claim(&[n, 7], 0)));
        assert!((0..100_000).all(|n| !handle.claim(&[n, 7], 0)));
        assert!(!handle.is_evicting());
    }

    #[test]
    fn a_full_table_never_knows_a_key_that_it_was_not_given() {
        let memory = MemoryBudget::new(1 << 20);
        let table = TranspositionTable::new(2, Revisit::Never, 8 << 10, &memory).unwrap();
        let mut handle = table.handle(true);
        for n in 0..200_000 {
            assert!(handle.claim(&[0, n], 0));
            assert!(!handle.claim(&[0, n], 0));
        }
        assert!(handle.is_evicting());
    }

    #[test]
    fn a_full_table_keeps_what_was_costly() {
        let memory = MemoryBudget::new(1 << 20);
        let table = TranspositionTable::new(1, Revisit::Never, 8 << 10, &memory).unwrap();
        let mut handle = table.handle(true);
        (1..5_000).for_each(|n| assert!(handle.claim(&[n], 0)));
        handle.record_work(&[0], 0, 1_000);
        (5_000..50_000).for_each(|n| assert!(handle.claim(&[n], 0)));
        assert!(!handle.claim(&[0], 0));
    }

    #[test]
    fn a_bounded_search_may_return_only_by_a_shorter_way() {
        let memory = MemoryBudget::new(1 << 20);
        let table = TranspositionTable::new(1, Revisit::WhenShallower, 1 << 20, &memory).unwrap();
        let mut handle = table.handle(true);
        assert_eq!([5, 5, 6, 4, 4].map(|depth| handle.claim(&[9], depth)), [true, false, false, true, false]);
    }

    #[test]
    fn each_key_goes_to_exactly_one_of_two_threads() {
        let memory = MemoryBudget::new(64 << 20);
        let table = TranspositionTable::new(2, Revisit::Never, 64 << 20, &memory).unwrap();
        let claim_all = || {
            let mut handle = table.handle(false);
            (0..200_000).filter(|&n| handle.claim(&[n, n], 0)).count()
        };
        let claimed = std::thread::scope(|scope| [scope.spawn(claim_all), scope.spawn(claim_all)].map(|t| t.join()));
        assert_eq!(claimed.into_iter().map(Result::unwrap).sum::<usize>(), 200_000);
    }
}
