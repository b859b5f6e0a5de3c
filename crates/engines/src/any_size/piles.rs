//! Piles of any height, changed in place, and named only when a key is asked for.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard};

use super::names::{EMPTY, Names, Spelling};
use crate::search::Budget;

const UNNAMED: u64 = 0;
/// Of a vast pile, only so many top entries are registered. The rest would fill the register and never be looked up.
const MOST_REGISTERED_AT_ONCE: usize = 64;

/// What a pile is made of: a card, or a run.
pub(crate) trait Item: Copy {
    fn spelling(&self) -> Spelling;
}

/// An item, and the name of the pile from it down.
pub(crate) struct Entry<T> {
    pub(crate) item: T,
    name: AtomicU64,
}

impl<T: Copy> Clone for Entry<T> {
    fn clone(&self) -> Entry<T> {
        Entry { item: self.item, name: self.name.load(Relaxed).into() }
    }
}

#[derive(Clone)]
pub(crate) struct Piles<T: Item> {
    piles: Vec<Vec<Entry<T>>>,
    /// Shared by all copies, so that their keys can be compared.
    names: Arc<Mutex<Names>>,
}

impl<T: Item> Piles<T> {
    pub(crate) fn new(count: usize) -> Piles<T> {
        Piles { piles: vec![Vec::new(); count], names: Arc::new(Mutex::new(Names::new())) }
    }

    pub(crate) fn count(&self) -> usize {
        self.piles.len()
    }

    pub(crate) fn top(&self, pile: usize) -> Option<T> {
        self.piles[pile].last().map(|entry| entry.item)
    }

    /// The top item of each pile that has one.
    pub(crate) fn tops(&self) -> impl Iterator<Item = (usize, T)> {
        (0..self.count()).filter_map(|pile| Some((pile, self.top(pile)?)))
    }

    /// A pile's items, from the top.
    pub(crate) fn downwards(&self, pile: usize) -> impl DoubleEndedIterator<Item = T> + ExactSizeIterator {
        self.piles[pile].iter().rev().map(|entry| entry.item)
    }

    pub(crate) fn push(&mut self, pile: usize, item: T) {
        self.piles[pile].push(Entry { item, name: UNNAMED.into() });
    }

    pub(crate) fn pop(&mut self, pile: usize) -> Entry<T> {
        self.piles[pile].pop().expect("a pile with cards")
    }

    /// Takes back a [`Piles::pop`].
    pub(crate) fn restore(&mut self, pile: usize, entry: Entry<T>) {
        self.piles[pile].push(entry);
    }

    /// Piles of the same name hold the same cards.
    pub(crate) fn name(&self, pile: usize) -> u64 {
        match self.piles[pile].last().map_or(EMPTY, |top| top.name.load(Relaxed)) {
            UNNAMED => self.give_names(&self.piles[pile]),
            name => name,
        }
    }

    fn give_names(&self, entries: &[Entry<T>]) -> u64 {
        let mut names = self.register();
        let named = entries.iter().rposition(|entry| entry.name.load(Relaxed) != UNNAMED);
        let mut name = named.map_or(EMPTY, |at| entries[at].name.load(Relaxed));
        for (at, entry) in entries.iter().enumerate().skip(named.map_or(0, |at| at + 1)) {
            let deep = entries.len() - at > MOST_REGISTERED_AT_ONCE;
            name = if deep { names.fresh() } else { names.of(name, entry.item.spelling()) };
            entry.name.store(name, Relaxed);
        }
        name
    }

    fn register(&self) -> MutexGuard<'_, Names> {
        self.names.lock().expect("another thread of this search panicked")
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        self.piles.iter().map(|pile| size_of_val(pile) + pile.capacity() * size_of::<Entry<T>>()).sum()
    }

    /// Sets memory aside for the names, and for the copies of the piles that a search does not count.
    pub(crate) fn reserve<'a>(&mut self, budget: Budget<'a>) -> Budget<'a> {
        self.piles.iter_mut().for_each(Vec::shrink_to_fit);
        let for_names = budget.memory / 4;
        self.register().keep_within(for_names);
        Budget { memory: (budget.memory - for_names).saturating_sub(2 * self.heap_bytes()), ..budget }
    }
}
