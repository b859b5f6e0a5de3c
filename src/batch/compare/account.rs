//! The running account of one configuration, in a fixed amount of memory.

use super::ratio::Pairs;
use super::{Entrant, Measure, Standing};
use crate::batch::stats::{Histogram, VerdictCounts};
use winnable_engines::search::{Limit, Work};
use winnable_engines::solve::{Length, Options, Solution, Verdict};

/// How one configuration did on one deal.
pub(super) struct ConfigTrial {
    pub(super) verdict: Verdict,
    /// What kept it from a verdict or, if that was asked for, from a proof of the fewest moves.
    pub(super) stopped_by: Option<Limit>,
    pub(super) nodes: u64,
    pub(super) nanoseconds: u64,
    pub(super) moves: u32,
    pub(super) lower_bound: Option<u32>,
    pub(super) work: Work,
}

impl ConfigTrial {
    pub(super) fn new(solution: Solution, options: &Options) -> ConfigTrial {
        let (lower_bound, Solution { verdict, shortest, nodes, elapsed, moves, work, .. }) =
            (solution.lower_bound(), solution);
        let stopped_by = match verdict {
            Verdict::Unknown(limit) => Some(limit),
            _ if verdict == Verdict::Unwinnable || shortest || options.length != Length::Shortest => None,
            _ if options.monitor.is_interrupted() => Some(Limit::Interrupted),
            _ if options.node_limit.is_some_and(|limit| nodes >= limit) => Some(Limit::Nodes),
            _ if options.time_limit.is_some_and(|limit| elapsed >= limit) => Some(Limit::Time),
            _ => Some(Limit::Memory),
        };
        let (nanoseconds, moves) = (elapsed.as_nanos() as u64, moves.len() as u32);
        ConfigTrial { verdict, stopped_by, nodes, nanoseconds, moves, lower_bound, work }
    }

    pub(super) fn length(&self) -> Option<u32> {
        (self.verdict == Verdict::Winnable).then_some(self.moves)
    }
}

#[derive(Clone, Copy, Default)]
struct Mean {
    sum: f64,
    count: u64,
}

impl Mean {
    fn add(&mut self, value: Option<impl Into<f64>>) {
        value.into_iter().for_each(|value| *self = Mean { sum: self.sum + value.into(), count: self.count + 1 });
    }

    fn get(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }
}

#[derive(Clone, Default)]
pub(super) struct Account {
    counts: VerdictCounts,
    undecided: u64,
    moves: Mean,
    more_moves: Mean,
    lower_bounds: Mean,
    /// Positions generated, table hits and iterations.
    work: [Mean; 3],
    peak_memory: usize,
    nodes: Costs,
    nanoseconds: Costs,
}

impl Account {
    /// `first` is the first configuration's trial of the same deal.
    pub(super) fn add(&mut self, trial: &ConfigTrial, first: &ConfigTrial) {
        let (stopped_by, Work { generated, table_hits, iterations, peak_memory, .. }) =
            ([trial.stopped_by, first.stopped_by], trial.work);
        self.counts.add(trial.verdict.into());
        self.undecided += u64::from(trial.stopped_by.is_some());
        self.moves.add(trial.length());
        self.more_moves.add(trial.length().zip(first.length()).map(|(own, first)| f64::from(own) - f64::from(first)));
        self.lower_bounds.add(trial.lower_bound);
        self.work
            .iter_mut()
            .zip([generated, table_hits, iterations])
            .for_each(|(mean, count)| mean.add(Some(count as f64)));
        self.peak_memory = self.peak_memory.max(peak_memory);
        self.nodes.add(trial.nodes, first.nodes, Limit::Nodes, stopped_by);
        self.nanoseconds.add(trial.nanoseconds, first.nanoseconds, Limit::Time, stopped_by);
    }

    pub(super) fn standing(&self, Entrant { name, strategy, options }: &Entrant) -> Standing {
        let (VerdictCounts { winnable, unwinnable, unknown }, deals) =
            (self.counts, [self.counts.deals(), self.undecided]);
        let [generated, table_hits, iterations] = self.work.map(|mean| mean.get().filter(|&mean| mean > 0.0));
        Standing {
            name: name.clone(),
            strategy: *strategy,
            decided: self.counts.deals() - self.undecided,
            winnable,
            unwinnable,
            unknown,
            win_length: self.moves.get(),
            both_won: self.more_moves.count,
            more_moves: self.more_moves.get(),
            lower_bound: self.lower_bounds.get(),
            generated,
            table_hits,
            iterations,
            peak_memory: Some(self.peak_memory).filter(|&bytes| bytes > 0),
            nodes: self.nodes.measure(deals, 1.0, options.node_limit.map(|limit| limit as f64)),
            seconds: self.nanoseconds.measure(deals, 1e9, options.time_limit.map(|limit| limit.as_secs_f64())),
        }
    }
}

#[derive(Clone, Default)]
struct Costs {
    all: Histogram,
    decided: Histogram,
    pairs: Pairs,
}

impl Costs {
    /// `own` is the limit on this cost. A search that it stops has spent the most that any can, so it never looks cheap.
    fn add(&mut self, cost: u64, reference: u64, own: Limit, stopped_by: [Option<Limit>; 2]) {
        self.all.add(cost);
        match stopped_by {
            _ if stopped_by.iter().flatten().all(|&limit| limit == own) => self.pairs.add(cost, reference),
            [Some(_), Some(_)] => {}
            _ => self.pairs.spoil(),
        }
        if stopped_by[0].is_none() {
            self.decided.add(cost);
        }
    }

    /// The costs, each divided by `unit`; `limit` already is.
    fn measure(&self, [deals, undecided]: [u64; 2], unit: f64, limit: Option<f64>) -> Measure {
        let spread = self.all.spread(unit);
        let penalty = if undecided == 0 { Some(0.0) } else { limit.map(|limit| 2.0 * limit * undecided as f64) };
        Measure {
            median: spread.p50,
            mean: spread.mean,
            total: self.all.sum() as f64 / unit,
            par2: penalty.map(|penalty| (self.decided.sum() as f64 / unit + penalty) / deals.max(1) as f64),
            ratio: self.pairs.ratio(),
            cactus: self.decided.steps().map(|(deals, cost)| (deals, cost as f64 / unit)).collect(),
        }
    }
}
