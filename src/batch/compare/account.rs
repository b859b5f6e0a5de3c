//! The running account of one configuration, in a fixed amount of memory.

use super::ratio::Pairs;
use super::{Entrant, Measure, Standing};
use crate::batch::stats::{Histogram, VerdictCounts};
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
        let is_decided = !matches!(trial.verdict, Verdict::Unknown(_));
        self.counts.add(trial.verdict.into());
        self.moves += trial.moves as u64;
        self.nodes.add(trial.nodes, first.nodes, is_decided);
        self.nanoseconds.add(trial.nanoseconds, first.nanoseconds, is_decided);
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
    fn add(&mut self, cost: u64, reference: u64, is_decided: bool) {
        self.all.add(cost);
        self.pairs.add(cost, reference);
        if is_decided {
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
