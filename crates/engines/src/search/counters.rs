//! What the searches for one deal have done.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use serde::{Deserialize, Serialize};

/// What a search did besides expanding nodes. A count is 0 if no search that ran keeps it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Work {
    /// Positions that were made or scored as the children of others.
    pub generated: u64,
    /// Those of them that the transposition table already had.
    pub table_hits: u64,
    /// The most bytes that one search held in its tables, stacks and queues, by its own account.
    pub peak_memory: usize,
    /// The bounds that IDA* began to search under.
    pub iterations: u64,
}

/// All threads of a deal share one.
#[derive(Debug, Default)]
pub struct Counters {
    pub(super) nodes: AtomicU64,
    pub(super) iterations: AtomicU64,
    generated: AtomicU64,
    table_hits: AtomicU64,
    peak_memory: AtomicUsize,
}

impl Counters {
    pub(crate) fn add(&self, generated: u64, table_hits: u64) {
        self.generated.fetch_add(generated, Relaxed);
        self.table_hits.fetch_add(table_hits, Relaxed);
    }

    pub(crate) fn hold(&self, bytes: usize) {
        self.peak_memory.fetch_max(bytes, Relaxed);
    }

    pub(crate) fn work(&self) -> Work {
        Work {
            generated: self.generated.load(Relaxed),
            table_hits: self.table_hits.load(Relaxed),
            peak_memory: self.peak_memory.load(Relaxed),
            iterations: self.iterations.load(Relaxed),
        }
    }
}
