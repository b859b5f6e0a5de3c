//! The weights of the heuristic's terms: fitted tables, and a plain one that can be set by name.

use super::terms::{CARDS, HEAD, TERMS};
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

pub fn disorder(tuning: &Tuning<'_>) -> Box<Weights> {
    let mut weights = [0; TERMS];
    for (row, weight) in weights[HEAD.start..].chunks_mut(HEAD.width).zip(DISORDER.weights) {
        row.fill(tuning.weight(weight).clamp(-9_999, 9_999) as i16);
    }
    for suits in 0..CARDS.width {
        weights[CARDS.at(0u8, suits)] = 200 * suits as i16;
    }
    Box::new([weights; STAGES])
}
