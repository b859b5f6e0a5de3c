//! Brute force for the claims that the cuts make, by the plain rules.

use ahash::AHashSet;

use super::staged_moves;
use crate::engine::{Engine, Tuning};
use winnable_core::moves::Move;
use winnable_core::position::Position;

/// A position that a cut gave up wrongly may have very many more.
const MOST_POSITIONS: usize = 2_000_000;

pub(crate) fn can_reach(start: &Position, is_goal: impl Fn(&Position) -> bool) -> bool {
    let (mut seen, mut open) = (AHashSet::new(), vec![start.clone()]);
    while let Some(position) = open.pop() {
        if is_goal(&position) {
            return true;
        }
        assert!(seen.len() < MOST_POSITIONS, "too many positions follow from\n{start}");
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

/// Asserts that, with no other cut, turning the pages comes to just the legal moves.
pub(crate) fn check_pages<E: Engine>(position: &Position) {
    let others = E::CUTS.iter().filter(|cut| cut.name != staged_moves::CUT.name);
    let no_prune: Vec<String> = others.map(|cut| cut.name.to_owned()).collect();
    let mut pages = vec![E::pack(position, &Tuning { no_prune: &no_prune, ..Tuning::default() }).unwrap()];
    let mut listed: Vec<Move> = Vec::new();
    while let Some(mut state) = pages.pop() {
        check_stowing(&state);
        let mut steps = Vec::new();
        state.steps(&mut steps);
        for step in steps {
            let before = listed.len();
            state.push_moves(step, &mut listed);
            if listed.len() == before {
                let mut turned = state.clone();
                turned.play(step);
                assert!(turned.key() != state.key(), "in\n{position}");
                pages.push(turned);
            }
        }
    }
    assert_eq!(AHashSet::from_iter(listed), AHashSet::from_iter(position.legal_moves()), "in\n{position}");
}

/// Asserts that a position, and each that a step leads to, comes back from a store as it went in.
fn check_stowing<E: Engine>(state: &E) {
    let looks = |mut state: E| {
        let mut steps = Vec::new();
        state.steps(&mut steps);
        (state.key(), state.score(), state.lower_bound(), state.stage(), steps)
    };
    let next = looks(state.clone()).4.into_iter().map(|step| {
        let mut next = state.clone();
        next.play(step);
        next
    });
    let mut store = Vec::new();
    for whole in next.chain([state.clone()]) {
        let mut stowed = whole.clone();
        stowed.stow(&mut store);
        assert!(looks(stowed.unstowed(&store)) == looks(whole));
    }
}
