//! With `deal-on-empty=no`, a position with stock left and fewer cards on the table than columns is lost.
//!
//! Only a row of the stock adds cards to the table, and none is dealt until every column holds a card.

use crate::engine::Cut;
use crate::spider::packed::setup::Setup;
use crate::spider::packed::tableau::Tableau;

pub(crate) const CUT: Cut = Cut {
    name: "too-few-cards",
    about: "too few cards are left to fill the columns, so the next row can never be dealt",
    keeps_shortest: true,
};

#[inline]
pub(in crate::spider) fn is_lost(board: &Tableau, deal: &Setup) -> bool {
    !deal.deal_on_empty && usize::from(board.cards) < deal.columns && !deal.row(board.rows_dealt.into()).is_empty()
}
