//! Losses that the cards in view show, however many ways the others can lie.

use super::MOST_CARDS_WEIGHED;
use super::shared_budget::SharedBudget;
use super::uncover::nearest_unseen;
use crate::explain::{Reason, in_seen_cards};
use winnable_core::position::partial::PartialDeal;
use winnable_engines::search::Outcome;
use winnable_engines::solve::Options;

/// Nearly always a card is in reach within a few.
const MOST_POSITIONS: usize = 20_000;
/// With more, one position has too many moves to list.
const MOST_COLUMNS: usize = 20;

/// Why a deal is lost whatever its unseen cards are. It may be so without a reason that this finds.
///
/// ```
/// use winnable::Deal;
/// let text = "game: creepy-crawly\nrules: ranks=2 columns=3\ndiscarded: C\n1: ?? 2S AH\n2: ?? 2H AS\n3:";
/// let Deal::Partial(deal) = text.parse()? else { unreachable!() };
/// let reason = winnable::hint::lost_anyhow(&deal, &Default::default()).expect("each ace covers the other's place");
/// assert!(reason.to_string().ends_with("(a crossed pair of two suits)"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn lost_anyhow(deal: &PartialDeal, options: &Options) -> Option<Reason> {
    if deal.stand_in().cards_left().max(deal.rules().columns()) > MOST_CARDS_WEIGHED {
        return None;
    }
    let is_shut_in = || {
        let budget = SharedBudget::new(options, deal.stand_in());
        deal.rules().columns() <= MOST_COLUMNS && matches!(nearest_unseen(deal, MOST_POSITIONS, &budget), Outcome::Lost)
    };
    in_seen_cards(deal).or_else(|| is_shut_in().then_some(Reason::OutOfReach))
}
