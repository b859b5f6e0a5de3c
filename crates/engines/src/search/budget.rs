//! What a search may spend: nodes, time, memory and threads.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use web_time::Instant;

use super::Counters;

/// What stopped a search short of a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Limit {
    Time,
    Nodes,
    Memory,
    /// [`Monitor::interrupt`] was called.
    Interrupted,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Limit::Time => "the time limit was reached",
            Limit::Nodes => "the node limit was reached",
            Limit::Memory => "the memory limit was reached",
            Limit::Interrupted => "the search was interrupted",
        })
    }
}

/// Lets another thread watch searches and stop them. Clones share their state.
#[derive(Clone, Debug, Default)]
pub struct Monitor(Arc<Watched>);

#[derive(Debug, Default)]
struct Watched {
    interrupted: AtomicBool,
    nodes: AtomicU64,
    /// The moves of the best win, over the lower bound.
    lengths: AtomicU64,
}

impl Monitor {
    /// Stops every search that has this monitor, now and later.
    pub fn interrupt(&self) {
        self.0.interrupted.store(true, Relaxed);
    }

    pub fn is_interrupted(&self) -> bool {
        self.0.interrupted.load(Relaxed)
    }

    /// Roughly how many positions have been expanded so far: for showing progress.
    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }

    /// From the latest search for the fewest moves: no win has fewer than the start, and the best so far has the end.
    pub fn lengths(&self) -> Option<RangeInclusive<u32>> {
        let both = self.0.lengths.load(Relaxed);
        (both != 0).then_some(both as u32..=(both >> 32) as u32)
    }

    pub(crate) fn show_lengths(&self, lower_bound: u32, moves: u32) {
        self.0.lengths.store(u64::from(moves) << 32 | u64::from(lower_bound), Relaxed);
    }
}

/// The cores that stand idle. A search that proves hard borrows them, and gives them back when it ends.
#[derive(Debug, Default)]
pub struct SpareThreads {
    idle: AtomicUsize,
    borrowed: AtomicUsize,
}

/// The right to run one more thread.
pub(crate) struct BorrowedThread<'a>(&'a SpareThreads);

impl SpareThreads {
    /// A search borrows one thread for each so many bytes of its memory, or their stacks would crowd out its table.
    const BYTES_PER_THREAD: usize = 1 << 20;
    /// So many fit in the slack of any budget.
    const ALWAYS_AFFORDABLE: usize = 2;
    /// Past this many, no more are lent than there are cores. Each thread must get a core before it can see a limit.
    const FEW: usize = 32;

    pub const fn new(count: usize) -> SpareThreads {
        SpareThreads { idle: AtomicUsize::new(count), borrowed: AtomicUsize::new(0) }
    }

    /// Whether a search with this much memory can use one more.
    fn is_worth_lending(&self, memory: usize) -> bool {
        static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        let borrowed = self.borrowed.load(Relaxed);
        borrowed < (memory / SpareThreads::BYTES_PER_THREAD).max(SpareThreads::ALWAYS_AFFORDABLE)
            && (borrowed < SpareThreads::FEW || borrowed < *CORES)
    }

    pub fn add_one(&self) {
        self.idle.fetch_add(1, Relaxed);
    }
}

impl Drop for BorrowedThread<'_> {
    fn drop(&mut self) {
        self.0.borrowed.fetch_sub(1, Relaxed);
        self.0.add_one();
    }
}

/// The limits on the searches for one deal. Copies share the count of nodes.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    pub(crate) counters: &'a Counters,
    pub(crate) node_limit: u64,
    pub(crate) deadline: Option<Instant>,
    /// Bytes for one search. Searches that run side by side must share them out.
    pub memory: usize,
    /// Whether searches may keep a transposition table.
    pub(crate) has_table: bool,
    pub(crate) monitor: &'a Monitor,
    pub(crate) spare_threads: &'a SpareThreads,
}

impl<'a> Budget<'a> {
    pub(crate) fn nodes_spent(&self) -> u64 {
        self.counters.nodes.load(Relaxed)
    }

    /// This budget, cut down to at most `nodes` more nodes. [`Budget::check`] on the whole tells which ran out.
    pub(crate) fn slice(self, nodes: u64) -> Budget<'a> {
        Budget { node_limit: self.node_limit.min(self.nodes_spent().saturating_add(nodes)), ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Limit> {
        if self.monitor.is_interrupted() {
            Err(Limit::Interrupted)
        } else if self.nodes_spent() >= self.node_limit {
            Err(Limit::Nodes)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    /// Refuses once a limit is reached: the thread would end at once and be borrowed again, for ever.
    pub(crate) fn borrow_thread(&self) -> Option<BorrowedThread<'a>> {
        let SpareThreads { idle, borrowed } = self.spare_threads;
        if idle.load(Relaxed) == 0 || !self.spare_threads.is_worth_lending(self.memory) || self.check().is_err() {
            return None;
        }
        idle.fetch_update(Relaxed, Relaxed, |idle| idle.checked_sub(1)).ok()?;
        borrowed.fetch_add(1, Relaxed);
        Some(BorrowedThread(self.spare_threads))
    }

    pub fn meter(self) -> Meter<'a> {
        self.meter_from(Meter::FIRST_INTERVAL)
    }

    /// For nodes that surely take well under a microsecond: an easy deal then never looks at the clock.
    pub(crate) fn quick_meter(self) -> Meter<'a> {
        self.meter_from(Meter::LONGEST_INTERVAL / 4)
    }

    fn meter_from(self, interval: u64) -> Meter<'a> {
        let granted = self.node_limit.saturating_sub(self.nodes_spent()).min(interval);
        Meter { budget: self, granted, left: granted, interval, last_poll: None }
    }
}

/// One thread's count of its nodes. It looks at the shared limits only now and then, yet on one thread it stops at the
/// node limit exactly.
pub struct Meter<'a> {
    budget: Budget<'a>,
    granted: u64,
    left: u64,
    interval: u64,
    last_poll: Option<Instant>,
}

impl Meter<'_> {
    const FIRST_INTERVAL: u64 = 16;
    const LONGEST_INTERVAL: u64 = 1024;
    /// A node takes from nanoseconds to, in a vast deal, milliseconds; the interval adapts to poll about this often.
    const PERIOD: Duration = Duration::from_micros(500);

    /// Counts a node that is about to be expanded. `Ok(true)` marks a poll: a good moment for other chores.
    #[inline]
    pub fn tick(&mut self) -> Result<bool, Limit> {
        let polls = self.left == 0;
        if polls {
            self.poll()?;
        }
        self.left -= 1;
        Ok(polls)
    }

    /// Counts nodes that have been spent.
    #[inline]
    pub(crate) fn charge(&mut self, nodes: u32) -> Result<(), Limit> {
        let mut nodes = u64::from(nodes);
        while nodes > self.left {
            nodes -= std::mem::take(&mut self.left);
            self.poll()?;
        }
        self.left -= nodes;
        Ok(())
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Limit> {
        let spent = std::mem::take(&mut self.granted);
        self.budget.counters.nodes.fetch_add(spent, Relaxed);
        // Easy deals stay off the monitor's counter, which all threads of a batch share.
        if self.interval > 4 * Meter::FIRST_INTERVAL || self.budget.nodes_spent() > Meter::LONGEST_INTERVAL {
            self.budget.monitor.0.nodes.fetch_add(spent, Relaxed);
        }
        self.budget.check()?;
        let now = Instant::now();
        let periods =
            self.last_poll.replace(now).map_or(0, |last| (now - last).as_micros() / Meter::PERIOD.as_micros());
        self.interval = match u64::try_from(periods).unwrap_or(u64::MAX - 1) {
            0 => self.interval * 2,
            periods => self.interval / (periods + 1),
        }
        .clamp(1, Meter::LONGEST_INTERVAL);
        self.granted = self.budget.node_limit.saturating_sub(self.budget.nodes_spent()).clamp(1, self.interval);
        self.left = self.granted;
        Ok(())
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.budget.counters.nodes.fetch_add(self.granted - self.left, Relaxed);
    }
}
