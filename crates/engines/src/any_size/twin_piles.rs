//! Symmetry breaking: of several piles with the same cards, empty ones above all, only the first takes a card.
//!
//! Where no rule tells piles apart, the moves onto two equal piles lead to positions that differ only in the order of
//! their piles, and so are won in equally few moves. That holds always in Calculation, and in Spider without a stock.

use super::piles::{Item, Piles};
use crate::engine::Cut;

pub(crate) const CUT: Cut = Cut {
    name: "twin-piles",
    about: "in large deals, tries only the first of several equal piles",
    keeps_shortest: true,
};

/// Leaves one pile of each kind.
pub(crate) fn keep_distinct<T: Item>(piles: &Piles<T>, some: &mut Vec<usize>) {
    some.sort_by_key(|&pile| piles.name(pile));
    some.dedup_by_key(|pile| piles.name(*pile));
}
