//! The invariant that `any-arrangement` rests on, tested at full size: whatever is played, the position lies in a class
//! that the abstract moves reach.
//!
//! The fixed point of a full deal is too large to list, but the induction step can be checked by itself. So a test
//! carries one class along a line of real play. After each move, that class or one that is an abstract move from it must
//! hold the new position. No limit can cut this short.

mod portrait;
mod subjects;

use std::sync::LazyLock;

use crate::solve::{Length, Options, Verdict, solve};
use crate::testing::{child, decks};
use portrait::Tracker;
use subjects::{OfChecker, OfEngine, Relaxation};
use winnable_check::spider::any_arrangement::AbstractMove;
use winnable_core::random::Random;
use winnable_core::{DealId, Move, Position};

/// An abstract move to leave out.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Mutation {
    Step(AbstractMove),
    /// The moves from one parent to another.
    Closure,
}

const GAMES: [&str; 7] =
    ["spider", "spider suits=2", "spider suits=1", "spiderette", "will-o-the-wisp", "simple-simon", "mrs-mop"];

/// For each game and each mix of the rules that the relaxation takes: a win, random play from the start, and random play
/// from a few points of the win, where there are empty columns and long chains.
static LINES: LazyLock<Vec<(Position, Vec<Move>)>> = LazyLock::new(|| {
    let options = Options { length: Length::Any, node_limit: Some(30_000), ..Options::repeatable() };
    let mut lines = Vec::new();
    for seed in decks(8 * GAMES.len() as u64) {
        let (random, mix) = (&mut Random::new(seed), seed as usize / GAMES.len());
        let (dealing, discard, onto) =
            (["no", "yes"][mix % 2], ["auto", "manual"][mix / 2 % 2], ["any", "suit"][mix / 4 % 2]);
        let rules = format!(
            "{} deal-on-empty={dealing} discard={discard} runs-onto={onto}",
            GAMES[seed as usize % GAMES.len()]
        );
        let deals = (1..=20).map(|number| DealId::from(100 * seed + number).deal(rules.parse().unwrap()).unwrap());
        let mut solved = deals.map(|start| (solve(&start, &options).unwrap(), start));
        let (win, start) = solved.find(|(found, _)| found.verdict == Verdict::Winnable).expect(&rules);
        for part in 0..4 {
            let (opening, rest) = win.moves.split_at(win.moves.len() * part / 4);
            let midway = opening.iter().fold(start.clone(), |now, &played| child(&now, played));
            let wander = random_line(&midway, random);
            lines.push((start.clone(), [opening, &wander].concat()));
            lines.extend([(midway.clone(), rest.to_vec()), (midway, wander)]);
        }
    }
    lines
});

fn random_line(start: &Position, random: &mut Random) -> Vec<Move> {
    let mut now = start.clone();
    let next = |_| {
        let moves = now.legal_moves();
        let played = *moves.get(random.below(moves.len()))?;
        now = child(&now, played);
        Some(played)
    };
    (0..60).map_while(next).collect()
}

/// The class that holds each position of a line, or the number of the first move after which none does.
///
/// The fixed point joins the facts of many classes, and more facts must do no harm. So `is_blurred` adds, now and then,
/// those of a class from earlier in the line.
fn follow<R: Relaxation>(
    (start, line): &(Position, Vec<Move>),
    is_blurred: bool,
    mutation: Option<Mutation>,
) -> Result<Vec<R::Class>, usize> {
    let (relaxation, first) = R::start(start);
    let (mut tracker, mut classes, mut random) = (Tracker::new(start, relaxation.names()), vec![first], Random::new(0));
    assert!(relaxation.portrait(&first).holds(&tracker.portrait(), start.stock().is_empty()), "{start}");
    let mut holders = vec![first];
    for (number, &played) in (1_usize..).zip(line) {
        for real in tracker.play(played) {
            let mut class = classes[classes.len() - 1];
            if is_blurred && random.below(8) == 0 {
                R::join_facts(&mut class, &classes[random.below(classes.len())]);
            }
            let steps = relaxation.expand(&mut class, |kind| mutation != Some(Mutation::Step(kind)));
            let closed = (mutation != Some(Mutation::Closure)).then_some(class);
            let holds = |next: &R::Class| relaxation.portrait(next).holds(&real, tracker.position.stock().is_empty());
            classes.push(closed.into_iter().chain(steps).find(holds).ok_or(number)?);
        }
        holders.push(classes[classes.len() - 1]);
    }
    Ok(holders)
}

fn assert_invariant<R: Relaxation>() {
    for (line @ (start, moves), is_blurred) in LINES.iter().flat_map(|line| [(line, false), (line, true)]) {
        let escape = follow::<R>(line, is_blurred, None).err().map(|number| &moves[..number]);
        assert_eq!(escape, None, "from\n{start}");
    }
    assert!(LINES.iter().map(|(_, moves)| moves.len()).sum::<usize>() > 30_000);
}

fn assert_each_move_is_needed<R: Relaxation>() {
    use AbstractMove::*;
    let steps = [HeadToCard, HeadToFloor, ChildToFloor, Discard, Row, JoinOwnSuit].map(Mutation::Step);
    for mutation in steps.into_iter().chain([Mutation::Closure]) {
        let is_caught = |line| follow::<R>(line, false, Some(mutation)).is_err();
        assert!(LINES.iter().any(is_caught), "without {mutation:?} the invariant still seems to hold");
    }
}

fn assert_dead_ends_stay_dead<R: Relaxation>() {
    let (mut dead, mut cleared) = (0, 0);
    for line @ (start, moves) in LINES.iter() {
        let (relaxation, mut now, mut is_dead) = (R::start(start).0, start.clone(), false);
        for (class, &played) in follow::<R>(line, false, None).unwrap().into_iter().zip(moves) {
            let has_space = |position: &Position| position.columns().iter().any(|column| column.cards.is_empty());
            let next = child(&now, played);
            is_dead |= relaxation.is_dead_end(class);
            let clears = !has_space(&now) && (has_space(&next) || next.cards_left() < now.cards_left());
            assert!(!(is_dead && clears), "{start}{now}{played}");
            (dead, cleared) = (dead + u32::from(is_dead), cleared + u32::from(clears && now.stock().is_empty()));
            now = next;
        }
    }
    assert!(dead > 300 && cleared > 300, "{dead} positions past a dead end, and {cleared} that are cleared");
}

#[test]
fn a_class_of_the_engine_holds_each_position_of_real_play() {
    assert_invariant::<OfEngine>();
}

#[test]
fn a_state_of_the_checker_holds_each_position_of_real_play() {
    assert_invariant::<OfChecker>();
}

#[test]
fn without_any_one_abstract_move_real_play_escapes_the_engine() {
    assert_each_move_is_needed::<OfEngine>();
}

#[test]
fn without_any_one_abstract_move_real_play_escapes_the_checker() {
    assert_each_move_is_needed::<OfChecker>();
}

#[test]
fn real_play_from_a_dead_end_of_the_engine_empties_no_column_and_takes_off_no_suit() {
    assert_dead_ends_stay_dead::<OfEngine>();
}

#[test]
fn real_play_from_a_dead_end_of_the_checker_empties_no_column_and_takes_off_no_suit() {
    assert_dead_ends_stay_dead::<OfChecker>();
}
