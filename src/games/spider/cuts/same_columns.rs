//! Columns on which no stock card will land are interchangeable.
//!
//! The rules tell columns apart only when they deal a row. So swapping two columns that the stock will not reach turns
//! every line of play into one of the same length, and the key may list them in sorted order. For the same reason one
//! such empty column serves for all, and moving a whole such column into it changes nothing.
//!
//! A column with face-down cards keeps its place, since the key names those cards only by where they are.

use crate::games::Cut;
use crate::games::spider::board::{Board, CELLS, FIRST_WALL, HIDDEN};
use crate::games::spider::deal::{Deal, Face};

pub(crate) const CUT: Cut = Cut {
    name: "same-columns",
    about: "columns that the stock will not reach are interchangeable",
    keeps_shortest: true,
};

/// A bit for each column that the stock will not reach.
#[inline]
pub(in crate::games::spider) fn out_of_reach(board: &Board, deal: &Deal) -> u16 {
    (1 << deal.columns) - (1 << deal.row(board.rows_dealt.into()).len())
}

/// The board's cells with the face-up ones among these columns sorted.
#[inline]
pub(in crate::games::spider) fn sorted(board: &Board, columns: u16, deal: &Deal) -> [Face; CELLS] {
    // A label is a column's first two cards, its top card, its length and its index. Columns that tie, which takes
    // twin cards, stay in the order they had: that can miss a match, but never makes a false one.
    let (mut labels, mut places) = ([i32::MAX; 16], 0);
    for (column, slot) in labels[..deal.columns].iter_mut().enumerate() {
        let span = board.span(column);
        let (first, second) = (board.cells[span.start], board.cells[span.start + 1]);
        let cards = [first, if span.len() > 1 { second } else { 0 }, board.top(column)];
        let label = cards.iter().fold(span.len() as i32, |label, &face| label << 6 | i32::from(face));
        let is_free = columns >> column & 1 == 1 && first != HIDDEN;
        *slot = if is_free { label << 4 | column as i32 } else { i32::MAX };
        places |= u16::from(is_free) << column;
    }
    let mut in_order = [0; 16];
    for (column, label) in labels[..deal.columns].iter().enumerate() {
        in_order[labels.iter().map(|other| u32::from(other < label)).sum::<u32>() as usize & 15] = column;
    }
    let (mut cells, mut end, mut next) = ([0; CELLS], FIRST_WALL, 0);
    for place in 0..deal.columns {
        let is_free = places >> place & 1 == 1;
        let span = board.span(if is_free { in_order[next & 15] } else { place });
        next += usize::from(is_free);
        // Sixteen cells at a time, wall and all; what spills over is overwritten by the next column or cleared below.
        for offset in (0..=span.len()).step_by(16) {
            cells[end + offset..][..16].copy_from_slice(&board.cells[span.start - 1 + offset..][..16]);
        }
        end += 1 + span.len();
    }
    cells[end..][..16].fill(0);
    cells
}
