//! The weights of the heuristic's terms: fitted tables, and a plain one that can be set by name.

use super::terms::{CARDS, GROUPS, HEAD, TERMS};
use crate::engine::{NamedHeuristic, Tuning, Weight};
use crate::spider::packed::setup::Setup;
use winnable_core::rules::Discard;

/// Five or more rows in the stock count as five.
pub const STAGES: usize = 6;

/// A weight for each number of rows in the stock, and each term. 100 stands for odds of e to 1.
pub type Weights = [[i16; TERMS]; STAGES];

pub(crate) const FITTED: NamedHeuristic = NamedHeuristic {
    name: "fitted",
    about: "tables fitted to winning lines, which look at the face-down cards and the coming rows",
    weights: &[],
};

pub(crate) const DISORDER: NamedHeuristic = NamedHeuristic {
    name: "disorder",
    about: "a cost for each run, by whether it lies on the floor, in sequence, out of sequence or on a face-down card",
    weights: &[
        Weight { name: "floor", default: 240 },
        Weight { name: "in-sequence", default: 120 },
        Weight { name: "out-of-sequence", default: 300 },
        Weight { name: "face-down", default: 380 },
    ],
};

/// The fitted tables. The trainer `spider-beam` writes their files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WeightSet {
    FourSuits,
    TwoSuits,
    OneSuit,
    /// Spiderette, Will o' the Wisp and their like.
    OneDeck,
    /// Simple Simon, Mrs Mop and their like.
    NoStock,
    /// Any game under `discard=cards`.
    SingleCards,
    /// For few moves, where the others are for any win.
    Short,
}

impl WeightSet {
    pub const ALL: [WeightSet; 7] = {
        use WeightSet::*;
        [FourSuits, TwoSuits, OneSuit, OneDeck, NoStock, SingleCards, Short]
    };

    pub const fn name(self) -> &'static str {
        ["four-suits", "two-suits", "one-suit", "one-deck", "no-stock", "single-cards", "short"][self as usize]
    }

    /// The table with those of the tuning's weights that are in it, if any are.
    pub(super) fn changed_by(self, tuning: &Tuning<'_>) -> Option<Box<Weights>> {
        let mut changed = None;
        for (name, value) in tuning.weights.iter().filter(|(name, _)| name.starts_with(self.name())) {
            let (_, stage, term) = place_of(name)?;
            changed.get_or_insert_with(|| Box::new(*self.weights()))[stage][term] = clamped(*value);
        }
        changed
    }

    pub(crate) fn for_winning(deal: &Setup) -> WeightSet {
        match deal.suits() {
            _ if deal.discard == Discard::Cards => WeightSet::SingleCards,
            1 => WeightSet::OneSuit,
            _ if deal.stock.is_empty() => WeightSet::NoStock,
            _ if deal.copies.iter().all(|&copies| copies < 2) => WeightSet::OneDeck,
            2 => WeightSet::TwoSuits,
            _ => WeightSet::FourSuits,
        }
    }

    /// The table for few moves gives no credit for a card that leaves alone.
    pub(crate) fn for_shortening(deal: &Setup) -> WeightSet {
        if deal.discard == Discard::Cards { WeightSet::SingleCards } else { WeightSet::Short }
    }

    pub fn weights(self) -> &'static Weights {
        match self {
            WeightSet::FourSuits => &include!("four-suits.in"),
            WeightSet::TwoSuits => &include!("two-suits.in"),
            WeightSet::OneSuit => &include!("one-suit.in"),
            WeightSet::OneDeck => &include!("one-deck.in"),
            WeightSet::NoStock => &include!("no-stock.in"),
            WeightSet::SingleCards => &include!("single-cards.in"),
            WeightSet::Short => &include!("short.in"),
        }
    }
}

/// Each group of each table's weights, by such names as `four-suits.3.head` for three rows in the stock.
pub(crate) fn groups() -> impl Iterator<Item = (String, Vec<i32>)> {
    let stages = WeightSet::ALL.into_iter().flat_map(|table| (0..STAGES).map(move |stage| (table, stage)));
    stages.flat_map(|(table, stage)| {
        GROUPS.iter().map(move |group| {
            let weights = &table.weights()[stage][group.start..][..group.rows * group.width];
            let name = format!("{}.{stage}.{}", table.name(), group.name.to_ascii_lowercase());
            (name, weights.iter().map(|&weight| weight.into()).collect())
        })
    })
}

/// The table, stage and term of a weight, whose name is its group's and then its index: `four-suits.3.head.0`.
pub(crate) fn place_of(name: &str) -> Option<(WeightSet, usize, usize)> {
    let mut parts = name.splitn(4, '.');
    let [table, stage, group, index] = [parts.next()?, parts.next()?, parts.next()?, parts.next()?];
    let table = WeightSet::ALL.into_iter().find(|known| known.name() == table)?;
    let group = GROUPS.iter().find(|known| known.name.eq_ignore_ascii_case(group))?;
    let index = index.parse().ok().filter(|&index: &usize| index < group.rows * group.width)?;
    Some((table, stage.parse().ok().filter(|&stage| stage < STAGES)?, group.start + index))
}

fn clamped(weight: i32) -> i16 {
    weight.clamp(-9_999, 9_999) as i16
}

pub fn disorder(tuning: &Tuning<'_>) -> Box<Weights> {
    let mut weights = [0; TERMS];
    for (row, weight) in weights[HEAD.start..].chunks_mut(HEAD.width).zip(DISORDER.weights) {
        row.fill(clamped(tuning.weight(weight)));
    }
    for suits in 0..CARDS.width {
        weights[CARDS.at(0u8, suits)] = 200 * suits as i16;
    }
    Box::new([weights; STAGES])
}
