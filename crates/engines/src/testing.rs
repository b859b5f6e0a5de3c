//! Holds an engine against the plain rules, on seeded small decks.

use std::collections::HashSet;
use std::sync::atomic::AtomicU64;

pub(crate) use winnable_testing::{brute_force, child, decks, rules, scattered};

use crate::engine::{Engine, Tuning};
use crate::search::{Budget, Monitor, Outcome, SpareThreads, best_first, dfs, ida};
use winnable_core::moves::Move;
use winnable_core::position::Position;
use winnable_core::random::Random;

/// Runs a search with no limit but memory.
pub(crate) fn with_budget<T>(threads: usize, memory: usize, search: impl FnOnce(Budget<'_>) -> T) -> T {
    let (nodes, monitor, spare_threads) = (&AtomicU64::new(0), &Monitor::default(), &SpareThreads::new(threads - 1));
    search(Budget { nodes, node_limit: u64::MAX, deadline: None, memory, monitor, spare_threads })
}

pub(crate) fn unpruned<E: Engine>(position: &Position) -> E {
    E::pack(position, &Tuning { no_prune: &["all".to_owned()], ..Tuning::default() }).unwrap()
}

/// Asserts that the unpruned engine has just the legal moves here, and pairs them with its steps.
fn matched_steps<E: Engine>(state: &mut E, position: &Position) -> Vec<(Move, E::Step)> {
    let mut steps = Vec::new();
    state.steps(&mut steps);
    let mut moves = Vec::new();
    steps.iter().for_each(|&step| state.push_moves(step, &mut moves));
    let mut pairs: Vec<_> = moves.iter().copied().zip(steps).collect();
    let mut legal = position.legal_moves();
    pairs.sort();
    moves.sort();
    legal.sort();
    assert_eq!(moves, legal, "in\n{position}");
    assert_eq!(state.is_won(), position.is_won(), "in\n{position}");
    pairs
}

/// Walks the move tree of the engine and of the plain rules side by side, and counts its leaves.
pub(crate) fn count_move_tree<E: Engine>(state: &mut E, position: &Position, depth: u32) -> u64 {
    if depth == 0 {
        return 1;
    }
    let (key, mut leaves) = (state.key(), 0);
    for (played, step) in matched_steps(state, position) {
        let undo = state.play(step);
        leaves += count_move_tree(state, &child(position, played), depth - 1);
        state.undo(step, undo);
        assert!(state.key() == key, "{played:?} was not undone in\n{position}");
    }
    leaves
}

/// Plays at random in the engine and by the plain rules, and asserts that they agree, and that no position comes back
/// after a step that promised otherwise.
pub(crate) fn check_random_play<E: Engine>(start: &Position, moves: usize, random: &mut Random) {
    let (mut state, mut position) = (unpruned::<E>(start), start.clone());
    let (mut gone, mut recent) = (HashSet::new(), Vec::new());
    for _ in 0..moves {
        let pairs = matched_steps(&mut state, &position);
        let Some(&(played, step)) = pairs.get(random.below(pairs.len())) else { return };
        recent.push(state.key());
        if !state.may_return_after(step) {
            gone.extend(recent.drain(..));
        }
        state.play(step);
        position.play(played).unwrap();
        assert!(!gone.contains(&state.key()), "came back to\n{position}");
    }
}

/// Asserts that an outcome has this verdict and, if it is a win, legal moves. Returns their number.
pub(crate) fn check_outcome(position: &Position, outcome: Outcome<Move>, winnable: bool, how: &str) -> Option<usize> {
    match outcome {
        Outcome::Won(moves) => {
            assert_eq!(position.check_win(&moves), Ok(()), "{how} in\n{position}");
            assert!(winnable, "{how} alone wins\n{position}");
            Some(moves.len())
        }
        other => {
            assert_eq!((other, winnable), (Outcome::Lost, false), "{how} in\n{position}");
            None
        }
    }
}

/// Asserts that brute force agrees with every strategy, and with each cut alone, all but each, all and none. Returns
/// whether the position can be won.
pub(crate) fn check_against_brute_force<E: Engine>(position: &Position) -> bool {
    let fewest = brute_force(position);
    let names = || E::CUTS.iter().map(|cut| cut.name.to_owned());
    let alone = names().map(|kept| names().filter(|name| *name != kept).collect());
    let choices: Vec<Vec<String>> =
        [vec![], names().collect()].into_iter().chain(alone).chain(names().map(|off| vec![off])).collect();
    with_budget(1, 1 << 28, |budget| {
        let check = |outcome, how: &str| check_outcome(position, outcome, fewest.is_some(), how);
        for no_prune in &choices {
            let tuning = Tuning { no_prune, ..Tuning::default() };
            let state = E::pack(position, &tuning).unwrap();
            check(state.in_moves(dfs(&state, budget)), &format!("dfs without {no_prune:?}"));
            check(state.auto(position, &tuning, budget), &format!("auto without {no_prune:?}"));
        }
        let state = E::pack(position, &Tuning::default()).unwrap();
        check(state.in_moves(best_first(&state, budget)), "best-first");
        if let Outcome::Won(mut win) = state.in_moves(dfs(&state, budget)) {
            let bound = E::bound_length(position, &mut win, &Tuning::default(), budget);
            check(Outcome::Won(win), "bounding the length");
            assert!(Some(bound as usize) <= fewest, "{fewest:?} moves are below the bound in\n{position}");
        }
        let state = E::pack(position, &Tuning { shortest: true, ..Tuning::default() }).unwrap();
        assert_eq!(check(state.in_moves(ida(&state, budget)), "ida"), fewest, "ida in\n{position}");
    });
    fewest.is_some()
}
