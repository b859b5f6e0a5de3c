//! The running account of a batch, and the summary made from it.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Histogram, Spread, VerdictCounts, VerdictKind};
use crate::batch::Differences;
use crate::batch::source::FileNames;
use crate::formats::DealId;

const HARDEST: usize = 10;
const NANOSECONDS: f64 = 1e9;

/// What one deal took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::batch) struct Cost {
    pub(in crate::batch) nodes: u64,
    pub(in crate::batch) nanoseconds: u64,
    /// The moves of its win.
    pub(in crate::batch) length: Option<u32>,
    /// No win has fewer.
    pub(in crate::batch) lower_bound: Option<u32>,
}

impl Cost {
    pub(in crate::batch) fn new(nodes: u64, seconds: f64) -> Cost {
        Cost { nodes, nanoseconds: (seconds * NANOSECONDS).round() as u64, ..Cost::default() }
    }

    pub(in crate::batch) fn seconds(self) -> f64 {
        self.nanoseconds as f64 / NANOSECONDS
    }
}

/// What many deals took.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::batch) struct CostHistograms {
    nodes: Histogram,
    nanoseconds: Histogram,
    #[serde(default, skip_serializing_if = "Histogram::is_empty")]
    lengths: Histogram,
    #[serde(default, skip_serializing_if = "Histogram::is_empty")]
    lower_bounds: Histogram,
    /// The lengths of the wins that are proved shortest.
    #[serde(default, skip_serializing_if = "Histogram::is_empty")]
    shortest: Histogram,
}

impl CostHistograms {
    pub(in crate::batch) fn add(&mut self, cost: Cost) {
        self.nodes.add(cost.nodes);
        self.nanoseconds.add(cost.nanoseconds);
        cost.length.into_iter().for_each(|length| self.lengths.add(length.into()));
        cost.lower_bound.into_iter().for_each(|bound| self.lower_bounds.add(bound.into()));
        cost.length
            .into_iter()
            .filter(|_| cost.length == cost.lower_bound)
            .for_each(|length| self.shortest.add(length.into()));
    }

    pub(in crate::batch) fn absorb(&mut self, other: &CostHistograms, part: u64, whole: u64) {
        self.nodes.absorb(&other.nodes, part, whole);
        self.nanoseconds.absorb(&other.nanoseconds, part, whole);
        self.lengths.absorb(&other.lengths, part, whole);
        self.lower_bounds.absorb(&other.lower_bounds, part, whole);
        self.shortest.absorb(&other.shortest, part, whole);
    }

    pub(in crate::batch) fn total_nodes(&self) -> u64 {
        self.nodes.sum()
    }
}

#[derive(Debug, Default)]
pub(in crate::batch) struct RunningTotal {
    pub(in crate::batch) counts: VerdictCounts,
    pub(in crate::batch) effort: CostHistograms,
    pub(in crate::batch) mixed: Differences,
    /// The most nodes first.
    hardest: Vec<(DealId, VerdictKind, Cost)>,
}

/// One of the ten deals that took the most nodes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HardDeal {
    pub deal: String,
    pub verdict: VerdictKind,
    pub nodes: u64,
    pub seconds: f64,
}

/// The verdicts on many deals, and what they took.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    pub deals: u64,
    #[serde(flatten)]
    pub counts: VerdictCounts,
    /// [`VerdictCounts::interval`] of the win rate.
    pub interval: [f64; 2],
    pub nodes_per_deal: Spread,
    pub seconds_per_deal: Spread,
    /// If the lengths of wins were asked for, and there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves_per_win: Option<Spread>,
    /// If each of those wins has a number of moves that no win of its deal is below.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound_per_win: Option<Spread>,
    /// If any has: how many are proved to have the fewest moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proved_shortest: Option<u64>,
    pub hardest: Vec<HardDeal>,
    #[serde(skip_serializing_if = "Differences::is_empty")]
    pub mixed: Differences,
}

impl RunningTotal {
    pub(in crate::batch) fn add(&mut self, deal: DealId, class: VerdictKind, cost: Cost) {
        self.effort.add(cost);
        self.count(deal, class, cost);
    }

    /// For a deal of a block, whose effort is accounted for as a whole.
    pub(in crate::batch) fn count(&mut self, deal: DealId, class: VerdictKind, cost: Cost) {
        self.counts.add(class);
        let rank = |&(deal, _, cost): &(DealId, VerdictKind, Cost)| (Reverse(cost.nodes), deal);
        let new = (deal, class, cost);
        if cost != Cost::default() && self.hardest.get(HARDEST - 1).is_none_or(|last| rank(&new) < rank(last)) {
            self.hardest.insert(self.hardest.partition_point(|other| rank(other) < rank(&new)), new);
            self.hardest.truncate(HARDEST);
        }
    }

    pub(in crate::batch) fn hardest(&self, names: &FileNames) -> Vec<HardDeal> {
        let named = |&(deal, verdict, cost): &(DealId, VerdictKind, Cost)| HardDeal {
            deal: names.name(deal),
            verdict,
            nodes: cost.nodes,
            seconds: cost.seconds(),
        };
        self.hardest.iter().map(named).collect()
    }

    pub(in crate::batch) fn summary(&self, names: &FileNames, with_lengths: bool) -> Summary {
        let CostHistograms { lengths, lower_bounds, shortest, .. } = &self.effort;
        let has_lengths = with_lengths && !self.mixed.wins && !lengths.is_empty();
        Summary {
            deals: self.counts.deals(),
            counts: self.counts,
            interval: self.counts.interval(),
            nodes_per_deal: self.effort.nodes.spread(1.0),
            seconds_per_deal: self.effort.nanoseconds.spread(NANOSECONDS),
            moves_per_win: has_lengths.then(|| lengths.spread(1.0)),
            lower_bound_per_win: (has_lengths && lower_bounds.count() == lengths.count())
                .then(|| lower_bounds.spread(1.0)),
            proved_shortest: (has_lengths && !lower_bounds.is_empty()).then(|| shortest.count()),
            hardest: self.hardest(names),
            mixed: self.mixed,
        }
    }
}
