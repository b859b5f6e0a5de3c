//! The strategy that closes Jim Scott's "Analysis of the Creepy Crawly Solitaire Game" (2015).

use super::View;
use winnable_core::moves::{Move, Place};

/// First a move that turns up a card or empties a column, then any other, then a king's, and last the deal.
pub(super) fn scott(view: &View) -> Option<Move> {
    let lateness = |one: Move| match (one.from, one.to) {
        (Place::Column(from), Place::Column(to)) => {
            let (face_down, cards) = view.column(from as usize);
            let (is_king, takes_all) = (view.column(to as usize).1.is_empty(), cards.len() == one.count as usize);
            // A king that goes from foot to foot could do so for ever.
            (!is_king || !takes_all || face_down > 0).then_some(1 + 2 * u8::from(is_king) + u8::from(!takes_all))
        }
        (Place::Stock, _) => Some(5),
        _ => Some(0),
    };
    let ranked = view.legal_moves().iter().filter_map(|&one| Some((lateness(one)?, one)));
    ranked.min_by_key(|&(lateness, _)| lateness).map(|(_, one)| one)
}
