//! The checker says yes to what is true of small decks, and no to all else.

mod damage;
mod forgeries;
mod learnt_clauses;
mod lemmas;
mod single_cards;
pub(crate) mod spider;

use super::{MAX_FILE_BYTES, Proof, ProofFile, prove};
use crate::engines::testing::{brute_force, decks, rules, scattered};
use crate::model::cards::{Card, Rank, Suit};
use crate::model::position::{Layout, Position};
use crate::model::rules::Game;
use crate::random::Random;
use crate::solve::{Length, Options, solve};

pub(crate) fn crawly(random: &mut Random, most_ranks: usize) -> Position {
    let (ranks, columns) = (1 + random.below(most_ranks), 2 + random.below(most_ranks - 1));
    let rules = match random.below(4) {
        0 if columns < 13 => rules(Game::Scorpion, &[("ranks", &ranks), ("columns", &columns), ("discard", &"manual")]),
        _ => rules(Game::CreepyCrawly, &[("ranks", &ranks), ("columns", &columns)]),
    };
    scattered(rules, &Suit::ALL[random.below(4)..], random.below(columns + 1), random)
}

fn spider(random: &mut Random) -> Position {
    let (on_empty, discard) = (["no", "yes"][random.below(2)], ["auto", "manual"][random.below(2)]);
    let (ranks, columns) = (3 + random.below(3), 2 + random.below(2));
    let settings: [(&str, &dyn ToString); 4] =
        [("ranks", &ranks), ("columns", &columns), ("deal-on-empty", &on_empty), ("discard", &discard)];
    scattered(rules(Game::Spider, &settings), &[Suit::Spades, Suit::ALL[1 + random.below(2)]], random.below(6), random)
}

/// Some cards start on the piles.
pub(crate) fn calculation(random: &mut Random) -> Position {
    let (piles, laid) = (1 + random.below(3), random.below(7));
    let mut layout = Layout::new(rules(Game::Calculation, &[("ranks", &5), ("piles", &piles)]));
    for foundation in 0..2 + random.below(2) {
        let mut top = Rank::of(1 + random.below(4) as u32);
        layout.foundations.push(top);
        while let Some(next) = layout.rules.next_on_foundation(foundation, top) {
            layout.stock.push(Card::suitless(next));
            top = next;
        }
    }
    random.shuffle(&mut layout.stock);
    for card in layout.stock.split_off(layout.stock.len().saturating_sub(laid)) {
        layout.columns[random.below(piles)].cards.push(card);
    }
    layout.validate().unwrap()
}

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
