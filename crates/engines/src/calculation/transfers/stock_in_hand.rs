//! The cut `blocked-piles`, with transfers: a position is lost if its piles could not be emptied with the stock in hand.
//!
//! In that easier game any card of the stock can be played at any time, and none goes on a pile. Every real line of play
//! is one of its lines, once the moves from the stock to a pile are left out. It is searched in full, but for one
//! dominance: a rank that is open on a pile is not played from the hand, whose copy stays at hand for later.

use ahash::AHashSet;

use super::foundations::TwoWayFoundations;
use super::{MOST_PILES, MOST_RANKS, WithTransfers};
use winnable_check::stock_in_hand::MOST_STATES;

/// So many states cost about as much as a node of the search.
const STATES_PER_NODE: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct HandState {
    foundations: TwoWayFoundations,
    heights: [u8; MOST_PILES],
    /// By rank.
    hand: [u8; MOST_RANKS + 1],
}

/// With the nodes that it took to tell. It gives up where the checker would, so that each use of it can be proved.
pub(super) fn is_stuck(state: &WithTransfers) -> (bool, u32) {
    let mut start = HandState { foundations: state.foundations, heights: [0; _], hand: [0; _] };
    start.heights.iter_mut().zip(&state.piles).for_each(|(height, pile)| *height = pile.len() as u8);
    state.stock.iter().for_each(|&rank| start.hand[usize::from(rank)] += 1);
    let (mut seen, mut open) = (AHashSet::with_capacity(128), vec![start]);
    seen.insert(start);
    while let Some(&now) = open.last().filter(|now| now.heights != [0; _] && seen.len() <= MOST_STATES) {
        open.pop();
        let open_card = |pile: usize| state.piles[pile][..now.heights[pile].into()].last().copied();
        let wanted = (0..now.foundations.count()).filter_map(|to| Some((to, now.foundations.wanted(to)?)));
        let mut take = |to: usize, from: &dyn Fn(&mut HandState)| {
            let mut next = now;
            from(&mut next);
            next.foundations.raise(to);
            open.extend(seen.insert(next).then_some(next));
        };
        // What is pushed last is tried first.
        for (to, rank) in wanted.clone() {
            if now.hand[usize::from(rank)] > 0 && (0..state.piles.len()).all(|pile| open_card(pile) != Some(rank)) {
                take(to, &|next| next.hand[usize::from(rank)] -= 1);
            }
            let showing = (0..now.foundations.count()).filter(|&from| now.foundations.top(from) == Some(rank));
            showing.for_each(|from| take(to, &|next| next.foundations.lower(from)));
        }
        for (to, rank) in wanted {
            let showing = (0..state.piles.len()).filter(|&pile| open_card(pile) == Some(rank));
            showing.for_each(|pile| take(to, &|next| next.heights[pile] -= 1));
        }
    }
    (open.is_empty(), (seen.len() / STATES_PER_NODE) as u32)
}
