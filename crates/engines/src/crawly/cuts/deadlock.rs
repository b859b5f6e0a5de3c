//! Deadlock detection: a position is lost if some acts that a win needs all wait for one another.
//!
//! Each act of the set has an obstacle that lasts until another act of the set is done. So none can be the first.
//! A rule that only forbids moves, as `deal-when=stuck` does, removes no obstacle.

use crate::crawly::bits::{bit, each};
use crate::crawly::board::{Board, Node};
use crate::crawly::facts::{Fact, Pattern};
use crate::engine::Cut;

pub(in crate::crawly) const CUT: Cut = Cut {
    name: "deadlock",
    about: "give up where some cards each wait for another of them to move first",
    keeps_shortest: true,
};

pub(in crate::crawly) fn holds(board: &Board, node: Node) -> bool {
    holds_with(board, node, |_| None)
}

/// The same where acts may have further obstacles.
#[inline(always)]
pub(in crate::crawly) fn holds_with(board: &Board, node: Node, further: impl Fn(Fact) -> Option<Pattern>) -> bool {
    // For each act, those that would be free of their obstacle once it was done.
    let (mut frees, mut blocked, mut newly_free) = ([0; 64], 0, 0);
    for act in each(board.goal & !node.facts) {
        match further(act).or_else(|| board.obstacle(node, act, 0)) {
            Some(obstacle) => {
                blocked |= bit(act);
                each(obstacle.undone | board.other_ways(act))
                    .for_each(|awaited| frees[usize::from(awaited)] |= bit(act));
            }
            None => newly_free |= bit(act),
        }
    }
    while newly_free != 0 {
        newly_free = each(newly_free).fold(0, |freed, act| freed | frees[usize::from(act)]) & blocked;
        blocked &= !newly_free;
    }
    blocked != 0
}

/// A weaker test, in a few word operations a card: some card can never move even if no card is ever covered again, each
/// king may go once it is face up, and the stock is in hand. A card moves only when it is face up and its target is
/// open. Either needs the card that lay there at first to have gone, so by induction every real move is made here.
///
/// The board must be as it was packed.
pub(in crate::crawly) fn holds_at_a_glance(board: &Board, start: Node) -> bool {
    let (mut open, mut hidden) = (start.open | board.stock_cards, start.hidden & !board.stock_cards);
    let mut waiting = (board.commoners | board.kings) & !start.facts;
    loop {
        let free = (open >> 1 | board.kings) & !hidden & waiting;
        if free == 0 {
            return waiting != 0;
        }
        let uncovered = each(free).fold(0, |uncovered, card| uncovered | bit(board.under(card)));
        (open, hidden, waiting) = (open | uncovered, hidden & !uncovered, waiting ^ free);
    }
}
