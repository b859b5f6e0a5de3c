//! The running account of a batch, and the summary made from it.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Class, Counts, Histogram, Spread};
use crate::batch::keys::{Key, Names};

const HARDEST: usize = 10;
const NANOSECONDS: f64 = 1e9;

/// What one deal took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::batch) struct Cost {
    pub(in crate::batch) nodes: u64,
    pub(in crate::batch) nanoseconds: u64,
}

impl Cost {
    pub(in crate::batch) fn new(nodes: u64, seconds: f64) -> Cost {
        Cost { nodes, nanoseconds: (seconds * NANOSECONDS).round() as u64 }
    }

    pub(in crate::batch) fn seconds(self) -> f64 {
        self.nanoseconds as f64 / NANOSECONDS
    }
}

/// What many deals took.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::batch) struct Effort {
    nodes: Histogram,
    nanoseconds: Histogram,
}

impl Effort {
    pub(in crate::batch) fn add(&mut self, cost: Cost) {
        self.nodes.add(cost.nodes);
        self.nanoseconds.add(cost.nanoseconds);
    }

    pub(in crate::batch) fn absorb(&mut self, other: &Effort) {
        self.nodes.absorb(&other.nodes);
        self.nanoseconds.absorb(&other.nanoseconds);
    }
}

#[derive(Debug, Default)]
pub(in crate::batch) struct Tally {
    pub(in crate::batch) counts: Counts,
    pub(in crate::batch) effort: Effort,
    /// The most nodes first.
    hardest: Vec<(Key, Class, Cost)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HardDeal {
    pub deal: String,
    pub verdict: Class,
    pub nodes: u64,
    pub seconds: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    pub deals: u64,
    #[serde(flatten)]
    pub counts: Counts,
    pub interval: [f64; 2],
    pub nodes_per_deal: Spread,
    pub seconds_per_deal: Spread,
    pub hardest: Vec<HardDeal>,
}

impl Tally {
    pub(in crate::batch) fn add(&mut self, key: Key, class: Class, cost: Cost) {
        self.effort.add(cost);
        self.count(key, class, cost);
    }

    /// For a deal of a block, whose effort is accounted for as a whole.
    pub(in crate::batch) fn count(&mut self, key: Key, class: Class, cost: Cost) {
        self.counts.add(class);
        let rank = |&(key, _, cost): &(Key, Class, Cost)| (Reverse(cost.nodes), key);
        let new = (key, class, cost);
        if cost != Cost::default() && self.hardest.get(HARDEST - 1).is_none_or(|last| rank(&new) < rank(last)) {
            self.hardest.insert(self.hardest.partition_point(|other| rank(other) < rank(&new)), new);
            self.hardest.truncate(HARDEST);
        }
    }

    pub(in crate::batch) fn hardest(&self, names: &Names) -> Vec<HardDeal> {
        let named = |&(key, verdict, cost): &(Key, Class, Cost)| HardDeal {
            deal: names.name(key),
            verdict,
            nodes: cost.nodes,
            seconds: cost.seconds(),
        };
        self.hardest.iter().map(named).collect()
    }

    pub(in crate::batch) fn summary(&self, names: &Names) -> Summary {
        Summary {
            deals: self.counts.deals(),
            counts: self.counts,
            interval: self.counts.interval(),
            nodes_per_deal: self.effort.nodes.spread(1.0),
            seconds_per_deal: self.effort.nanoseconds.spread(NANOSECONDS),
            hardest: self.hardest(names),
        }
    }
}
