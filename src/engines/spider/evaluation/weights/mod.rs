//! The weights of the heuristic's terms: fitted tables, and a plain one that can be set by name.

use super::terms::{CARDS, GROUPS, HEAD, TERMS};
use crate::engines::spider::deal::Deal;
use crate::engines::{NamedHeuristic, Tuning, Weight};
use crate::model::rules::Discard;

/// Five or more rows in the stock count as five.
pub(crate) const STAGES: usize = 6;

/// A weight for each number of rows in the stock, and each term. 100 stands for odds of e to 1.
pub(crate) type Weights = [[i16; TERMS]; STAGES];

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

/// The fitted tables. `examples/tune_spider.rs` writes their files.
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
    pub(in crate::engines::spider) fn for_winning(deal: &Deal) -> WeightSet {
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
    pub(in crate::engines::spider) fn for_shortening(deal: &Deal) -> WeightSet {
        if deal.discard == Discard::Cards { WeightSet::SingleCards } else { WeightSet::Short }
    }

    pub(crate) fn weights(self) -> &'static Weights {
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

pub(crate) fn disorder(tuning: &Tuning<'_>) -> Box<Weights> {
    let mut weights = [0; TERMS];
    for (row, weight) in weights[HEAD.start..].chunks_mut(HEAD.width).zip(DISORDER.weights) {
        row.fill(tuning.weight(weight).clamp(-9_999, 9_999) as i16);
    }
    for suits in 0..CARDS.width {
        weights[CARDS.at(0u8, suits)] = 200 * suits as i16;
    }
    Box::new([weights; STAGES])
}

/// A table as a Rust array, which the compiler holds to the size of the terms.
pub(crate) fn source(weights: &Weights) -> String {
    let mut text = String::from("[\n");
    for (stage, weights) in weights.iter().enumerate() {
        text += &format!("// Rows in the stock: {stage}\n[\n");
        for group in GROUPS {
            let numbers = weights[group.start..][..group.rows * group.width].iter().map(|weight| format!("{weight},"));
            text += &format!("/* {} */ {}\n", group.name, numbers.collect::<String>());
        }
        text += "],\n";
    }
    text + "]\n"
}
