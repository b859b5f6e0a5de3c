//! A number of moves that no win can beat.
//!
//! A suit leaves only when each card but its king lies on the next card up, face up. What a card lies on changes only
//! when it heads a move, and a move has one head. So each card that is not yet in place costs a move of its own. A
//! card in the stock may be dealt into place for nothing, unless every card that it could lie on comes in the same row
//! or later. Rows and manual discards are moves too.
//!
//! Where cards leave singly, none need ever be in place, and only the rows and the discards count.

use crate::spider::packed::setup::{KING, Setup, rank};
use crate::spider::packed::tableau::Tableau;
use winnable_core::rules::Discard;

/// The part of the bound that depends only on the rows dealt, for each number of them.
pub(crate) fn moves_for_stock(deal: &Setup) -> Vec<u8> {
    let (mut moves, mut out) = (vec![0; deal.rows() + 1], deal.copies);
    for index in (0..deal.rows()).rev() {
        let row = deal.row(index);
        row.iter().for_each(|&face| out[usize::from(face)] -= 1);
        let stranded = row.iter().filter(|&&face| rank(face) != KING && out[usize::from(face) + 1] == 0).count();
        moves[index] = moves[index + 1] + 1 + if deal.discard == Discard::Cards { 0 } else { stranded as u8 };
    }
    moves
}

/// The rest of the bound.
pub(crate) fn moves_for_table(board: &Tableau, deal: &Setup) -> u32 {
    let runs = (0..deal.columns).flat_map(|column| board.runs(column, deal));
    let moves = runs.filter(|run| rank(run.head) != KING).count() as u32;
    let cards = u32::from(board.cards) + deal.stock_after(board.rows_dealt.into()).len() as u32;
    match deal.discard {
        Discard::Auto | Discard::Never => moves,
        Discard::Manual => moves + cards / u32::from(deal.ranks),
        Discard::Cards => cards,
    }
}
