//! Columns on which no stock card will land are interchangeable.
//!
//! The rules tell columns apart only when they deal a row. So swapping two columns that the stock will not reach turns
//! every line of play into one of the same length, and the key may list them in sorted order. For the same reason one
//! such empty column serves for all, and moving a whole such column into it changes nothing.

use crate::engine::Cut;
use crate::spider::packed::setup::Setup;
use crate::spider::packed::tableau::{Columns, Tableau};

pub(crate) const CUT: Cut = Cut {
    name: "same-columns",
    about: "columns that the stock will not reach are interchangeable",
    keeps_shortest: true,
};

/// The first column that the stock will not reach.
#[inline]
pub(in crate::spider) fn first_out_of_reach(board: &Tableau, deal: &Setup) -> usize {
    deal.row(board.rows_dealt.into()).len()
}

/// The columns with those of a range sorted, by an insertion sort without branches.
#[inline(always)]
pub(in crate::spider) fn sorted(columns: &Columns, range: std::ops::Range<usize>) -> Columns {
    let mut sorted = *columns;
    let alike = &mut sorted[range];
    for next in 1..alike.len() {
        let mut carried = alike[next].0;
        for earlier in &mut alike[..next] {
            (earlier.0, carried) = (carried.min(earlier.0), carried.max(earlier.0));
        }
        alike[next].0 = carried;
    }
    sorted
}
