//! A deal is lost if no column can be emptied and no suit can leave, even when a card that has moved is a place for
//! the next rank down for ever, however many cards go there.
//!
//! Keep of each column the cards that have never moved. Until a column is emptied or a suit leaves, a card moves for
//! the first time only onto an open card one rank higher, or along with the card of its suit that it lies on. An open
//! card is the last that has never moved in its column, or else one that has moved. So by induction every card that has
//! really moved before a row is dealt has been *lifted* here, where all that can be lifted is, and then the row is dealt
//! on what is left. A dealt card may really lie on a card that was lifted, but then that rank is a place here anyway.
//!
//! A column is emptied only once all of its cards are lifted. A suit leaves only once each of its cards has been lifted
//! or been last in its column. If neither happens here, the first of them never does in the real game.

use crate::engine::Cut;
use crate::spider::packed::setup::{KING, Setup, rank};
use winnable_core::rules::Discard;

pub(crate) const CUT: Cut = Cut {
    name: "endless-places",
    about: "no column can be emptied and no suit can leave, even if each card that has moved is a place for ever",
    keeps_shortest: true,
};

pub(in crate::spider) fn is_lost(deal: &Setup) -> bool {
    if deal.discard == Discard::Cards {
        return false;
    }
    let mut columns = deal.tableau.clone();
    let whole_suit = (2 << KING) - (2 << (KING - deal.ranks));
    let (mut lifted_ranks, mut met) = (0u16, 0u64);
    for row in 0..=deal.rows() {
        loop {
            let mut places = lifted_ranks;
            for (cards, face_down) in &mut columns {
                let Some(&last) = cards.last() else { return false };
                *face_down = (*face_down).min(cards.len() - 1);
                places |= 1 << rank(last);
                met |= 1 << last;
            }
            let mut is_stuck = true;
            for (cards, face_down) in &mut columns {
                let (&last, beneath) = cards[*face_down..].split_last().expect("seen to have an open card");
                if places >> (rank(last) + 1) & 1 == 1 || beneath.last() == Some(&(last + 1)) {
                    lifted_ranks |= 1 << rank(last);
                    cards.pop();
                    is_stuck = false;
                }
            }
            if is_stuck {
                break;
            }
        }
        columns.iter_mut().zip(deal.row(row)).for_each(|((cards, _), &face)| cards.push(face));
    }
    (0..4).all(|suit| met >> (16 * suit) & whole_suit != whole_suit)
}
