//! Why a deal is lost, in words that a player can follow, and the steps to a move that a player wants.
//!
//! ```
//! use winnable::explain::{Approach, approach, in_cards};
//! let position = "game: creepy-crawly\nrules: ranks=2 columns=2\n1: 2S AH\n2: 2H AS".parse()?;
//! let reason = in_cards(&position).expect("each ace covers the card that the other needs");
//! assert!(reason.words.starts_with("AS needs 2S, which lies under AH"));
//! assert_eq!(approach(&position, "AS".parse()?, &Default::default())?, Approach::Never);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod best_line;
mod blocked_piles;
mod deadlock;
mod goal;
mod locked_ranks;
#[cfg(test)]
mod tests;
mod waits;
mod wild_cards;

pub use best_line::{BestLine, best_line};
pub use goal::{Approach, approach};

use winnable_core::position::Position;
use winnable_core::position::partial::{PartialDeal, Slot};
use winnable_core::rules::Family;

/// A few cards that lose a position whatever is played.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Reason {
    /// It ends with the name of its kind, in brackets.
    pub words: String,
    /// Where the cards lie.
    pub marked: Vec<Slot>,
}

/// The smallest reason that can be found in the cards as they lie. A position may be lost without one.
pub fn in_cards(position: &Position) -> Option<Reason> {
    match position.rules().family() {
        Family::Crawly => deadlock::reason(&waits::Waits::without_kings(position)),
        Family::Calculation => blocked_piles::reason(position),
        Family::Spider => locked_ranks::reason(position),
    }
}

/// The same, from the cards that have been seen. It holds however the others lie.
pub(crate) fn in_seen_cards(deal: &PartialDeal) -> Option<Reason> {
    match deal.rules().family() {
        Family::Crawly => deadlock::reason(&waits::Waits::without_kings(deal.stand_in()).forgetting(&deal.pool())),
        // Only cards of the stock can be unseen, and the argument takes all of those to be in hand.
        Family::Calculation => blocked_piles::reason(deal.stand_in()),
        Family::Spider => wild_cards::reason(deal),
    }
}

/// `a, b and c`
fn list(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}
