//! After the deal, most moves commute, and only a few need trying first: a stubborn set, in Valmari's term.
//!
//! Take a card that must move, and close the set that holds it under these needs:
//! - an act that cannot be done needs the acts that its obstacle waits for;
//! - a card that can move needs the unmoved cards in its target's column, kings aside;
//! - a king that can shift needs the other unshifted kings, which compete for the space;
//! - a whole suit that can be discarded needs nothing.
//!
//! A win has a first act from the set. Its obstacle would still stand, so it has none, and can be done now. Doing it
//! now harms no act that the win does before it. A move harms only by knotting a card of the target's column, a shift
//! only by taking a space, and whatever could suffer either is in the set. So a win of the same length starts with that
//! act.

use crate::crawly::bits::{bit, each, has, lowest};
use crate::crawly::board::{Board, NOWHERE, Node};
use crate::crawly::facts::{DEALT, FIRST_GONE};
use crate::engine::Cut;

pub(in crate::crawly) const CUT: Cut = Cut {
    name: "stubborn",
    about: "after the deal, try only a few moves with which all the others commute",
    keeps_shortest: true,
};

/// The cards worth moving: those of the stubborn set with the fewest that can.
pub(in crate::crawly) fn acts(board: &Board, node: Node) -> u64 {
    let must_move = board.commoners & !node.facts;
    if !has(node.facts, DEALT) || must_move == 0 {
        return u64::MAX;
    }
    let (mut needs, mut possible) = ([0; 64], 0);
    for act in each(board.goal & !node.facts) {
        let obstacle = board.obstacle(node, act, 0);
        possible |= u64::from(obstacle.is_none()) << act;
        needs[usize::from(act)] = board.other_ways(act)
            | match obstacle {
                Some(obstacle) => obstacle.undone,
                None if act >= FIRST_GONE => 0,
                None if has(board.kings, act) => board.kings & !node.facts,
                None => {
                    let (foot, links) = board.descend(node.facts, act + 1, NOWHERE);
                    (links.undone | bit(foot)) & board.commoners
                }
            };
    }
    let closure = |first: u8| {
        let (mut set, mut followed) = (bit(first), 0);
        while set != followed {
            let act = lowest(set & !followed);
            followed |= bit(act);
            set |= needs[usize::from(act)];
        }
        set & possible
    };
    // A card that cannot move leads to one that can, and then has the larger set.
    let firsts = if must_move & possible != 0 { must_move & possible } else { must_move };
    each(firsts).map(closure).min_by_key(|set| set.count_ones()).unwrap_or(u64::MAX)
}
