//! Holds a check to the limits of a search, of which the checker knows nothing.

use std::sync::atomic::AtomicU64;

use web_time::Instant;

use crate::search::{Budget, Limit, Meter, SpareThreads};
use crate::solve::Options;
use winnable_check::{Flaw, Limits};

/// Follows one check, and keeps the limit that ended it.
pub(super) struct Watch<'a> {
    meter: Meter<'a>,
    memory: usize,
    pub(super) stopped_by: Option<Limit>,
}

impl<'a> Watch<'a> {
    pub(super) fn new(budget: Budget<'a>) -> Watch<'a> {
        Watch { meter: budget.meter(), memory: budget.memory, stopped_by: None }
    }

    /// Counts a step, at which the check holds this many bytes.
    pub(super) fn step(&mut self, bytes: usize) -> Result<(), Flaw> {
        self.stopped_by = if bytes > self.memory { Some(Limit::Memory) } else { self.meter.tick().err() };
        self.stopped_by.map_or(Ok(()), |limit| Err(Flaw(format!("{limit} before the check was complete"))))
    }
}

impl Limits for Options {
    fn watch<T>(&self, check: impl FnOnce(&mut dyn FnMut(usize) -> Result<(), Flaw>) -> T) -> T {
        let (nodes, spare_threads) = (AtomicU64::new(0), SpareThreads::new(0));
        let mut watch = Watch::new(self.budget(Instant::now(), &nodes, &spare_threads));
        check(&mut |bytes| watch.step(bytes))
    }
}
