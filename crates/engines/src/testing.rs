//! Holds an engine against the plain rules, on seeded small decks.

use std::collections::HashSet;

pub(crate) use winnable_testing::{brute_force, child, decks, rules, scattered};

use crate::engine::{Engine, Gap, Tuning};
use crate::search::{Bound, Budget, Counters, Monitor, Outcome, SpareThreads, astar, best_first, dfs, ida};
use crate::solve::minimise;
use web_time::Instant;
use winnable_core::moves::Move;
use winnable_core::position::Position;
use winnable_core::random::Random;

/// Runs a search with no limit but memory.
pub(crate) fn with_budget<T>(threads: usize, memory: usize, search: impl FnOnce(Budget<'_>) -> T) -> T {
    let (counters, monitor, spare_threads) =
        (&Counters::default(), &Monitor::default(), &SpareThreads::new(threads - 1));
    search(Budget { counters, has_table: true, node_limit: u64::MAX, deadline: None, memory, monitor, spare_threads })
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
        if let Outcome::Won(win) = state.in_moves(dfs(&state, budget)) {
            let (win, progress) = minimise::<E>(position, win, &Tuning::default(), Instant::now(), budget);
            assert_eq!(check(Outcome::Won(win), "from both ends"), fewest, "from both ends in\n{position}");
            assert_eq!(progress.last().map(|last| last.lower_bound as usize), fewest, "in\n{position}");
        }
        let state = E::pack(position, &Tuning { shortest: true, ..Tuning::default() }).unwrap();
        assert_eq!(check(state.in_moves(ida(&state, Bound::default(), budget)), "ida"), fewest, "ida in\n{position}");
        let found = state.in_moves(astar(&state, Bound::default(), 1.0, budget));
        assert_eq!(check(found, "astar"), fewest, "astar in\n{position}");
    });
    fewest.is_some()
}

/// Asserts that no position that play can reach has a bound above its distance from a win. Returns how many can be won,
/// and in how many of those the deadlocks add to the count; nothing if there are too many positions.
pub(crate) fn check_bounds<E: Engine>(start: &Position) -> [usize; 2] {
    let Some((positions, distances)) = winnable_testing::distances(start) else { return [0; 2] };
    let (tuning, mut counts) = (Tuning { shortest: true, ..Tuning::default() }, [0; 2]);
    // The engine plays its way to each position, so that all that it carries along is tested too.
    let mut root = E::pack(start, &Tuning { no_prune: &["all".to_owned()], ..tuning }).unwrap();
    with_budget(1, 1 << 24, |budget| {
        root.study(&Gap::new(vec![Move::DEAL; 999], 0, Instant::now(), budget), &Tuning::default(), budget)
    });
    let (mut stack, mut seen) = (vec![(root, 0)], HashSet::from([0]));
    while let Some((mut state, index)) = stack.pop() {
        let (Some(distance), position) = (distances[index], &positions[index]) else { continue };
        let bound = Bound::Deadlocks.of(&mut state);
        assert!(bound <= distance, "{distance} moves are below the bound of {bound} in\n{position}");
        counts = [counts[0] + 1, counts[1] + usize::from(bound > state.lower_bound())];
        for (played, step) in matched_steps(&mut state, position) {
            let (mut next, index) = (state.clone(), positions.get_index_of(&child(position, played)).unwrap());
            next.play(step);
            stack.extend(seen.insert(index).then_some((next, index)));
        }
    }
    counts
}
