//! Symmetry breaking: columns that no stock card will land on are interchangeable.
//!
//! Nothing in the rules tells two such columns apart. So a king need only try one of them, and gains nothing by going
//! from the foot of one to the foot of another. Such a shift has no bearing on `deal-when=stuck` either.

use crate::crawly::bits::{bit, has};
use crate::crawly::facts::DEALT;
use crate::crawly::state::Crawly;
use crate::engine::Cut;

pub(in crate::crawly) const CUT: Cut = Cut {
    name: "equal-spaces",
    about: "try a king in only one of the empty columns that the stock will not land on",
    keeps_shortest: true,
};

/// The empty columns worth shifting `king` to.
pub(in crate::crawly) fn for_king(state: &Crawly, king: u8) -> u64 {
    let distinct = if has(state.node.facts, DEALT) { 0 } else { state.board.stock().len() };
    let (spaces, under_stock) = (state.spaces(), bit(distinct as u8) - 1);
    let alike = if state.feet[distinct..].contains(&king) { 0 } else { spaces & !under_stock };
    spaces & under_stock | alike & alike.wrapping_neg()
}
