//! A work limit for the cuts that solve a relaxation, which is itself NP-complete.
//!
//! Such a cut starts with a grant, earns a little at every position, and is repaid whenever it proves a loss. So where
//! it achieves nothing it soon costs little. Out of work or time it says nothing, which is always sound.

use std::sync::Arc;
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;

use web_time::Instant;

use crate::search::{Budget, Monitor};

/// Work is counted in cards looked at.
const GRANT: i64 = 1 << 31;
const WAGE: i64 = 1 << 10;
const WORK_BETWEEN_LOOKS_AT_THE_CLOCK: i64 = 1 << 16;

#[derive(Clone)]
pub(crate) struct WorkLimit {
    /// Shared by all copies of a state.
    balance: Arc<AtomicI64>,
    deadline: Option<Instant>,
    monitor: Option<Monitor>,
}

/// The work limit or the time ran out.
pub(crate) struct GaveUp;

/// The work of one use of a cut.
pub(crate) struct WorkMeter<'a> {
    work_limit: &'a WorkLimit,
    most: i64,
    spent: i64,
    next_look: i64,
}

impl WorkLimit {
    pub(crate) fn new() -> WorkLimit {
        WorkLimit { balance: Arc::new(GRANT.into()), deadline: None, monitor: None }
    }

    pub(crate) fn heed(&mut self, budget: Budget<'_>) {
        (self.deadline, self.monitor) = (budget.deadline, Some(budget.monitor.clone()));
    }

    /// Whether `is_lost` came to an end, and said yes.
    pub(crate) fn proves(&self, is_lost: impl FnOnce(&mut WorkMeter<'_>) -> Result<bool, GaveUp>) -> bool {
        let most = self.balance.fetch_add(WAGE, Relaxed);
        if most <= 0 {
            return false;
        }
        let mut meter = WorkMeter { work_limit: self, most, spent: 0, next_look: WORK_BETWEEN_LOOKS_AT_THE_CLOCK };
        let lost = is_lost(&mut meter).unwrap_or(false);
        if !lost {
            self.balance.fetch_sub(meter.spent, Relaxed);
        }
        lost
    }
}

impl WorkMeter<'_> {
    pub(crate) fn charge(&mut self, work: usize) -> Result<(), GaveUp> {
        self.spent += work as i64;
        if self.spent >= self.next_look {
            self.next_look = self.spent + WORK_BETWEEN_LOOKS_AT_THE_CLOCK;
            let WorkLimit { deadline, monitor, .. } = self.work_limit;
            let late = deadline.is_some_and(|deadline| Instant::now() >= deadline);
            if late || self.spent > self.most || monitor.as_ref().is_some_and(Monitor::is_interrupted) {
                return Err(GaveUp);
            }
        }
        Ok(())
    }
}
