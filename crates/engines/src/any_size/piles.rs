//! Piles of any height, changed in place, and named only when a key is asked for.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard};

use super::names::{EMPTY, Encoding, Names};
use crate::search::{BLOCK_BYTES, Budget};

const UNNAMED: u64 = 0;
/// Of a vast pile, only so many top entries are registered. The rest would fill the register and never be looked up.
const MOST_REGISTERED_AT_ONCE: usize = 64;

/// A step adds at most one entry to a pile. Unstowed piles have room to make a step and then try the next ones.
const SPARE_ENTRIES: usize = 2;
/// Like the program's own code, a position up to this size is held whatever the limit on memory.
const ALWAYS_HELD_BYTES: usize = 1 << 20;

/// What a pile is made of: a card, or a run.
pub(crate) trait Item: Copy {
    type Words: AsRef<[u32]>;

    fn encoding(&self) -> Encoding;

    fn to_words(self) -> Self::Words;

    fn from_words(words: &[u32]) -> Self;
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
    /// Where [`Piles::stow`] has put them.
    stowed_at: usize,
}

impl<T: Item> Piles<T> {
    /// Whether [`Piles::reserve`] would leave anything of `memory`, for piles of these heights.
    pub(crate) fn fit(heights: impl Iterator<Item = usize>, memory: usize) -> bool {
        Self::bytes_of_copy(heights) <= (memory / 8 * 3).max(ALWAYS_HELD_BYTES)
    }

    fn bytes_of_copy(heights: impl Iterator<Item = usize>) -> usize {
        heights.map(Self::bytes_of_pile).sum()
    }

    fn bytes_of_pile(capacity: usize) -> usize {
        size_of::<Vec<Entry<T>>>() + capacity * size_of::<Entry<T>>() + capacity.min(1) * BLOCK_BYTES
    }

    pub(crate) fn new(count: usize) -> Piles<T> {
        Piles { piles: vec![Vec::new(); count], names: Arc::new(Mutex::new(Names::new())), stowed_at: 0 }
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
            name = if deep { names.fresh() } else { names.of(name, entry.item.encoding()) };
            entry.name.store(name, Relaxed);
        }
        name
    }

    fn register(&self) -> MutexGuard<'_, Names> {
        self.names.lock().expect("another thread of this search panicked")
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        self.piles.iter().map(|pile| Self::bytes_of_pile(pile.capacity())).sum()
    }

    /// Moves the piles to the end of `store`: their number, and then for each its height and its entries, names first.
    pub(crate) fn stow(&mut self, store: &mut Vec<u32>) {
        self.stowed_at = store.len();
        store.push(self.piles.len() as u32);
        for pile in std::mem::take(&mut self.piles) {
            store.push(pile.len() as u32);
            for Entry { item, name } in pile {
                store.extend_from_slice(&bytemuck::cast::<u64, [u32; 2]>(name.into_inner()));
                store.extend_from_slice(item.to_words().as_ref());
            }
        }
    }

    /// The piles that were stowed, and the words that follow them.
    pub(crate) fn unstowed<'a>(&self, store: &'a [u32]) -> (Piles<T>, &'a [u32]) {
        let width = 2 + size_of::<T::Words>() / size_of::<u32>();
        let entry = |words: &[u32]| Entry {
            item: T::from_words(&words[2..]),
            name: bytemuck::cast::<[u32; 2], u64>([words[0], words[1]]).into(),
        };
        let mut rest = &store[self.stowed_at + 1..];
        let next_pile = |_| {
            let (height, words) = (rest[0] as usize, &rest[1..]);
            rest = &words[height * width..];
            let mut pile = Vec::with_capacity(if height == 0 { 0 } else { height + SPARE_ENTRIES });
            pile.extend(words[..height * width].chunks_exact(width).map(entry));
            pile
        };
        let piles = (0..store[self.stowed_at]).map(next_pile).collect();
        (Piles { piles, names: self.names.clone(), stowed_at: 0 }, rest)
    }

    /// Sets memory aside for the names, and for the copies of the piles that a search does not count.
    pub(crate) fn reserve<'a>(&mut self, budget: Budget<'a>) -> Budget<'a> {
        self.piles.iter_mut().for_each(Vec::shrink_to_fit);
        let for_names = budget.memory / 4;
        self.register().keep_within(for_names);
        let for_copies = 2 * Self::bytes_of_copy(self.piles.iter().map(Vec::len));
        Budget { memory: (budget.memory - for_names).saturating_sub(for_copies), ..budget }
    }
}
