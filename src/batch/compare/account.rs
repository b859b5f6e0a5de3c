//! The running account of one configuration, in a fixed amount of memory.

use super::ratio::Pairs;
use super::{Entrant, Measure, Standing};
use crate::batch::stats::{Histogram, VerdictCounts};
use winnable_engines::search::Limit;
use winnable_engines::solve::{Solution, Verdict};

/// How one configuration did on one deal.
pub(super) struct ConfigTrial {
    pub(super) verdict: Verdict,
    pub(super) nodes: u64,
    pub(super) nanoseconds: u64,
    pub(super) moves: usize,
}

impl From<Solution> for ConfigTrial {
    fn from(Solution { verdict, nodes, elapsed, moves, .. }: Solution) -> ConfigTrial {
        ConfigTrial { verdict, nodes, nanoseconds: elapsed.as_nanos() as u64, moves: moves.len() }
    }
}

#[derive(Clone, Default)]
pub(super) struct Account {
    counts: VerdictCounts,
    moves: u64,
    nodes: Costs,
    nanoseconds: Costs,
}

impl Account {
    /// `first` is the first configuration's trial of the same deal.
    pub(super) fn add(&mut self, trial: &ConfigTrial, first: &ConfigTrial) {
        let stopped_by =
            [trial, first].map(|one| if let Verdict::Unknown(limit) = one.verdict { Some(limit) } else { None });
        self.counts.add(trial.verdict.into());
        self.moves += trial.moves as u64;
        self.nodes.add(trial.nodes, first.nodes, Limit::Nodes, stopped_by);
        self.nanoseconds.add(trial.nanoseconds, first.nanoseconds, Limit::Time, stopped_by);
    }

    pub(super) fn standing(&self, Entrant { name, strategy, options }: &Entrant) -> Standing {
        let VerdictCounts { winnable, unwinnable, unknown } = self.counts;
        Standing {
            name: name.clone(),
            strategy: *strategy,
            decided: winnable + unwinnable,
            winnable,
            unwinnable,
            unknown,
            win_length: (winnable > 0).then(|| self.moves as f64 / winnable as f64),
            nodes: self.nodes.measure(self.counts, 1.0, options.node_limit.map(|limit| limit as f64)),
            seconds: self.nanoseconds.measure(self.counts, 1e9, options.time_limit.map(|limit| limit.as_secs_f64())),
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
    fn measure(&self, counts: VerdictCounts, unit: f64, limit: Option<f64>) -> Measure {
        let spread = self.all.spread(unit);
        let penalty =
            if counts.unknown == 0 { Some(0.0) } else { limit.map(|limit| 2.0 * limit * counts.unknown as f64) };
        Measure {
            median: spread.p50,
            mean: spread.mean,
            total: self.all.sum() as f64 / unit,
            par2: penalty.map(|penalty| (self.decided.sum() as f64 / unit + penalty) / counts.deals().max(1) as f64),
            ratio: self.pairs.ratio(),
            cactus: self.decided.steps().map(|(deals, cost)| (deals, cost as f64 / unit)).collect(),
        }
    }
}
