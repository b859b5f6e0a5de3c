//! Gives up when kings have locked every pile, and no foundation can finish in time to unlock one.
//!
//! The last move of a win plays a king, from the end of the stock or from the bottom of a pile. Suppose that the stock
//! does not end in a king, and that every pile holds a king but has another card at its bottom. Then that last king is
//! still in the stock, and must be parked on a pile that has been emptied. Emptying a pile plays a king, which finishes
//! a foundation. So the first foundation to finish does so with only the cards that lie above the piles' kings, and
//! those ahead of the stock's last king. If no foundation can, even in the relaxation [`StockInHand`], the position is
//! lost.

use super::AnySizeCalculation;
use super::stock_in_hand::StockInHand;
use crate::engine::Cut;

pub(super) const CUT: Cut = Cut {
    name: "locked-piles",
    about: "in large deals, gives up when kings lock every pile and no foundation can finish before the last king",
    keeps_shortest: true,
};

pub(super) fn is_lost(state: &AnySizeCalculation) -> bool {
    let (king, piles, stock) = (state.king(), &state.piles, &state.stock[state.dealt..]);
    let is_locked = |pile| {
        piles.top(pile).is_some_and(|top| top.kings > 0)
            && piles.downwards(pile).next_back().is_some_and(|bottom| bottom.rank != king)
    };
    if stock.last() == Some(&king) || !(0..piles.count()).all(is_locked) {
        return false;
    }
    let Some(ahead) = state.last_king.and_then(|at| at.checked_sub(state.dealt)) else { return true };
    state.work_limit.proves(|meter| {
        let above_kings = |pile| piles.downwards(pile).map(|card| card.rank).take_while(|&rank| rank != king);
        let mut relaxation = StockInHand::new(&state.foundations, &stock[..ahead], (0..piles.count()).map(above_kings));
        meter.charge(ahead + relaxation.size())?;
        for &(_, runner) in state.foundations.wants() {
            if relaxation.can_finish(runner, meter)? {
                return Ok(false);
            }
        }
        Ok(true)
    })
}
