//! Under `discard=cards`, an open card leaves at once if no card two ranks lower is left, nor the next lower of its
//! suit.
//!
//! Take any win, and leave that card out of it: a run that ended in it moves without it, and a row lands on what was
//! beneath. A move that put a card on it now sends that card to its foundation, which is ready. The win leaves that
//! card out too, which is possible since it went alone and no move could ever build on it. Every other move stays
//! legal, as what was open or empty still is, and no foundation is behind where it was. So the win is no longer. An
//! emptied column may bar the next row, so with `deal-on-empty=no` this waits until the stock is out.

use crate::engine::Cut;
use crate::spider::packed::setup::{Face, Setup, rank};
use crate::spider::packed::tableau::Tableau;

pub(crate) const CUT: Cut = Cut {
    name: "safe-discard",
    about: "under discard=cards, a card that no other can need leaves at once",
    keeps_shortest: true,
};

/// A column whose open card is safe.
pub(in crate::spider) fn column(board: &Tableau, deal: &Setup) -> Option<usize> {
    if !deal.deal_on_empty && !deal.row(board.rows_dealt.into()).is_empty() {
        return None;
    }
    let is_gone = |face: Face| board.left[usize::from(face)] == 0;
    let is_safe = |face: Face| {
        face != 0 && is_gone(face - 1) && (0..4).all(|suit| is_gone(suit << 4 | rank(face).saturating_sub(2)))
    };
    (0..deal.columns).find(|&column| is_safe(board.columns[column].open()))
}
