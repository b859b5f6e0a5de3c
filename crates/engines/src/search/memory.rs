//! Keeps one search within its memory.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::Limit;

/// The bytes that a search has not yet given to its table, stacks or queues.
pub(crate) struct MemoryBudget(AtomicUsize);

impl MemoryBudget {
    /// Added once to every search, so that the smallest table still leaves room for a stack.
    const SLACK: usize = 512 << 10;

    pub(crate) fn new(bytes: usize) -> MemoryBudget {
        MemoryBudget(AtomicUsize::new(bytes.saturating_add(MemoryBudget::SLACK + Reservation::THREAD)))
    }

    pub(crate) fn take(&self, bytes: usize) -> Result<(), Limit> {
        self.0.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(bytes)).map(drop).map_err(|_| Limit::Memory)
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

    /// Makes sure that `bytes` in all are granted.
    #[inline]
    pub(crate) fn cover(&mut self, bytes: usize) -> Result<(), Limit> {
        if bytes + Reservation::THREAD > self.taken {
            let more = (bytes + Reservation::THREAD - self.taken).next_multiple_of(Reservation::STEP);
            self.memory.take(more)?;
            self.taken += more;
        }
        Ok(())
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.memory.0.fetch_add(self.taken, Relaxed);
    }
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
