//! The table between two growths: an index of slots, probed linearly, that point to cells.

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::Revisit;
use super::arena::Arena;
use super::slot::IndexEntry;
use crate::search::memory::{MemoryBudget, prefetch, zeroed_words};
use crate::search::{Limit, Seen};

/// A full table looks for a key, and for one to evict, in this many slots.
const WINDOW: usize = 8;
/// The size at which a table starts.
const FIRST_BYTES: usize = 8 << 10;

pub(super) struct Store {
    slots: Box<[AtomicU64]>,
    /// A cell holds a key and, under [`Revisit::WhenShallower`], the least depth at which it was claimed.
    cells: Arena,
    revisit: Revisit,
    bytes_a_slot: usize,
    most_slots: usize,
    /// Until this is set, a published cell's key never changes, and is read without a lock.
    full: bool,
    leased: OwnCacheLine<AtomicUsize>,
}

#[repr(align(128))]
struct OwnCacheLine<T>(T);

/// What one thread has to itself.
pub(super) struct Lease {
    /// Cells that only it may fill.
    pub(super) cells: Range<usize>,
    /// Whether no other thread uses the table.
    pub(super) is_alone: bool,
}

/// A store whose keys stay put and are never claimed twice, so that it can be read without a lock or a depth.
pub(crate) struct Claimed<'a>(&'a Store);

impl Seen for Claimed<'_> {
    #[inline(always)]
    fn prefetch(&self, key: &[u64]) -> u64 {
        self.0.prefetch(key)
    }

    #[inline(always)]
    fn has(&self, hash: u64, key: &[u64]) -> bool {
        self.0.find(self.0.home(hash), hash, key).is_ok()
    }
}

impl Store {
    pub(super) fn new(key_words: usize, revisit: Revisit, cap: usize, memory: &MemoryBudget) -> Result<Store, Limit> {
        let width = key_words + usize::from(revisit == Revisit::WhenShallower);
        let bytes_a_slot = (width + 1) * size_of::<u64>();
        let most_slots = (cap / bytes_a_slot).clamp(WINDOW, 1 << IndexEntry::HASH_BITS);
        let first = (FIRST_BYTES / bytes_a_slot).clamp(WINDOW, most_slots);
        memory.take((first * bytes_a_slot).saturating_sub(FIRST_BYTES))?;
        let mut cells = Arena::new(width, first, most_slots);
        cells.provide(first).ok_or(Limit::Memory)?;
        let slots = zeroed_words(first).ok_or(Limit::Memory)?;
        Ok(Store { slots, cells, revisit, bytes_a_slot, most_slots, full: false, leased: OwnCacheLine(0.into()) })
    }

    /// Returns the key's hash.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: &[u64]) -> u64 {
        let hash = IndexEntry::hash_of(key);
        prefetch(self.slots.as_ptr().wrapping_add(self.home(hash)));
        hash
    }

    pub(super) fn is_full(&self) -> bool {
        self.full
    }

    #[inline]
    pub(super) fn claimed(&self) -> Option<Claimed<'_>> {
        (!self.full && self.revisit == Revisit::Never).then_some(Claimed(self))
    }

    /// A growing table keeps a quarter of its slots empty, so that every probe soon ends at one.
    fn usable_cells(&self) -> usize {
        if self.full { self.slots.len() } else { self.slots.len() / 4 * 3 }
    }

    pub(super) fn is_due_to_grow(&self) -> bool {
        !self.full && self.leased.0.load(Relaxed) >= self.usable_cells()
    }

    /// Empty if other threads took the last cells.
    pub(super) fn lease_cells(&self) -> Range<usize> {
        let end = |start: usize| (start + (self.slots.len() / 8).min(1024)).min(self.usable_cells());
        let start = self.leased.0.fetch_update(Relaxed, Relaxed, |start| Some(end(start))).unwrap_or_else(|at| at);
        start..end(start)
    }

    /// Grows the table or, where it cannot, lets it start evicting.
    pub(super) fn grow(&mut self, memory: &MemoryBudget) {
        let old = self.slots.len();
        let wanted = if old < 1 << 16 { old * 4 } else { old * 2 };
        // The last growth is at least twofold, so that the old index and the new fit side by side within the cap.
        let count = if wanted * 2 > self.most_slots { self.most_slots } else { wanted };
        let granted = count > old && memory.take((count - old) * self.bytes_a_slot).is_ok();
        let Some(slots) = granted.then(|| self.cells.provide(count).and_then(|()| zeroed_words(count))).flatten()
        else {
            self.full = true;
            return;
        };
        for slot in std::mem::replace(&mut self.slots, slots) {
            let slot = IndexEntry(slot.into_inner());
            if slot != IndexEntry::EMPTY {
                let mut at = self.home(slot.hash());
                while *self.slots[at].get_mut() != IndexEntry::EMPTY.0 {
                    at = self.following(at);
                }
                *self.slots[at].get_mut() = slot.0;
            }
        }
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        ((hash * self.slots.len() as u64) >> IndexEntry::HASH_BITS) as usize
    }

    #[inline]
    fn following(&self, at: usize) -> usize {
        if at + 1 == self.slots.len() { 0 } else { at + 1 }
    }

    /// Inlined all the way into the search, where a key's length is a constant and its loops unroll.
    #[inline(always)]
    fn holds(&self, cell: usize, key: &[u64]) -> bool {
        let stored = &self.cells.get(cell)[..key.len()];
        stored.iter().zip(key).fold(0, |differs, (stored, word)| differs | stored.load(Relaxed) ^ word) == 0
    }

    #[inline(always)]
    fn fill(&self, cell: usize, key: &[u64], depth: u32) {
        let cell = self.cells.get(cell);
        cell[..key.len()].iter().zip(key).for_each(|(stored, &word)| stored.store(word, Relaxed));
        if self.revisit == Revisit::WhenShallower {
            cell[key.len()].store(depth.into(), Relaxed);
        }
    }

    /// Whether a position that the cell already holds is to be expanded again.
    #[inline]
    fn revisits(&self, cell: usize, key: &[u64], depth: u32) -> bool {
        self.revisit == Revisit::WhenShallower
            && self.cells.get(cell)[key.len()].fetch_min(depth.into(), Relaxed) > depth.into()
    }

    /// Puts the key in a fresh cell and points an empty slot to it. False if another thread took the slot first.
    #[inline(always)]
    fn publish(&self, at: usize, hash: u64, key: &[u64], depth: u32, own: &mut Lease) -> bool {
        self.fill(own.cells.start, key, depth);
        let slot = IndexEntry::new(hash, own.cells.start);
        // An exchange waits until the key has reached the cache.
        let published = if own.is_alone {
            self.slots[at].store(slot.0, Release);
            true
        } else {
            self.slots[at].compare_exchange(IndexEntry::EMPTY.0, slot.0, Release, Relaxed).is_ok()
        };
        own.cells.start += usize::from(published);
        published
    }

    /// Probes a table that is not full, from slot `at`: the key's cell, or else the empty slot where it belongs.
    #[inline(always)]
    fn find(&self, mut at: usize, hash: u64, key: &[u64]) -> Result<usize, usize> {
        loop {
            let slot = IndexEntry(self.slots[at].load(Acquire));
            if slot == IndexEntry::EMPTY {
                return Err(at);
            }
            if slot.hash() == hash && self.holds(slot.cell(), key) {
                return Ok(slot.cell());
            }
            at = self.following(at);
        }
    }

    /// Unless the table is full, `own.cells` must not be empty.
    #[inline(always)]
    pub(super) fn claim(&self, key: &[u64], depth: u32, own: &mut Lease) -> bool {
        let hash = IndexEntry::hash_of(key);
        if self.full {
            return self.claim_when_full(hash, key, depth, own);
        }
        let mut at = self.home(hash);
        loop {
            match self.find(at, hash, key) {
                Ok(cell) => return self.revisits(cell, key, depth),
                Err(empty) if self.publish(empty, hash, key, depth, own) => return true,
                Err(taken) => at = taken,
            }
        }
    }

    fn window(&self, hash: u64) -> impl Iterator<Item = (usize, IndexEntry)> {
        let places = std::iter::successors(Some(self.home(hash)), |&at| Some(self.following(at)));
        places.take(WINDOW).map(|at| (at, IndexEntry(self.slots[at].load(Relaxed))))
    }

    /// Runs `change` on an occupied slot while no other thread can touch its cell, and stores the slot that it leaves.
    fn locked<T>(&self, at: usize, change: impl FnOnce(&mut IndexEntry) -> T) -> T {
        let mut slot = IndexEntry(self.slots[at].fetch_or(IndexEntry::BUSY, Acquire));
        while slot.0 & IndexEntry::BUSY != 0 {
            std::thread::yield_now();
            slot = IndexEntry(self.slots[at].fetch_or(IndexEntry::BUSY, Acquire));
        }
        let result = change(&mut slot);
        self.slots[at].store(slot.0, Release);
        result
    }

    fn claim_when_full(&self, hash: u64, key: &[u64], depth: u32, own: &mut Lease) -> bool {
        let mut cheapest: Option<(usize, IndexEntry)> = None;
        for (at, slot) in self.window(hash) {
            if slot == IndexEntry::EMPTY {
                if !own.cells.is_empty() && self.publish(at, hash, key, depth, own) {
                    return true;
                }
                continue;
            }
            let compare =
                |slot: &mut IndexEntry| self.holds(slot.cell(), key).then(|| self.revisits(slot.cell(), key, depth));
            if let Some(again) = (slot.hash() == hash).then(|| self.locked(at, compare)).flatten() {
                return again;
            }
            if cheapest.is_none_or(|(_, other)| slot.work() < other.work()) {
                cheapest = Some((at, slot));
            }
        }
        if let Some((at, _)) = cheapest {
            self.locked(at, |slot| {
                self.fill(slot.cell(), key, depth);
                *slot = IndexEntry::new(hash, slot.cell());
            });
        }
        true
    }

    /// Goes by the hash alone: work recorded for the wrong key only keeps it for longer.
    pub(super) fn record_work(&self, key: &[u64], nodes: u64) {
        let hash = IndexEntry::hash_of(key);
        if let Some((at, _)) = self.window(hash).find(|&(_, slot)| slot != IndexEntry::EMPTY && slot.hash() == hash) {
            self.locked(at, |slot| *slot = slot.with_work(nodes));
        }
    }
}
