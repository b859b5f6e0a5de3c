//! Where the stock can land, and what before the deal decides that.
//!
//! The search does not track which empty column a king went to. Whenever there is a space, the kings that stand at the
//! foot of a column can be put in any order through it, and until the stock is dealt that order affects nothing. Every
//! shifted king and every vacated column was there when a space last was. So the order can be chosen when dealing.

use smallvec::SmallVec;

use crate::crawly::bits::{bit, each, has};
use crate::crawly::board::{Board, FOOT, NOWHERE, Node};
use crate::crawly::facts::{ALL_LANDED, DEALT, Landing, Pattern, gone, landed};

type Landings = SmallVec<[Landing; 8]>;

/// Of the columns that the stock lands on, those whose first card has left.
pub(super) fn vacated(board: &Board, node: Node) -> u64 {
    let feet = board.feet().iter().zip(0..board.stock().len());
    feet.filter(|&(&foot, _)| foot == NOWHERE || has(node.facts, foot)).fold(0, |set, (_, column)| set | 1 << column)
}

/// One landing for each way to fill the vacated columns with the shifted kings and the spaces.
pub(super) fn landings(board: &Board, node: Node) -> Landings {
    let (vacated, mut landing, mut landings) = (vacated(board, node), [NOWHERE; 13], Landings::new());
    for column in (0..board.stock().len()).filter(|&column| !has(vacated, column as u8)) {
        landing[column] = board.ascend(node, board.feet()[column]).0;
    }
    let shifted = each(board.kings & node.facts).filter(|&king| vacated != 0 && !has(node.facts, gone(king)));
    let tops = shifted.fold(0, |tops, king| tops | bit(board.ascend(node, king).0));
    fill(landing, vacated, tops, node.spaces, &mut landings);
    landings
}

fn fill(mut landing: Landing, columns: u64, tops: u64, spaces: u8, landings: &mut Landings) {
    let Some(column) = each(columns).next() else { return landings.push(landing) };
    let rest = columns & !bit(column);
    for top in each(tops) {
        landing[usize::from(column)] = top;
        fill(landing, rest, tops & !bit(top), spaces, landings);
    }
    if spaces > 0 {
        landing[usize::from(column)] = FOOT;
        fill(landing, rest, tops, spaces - 1, landings);
    }
}

/// The facts that leave just the same ways to fill the vacated columns.
pub(super) fn same_choice(board: &Board, node: Node) -> Pattern {
    let feet = board.feet().iter().fold(0, |set, &foot| set | bit(foot));
    let kings = each(board.kings).fold(board.kings, |set, king| set | bit(gone(king)));
    Pattern::fixing((feet | kings) & board.goal, node.facts)
}

/// A pattern from just after the deal, with each card that landed on its target put down to that landing.
///
/// The converse needs no care. Where a card that the pattern has unmoved lands on its target, it is as if it had landed
/// out of the way and then moved, and the pattern has that move covered.
pub(super) fn attribute_to_landings(board: &Board, mut after: Pattern) -> Pattern {
    for (column, &card) in board.stock().iter().enumerate() {
        if has(after.done, card) {
            after.done = after.done & !bit(card) | bit(landed(column));
        }
    }
    after
}

/// The facts before the deal under which this landing leads into the pattern `after`: each column that it mentions is
/// as it is now, from its foot to its open card.
pub(super) fn before(board: &Board, node: Node, landing: Landing, after: Pattern) -> Pattern {
    let mut before = Pattern { done: after.done & !ALL_LANDED, undone: after.undone | bit(DEALT) };
    for top in each(after.landed_columns()).map(|column| landing[usize::from(column)]).filter(|&top| top < FOOT) {
        let (foot, links) = board.descend(node.facts, top, NOWHERE);
        let would_cover = bit(top) >> 1 & board.commoners & !board.stock_cards;
        before |= links | Pattern::fixing(bit(foot) | board.over(top) | would_cover, node.facts);
    }
    before
}
