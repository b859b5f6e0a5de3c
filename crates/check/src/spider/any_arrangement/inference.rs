//! Lemma (inference): when a head moves, the facts that this rules out may be dropped.
//!
//! A card that moves has no child, or one of its own suit that may move. If it cannot be open, and just one card can be
//! that child, the same holds for the child, which has no other parent. Also, a card on the table that is no head is a
//! child, and needs a parent of its own.

use super::chained_deal::ChainedDeal;
use super::state::{Cards, Facts, Links, OneOf, State};
use crate::spider::ByRank;

impl ChainedDeal {
    /// The state with only the positions in which this card can move. `None` if it has none.
    pub(super) fn given_move(&self, mut state: State, card: OneOf, movable: &ByRank<Cards>) -> Option<State> {
        let OneOf { rank, cards } = card;
        if !self.prunes || rank == 1 || cards.count_ones() != 1 {
            return Some(state);
        }
        let (children, below) = (self.sure_children(&state, rank - 1), rank - 1);
        let may = &mut state.may;
        let carried = may.links[rank].and(self.in_suit[rank]).among(cards, movable[below]).children();
        let sure = if may.open[rank] & cards == 0 && carried.count_ones() == 1 { carried } else { 0 };
        may.links[rank] = may.links[rank].among(!cards, !sure);
        may.links[rank].add(Links::between(cards, carried));
        while seat_children(may, rank, children)? {}
        self.given_move(state, OneOf { rank: below, cards: sure }, movable)
    }

    /// The cards of this rank that are children in every position of the state.
    fn sure_children(&self, State { key, may }: &State, rank: usize) -> Cards {
        let kept = self.suits.iter().zip(key.suits_left).filter(|&(_, left)| left == 0);
        let mut children = kept.fold(0, |all, (suit, _)| all | suit[rank]);
        let mut exclude = |card: &OneOf| children &= if card.rank == rank { !card.cards } else { Cards::MAX };
        for (column, chains) in self.chains.iter().enumerate() {
            exclude(&OneOf { rank: key.floor[column].into(), cards: may.floor[column] });
            if key.heads[column] > 0 {
                chains[..=key.heads[column].into()].iter().for_each(|chain| exclude(&chain[0]));
            }
            for (row, cards) in self.rows.iter().enumerate() {
                if row >= key.rows_dealt.into() || key.fallen[column] >> row & 1 == 1 {
                    cards.get(column).into_iter().for_each(&mut exclude);
                }
            }
        }
        children
    }
}

/// A card that is the only parent left to one of these children has no other child, and ends no chain. Says whether that
/// dropped a link. `None` if a child has no parent left.
fn seat_children(may: &mut Facts, rank: usize, children: Cards) -> Option<bool> {
    let before = may.links[rank].0;
    for child in (0..Cards::BITS).map(|bit| 1 << bit).filter(|child| child & children != 0) {
        let parents = may.links[rank].among(Cards::MAX, child).parents();
        if parents.count_ones().checked_sub(1)? == 0 {
            may.links[rank].0[parents.ilog2() as usize] = child;
            may.open[rank] &= !parents;
            may.landed_on.iter_mut().for_each(|tips| tips[rank] &= !parents);
        }
    }
    Some(may.links[rank].0 != before)
}
