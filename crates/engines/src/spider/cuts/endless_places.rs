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
//!
//! An unseen card is taken to be all the cards that it might be at once. It offers each of their ranks, and is lifted
//! if any of them would be. So all that is lifted or met in one arrangement is so here.

use crate::engine::Cut;
use crate::spider::packed::setup::{KING, Setup, face};
use winnable_core::position::partial::{PartialDeal, Slot};
use winnable_core::rules::Discard;

pub(crate) const CUT: Cut = Cut {
    name: "endless-places",
    about: "no column can be emptied and no suit can leave, even if each card that has moved is a place for ever",
    keeps_shortest: true,
};

/// A bit for each face that a card might have.
type Faces = u64;

pub(in crate::spider) fn is_lost(setup: &Setup) -> bool {
    let known = |cards: &[u8]| cards.iter().map(|face| 1 << face).collect::<Vec<Faces>>();
    let columns = setup.tableau.iter().map(|(cards, face_down)| (known(cards), *face_down));
    setup.discard != Discard::Cards && stays_locked(columns.collect(), &known(&setup.stock), setup.ranks)
}

/// Whether the cut applies to a deal of Spider or a relative, however its unseen cards lie.
pub fn is_lost_with_endless_places(deal: &PartialDeal) -> bool {
    let (position, rules) = (deal.stand_in(), deal.rules());
    if rules.discard() == Discard::Cards || rules.ranks() > KING.into() {
        return false;
    }
    let ranks = rules.ranks() as u8;
    let unseen = deal.pool().into_iter().fold(0, |faces, card| faces | 1 << face(card, ranks));
    let faces = |slot, card| if deal.is_unseen(slot) { unseen } else { 1 << face(card, ranks) };
    let columns = position.columns().iter().enumerate().map(|(column, held)| {
        let cards = held.cards.iter().enumerate().map(|(depth, &card)| faces(Slot::Column { column, depth }, card));
        (cards.collect(), held.face_down)
    });
    let stock = position.stock().iter().enumerate().map(|(index, &card)| faces(Slot::Stock(index), card));
    stays_locked(columns.collect(), &stock.collect::<Vec<_>>(), ranks)
}

/// Each column comes with the number of its cards that are face down.
fn stays_locked(mut columns: Vec<(Vec<Faces>, usize)>, stock: &[Faces], ranks: u8) -> bool {
    let ranks_of = |faces: Faces| (faces | faces >> 16 | faces >> 32 | faces >> 48) as u16;
    let (mut lifted_ranks, mut met) = (0, 0);
    for row in stock.chunks(columns.len()).chain([&[][..]]) {
        let mut is_stuck = false;
        while !std::mem::replace(&mut is_stuck, true) {
            let mut places = lifted_ranks;
            for (cards, face_down) in &mut columns {
                let Some(&last) = cards.last() else { return false };
                *face_down = (*face_down).min(cards.len() - 1);
                places |= ranks_of(last);
                met |= last;
            }
            for (cards, face_down) in &mut columns {
                let (&last, beneath) = cards[*face_down..].split_last().expect("seen to have an open card");
                if places >> 1 & ranks_of(last) != 0 || beneath.last().is_some_and(|next| next >> 1 & last != 0) {
                    lifted_ranks |= ranks_of(last);
                    cards.pop();
                    is_stuck = false;
                }
            }
        }
        columns.iter_mut().zip(row).for_each(|((cards, _), &faces)| cards.push(faces));
    }
    let whole_suit = (2 << KING) - (2 << (KING - ranks));
    (0..4).all(|suit| met >> (16 * suit) & whole_suit != whole_suit)
}
