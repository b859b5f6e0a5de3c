//! The checker says yes to what is true of small decks, and no to all else.

mod damage;
mod forgeries;
mod learnt_clauses;
mod lemmas;
mod single_cards;
mod spider;

use winnable_check::{MAX_FILE_BYTES, Proof, ProofFile};
use winnable_testing::{calculation, crawly, game_graph, spider, spider_by_any_rules as deck, under};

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

/// Each loss is proved, and its proof fails for the same cards under the `easier` value of the rule wherever they win.
fn count_losses_proved_by_rule(harder: impl Iterator<Item = Position>, (key, easier): (&str, &str)) -> usize {
    let is_lost_by_the_rule = |position: &Position| {
        let (proof, easier) = (proof_of(position), under(key, easier, position));
        assert_eq!(proof.claims_win(), brute_force(position).is_some(), "{position}");
        assert_eq!(proof_of(&easier).claims_win(), brute_force(&easier).is_some(), "{easier}");
        let differs = !proof.claims_win() && brute_force(&easier).is_some();
        assert!(!differs || proof.check(&easier).is_err(), "{easier}");
        differs
    };
    harder.filter(is_lost_by_the_rule).count()
}

#[test]
fn a_loss_that_comes_of_suits_that_stay_is_proved_under_that_rule_alone() {
    let deal = |seed: u64| {
        let (ranks, columns) = (2 + seed % 3, 3 + seed / 3 % 2);
        let rules = rules(Game::Scorpion, &[("ranks", &ranks), ("columns", &columns), ("discard", &"never")]);
        scattered(rules, &Suit::ALL[seed as usize / 6 % 2..], seed as usize / 12 % 3, &mut Random::new(seed))
    };
    assert!(count_losses_proved_by_rule(decks(200).map(deal), ("discard", "manual")) >= 20);
    let rules = rules(Game::Scorpion, &[("discard", &"never")]);
    let full_size = decks(1000).map(|number| winnable_core::DealId::from(number).deal(rules).unwrap());
    assert!(full_size.filter(|position| !proof_of(position).claims_win()).count() > 0);
}

#[test]
fn no_proof_of_a_loss_outlives_moves_between_foundations_that_win() {
    let deals = decks(400).map(|seed| calculation(&mut Random::new(seed))).filter(|it| it.stock().len() <= 4);
    assert!(count_losses_proved_by_rule(deals, ("between-foundations", "yes")) >= 10);
}

#[test]
fn no_lemma_gives_up_a_position_that_moves_between_foundations_win() {
    let mut given_up = 0;
    for start in decks(150).map(|seed| under("between-foundations", "yes", &calculation(&mut Random::new(seed)))) {
        let Some((positions, wins)) = game_graph(&start) else { continue };
        for (position, &is_won) in positions.iter().zip(&wins).step_by(7) {
            let lemma = super::piles::choose(position).1;
            assert!(
                lemma.as_ref().is_none_or(|it| !is_won && *it == winnable_check::piles::Lemma::StuckInHand),
                "{position}"
            );
            assert_eq!(
                lemma.is_none() || !position.stock().is_empty(),
                is_won || !position.stock().is_empty(),
                "{position}"
            );
            given_up += u32::from(lemma.is_some());
        }
    }
    assert!(given_up > 100);
}

#[test]
fn all_that_nogood_learning_concludes_can_be_proved_at_any_shape() {
    let losses = decks(3000).filter(|&seed| !proof_of(&crawly(&mut Random::new(seed), 13)).claims_win());
    assert!(losses.count() > 0);
}
