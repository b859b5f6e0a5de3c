//! Holds a check to the limits of a search, of which the checker knows nothing.

use std::cell::Cell;

use web_time::Instant;

use crate::search::{Budget, Counters, Limit, Meter, SpareThreads};
use crate::solve::Options;
use winnable_check::{Extent, Flaw, Limits, ProofFile};
use winnable_core::position::Position;

/// Why a check did not succeed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unchecked {
    /// The proof shows nothing.
    #[error(transparent)]
    Flawed(Flaw),
    /// The proof may yet be true.
    #[error("{0} before the check was complete")]
    Stopped(Limit),
}

/// Checks a proof file within the limits of `options`, and tells a flaw from a limit.
pub fn verify(file: &ProofFile, position: &Position, options: &Options) -> Result<Extent, Unchecked> {
    let (counters, spare_threads) = (Counters::default(), SpareThreads::new(0));
    within(options.budget(Instant::now(), &counters, &spare_threads), |limits| file.check_within(position, limits))
}

pub(super) fn within<T>(
    budget: Budget<'_>,
    check: impl FnOnce(&CheckLimits<'_>) -> Result<T, Flaw>,
) -> Result<T, Unchecked> {
    let limits = CheckLimits { budget, stopped_by: Cell::new(None) };
    check(&limits).map_err(|flaw| limits.stopped_by.get().map_or(Unchecked::Flawed(flaw), Unchecked::Stopped))
}

pub(super) struct CheckLimits<'a> {
    budget: Budget<'a>,
    stopped_by: Cell<Option<Limit>>,
}

impl Limits for CheckLimits<'_> {
    fn watch<T>(&self, check: impl FnOnce(&mut dyn FnMut(usize) -> Result<(), Flaw>) -> T) -> T {
        let mut watch = CheckWatch::new(self.budget);
        let result = check(&mut |bytes| watch.step(bytes));
        self.stopped_by.set(watch.stopped_by);
        result
    }
}

/// Follows one check, and keeps the limit that ended it.
pub(super) struct CheckWatch<'a> {
    meter: Meter<'a>,
    memory: usize,
    pub(super) stopped_by: Option<Limit>,
}

impl<'a> CheckWatch<'a> {
    pub(super) fn new(budget: Budget<'a>) -> CheckWatch<'a> {
        CheckWatch { meter: budget.meter(), memory: budget.memory, stopped_by: None }
    }

    /// Counts a step, at which the check holds this many bytes.
    pub(super) fn step(&mut self, bytes: usize) -> Result<(), Flaw> {
        self.stopped_by = if bytes > self.memory { Some(Limit::Memory) } else { self.meter.tick().err() };
        self.stopped_by.map_or(Ok(()), |limit| Err(Flaw(Unchecked::Stopped(limit).to_string())))
    }
}

impl Limits for Options {
    fn watch<T>(&self, check: impl FnOnce(&mut dyn FnMut(usize) -> Result<(), Flaw>) -> T) -> T {
        let (counters, spare_threads) = (Counters::default(), SpareThreads::new(0));
        CheckLimits { budget: self.budget(Instant::now(), &counters, &spare_threads), stopped_by: Cell::new(None) }
            .watch(check)
    }
}
