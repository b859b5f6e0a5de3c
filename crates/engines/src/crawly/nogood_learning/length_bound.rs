//! A lower bound on the length of a win, and a win of that length or near it.
//!
//! Every card but a king takes one move, unless the stock drops it on its target: call such a card lucky. So wins
//! differ in length only by their lucky cards and their kings' shifts. Nogood learning can be held to [`Terms`] on
//! both, since they only forbid acts. Each win meets the terms of its own lucky cards and unshifted kings, and has at
//! least the moves that those terms count. So the least count among the terms that can be met is a lower bound. A win
//! exceeds its count only where a king shifts twice.
//!
//! A win from a later position is the end of a win from the first, so the same terms bound it too.

use std::cmp::Ordering;
use std::collections::VecDeque;

use super::decide_on;
use crate::crawly::bits::{bit, each, has};
use crate::crawly::board::{Board, NOWHERE, Node};
use crate::crawly::cuts::deadlock;
use crate::crawly::facts::{DEALT, Fact, Pattern};
use crate::crawly::state::Crawly;
use crate::engine::Gap;
use crate::search::{Budget, Outcome, State};

/// Terms that are not settled within this many nodes are taken to be possible.
const NODES_A_TRY: u64 = 2_000;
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
    /// `saved` has kings and cards of the stock.
    fn saving(saved: u64, board: &Board) -> Terms {
        Terms { pinned_kings: saved & board.kings, lucky_cards: saved & board.commoners }
    }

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

/// The largest sets of kings and cards of the stock whose moves a win may save together. Each win saves a subset of one.
pub(in crate::crawly) struct Savings(Vec<u64>);

impl Savings {
    /// `None` if they are too many to try. The gap is offered each win that is met on the way.
    pub(in crate::crawly) fn find(start: &Crawly, gap: &Gap<'_>, budget: Budget<'_>) -> Option<Savings> {
        let (board, budget) = (&start.board, budget.slice(NODES_IN_ALL));
        let (mut to_try, mut possible, mut refuted) = (VecDeque::from([0_u64]), Vec::new(), Vec::new());
        while let Some(saved) = to_try.pop_front() {
            budget.check().ok()?;
            // Stricter terms than some that cannot be met cannot be met either.
            if refuted.iter().any(|&fewer: &u64| fewer & !saved == 0) {
                continue;
            }
            match decide_on(Terms::saving(saved, board), start, budget.slice(NODES_A_TRY)) {
                Outcome::Lost => {
                    refuted.push(saved);
                    continue;
                }
                Outcome::Won(win) => gap.offer(win),
                Outcome::Stopped(_) => {}
            }
            possible.retain(|&fewer: &u64| fewer & !saved != 0);
            possible.push(saved);
            let more = each(board.kings | board.stock_cards).map(bit).filter(|&more| more > saved);
            to_try.extend(more.map(|more| saved | more));
        }
        (!possible.is_empty()).then_some(Savings(possible))
    }

    /// Whether no win from here has at most so many moves.
    pub(in crate::crawly) fn rule_out(&self, state: &Crawly, moves: u32) -> bool {
        let (Crawly { board, node, .. }, Some(spare)) = (state, moves.checked_sub(state.lower_bound())) else {
            return true;
        };
        let (mut open, mut lucky) = (board.kings & !node.facts, 0);
        for card in each(board.stock_cards & board.commoners) {
            open |= u64::from(!has(node.facts, DEALT)) << card;
            lucky |= u64::from(board.under(card) == card + 1) << card;
        }
        self.0.iter().filter(|&&saved| lucky & !saved == 0).all(|&saved| {
            match (open & !saved).count_ones().cmp(&spare) {
                Ordering::Less => false,
                // With no move to spare, all of these must be saved.
                Ordering::Equal => {
                    let terms = Terms::saving(open & saved, board);
                    deadlock::holds_with(board, *node, |act| terms.obstacle(board, *node, act))
                }
                Ordering::Greater => true,
            }
        })
    }
}
