//! Calculation's learnt clauses.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};

use super::{calculation, proof_of};
use crate::calculation::Tracer;
use crate::calculation::tests::middling_deck;
use crate::prove::learnt_clauses::find;
use crate::testing::{brute_force, decks, rules, with_budget};
use winnable_check::Evidence;
use winnable_check::learnt_clauses::{LearntClauses, Literal, premises};
use winnable_check::{Flaw, Proof, ProofFile};
use winnable_core::formats::DealId;
use winnable_core::position::Position;
use winnable_core::random::Random;
use winnable_core::rules::Game;

fn two_piles(number: u64) -> Position {
    DealId::from(number).deal(rules(Game::Calculation, &[("piles", &2)])).unwrap()
}

fn clauses_of(position: &Position) -> Option<LearntClauses> {
    with_budget(1, 64 << 20, |budget| find(&Tracer::new(position).unwrap(), budget)).unwrap()
}

fn check(clauses: &LearntClauses, position: &Position) -> Result<(), Flaw> {
    Proof(Evidence::LearntClauses(clauses.clone())).check(position)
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
    let lost = decks(300).map(middling_deck).filter_map(|position| Some((clauses_of(&position)?, position)));
    let checked = lost.inspect(|(clauses, position)| assert_eq!(check(clauses, position), Ok(()), "{position}"));
    assert!(checked.filter(|(clauses, _)| clauses.iter().count() > 3).count() > 0);
}

#[test]
fn no_list_of_clauses_refutes_a_deck_that_can_be_won() {
    let decks: Vec<_> = decks(200).map(middling_deck).map(|position| (clauses_of(&position), position)).collect();
    let forgeries: Vec<_> = decks.iter().filter_map(|(clauses, _)| clauses.clone()).collect();
    let winnable = decks.iter().filter(|(clauses, _)| clauses.is_none());
    for ((_, position), forgery) in winnable.zip(forgeries.iter().cycle()) {
        let fact = Literal::waits_for(position.cards_left() / 2, 1);
        let flat = [vec![Literal::END], vec![fact, Literal::END, !fact, Literal::END], vec![fact, !fact, Literal::END]];
        for literals in flat.into_iter().chain([forgery.literals.clone()]) {
            assert!(check(&LearntClauses { naming: Vec::new(), literals }, position).is_err(), "{position}");
        }
    }
}

#[test]
fn a_full_deal_gets_a_small_proof_that_fails_with_clauses_missing() {
    let position = (1..).map(two_piles).find(|position| clauses_of(position).is_some()).unwrap();
    let bytes = ProofFile::new(&position, proof_of(&position)).to_bytes();
    assert!(bytes.len() < 200_000);
    let Evidence::LearntClauses(clauses) = ProofFile::from_bytes(&bytes).unwrap().proof.0 else {
        panic!("another kind")
    };
    let (early, late) = clauses.literals.split_at(clauses.literals.len() / 2);
    for half in [early, late] {
        assert!(check(&LearntClauses { literals: half.to_vec(), ..clauses.clone() }, &position).is_err());
    }
    assert!(check(&LearntClauses { naming: vec![48], ..clauses.clone() }, &position).is_err());
    assert!(check(&clauses, &DealId::from(1).deal(rules(Game::CreepyCrawly, &[])).unwrap()).is_err());
}

#[test]
fn a_deal_without_piles_is_refused_though_its_premises_contradict_themselves() {
    let mut position: Position =
        "game: calculation\nrules: ranks=3 piles=1\nfoundations: A\nstock: 2 3".parse().unwrap();
    position.columns.clear();
    assert!(brute_force(&position).is_some());
    let flaw = check(&LearntClauses::default(), &position).unwrap_err();
    assert!(flaw.to_string().contains("without piles"), "{flaw}");
}
