//! Greedy playouts, which win most deals that can be won sooner than any search. They never report a loss.

use super::bits::{each, has};
use super::facts::DEALT;
use super::recorder::Recorder;
use super::state::{Crawly, Step};
use crate::search::{Limit, Meter, State};
use winnable_core::moves::Move;

/// A third would cost the deals that it does not win as much as it saved the others.
const PLAYOUTS: u32 = 2;

/// Each move is a node. Under `deal-when=stuck` the deal may come too early, so the caller must not ask.
#[inline(always)]
pub(super) fn win(start: &Crawly, meter: &mut Meter<'_>) -> Result<Option<Vec<Move>>, Limit> {
    let mut moves = Vec::with_capacity(48);
    for playout in 0..PLAYOUTS {
        let mut recorder = Recorder::new(start);
        moves.clear();
        while let Some(step) = choose(&recorder, playout) {
            moves.push(recorder.make(step));
        }
        meter.charge(moves.len() as u32)?;
        if recorder.state.is_won() {
            return Ok(Some(moves));
        }
    }
    Ok(None)
}

/// Playouts differ in which card they look at first, and in whether a king shifts before the deal.
#[inline(always)]
fn choose(recorder: &Recorder, playout: u32) -> Option<Step> {
    let (state, board, node) = (&recorder.state, &recorder.state.board, recorder.state.node);
    let turn = 23 * playout % 64;
    for card in each(board.facing_open_target(node).rotate_right(turn)).map(|card| (card + turn as u8) % 64) {
        if recorder.column(card) != recorder.column(card + 1) {
            return Some(Step::only(card));
        }
    }
    if let Some(suit) = board.discards(node).next() {
        return Some(Step::only(suit));
    }
    let deal = (!has(node.facts, DEALT)).then_some(Step::only(DEALT));
    if node.spaces > 0 && (playout > 0 || deal.is_none()) {
        for king in each(board.kings & !node.facts & !node.hidden) {
            if !board.is_foot(node, king) {
                return Some(Step { act: king, to: state.spaces().ilog2() as u8 });
            }
        }
    }
    deal
}
