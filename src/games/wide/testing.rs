//! Brute force for the claims that the cuts make, by the plain rules.

use ahash::AHashSet;

use crate::position::Position;

pub(super) fn can_reach(start: &Position, is_goal: impl Fn(&Position) -> bool) -> bool {
    let (mut seen, mut open) = (AHashSet::new(), vec![start.clone()]);
    while let Some(position) = open.pop() {
        if is_goal(&position) {
            return true;
        }
        for played in position.legal_moves() {
            let mut next = position.clone();
            next.play(played).unwrap();
            if seen.insert(next.clone()) {
                open.push(next);
            }
        }
    }
    false
}
