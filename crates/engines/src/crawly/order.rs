//! The heuristics, which differ in their weights alone.

use super::bits::{bit, has};
use super::board::{FOOT, NOWHERE};
use super::facts::{DEALT, FIRST_GONE};
use super::state::{Crawly, Step};
use crate::engine::{NamedHeuristic, Tuning, Weight};

/// The costs of: a move that turns up a card, one that empties a column, each unmoved card that it comes to lie above,
/// a king's shift, a shift from one foot to another, and dealing. The cheapest step is tried first.
const fn weights([turn_up, empty, bury, shift, shuffle, deal]: [i32; 6]) -> [Weight; 6] {
    [
        Weight { name: "turn-up", default: turn_up },
        Weight { name: "empty", default: empty },
        Weight { name: "bury", default: bury },
        Weight { name: "shift", default: shift },
        Weight { name: "shuffle", default: shuffle },
        Weight { name: "deal", default: deal },
    ]
}

pub(super) const CAREFUL: NamedHeuristic = NamedHeuristic {
    name: "careful",
    about: "moves that bury the fewest unmoved cards, then the deal, then kings",
    weights: &weights([-1, -1, 1, 60, 100, 40]),
};

pub(super) const SCOTT: NamedHeuristic = NamedHeuristic {
    name: "scott",
    about: "Jim Scott's advice: moves that turn up a card or empty a column, other moves, kings, and the deal last",
    weights: &weights([-1, -1, 0, 20, 100, 40]),
};

#[derive(Clone, Copy)]
pub(super) struct MoveOrder([i32; 6]);

impl MoveOrder {
    pub(super) fn new(tuning: &Tuning<'_>) -> MoveOrder {
        let heuristic = if tuning.uses(&SCOTT) { SCOTT } else { CAREFUL };
        MoveOrder(std::array::from_fn(|index| tuning.weight(&heuristic.weights[index]).clamp(-1 << 20, 1 << 20)))
    }

    #[inline]
    pub(super) fn sort(&self, state: &Crawly, steps: &mut [Step]) {
        if steps.len() < 2 {
            return;
        }
        // At most thirteen moves, four kings to each of twelve spaces, and the deal.
        let mut costs = smallvec::SmallVec::<[i32; 64]>::new();
        for index in 0..steps.len() {
            let (step, cost) = (steps[index], self.cost(state, steps[index]));
            costs.push(cost);
            let mut at = index;
            while at > 0 && costs[at - 1] > cost {
                (costs[at], steps[at]) = (costs[at - 1], steps[at - 1]);
                at -= 1;
            }
            (costs[at], steps[at]) = (cost, step);
        }
    }

    #[inline]
    fn cost(&self, state: &Crawly, Step { act, .. }: Step) -> i32 {
        let ([turn_up, empty, bury, shift, shuffle, deal], board, node) = (self.0, &state.board, state.node);
        if act >= FIRST_GONE {
            return if act == DEALT { deal } else { i32::MIN };
        }
        let uncovers = turn_up * i32::from(has(node.hidden, board.under(act)));
        if has(board.kings, act) {
            return if board.is_foot(node, act) { shuffle } else { shift + uncovers };
        }
        let (foot, links) = board.descend(node.facts, act + 1, NOWHERE);
        let buried = (links.undone | bit(foot)) & board.commoners;
        uncovers + empty * i32::from(board.under(act) == FOOT) + bury * buried.count_ones() as i32
    }

    /// The facts that a win still needs, less credit for spaces and for cards turned up.
    pub(super) fn score(&self, state: &Crawly) -> i32 {
        let ([turn_up, empty, ..], node) = (self.0, state.node);
        let to_do = (state.board.goal & !state.board.kings & !node.facts).count_ones() as i32;
        2 * to_do - turn_up * node.hidden.count_ones() as i32 + empty * i32::from(node.spaces)
    }
}
