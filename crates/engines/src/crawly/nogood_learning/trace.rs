//! Hands over what the search learns, as the raw material of a proof.

use super::Search;
use crate::crawly::bits::each;
use crate::crawly::board::{Board, FOOT};
use crate::crawly::facts::{ALL_LANDED, Landing, Pattern};
use crate::search::{Budget, Limit};
use winnable_core::position::Position;

/// A lost pattern.
pub(crate) struct Nogood {
    pub(crate) done: u64,
    pub(crate) undone: u64,
    /// For the columns where it matters, the card that the stock landed on, if it landed on one.
    pub(crate) landed: [Option<Option<u8>>; 13],
}

/// Every nogood that the search learns, in order; `None` if it finds a win.
pub(crate) fn learn(position: &Position, budget: Budget<'_>) -> Result<Option<Vec<Nogood>>, Limit> {
    let (board, start) = Board::new(position);
    let mut search = Search::new(board, budget);
    search.nogoods.never_forgets = true;
    let spell = |&(pattern, landing): &(Pattern, Landing)| {
        let mut landed = [None; 13];
        for column in each(pattern.landed_columns()).map(usize::from).filter(|&at| at < position.stock().len()) {
            landed[column] = Some((landing[column] != FOOT).then_some(landing[column]));
        }
        Nogood { done: pattern.done & !ALL_LANDED, undone: pattern.undone, landed }
    };
    Ok((!search.wins(start)?).then(|| search.nogoods.known.iter().map(spell).collect()))
}
