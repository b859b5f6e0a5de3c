//! A shared budget: one set of limits, spent on many searches.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use web_time::Instant;

use crate::model::position::Position;
use crate::search::Limit;
use crate::solve::{Length, Options, Solution, SolveError, Verdict, solve};

/// The nodes that each of several searches gets at first. Every later round gives `GROWTH` times as many.
pub(super) const FIRST_ROUND: u64 = 20_000;
pub(super) const GROWTH: u64 = 6;

pub(super) struct SharedBudget<'a> {
    pub(super) options: &'a Options,
    deadline: Option<Instant>,
    spent: AtomicU64,
    /// `None` if the system refuses threads.
    pool: OnceLock<Option<ThreadPool>>,
}

impl<'a> SharedBudget<'a> {
    pub(super) fn new(options: &'a Options) -> SharedBudget<'a> {
        let deadline = options.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        SharedBudget { options, deadline, spent: AtomicU64::new(0), pool: OnceLock::new() }
    }

    /// Brings the deadline forward to at most this long from now.
    pub(super) fn hurry(&mut self, time: Option<Duration>) {
        let sooner = time.and_then(|time| Instant::now().checked_add(time));
        self.deadline = self.deadline.into_iter().chain(sooner).min();
    }

    pub(super) fn nodes_spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    pub(super) fn spend(&self, nodes: u64) {
        self.spent.fetch_add(nodes, Relaxed);
    }

    pub(super) fn check(&self) -> Result<(), Limit> {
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

    /// Solves on all threads, with all that is left.
    pub(super) fn solve(&self, position: &Position, length: Length) -> Result<Solution, SolveError> {
        self.run(position, u64::MAX, Options { length, ..self.options.clone() })
    }

    /// Solves on one thread, so with the same result every time, and with one thread's share of the memory.
    pub(super) fn attempt(&self, position: &Position, nodes: u64, length: Length) -> Result<Solution, SolveError> {
        let memory = self.options.memory / self.options.threads.max(1);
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
    pub(super) fn map<T: Sync, R: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> Result<R, SolveError> + Send + Sync,
    ) -> Result<Vec<R>, SolveError> {
        let threads = self.options.threads;
        let start = || ThreadPoolBuilder::new().num_threads(threads).build().ok();
        match (threads > 1 && items.len() > 1).then(|| self.pool.get_or_init(start)) {
            Some(Some(pool)) => pool.install(|| items.par_iter().with_max_len(1).map(work).collect()),
            _ => items.iter().map(work).collect(),
        }
    }

    /// Decides the positions in rounds of growing effort, so that a hard one does not starve the others.
    pub(super) fn decide_all(&self, positions: &[Position]) -> Result<Vec<Verdict>, SolveError> {
        let mut verdicts = vec![Verdict::Unknown(Limit::Nodes); positions.len()];
        let mut nodes = FIRST_ROUND;
        loop {
            let open: Vec<usize> = (0..positions.len()).filter(|&index| may_yet_be_decided(verdicts[index])).collect();
            match (&open[..], self.check()) {
                ([], _) => return Ok(verdicts),
                (_, Err(limit)) => {
                    open.iter().for_each(|&index| verdicts[index] = Verdict::Unknown(limit));
                    return Ok(verdicts);
                }
                (&[last], _) => {
                    verdicts[last] = self.solve(&positions[last], Length::Any)?.verdict;
                    return Ok(verdicts);
                }
                _ => {}
            }
            let round = self.map(&open, |&index| self.verdict(&positions[index], nodes))?;
            open.into_iter().zip(round).for_each(|(index, verdict)| verdicts[index] = verdict);
            nodes = nodes.saturating_mul(GROWTH);
        }
    }

    /// The verdict of an [`attempt`](SharedBudget::attempt), which is not even begun once the budget is spent.
    pub(super) fn verdict(&self, position: &Position, nodes: u64) -> Result<Verdict, SolveError> {
        match self.check() {
            Ok(()) => Ok(self.attempt(position, nodes, Length::Any)?.verdict),
            Err(limit) => Ok(Verdict::Unknown(limit)),
        }
    }
}

/// Whether more nodes could change this verdict.
pub(super) fn may_yet_be_decided(verdict: Verdict) -> bool {
    verdict == Verdict::Unknown(Limit::Nodes)
}
