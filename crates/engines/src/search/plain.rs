//! Best-first search by the plain rules, for goals other than a win.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use indexmap::IndexMap;

use super::{Limit, Outcome};
use winnable_core::moves::Move;
use winnable_core::position::Position;

/// A line of at least one move to a position whose `distance` is 0. It is `Lost` only if no such line exists.
///
/// Positions are taken in order of moves made plus distance. So if all other distances are equal, the search is
/// breadth-first and the line is a shortest one. Before each position, `go_on` hears how many are stored.
pub fn nearest(
    start: &Position,
    distance: impl Fn(&Position) -> usize,
    mut go_on: impl FnMut(usize) -> Result<(), Limit>,
) -> Outcome<Move> {
    // Each position has the index of the one before it, and the move from there.
    let mut seen = IndexMap::<Position, (usize, Move), ahash::RandomState>::default();
    seen.insert(start.clone(), (0, Move::DEAL));
    let mut open = BinaryHeap::from([Reverse((0, 0, 0))]);
    while let Some(Reverse((_, index, made))) = open.pop() {
        if let Err(limit) = go_on(seen.len()) {
            return Outcome::Stopped(limit);
        }
        let position = seen.get_index(index).expect("it was stored").0.clone();
        for played in position.legal_moves() {
            let mut next = position.clone();
            next.play(played).expect("a legal move");
            let (left, stored) = (distance(&next), seen.len());
            if left == 0 {
                let back = std::iter::successors(Some((index, played)), |&(at, _)| (at > 0).then(|| seen[at]));
                let mut moves: Vec<Move> = back.map(|(_, played)| played).collect();
                moves.reverse();
                return Outcome::Won(moves);
            }
            seen.entry(next).or_insert((index, played));
            open.extend((seen.len() > stored).then_some(Reverse((made + 1 + left, stored, made + 1))));
        }
    }
    Outcome::Lost
}
