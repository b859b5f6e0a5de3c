//! A lower bound on the length of a win, and a win of that length or near it.
//!
//! Every card but a king takes one move, unless the stock drops it on its target: call such a card lucky. So wins
//! differ in length only by their lucky cards and their kings' shifts. Nogood learning can be held to [`Terms`] on
//! both, since they only forbid acts. Each win meets the terms of its own lucky cards and unshifted kings, and has at
//! least the moves that those terms count. So the least count among the terms that can be met is a lower bound. A win
//! exceeds its count only where a king shifts twice.

use super::decide_on;
use crate::crawly::bits::{bit, each, has};
use crate::crawly::board::{Board, NOWHERE, Node};
use crate::crawly::facts::{DEALT, Fact, Pattern};
use crate::crawly::state::Crawly;
use crate::engine::Gap;
use crate::search::{Budget, Limit, Outcome, State};

/// Terms that are not settled within this many nodes are taken to be possible.
const NODES_A_TRY: u64 = 10_000;
/// A long stock has too many sets of lucky cards to try them all.
const NODES_IN_ALL: u64 = 1_000_000;

/// What a win must keep to. The default asks nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct Terms {
    /// Kings that must not shift.
    pinned_kings: u64,
    /// Cards of the stock that must land on their targets.
    pub(super) lucky_cards: u64,
}

impl Terms {
    /// Facts under which the act would break the terms. The search checks the landings that this lets through.
    #[inline]
    pub(super) fn obstacle(self, board: &Board, node: Node, act: Fact) -> Option<Pattern> {
        if act != DEALT || self.lucky_cards == 0 {
            return has(self.pinned_kings, act).then_some(Pattern::undone(act));
        }
        let mut lucky = board.stock().iter().zip(board.feet()).filter(|&(&card, _)| has(self.lucky_cards, card));
        lucky.find_map(|(&card, &first_foot)| misplaced(board, node, card + 1, first_foot))
    }
}

/// Facts that keep `target` from being the open card of the column that `first_foot` began in, until the deal.
fn misplaced(board: &Board, node: Node, target: u8, first_foot: u8) -> Option<Pattern> {
    let cover = board.over(target) & !node.facts;
    if cover != 0 || has(board.stock_cards, target) {
        return Some(Pattern { done: 0, undone: cover | bit(DEALT) });
    }
    let (foot, links) = board.descend(node.facts, target, NOWHERE);
    if !has(node.facts, foot) {
        (foot != first_foot).then(|| links | Pattern::undone(foot))
    } else {
        let is_taken = first_foot != NOWHERE && !has(node.facts, first_foot);
        is_taken.then(|| links | Pattern::done(foot) | Pattern::undone(first_foot))
    }
}

/// A number of moves that no win is below. The gap is offered each win that is met on the way.
pub(in crate::crawly) fn fewest_moves(
    start: &Crawly,
    gap: &Gap<'_>,
    budget: Budget<'_>,
) -> Result<u32, Limit> {
    let (board, budget) = (&start.board, budget.slice(NODES_IN_ALL));
    let savings = board.kings | board.stock_cards;
    let (mut to_try, mut most_saved) = (vec![0_u64], 0);
    while let Some(saved) = to_try.pop() {
        budget.check()?;
        let terms = Terms { pinned_kings: saved & board.kings, lucky_cards: saved & board.commoners };
        match decide_on(terms, start, budget.slice(NODES_A_TRY)) {
            // Stricter terms cannot be met either.
            Outcome::Lost => continue,
            Outcome::Won(win) => gap.offer(win),
            Outcome::Stopped(_) => {}
        }
        most_saved = most_saved.max(saved.count_ones());
        to_try.extend(each(savings).map(bit).filter(|&more| more > saved).map(|more| saved | more));
    }
    Ok(start.lower_bound() + savings.count_ones() - most_saved)
}
