//! Keeps one search within its memory.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use super::Limit;

/// What the allocator adds to each block on the heap, on average.
pub(crate) const BLOCK_BYTES: usize = 16;

/// One search's memory.
pub(crate) struct MemoryBudget {
    /// The bytes that it has not yet given to its table, stacks or queues.
    left: AtomicUsize,
    all: usize,
    least_left: AtomicUsize,
    /// Stacks and queues of this size are worth handing back to the system, and whether there have been such.
    much: usize,
    took_much: AtomicBool,
}

impl MemoryBudget {
    /// Added once to every search, so that the smallest table still leaves room for a stack.
    const SLACK: usize = 512 << 10;

    pub(crate) fn new(bytes: usize) -> MemoryBudget {
        let (all, much) =
            (bytes.saturating_add(MemoryBudget::SLACK + Reservation::THREAD), (bytes / 8).clamp(256 << 10, 4 << 20));
        MemoryBudget { left: all.into(), all, least_left: all.into(), much, took_much: AtomicBool::new(false) }
    }

    pub(crate) fn take(&self, bytes: usize) -> Result<(), Limit> {
        let before = self.left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(bytes));
        self.least_left.fetch_min(before.map_err(|_| Limit::Memory)? - bytes, Relaxed);
        Ok(())
    }

    pub(crate) fn peak(&self) -> usize {
        self.all - self.least_left.load(Relaxed)
    }
}

impl Drop for MemoryBudget {
    /// glibc keeps small blocks that have been freed. The next search's table cannot use them, and would come on top.
    fn drop(&mut self) {
        if *self.took_much.get_mut() {
            // SAFETY: it only hands back pages that hold no block.
            #[cfg(all(target_os = "linux", target_env = "gnu"))]
            unsafe {
                libc::malloc_trim(0)
            };
        }
    }
}

/// What one thread's own stacks or queues have been granted.
pub(crate) struct Reservation<'a> {
    memory: &'a MemoryBudget,
    taken: usize,
}

impl<'a> Reservation<'a> {
    /// What a thread takes by existing: the part of its call stack that it touches, and the allocator's caches.
    const THREAD: usize = 64 << 10;
    const STEP: usize = 32 << 10;

    pub(crate) fn new(memory: &'a MemoryBudget) -> Reservation<'a> {
        Reservation { memory, taken: 0 }
    }

    /// Makes sure that `bytes` in all are granted. True if that took a new grant: the moment for [`headroom`].
    #[inline]
    pub(crate) fn cover(&mut self, bytes: usize) -> Result<bool, Limit> {
        let is_short = bytes + Reservation::THREAD > self.taken;
        if is_short {
            let more = (bytes + Reservation::THREAD - self.taken).next_multiple_of(Reservation::STEP);
            self.memory.take(more)?;
            self.taken += more;
        }
        Ok(is_short)
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.memory.left.fetch_add(self.taken, Relaxed);
        if self.taken >= self.memory.much {
            self.memory.took_much.store(true, Relaxed);
        }
    }
}

/// How many more items to reserve, so that a list does not fill before the next grant.
///
/// A large list that filled would double. The half that it never touches is no resident memory, but a limit on address
/// space counts it, and ends the process.
pub(crate) fn headroom<T>(length: usize, capacity: usize) -> usize {
    let is_due = length * size_of::<T>() >= 1 << 20 && capacity - length < length / 16;
    if is_due { length / 4 } else { 0 }
}

/// Zeroed words. The system provides a large block's pages only as they are touched.
pub(crate) fn zeroed_words(count: usize) -> Option<Box<[AtomicU64]>> {
    let words = bytemuck::allocation::try_zeroed_slice_box(count).ok()?;
    prefer_huge_pages(&words);
    Some(words)
}

/// A probe into a large table otherwise misses the TLB as well as the cache.
#[cfg(target_os = "linux")]
fn prefer_huge_pages(words: &[AtomicU64]) {
    const HUGE_PAGE: usize = 2 << 20;
    let range = words.as_ptr_range();
    let (start, end) = (range.start.addr().next_multiple_of(HUGE_PAGE), range.end.addr() / HUGE_PAGE * HUGE_PAGE);
    if start < end {
        // SAFETY: the range lies within `words`, and this advice changes no contents. A refusal costs only speed.
        unsafe { libc::madvise(range.start.with_addr(start).cast_mut().cast(), end - start, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn prefer_huge_pages(_: &[AtomicU64]) {}

/// Asks the processor to bring a word into its cache, without waiting for it.
#[inline(always)]
pub(crate) fn prefetch<T>(_word: *const T) {
    // SAFETY: a prefetch is only a hint, and does not fault on any address.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch(_word.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
}
