//! How far a lost deal can be played. The engines keep no such record, so this takes a short second look.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;

use indexmap::IndexSet;

use winnable_core::cards::Suit;
use winnable_core::position::{Column, Position};
use winnable_core::rules::Discard;

/// The look copies as many cards as the search expanded positions, within these bounds: from about a millisecond's
/// work.
const CARDS_COPIED: (u64, u64) = (50_000, 2_000_000);
/// Merely to list the moves of a larger deal takes too long.
const MOST_CARDS_OR_COLUMNS: usize = 2000;

/// The line that put the most cards in their final order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BestLine {
    pub moves: usize,
    /// The cards that then lie on the next card of their suit or have left; in Calculation, that have gone up.
    pub placed: usize,
    /// As many as a win would place.
    pub of: usize,
    counts_foundations: bool,
}

impl fmt::Display for BestLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let BestLine { moves, placed, of, counts_foundations } = *self;
        let place = if counts_foundations { "on the foundations" } else { "in sequence" };
        let plural = if moves == 1 { "" } else { "s" };
        write!(f, "the best line found has {placed} of {of} cards {place} after {moves} move{plural}")
    }
}

/// Best-first search by the plain rules, in proportion to the `nodes` that the verdict took. `None` for a vast deal.
pub fn best_line(start: &Position, nodes: u64) -> Option<BestLine> {
    if start.cards_left().max(start.columns().len()).max(start.foundations().len()) > MOST_CARDS_OR_COLUMNS {
        return None;
    }
    let counts_foundations = start.rules().has_counting_foundations();
    let of = to_place(start);
    let mut copies = nodes.clamp(CARDS_COPIED.0, CARDS_COPIED.1) / (start.cards_left() + start.columns().len()) as u64;
    let mut seen: IndexSet<Position, ahash::RandomState> = [start.clone()].into_iter().collect();
    let mut best = (unplaced(start), 0);
    // Of equals, the newest comes first: so the look gets past the moves that change nothing.
    let mut queue = BinaryHeap::from([(Reverse(best.0), 0, 0)]);
    while let Some((_, index, moves)) = queue.pop().filter(|_| copies > 0) {
        for played in seen[index].legal_moves().into_iter().take(copies as usize) {
            let mut next = seen[index].clone();
            next.play(played).expect("the move is legal");
            copies -= 1;
            let left = unplaced(&next);
            if seen.insert(next) {
                best = best.min((left, moves + 1));
                queue.push((Reverse(left), seen.len() - 1, moves + 1));
            }
        }
    }
    Some(BestLine { moves: best.1, placed: of - best.0, of, counts_foundations })
}

/// The cards left, less the kings where those go onto no other card.
fn to_place(position: &Position) -> usize {
    let (cards, rules) = (position.cards_left(), position.rules());
    match rules.discard() {
        _ if rules.has_counting_foundations() => cards,
        Discard::Cards => cards - Suit::ALL.map(|suit| position.copies_of(suit)).iter().sum::<usize>(),
        Discard::Auto | Discard::Manual | Discard::Never => cards - cards / rules.ranks() as usize,
    }
}

fn unplaced(position: &Position) -> usize {
    let in_sequence =
        |column: &Column| column.face_up().windows(2).filter(|pair| pair[1].is_just_below(pair[0])).count();
    match position.rules().has_counting_foundations() {
        true => to_place(position),
        false => to_place(position) - position.columns().iter().map(in_sequence).sum::<usize>(),
    }
}
