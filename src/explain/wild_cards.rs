//! Spider's endless places, with each unseen card taken to be all the cards that it might be at once.
//!
//! In any one arrangement, a card is lifted if it has a place or lies on its own suit, and stays a place for ever. Here
//! an unseen card offers every rank that it might have, and is lifted if any card that it might be would be. So all that
//! is lifted or met in an arrangement is so here, and if no column empties and no suit comes together, none does there.

use std::collections::BTreeSet;

use super::Reason;
use winnable_core::cards::{Card, Rank};
use winnable_core::position::partial::{PartialDeal, Slot};
use winnable_core::rules::Discard;

pub(super) fn reason(deal: &PartialDeal) -> Option<Reason> {
    let (position, mut pool) = (deal.stand_in(), deal.pool());
    pool.dedup();
    if position.rules().discard() == Discard::Cards {
        return None;
    }
    // All that the card in a slot might be.
    let faces = |slot, card| if deal.is_unseen(slot) { &pool[..] } else { std::slice::from_ref(card) };
    let mut columns = Vec::new();
    for (column, cards) in position.columns().iter().enumerate() {
        let all = cards.cards.iter().enumerate().map(|(depth, card)| faces(Slot::Column { column, depth }, card));
        columns.push((all.collect::<Vec<_>>(), cards.face_down));
    }
    let stock: Vec<_> =
        position.stock().iter().enumerate().map(|(index, card)| faces(Slot::Stock(index), card)).collect();
    let (mut lifted, mut met) = (BTreeSet::new(), BTreeSet::<Card>::new());
    let rank = |card: &Card| card.rank().number();
    for row in stock.chunks(columns.len()).chain([&[][..]]) {
        let mut is_stuck = false;
        while !std::mem::replace(&mut is_stuck, true) {
            let mut places = lifted.clone();
            for (cards, face_down) in &mut columns {
                places.extend(cards.last()?.iter().map(rank));
                met.extend(cards[cards.len() - 1]);
                *face_down = (*face_down).min(cards.len() - 1);
            }
            for (cards, face_down) in &mut columns {
                let (&last, beneath) = cards[*face_down..].split_last()?;
                let is_on_suit =
                    |card: &Card| beneath.last().is_some_and(|all| all.iter().any(|&it| card.is_just_below(it)));
                if last.iter().any(|card| places.contains(&(rank(card) + 1)) || is_on_suit(card)) {
                    lifted.extend(last.iter().map(rank));
                    cards.pop();
                    is_stuck = false;
                }
            }
        }
        columns.iter_mut().zip(row).for_each(|((cards, _), &faces)| cards.push(faces));
    }
    let is_whole = |suit| (1..=position.rules().ranks()).all(|rank| met.contains(&Card::new(Rank::of(rank), suit)));
    let words = "no column can be emptied and no suit completed, even if each hidden card were whichever is most use (endless places)";
    (!met.iter().filter_map(|card| card.suit()).any(is_whole))
        .then(|| Reason { words: words.to_owned(), marked: Vec::new() })
}
