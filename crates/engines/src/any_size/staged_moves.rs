//! Staged move generation: a position's other moves are listed only once its most promising ones have failed, and then
//! a page at a time.
//!
//! A wide position can have billions of moves, and a search keeps the list for every position on its path. So the list
//! ends in a step that moves no card. It leads to a copy of the position that is marked with a page, whose steps are
//! that page of all the moves, and the turn to the next page. Every move can still be made from every position, so no
//! win is lost. The pages depend on the order of the piles, so a marked position's key keeps that order.

use crate::engine::Cut;

pub(crate) const CUT: Cut = Cut {
    name: "put-off",
    about: "in large deals, lists unpromising moves only after the others have failed",
    // Turning a page would count as a move.
    keeps_shortest: false,
};

/// Without this rule, a deal is refused if a position might have more moves.
pub(crate) const MOST_MOVES_UNPAGED: u64 = 1 << 26;

/// The promising moves are the best few of the first so many.
pub(crate) const LOOKED_AT: usize = 1 << 16;
/// The tests' decks are small, and must still fill pages.
pub(crate) const MOST_PROMISING: usize = if cfg!(test) { 2 } else { 256 };
const PAGE_LENGTH: usize = if cfg!(test) { 3 } else { 4096 };

/// Counts from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Page(u32);

impl Page {
    pub(crate) const FIRST: Page = Page(0);

    /// This page of the moves, and the next page if there is one.
    pub(crate) fn of<T>(self, moves: impl Iterator<Item = T>) -> (Vec<T>, Option<Page>) {
        let mut rest = moves.skip(self.0 as usize * PAGE_LENGTH);
        (rest.by_ref().take(PAGE_LENGTH).collect(), rest.next().map(|_| Page(self.0 + 1)))
    }

    /// A position's mark, as a word of its key.
    pub(crate) fn word(mark: Option<Page>) -> u64 {
        mark.map_or(0, |page| 1 + u64::from(page.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pages_hold_every_move_once() {
        for count in 0..=3 * PAGE_LENGTH {
            let (mut listed, mut next) = (Vec::new(), Some(Page::FIRST));
            while let Some(page) = next {
                let (moves, after) = page.of(0..count);
                listed.extend(moves);
                next = after;
            }
            assert_eq!(listed, Vec::from_iter(0..count));
        }
    }
}
