//! A shared budget: one set of limits, spent on many searches.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use web_time::Instant;

use winnable_core::position::Position;
use winnable_engines::search::Limit;
use winnable_engines::solve::{Length, Options, Solution, SolveError, Verdict, solve};

/// The nodes that each of several searches gets at first. Every later round gives `GROWTH` times as many.
pub(crate) const FIRST_ROUND: u64 = 20_000;
pub(crate) const GROWTH: u64 = 6;

/// A search that runs beside others gets at least this much memory, and room for so many copies of its position.
const LEAST_SHARE: usize = 1 << 20;
const COPIES_A_SEARCH: usize = 8;

pub(crate) struct SharedBudget<'a> {
    pub(crate) options: &'a Options,
    /// How many searches run side by side.
    pub(crate) workers: usize,
    /// How many positions may wait for their search.
    pub(crate) most_waiting: usize,
    deadline: Option<Instant>,
    spent: AtomicU64,
    /// `None` if the system refuses threads.
    pool: OnceLock<Option<ThreadPool>>,
}

impl<'a> SharedBudget<'a> {
    /// For searches of positions about as large as `typical`.
    pub(crate) fn new(options: &'a Options, typical: &Position) -> SharedBudget<'a> {
        let deadline = options.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        let bytes = size_of::<Position>() + 8 * typical.cards_left() + 48 * typical.columns().len();
        // More workers than cores would all be in mid-search at the deadline, and rayon's idle ones spin.
        let workers = match options.threads {
            0 | 1 => 1,
            threads => threads.min(std::thread::available_parallelism().map_or(1, usize::from)),
        };
        let workers = workers.min(options.memory / (LEAST_SHARE + COPIES_A_SEARCH * bytes)).max(1);
        let most_waiting = (options.memory.max(16 * LEAST_SHARE) / 8 / bytes).max(1);
        SharedBudget { options, workers, most_waiting, deadline, spent: AtomicU64::new(0), pool: OnceLock::new() }
    }

    /// Brings the deadline forward to at most this long from now.
    pub(crate) fn hurry(&mut self, time: Option<Duration>) {
        let sooner = time.and_then(|time| Instant::now().checked_add(time));
        self.deadline = self.deadline.into_iter().chain(sooner).min();
    }

    pub(crate) fn nodes_spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    pub(crate) fn spend(&self, nodes: u64) {
        self.spent.fetch_add(nodes, Relaxed);
    }

    pub(crate) fn check(&self) -> Result<(), Limit> {
        if self.options.monitor.is_interrupted() {
            Err(Limit::Interrupted)
        } else if self.options.node_limit.is_some_and(|limit| self.nodes_spent() >= limit) {
            Err(Limit::Nodes)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    /// The limit that ends even work that expands no node.
    pub(crate) fn check_time(&self) -> Result<(), Limit> {
        match self.deadline {
            _ if self.options.monitor.is_interrupted() => Err(Limit::Interrupted),
            Some(deadline) if Instant::now() >= deadline => Err(Limit::Time),
            _ => Ok(()),
        }
    }

    /// Solves on all threads, with all that is left.
    pub(crate) fn solve(&self, position: &Position, length: Length) -> Result<Solution, SolveError> {
        self.run(position, u64::MAX, Options { length, ..self.options.clone() })
    }

    /// Solves on one thread, so with the same result every time, and with one thread's share of the memory.
    pub(crate) fn attempt(&self, position: &Position, nodes: u64, length: Length) -> Result<Solution, SolveError> {
        let memory = self.options.memory / 8 * 7 / self.workers;
        self.run(position, nodes, Options { length, threads: 1, memory, ..self.options.clone() })
    }

    fn run(&self, position: &Position, nodes: u64, mut options: Options) -> Result<Solution, SolveError> {
        let left = options.node_limit.map_or(u64::MAX, |limit| limit.saturating_sub(self.nodes_spent()));
        options.node_limit = Some(nodes.min(left));
        options.time_limit = self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let solution = solve(position, &options)?;
        self.spend(solution.nodes);
        Ok(solution)
    }

    /// Maps the items on all threads, keeping their order.
    pub(crate) fn map<T: Sync, R: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> Result<R, SolveError> + Send + Sync,
    ) -> Result<Vec<R>, SolveError> {
        let threads = self.workers;
        let start = || ThreadPoolBuilder::new().num_threads(threads).build().ok();
        match (threads > 1 && items.len() > 1).then(|| self.pool.get_or_init(start)) {
            Some(Some(pool)) => pool.install(|| items.par_iter().with_max_len(1).map(work).collect()),
            _ => items.iter().map(work).collect(),
        }
    }

    /// Decides the positions in rounds of growing effort, so that a hard one does not starve the others. Each is made
    /// from its item only when its turn comes.
    pub(crate) fn decide_all<T: Sync>(
        &self,
        items: &[T],
        position: impl Fn(&T) -> Position + Sync,
    ) -> Result<Vec<Verdict>, SolveError> {
        let mut verdicts = vec![Verdict::Unknown(Limit::Nodes); items.len()];
        let mut nodes = FIRST_ROUND;
        loop {
            let open: Vec<usize> = (0..items.len()).filter(|&index| may_yet_be_decided(verdicts[index])).collect();
            match (&open[..], self.check()) {
                ([], _) => return Ok(verdicts),
                (_, Err(limit)) => {
                    open.iter().for_each(|&index| verdicts[index] = Verdict::Unknown(limit));
                    return Ok(verdicts);
                }
                (&[last], _) => {
                    verdicts[last] = self.solve(&position(&items[last]), Length::Any)?.verdict;
                    return Ok(verdicts);
                }
                _ => {}
            }
            let round = self.map(&open, |&index| self.verdict(|| position(&items[index]), nodes))?;
            open.into_iter().zip(round).for_each(|(index, verdict)| verdicts[index] = verdict);
            nodes = nodes.saturating_mul(GROWTH);
        }
    }

    /// The verdict of an [`attempt`](SharedBudget::attempt), which is not even begun once the budget is spent.
    pub(crate) fn verdict(&self, position: impl FnOnce() -> Position, nodes: u64) -> Result<Verdict, SolveError> {
        match self.check() {
            Ok(()) => Ok(self.attempt(&position(), nodes, Length::Any)?.verdict),
            Err(limit) => Ok(Verdict::Unknown(limit)),
        }
    }
}

/// Whether more nodes could change this verdict.
pub(crate) fn may_yet_be_decided(verdict: Verdict) -> bool {
    verdict == Verdict::Unknown(Limit::Nodes)
}
