//! What a player would make of a move at a glance.
//!
//! A move that can be taken back wins whenever the position does, so counts of wins alone would always favour
//! shuffling cards to and fro. And in the easier games nearly every move wins, which leaves nothing else to go by.

use super::after;
use crate::model::moves::Move;
use crate::model::position::Position;
use crate::model::rules::Family;

/// The worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Merit {
    /// It returns to an earlier position of the game.
    Repeats,
    /// In Spider, it turns nothing up and leaves the cards in no better order.
    Idles,
    Deals,
    Other,
    Builds,
    TurnsUp,
}

impl Merit {
    /// `history` ends with the position in which the move is made.
    pub(super) fn of(first: Move, history: &[Position]) -> Merit {
        let before = &history[history.len() - 1];
        let next = after(before, &[first]);
        let face_down = |position: &Position| position.columns().iter().map(|column| column.face_down).sum::<usize>();
        match before.game().family() {
            _ if first == Move::DEAL => Merit::Deals,
            _ if history.contains(&next) => Merit::Repeats,
            _ if face_down(&next) < face_down(before) => Merit::TurnsUp,
            _ if next.cards_left() < before.cards_left() => Merit::Builds,
            Family::Spider if order(&next) > order(before) => Merit::Builds,
            Family::Spider => Merit::Idles,
            Family::Crawly | Family::Calculation => Merit::Other,
        }
    }

    /// What a win after such a move counts for, out of ten.
    pub(super) fn weight(self) -> u64 {
        match self {
            Merit::Repeats => 5,
            Merit::Idles => 9,
            _ => 10,
        }
    }
}

/// A point for each face-up card on one of the next rank, and another if that is of its suit.
fn order(position: &Position) -> usize {
    let pairs = position.columns().iter().flat_map(|column| column.face_up().windows(2));
    let in_sequence = pairs.filter(|pair| pair[1].rank().number() + 1 == pair[0].rank().number());
    in_sequence.map(|pair| 1 + usize::from(pair[0].suit() == pair[1].suit())).sum()
}
