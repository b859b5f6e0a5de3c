//! The spare moves that deadlocks force, after Paul and Helmert's argument for FreeCell (2016).
//!
//! Call a run *direct* if its head's first move links it to a card that is free now, or if it is a king's and leaves with
//! its suit without moving. Any other run accounts for a spare move of its own: its first links nothing, or comes after
//! the breaking of a link to the card that it goes to.
//!
//! A direct run goes only after each run that covers all free copies of its next card, unless one is in the stock. A
//! direct king with no twin goes only after each run that covers any card of its suit. So the direct runs have no cycle
//! of such waits, and the others are a feedback vertex set. A win has no fewer spare moves than the least such set has runs.
//!
//! The count has already allowed for the spare moves that make a card of the stock lucky. So a run whose spare move might do
//! that is left out of the graph, and the moves of the others add to the count.

use crate::search::FeedbackGraph;
use crate::spider::packed::column::Column;
use crate::spider::packed::setup::{KING, Setup, rank};
use crate::spider::packed::tableau::Tableau;

/// Each run's waits. A run on the floor covers nothing, and so is on no cycle. Leaving out those that the graph has no
/// room for can only take cycles away.
#[inline(always)]
pub(super) fn waits(board: &Tableau, deal: &Setup, may_bring_luck: u64) -> FeedbackGraph {
    let (mut heads, mut count) = ([0; FeedbackGraph::VERTICES], 0);
    // Sets of runs: by face, those on all free copies of it; by suit, those on any of its cards.
    let (mut on_all, mut on_any) = ([u64::MAX; 64], [0; 4]);
    for &top in &board.columns[..deal.columns] {
        let (mut run, mut above) = (top, 0);
        while run != Column::EMPTY {
            on_all[usize::from(run.open())] &= above;
            on_any[usize::from(run.open() >> 4)] |= above;
            let beneath = deal.bases.beneath(run).column;
            if beneath != Column::EMPTY && count < heads.len() {
                (heads[count], above) = (run.head(), above | 1 << count);
                count += 1;
            }
            run = beneath;
        }
    }
    deal.stock_after(board.rows_dealt.into()).iter().for_each(|&face| on_all[usize::from(face)] = 0);
    FeedbackGraph::new(heads[..count].iter().map(|&head| match usize::from(head) {
        face if may_bring_luck >> face & 1 == 1 => 0,
        face if rank(head) != KING => on_all[face + 1],
        face if board.left[face] == 1 => on_any[face >> 4],
        _ => 0,
    }))
}
