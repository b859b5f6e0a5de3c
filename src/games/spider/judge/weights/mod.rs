//! The weights of the heuristic's terms: fitted tables, and a plain one that can be set by name.

use super::terms::{CARDS, HEAD, TERMS};
use crate::game::Discard;
use crate::games::spider::deal::Deal;
use crate::games::{NamedHeuristic, Tuning, Weight};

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
pub enum Table {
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

impl Table {
    pub(in crate::games::spider) fn for_winning(deal: &Deal) -> Table {
        match deal.suits() {
            _ if deal.discard == Discard::Cards => Table::SingleCards,
            1 => Table::OneSuit,
            _ if deal.stock.is_empty() => Table::NoStock,
            _ if deal.copies.iter().all(|&copies| copies < 2) => Table::OneDeck,
            2 => Table::TwoSuits,
            _ => Table::FourSuits,
        }
    }

    /// The table for few moves gives no credit for a card that leaves alone.
    pub(in crate::games::spider) fn for_shortening(deal: &Deal) -> Table {
        if deal.discard == Discard::Cards { Table::SingleCards } else { Table::Short }
    }

    pub(crate) fn weights(self) -> &'static Weights {
        match self {
            Table::FourSuits => &include!("four-suits.in"),
            Table::TwoSuits => &include!("two-suits.in"),
            Table::OneSuit => &include!("one-suit.in"),
            Table::OneDeck => &include!("one-deck.in"),
            Table::NoStock => &include!("no-stock.in"),
            Table::SingleCards => &include!("single-cards.in"),
            Table::Short => &include!("short.in"),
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
