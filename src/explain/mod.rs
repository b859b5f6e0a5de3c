//! Why a deal is lost, in words that a player can follow, and the steps to a move that a player wants.
//!
//! ```
//! use winnable::explain::{Approach, approach, in_cards};
//! let position = "game: creepy-crawly\nrules: ranks=2 columns=2\n1: 2S AH\n2: 2H AS".parse()?;
//! let reason = in_cards(&position).expect("each ace covers the card that the other needs");
//! assert!(reason.to_string().starts_with("AS needs 2S, which lies under AH"));
//! assert_eq!(approach(&position, "AS".parse()?, &Default::default())?, Approach::Never);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod best_line;
mod blocked_piles;
mod deadlock;
mod goal;
mod locked_ranks;
mod reason;
#[cfg(test)]
mod tests;
mod waits;

pub use best_line::{BestLine, best_line};
pub use blocked_piles::{BlockedPiles, Need};
pub use deadlock::{Deadlock, DeadlockKind, Wait};
pub use goal::{Approach, approach};
pub use locked_ranks::LockedRanks;
pub use reason::Reason;

use winnable_core::position::Position;
use winnable_core::position::partial::PartialDeal;
use winnable_core::rules::Family;
use winnable_engines::spider::is_lost_with_endless_places;

/// The reason to give for a position that [`solve`](crate::solve) has found to be lost.
pub fn why_lost(position: &Position) -> Reason {
    in_cards(position).unwrap_or(Reason::CompleteSearch)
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
        Family::Spider => is_lost_with_endless_places(deal).then_some(Reason::EndlessPlaces),
    }
}

/// `a, b and c`
fn list(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}
