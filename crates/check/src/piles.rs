//! Calculation's lemmas, which spare a closed set some moves.

use std::iter::successors;

use ahash::{AHashMap, AHashSet};
use serde::{Deserialize, Serialize};

use super::{StoredPlace, stock_in_hand};
use winnable_core::cards::Rank;
use winnable_core::moves::{Move, Place};
use winnable_core::position::Position;
use winnable_core::rules::{Family, Variant};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lemma {
    /// Every foundation that lacks the rank of the open card here wants it now. A win puts the card on one of them, and
    /// until then it is only in the way: so some win does that first.
    SurePlay(#[serde(with = "StoredPlace")] Place),
    /// No foundation ever takes more cards than its number here, since none can be the first to.
    Blocked(#[serde(deserialize_with = "crate::lists::list")] Vec<u32>),
    /// Under `between-foundations=yes`, which the others do not survive: see [`stock_in_hand`].
    StuckInHand,
}

impl Lemma {
    /// How many steps of a check one use of it counts for, so that the clock is read often enough.
    pub fn steps(&self) -> u32 {
        if *self == Lemma::StuckInHand { 256 } else { 0 }
    }

    /// Moves of which one keeps the position winnable, if it is; `None` if the lemma does not hold here.
    pub fn moves_to_follow(&self, position: &Position) -> Option<Vec<Move>> {
        let argued_for = Variant { between_foundations: *self == Lemma::StuckInHand, ..Variant::USUAL };
        match self {
            _ if (position.rules().family(), position.rules().variant()) != (Family::Calculation, argued_for) => None,
            Lemma::StuckInHand => stock_in_hand::is_stuck(position).then(Vec::new),
            Lemma::SurePlay(from) => sure_plays(position, *from),
            Lemma::Blocked(takes) => are_blocked(position, takes).then(Vec::new),
        }
    }
}

/// The ranks that a foundation still needs, in order.
pub fn needs(position: &Position, foundation: usize) -> impl Iterator<Item = Rank> {
    let next = move |top: &Rank| position.rules().next_on_foundation(foundation, *top);
    successors(next(&position.foundations()[foundation]), next)
}

fn sure_plays(position: &Position, from: Place) -> Option<Vec<Move>> {
    let card = match from {
        Place::Stock => *position.stock().first()?,
        Place::Column(pile) => position.columns().get(pile as usize)?.top()?,
        _ => return None,
    };
    let mut moves = Vec::new();
    for foundation in 0..position.foundations().len() {
        match needs(position, foundation).position(|rank| rank == card.rank()) {
            Some(0) => moves.push(Move::single(from, Place::Foundation(foundation as u32))),
            Some(_) => return None,
            None => {}
        }
    }
    Some(moves)
}

/// Within the limits, a pile can lose no more cards of a rank than the foundations take in all. That bounds which cards
/// come open, and none of them is one that a foundation needs to pass its limit.
fn are_blocked(position: &Position, takes: &[u32]) -> bool {
    if takes.len() != position.foundations().len() {
        return false;
    }
    let (mut taken, mut beyond) = (AHashMap::<Rank, u32>::new(), AHashSet::new());
    for (foundation, &limit) in takes.iter().enumerate() {
        let mut ranks = needs(position, foundation);
        ranks.by_ref().take(limit as usize).for_each(|rank| *taken.entry(rank).or_default() += 1);
        beyond.extend(ranks.next());
    }
    let mut may_open = position.stock().to_vec();
    for pile in position.columns() {
        let mut lost = AHashMap::<Rank, u32>::new();
        for &card in pile.cards.iter().rev() {
            may_open.push(card);
            let lost = lost.entry(card.rank()).or_default();
            *lost += 1;
            if *lost > taken.get(&card.rank()).copied().unwrap_or(0) {
                break;
            }
        }
    }
    !beyond.is_empty() && may_open.iter().all(|card| !beyond.contains(&card.rank()))
}
