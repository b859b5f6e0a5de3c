//! Lemma (dead end): after the last row, with no column empty, a win needs a column to be emptied or a suit to leave.
//! Neither can happen from a state if it does not when every head that may move is lifted and no fact is ever dropped.
//!
//! Until one happens, the only moves take a child to another parent, or a head to a card. By induction on those, all
//! that has been so is among the facts here, and each head that has really moved has been lifted.
//!
//! The counts of open cards change only when a head moves: it covers a card of the next rank, and opens the tip beneath
//! it. Call the sum of those changes in one column its *gain*. A column has really lost no more heads than it has here,
//! so its gain is at most the best that it has had here. For the column whose head is to move, the gain is known.

use super::chained_deal::ChainedDeal;
use super::moves::descend;
use super::state::{Cards, Links, MOST_COLUMNS, OneOf, State};
use crate::spider::ByRank;

/// Some cards, and those of them that may be at the end.
#[derive(Default)]
struct Chain {
    cards: ByRank<Cards>,
    tips: ByRank<Cards>,
}

impl ChainedDeal {
    pub fn is_dead_end(&self, state: &State) -> bool {
        if !self.prunes || !self.is_dealt(&state.key) || self.empty_columns(state).next().is_some() {
            return false;
        }
        let (mut dug, mut places) = (*state, state.key.open.map(|open| open as i8));
        let [mut gains, mut best_gains] = [[ByRank::<i8>::default(); MOST_COLUMNS]; 2];
        let mut has_lifted = true;
        while std::mem::take(&mut has_lifted) {
            dug.key.open = places.map(|places| places as u8);
            let movable = self.close(&dug.key, &mut dug.may);
            for (column, (gain, best)) in gains.iter_mut().zip(&mut best_gains).enumerate().take(self.columns()) {
                let head = self.head(&dug, column).expect("no column is empty");
                let (free, above) = (OneOf { cards: head.cards & movable[head.rank], ..head }, head.rank + 1);
                let has_place =
                    free.cards != 0 && dug.may.open[above] != 0 && places[above] - best[above] + gain[above] > 0;
                let is_on_floor = dug.key.fallen[column] == 0 && dug.key.heads[column] == 0;
                if has_place && is_on_floor || self.suits.iter().any(|suit| self.whole_run(&dug, free, suit).is_some())
                {
                    return false;
                }
                let chain = self.beneath(state, &dug, column);
                let mut parents = if has_place { dug.may.open[above] } else { 0 };
                if dug.key.fallen[column] != 0 {
                    // If it fell on its own suit it is a child already. No count changes then, as if it had been moved
                    // from one card of that rank to another.
                    parents |= self.in_suit[above].among(chain.tips[above], head.cards).parents();
                }
                if parents == 0 {
                    continue;
                }
                has_lifted = true;
                dug.may.links[above].add(Links::between(parents, head.cards));
                gain[above] -= 1;
                for rank in 1..=self.king {
                    dug.may.in_reach[rank] |= chain.cards[rank];
                    dug.may.open[rank] |= chain.tips[rank];
                    gain[rank] += i8::from(chain.tips[rank] != 0);
                    if gain[rank] > best[rank] {
                        (best[rank], places[rank]) = (gain[rank], places[rank] + 1);
                    }
                }
                if let Some(row) = dug.key.fallen[column].checked_ilog2() {
                    dug.key.fallen[column] ^= 1 << row;
                } else {
                    dug.key.heads[column] -= 1;
                    self.expose(&mut dug, column);
                }
            }
        }
        true
    }

    /// What the last head of a column lies on, once it is `dug` so far. A buried chain stays as it was in `state`.
    fn beneath(&self, state: &State, dug: &State, column: usize) -> Chain {
        let mut chain = Chain::default();
        if let Some(row) = dug.key.fallen[column].checked_ilog2().map(|row| row as usize) {
            let head = self.head_before(state, column, row).expect("a fallen card lies on a chain");
            chain.cards = descend(&state.may, head, |rank| state.may.buried[row][rank]);
            chain.tips = std::array::from_fn(|rank| chain.cards[rank] & state.may.landed_on[row][rank]);
        } else if let Some(cards) = self.chains[column][..dug.key.heads[column].into()].last() {
            cards.iter().for_each(|card| chain.cards[card.rank] = card.cards);
            let tip = cards[cards.len() - 1];
            chain.tips[tip.rank] = tip.cards;
        }
        chain
    }
}
