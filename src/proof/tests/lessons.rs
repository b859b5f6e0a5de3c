//! Calculation's lessons.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};

use super::{calculation, proof_of};
use crate::engines::calculation::Witness;
use crate::engines::calculation::tests::middling_deck;
use crate::engines::testing::{brute_force, decks, rules, with_budget};
use crate::formats::DealId;
use crate::model::position::Position;
use crate::model::rules::Game;
use crate::proof::check::Evidence;
use crate::proof::check::lessons::premises;
use crate::proof::{Flaw, Lessons, Literal, Proof, ProofFile};
use crate::random::Random;

fn two_piles(number: u64) -> Position {
    DealId::from(number).deal(rules(Game::Calculation, &[("piles", &2)])).unwrap()
}

fn lessons_of(position: &Position) -> Option<Lessons> {
    with_budget(1, 64 << 20, |budget| Witness::new(position).unwrap().lessons(budget)).unwrap()
}

fn check(lessons: &Lessons, position: &Position) -> Result<(), Flaw> {
    Proof(Evidence::Lessons(lessons.clone())).check(position)
}

#[test]
fn the_premises_can_be_satisfied_just_when_the_deck_can_be_won() {
    for seed in decks(200) {
        let random = &mut Random::new(seed);
        let position = calculation(random);
        let naming: Vec<u8> = (0..position.cards_left()).map(|_| random.below(position.cards_left()) as u8).collect();
        let (mut solver, mut variables) = (BasicSolver::default(), std::collections::BTreeMap::new());
        premises::state(&position, &naming, &mut |clause| {
            let translate = |&literal: &Literal| {
                let variable = variables.entry(literal.min(!literal)).or_insert_with(|| solver.new_var_default());
                Lit::new(*variable, literal < !literal)
            };
            let mut clause = clause.iter().map(translate).collect();
            solver.add_clause_reuse(&mut clause);
        });
        assert_eq!(solver.solve_limited(&[]) == lbool::TRUE, brute_force(&position).is_some(), "{position}");
    }
}

#[test]
fn all_that_the_search_learns_can_be_checked() {
    let lost = decks(300).map(middling_deck).filter_map(|position| Some((lessons_of(&position)?, position)));
    let checked = lost.inspect(|(lessons, position)| assert_eq!(check(lessons, position), Ok(()), "{position}"));
    assert!(checked.filter(|(lessons, _)| lessons.iter().count() > 3).count() > 0);
}

#[test]
fn no_list_of_lessons_refutes_a_deck_that_can_be_won() {
    let decks: Vec<_> = decks(200).map(middling_deck).map(|position| (lessons_of(&position), position)).collect();
    let forgeries: Vec<_> = decks.iter().filter_map(|(lessons, _)| lessons.clone()).collect();
    let winnable = decks.iter().filter(|(lessons, _)| lessons.is_none());
    for ((_, position), forgery) in winnable.zip(forgeries.iter().cycle()) {
        let fact = Literal::waits_for(position.cards_left() / 2, 1);
        let flat = [vec![Literal::END], vec![fact, Literal::END, !fact, Literal::END], vec![fact, !fact, Literal::END]];
        for literals in flat.into_iter().chain([forgery.literals.clone()]) {
            assert!(check(&Lessons { naming: Vec::new(), literals }, position).is_err(), "{position}");
        }
    }
}

#[test]
fn a_full_deal_gets_a_small_proof_that_fails_with_lessons_missing() {
    let position = (1..).map(two_piles).find(|position| lessons_of(position).is_some()).unwrap();
    let bytes = ProofFile::new(&position, proof_of(&position)).to_bytes();
    assert!(bytes.len() < 200_000);
    let Evidence::Lessons(lessons) = ProofFile::from_bytes(&bytes).unwrap().proof.0 else { panic!("another kind") };
    let (early, late) = lessons.literals.split_at(lessons.literals.len() / 2);
    for half in [early, late] {
        assert!(check(&Lessons { literals: half.to_vec(), ..lessons.clone() }, &position).is_err());
    }
    assert!(check(&Lessons { naming: vec![48], ..lessons.clone() }, &position).is_err());
    assert!(check(&lessons, &DealId::from(1).deal(rules(Game::CreepyCrawly, &[])).unwrap()).is_err());
}
