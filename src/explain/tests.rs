use std::collections::HashSet;

use super::goal::achieves;
use super::*;
use crate::formats::DealId;
use crate::{Card, Move, Slot};
use winnable_core::random::Random;
use winnable_core::rules::{Game, Rules};
use winnable_engines::solve::{Length, Options, SolveError, Verdict, solve};
use winnable_testing::{brute_force, decks};
use winnable_testing::{calculation, crawly};

fn is_lost(position: &Position) -> bool {
    let options = Options { threads: 1, length: Length::Any, ..Options::default() };
    solve(position, &options).unwrap().verdict == Verdict::Unwinnable
}

fn after(position: &Position, played: Move) -> Position {
    let mut next = position.clone();
    next.play(played).unwrap();
    next
}

#[test]
fn only_lost_positions_get_a_reason() {
    let mut kinds = HashSet::new();
    for mut random in decks(1500).map(Random::new) {
        for (position, is_small) in
            [(crawly(&mut random, 13), false), (crawly(&mut random, 4), true), (calculation(&mut random), true)]
        {
            let Some(reason) = in_cards(&position) else { continue };
            let (words, marked) = (reason.to_string(), reason.marked());
            assert!(
                if is_small { brute_force(&position).is_none() } else { is_lost(&position) },
                "{words}\n{position}"
            );
            assert!(!marked.is_empty());
            kinds.insert(words.rsplit_once('(').unwrap().1.to_owned());
        }
    }
    assert_eq!(kinds.len(), 8, "{kinds:?}");
}

#[test]
fn four_in_five_lost_deals_of_creepy_crawly_get_a_reason() {
    let deals = (1..=2000).map(|number| DealId::from(number).deal(Rules::new(Game::CreepyCrawly)).unwrap());
    let reasons: Vec<_> = deals.filter(is_lost).map(|position| in_cards(&position)).collect();
    assert!(5 * reasons.iter().flatten().count() >= 4 * reasons.len());
}

#[test]
fn the_smaller_of_two_deadlocks_is_given() {
    let deal = "game: creepy-crawly\nrules: ranks=3 columns=5\nstock:\n1: 2C AS 3C\n2: 2S AC 3S\n3: <2H> AH\n4: 3H\n5:";
    let reason = in_cards(&deal.parse().unwrap()).unwrap();
    let (words, marked) = (reason.to_string(), reason.marked());
    assert_eq!(words, "AH needs 2H, which lies face down under AH itself (a hidden card under its own predecessor)");
    assert_eq!(marked, [1, 0].map(|depth| Slot::Column { column: 2, depth }));
}

fn fewest_moves_to(start: &Position, goal: Card) -> Option<usize> {
    let (mut seen, mut layer) = (HashSet::from([start.clone()]), vec![start.clone()]);
    for moves in 1.. {
        let steps: Vec<_> = layer.iter().flat_map(|at| at.legal_moves().into_iter().map(move |it| (at, it))).collect();
        if steps.is_empty() || steps.iter().any(|&(at, played)| achieves(at, played, goal)) {
            return (!steps.is_empty()).then_some(moves);
        }
        layer = steps.into_iter().map(|(at, played)| after(at, played)).filter(|it| seen.insert(it.clone())).collect();
    }
    unreachable!()
}

#[test]
fn the_line_to_a_goal_is_as_short_as_breadth_first_search_finds() {
    let (options, mut lengths) = (Options::default(), HashSet::new());
    for mut random in decks(250).map(Random::new) {
        let start = crawly(&mut random, 5);
        for &goal in start.stock().iter().chain(start.columns().iter().flat_map(|column| &column.cards)) {
            let length = match approach(&start, goal, &options) {
                Ok(Approach::Line(line)) => {
                    let (&last, before) = line.split_last().unwrap();
                    let ready = before.iter().fold(start.clone(), |at, &played| after(&at, played));
                    assert!(ready.legal_moves().contains(&last) && achieves(&ready, last, goal));
                    Some(line.len())
                }
                Ok(Approach::Never) | Err(SolveError::Usage(_)) => None,
                other => panic!("{other:?}"),
            };
            assert_eq!(length, fewest_moves_to(&start, goal), "{goal}\n{start}");
            lengths.insert(length);
        }
    }
    assert!(lengths.len() > 6);
}

#[test]
fn the_best_line_counts_the_cards_that_it_places() {
    let best = |deal: &str| best_line(&deal.parse().unwrap(), 0).unwrap().to_string();
    assert_eq!(
        best("game: spider\nrules: ranks=4 columns=1\nstock: AS\n1: <3S> <4S> 2S"),
        "the best line found has 1 of 3 cards in sequence after 1 move"
    );
    assert_eq!(
        best("game: calculation\nrules: ranks=5 piles=1\nfoundations: A\nstock: 2 4 5 3\n1:"),
        "the best line found has 2 of 4 cards on the foundations after 4 moves"
    );
}
