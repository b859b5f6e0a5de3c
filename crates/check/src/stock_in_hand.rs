//! A lemma for Calculation under `between-foundations=yes`: the piles could not be emptied even with the stock in hand.
//!
//! In that easier game any card of the stock can be played at any time, and none goes on a pile. Every real line of play
//! is one of its lines, once the moves from the stock to a pile are left out. It is played out here in full.

use ahash::AHashSet;

use winnable_core::cards::Rank;
use winnable_core::position::Position;

/// The lemma is refused beyond these sizes, so that one use of it takes little time and memory.
pub const MOST_STATES: usize = 1 << 15;
const MOST_RANKS_OR_PILES: usize = 13;
const MOST_CARDS: usize = 104;

#[derive(Clone, PartialEq, Eq, Hash)]
struct InHand {
    tops: Vec<Rank>,
    /// How many cards are left on each pile.
    heights: Vec<u8>,
    /// How many of each rank are left in hand.
    hand: [u8; MOST_RANKS_OR_PILES + 1],
}

pub(super) fn is_stuck(position: &Position) -> bool {
    let (rules, piles) = (position.rules(), position.columns());
    if piles.len().max(rules.ranks() as usize) > MOST_RANKS_OR_PILES || position.cards_left() > MOST_CARDS {
        return false;
    }
    let heights = piles.iter().map(|pile| pile.cards.len() as u8).collect();
    let mut start = InHand { tops: position.foundations().to_vec(), heights, hand: [0; _] };
    position.stock().iter().for_each(|card| start.hand[card.rank().number() as usize] += 1);
    let (mut seen, mut open) = (AHashSet::from_iter([start.clone()]), vec![start]);
    while let Some(state) = open.pop() {
        if state.heights.iter().all(|&height| height == 0) || seen.len() > MOST_STATES {
            return false;
        }
        for (to, &top) in state.tops.iter().enumerate() {
            let Some(rank) = rules.next_on_foundation(to, top) else { continue };
            let mut take = |from: &dyn Fn(&mut InHand)| {
                let mut next = state.clone();
                from(&mut next);
                next.tops[to] = rank;
                open.extend(seen.insert(next.clone()).then_some(next));
            };
            let shows_rank = |&pile: &usize| {
                piles[pile].cards[..state.heights[pile].into()].last().is_some_and(|card| card.rank() == rank)
            };
            // A line that leaves a pile's copy for later does as well to take it now, and the copy in hand then.
            if state.hand[rank.number() as usize] > 0 && !(0..piles.len()).any(|pile| shows_rank(&pile)) {
                take(&|next| next.hand[rank.number() as usize] -= 1);
            }
            for from in (0..state.tops.len()).filter(|&from| state.tops[from] == rank) {
                take(&|next| next.tops[from] = rules.before_on_foundation(from, rank));
            }
            (0..piles.len()).filter(shows_rank).for_each(|pile| take(&|next| next.heights[pile] -= 1));
        }
    }
    true
}
