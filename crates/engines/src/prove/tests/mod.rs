//! The checker says yes to what is true of small decks, and no to all else.

mod damage;
mod forgeries;
mod learnt_clauses;
mod lemmas;
mod single_cards;
mod spider;

use winnable_check::{MAX_FILE_BYTES, Proof, ProofFile};
use winnable_testing::{calculation, crawly, game_graph, spider, spider_by_any_rules as deck};

use super::prove;
use crate::solve::{Length, Options, solve};
use crate::testing::{brute_force, decks, rules, scattered};
use winnable_core::cards::{Card, Suit};
use winnable_core::position::Position;
use winnable_core::random::Random;
use winnable_core::rules::Game;

/// One of each family for each seed.
fn small_decks(count: u64) -> impl Iterator<Item = Position> {
    decks(count).map(Random::new).flat_map(|mut it| [crawly(&mut it, 4), spider(&mut it), calculation(&mut it)])
}

fn proof_of(position: &Position) -> Proof {
    let options = Options { threads: 1, length: Length::Any, ..Options::default() };
    let proof = prove(position, &solve(position, &options).unwrap(), &options, MAX_FILE_BYTES);
    proof.unwrap_or_else(|why| panic!("{why}\n{position}"))
}

#[test]
fn every_small_deck_gets_a_true_proof_that_survives_its_file() {
    for position in small_decks(200) {
        let file = ProofFile::from_bytes(&ProofFile::new(&position, proof_of(&position)).to_bytes()).unwrap();
        assert_eq!(file.check(&position), Ok(()));
        assert_eq!(file.proof.claims_win(), brute_force(&position).is_some(), "{position}");
    }
}

#[test]
fn a_loss_that_comes_of_dealing_only_when_stuck_is_proved_under_that_rule_alone() {
    let free = rules(Game::Scorpion, &[("ranks", &4), ("columns", &3)]);
    let deal = |rules, seed| scattered(rules, &Suit::ALL[1..], 2, &mut Random::new(seed));
    let mut lost_by_the_rule = 0;
    for seed in decks(400) {
        let (stuck, free) = (deal(free.with("deal-when", "stuck").unwrap(), seed), deal(free, seed));
        let proof = proof_of(&stuck);
        assert_eq!(proof.claims_win(), brute_force(&stuck).is_some(), "{stuck}");
        if !proof.claims_win() && brute_force(&free).is_some() {
            assert!(proof.check(&free).is_err(), "{free}");
            lost_by_the_rule += 1;
        }
    }
    assert!(lost_by_the_rule > 0);
}

#[test]
fn all_that_nogood_learning_concludes_can_be_proved_at_any_shape() {
    let losses = decks(3000).filter(|&seed| !proof_of(&crawly(&mut Random::new(seed), 13)).claims_win());
    assert!(losses.count() > 0);
}
