//! The transposition table: whole keys, shared between threads, growing to a cap and then forgetting.
//!
//! A position in the table is one that some thread has expanded or is about to. So a hit is always safe to skip, and
//! forgetting only makes a search repeat itself.

mod cells;
mod slot;
mod store;

use std::ops::Range;
use std::sync::{Mutex, RwLock, RwLockReadGuard};

use super::Limit;
use super::memory::Ledger;
use store::{Claimed, Store};

pub(crate) struct Table<'a> {
    /// Written only to grow. Threads hold it for reading over many probes, and let go at each poll.
    store: RwLock<Store>,
    /// Held by a thread that waits to grow the store. Otherwise the others take the store back before it has woken,
    /// poll after poll, and it can sleep through most of a search.
    turnstile: Mutex<()>,
    ledger: &'a Ledger,
}

/// What a table makes of a position that it already has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Revisit {
    Never,
    /// For a search with a bound on depth, which sees further from a position that it reaches sooner.
    WhenShallower,
}

const POISONED: &str = "another thread of this search panicked";

impl<'a> Table<'a> {
    /// Starts at a few kilobytes, and grows to at most `cap` bytes as far as the ledger allows.
    pub(crate) fn new(key_words: usize, revisit: Revisit, cap: usize, ledger: &'a Ledger) -> Result<Table<'a>, Limit> {
        let store = RwLock::new(Store::new(key_words, revisit, cap, ledger)?);
        Ok(Table { store, turnstile: Mutex::new(()), ledger })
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
            store.grow(self.ledger);
        }
    }

    pub(crate) fn visitor(&self) -> Visitor<'_> {
        Visitor { table: self, store: None, own_cells: 0..0, cells_ran_out: false, forgetting: false }
    }
}

/// One thread's way into the table.
pub(crate) struct Visitor<'a> {
    table: &'a Table<'a>,
    store: Option<RwLockReadGuard<'a, Store>>,
    /// Cells that only this thread may fill.
    own_cells: Range<usize>,
    cells_ran_out: bool,
    forgetting: bool,
}

impl Visitor<'_> {
    /// Records the position. True if it is now this thread's to expand.
    #[inline(always)]
    pub(crate) fn claim(&mut self, key: &[u64], depth: u32) -> bool {
        if self.own_cells.is_empty() && !self.cells_ran_out {
            self.lease_cells();
        }
        let store = self.store.get_or_insert_with(|| self.table.read());
        self.forgetting = store.is_full();
        store.claim(key, depth, &mut self.own_cells)
    }

    /// Just after a claim: a cheap view of the keys that no claim would be granted for, if the table can offer one.
    #[inline]
    pub(crate) fn claimed(&self) -> Option<Claimed<'_>> {
        self.store.as_ref()?.claimed()
    }

    /// Whether the table was full at the last claim.
    #[inline]
    pub(crate) fn is_forgetting(&self) -> bool {
        self.forgetting
    }

    /// Tells a full table how many nodes lay below a position, so that it forgets cheaper ones first.
    pub(crate) fn credit(&mut self, key: &[u64], depth: u32, nodes: u64) {
        self.claim(key, depth);
        self.store.as_ref().expect("held since the claim").credit(key, nodes);
    }

    /// Lets another thread grow the table. To be called at each poll.
    pub(crate) fn let_go(&mut self) {
        self.store = None;
    }

    #[cold]
    fn lease_cells(&mut self) {
        loop {
            let store = self.store.get_or_insert_with(|| self.table.read());
            self.own_cells = store.lease_cells();
            if !self.own_cells.is_empty() || store.is_full() {
                self.cells_ran_out = self.own_cells.is_empty();
                return;
            }
            self.let_go();
            self.table.grow_if_due();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_growing_table_forgets_nothing() {
        let ledger = Ledger::new(64 << 20);
        let table = Table::new(2, Revisit::Never, 64 << 20, &ledger).unwrap();
        let mut visitor = table.visitor();
        assert!((0..100_000).all(|n| visitor.claim(&[n, 7], 0)));
        assert!((0..100_000).all(|n| !visitor.claim(&[n, 7], 0)));
        assert!(!visitor.is_forgetting());
    }

    #[test]
    fn a_full_table_never_knows_a_key_that_it_was_not_given() {
        let ledger = Ledger::new(1 << 20);
        let table = Table::new(2, Revisit::Never, 8 << 10, &ledger).unwrap();
        let mut visitor = table.visitor();
        for n in 0..200_000 {
            assert!(visitor.claim(&[0, n], 0));
            assert!(!visitor.claim(&[0, n], 0));
        }
        assert!(visitor.is_forgetting());
    }

    #[test]
    fn a_full_table_keeps_what_was_costly() {
        let ledger = Ledger::new(1 << 20);
        let table = Table::new(1, Revisit::Never, 8 << 10, &ledger).unwrap();
        let mut visitor = table.visitor();
        (1..5_000).for_each(|n| assert!(visitor.claim(&[n], 0)));
        visitor.credit(&[0], 0, 1_000);
        (5_000..50_000).for_each(|n| assert!(visitor.claim(&[n], 0)));
        assert!(!visitor.claim(&[0], 0));
    }

    #[test]
    fn a_bounded_search_may_return_only_by_a_shorter_way() {
        let ledger = Ledger::new(1 << 20);
        let table = Table::new(1, Revisit::WhenShallower, 1 << 20, &ledger).unwrap();
        let mut visitor = table.visitor();
        assert_eq!([5, 5, 6, 4, 4].map(|depth| visitor.claim(&[9], depth)), [true, false, false, true, false]);
    }

    #[test]
    fn each_key_goes_to_exactly_one_of_two_threads() {
        let ledger = Ledger::new(64 << 20);
        let table = Table::new(2, Revisit::Never, 64 << 20, &ledger).unwrap();
        let claim_all = || {
            let mut visitor = table.visitor();
            (0..200_000).filter(|&n| visitor.claim(&[n, n], 0)).count()
        };
        let claimed = std::thread::scope(|scope| [scope.spawn(claim_all), scope.spawn(claim_all)].map(|t| t.join()));
        assert_eq!(claimed.into_iter().map(Result::unwrap).sum::<usize>(), 200_000);
    }
}
