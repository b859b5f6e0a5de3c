use super::Spider;
use crate::cards::Suit;
use crate::formats::DealId;
use crate::game::{Game, Rules};
use crate::games::testing::{
    check_against_brute_force, check_random_play, count_move_tree, decks, rules, scattered, unpruned,
};
use crate::position::Position;
use crate::random::Random;

/// Whole suits drawn with repeats, so with twin cards, under each dealing rule and each discard rule in turn.
pub(super) fn deck(seed: u64, ranks: usize, suits: usize, columns: usize) -> Position {
    let random = &mut Random::new(seed);
    let dealing = ["no", "yes"][seed as usize % 2];
    let discard = ["auto", "manual"][seed as usize / 2 % 2];
    let rules = rules(
        Game::Spider,
        &[("ranks", &ranks), ("columns", &columns), ("deal-on-empty", &dealing), ("discard", &discard)],
    );
    let kinds = 1 + random.below(4);
    let suits: Vec<_> = (0..suits).map(|_| Suit::ALL[random.below(kinds)]).collect();
    let stock = random.below(2) * random.below(ranks * suits.len() * 2 / 3 + 1);
    scattered(rules, &suits, stock, random)
}

/// Small enough for brute force.
pub(super) fn small_deck(seed: u64) -> Position {
    let shapes = [(3, 3, 3), (4, 3, 3), (5, 2, 3), (6, 2, 3), (2, 4, 3), (3, 4, 2), (4, 2, 4), (8, 1, 3), (4, 4, 3)];
    let (ranks, suits, columns) = shapes[seed as usize / 4 % shapes.len()];
    deck(seed, ranks, suits, columns)
}

/// Of any size that can be packed.
pub(super) fn any_deck(seed: u64) -> Position {
    let random = &mut Random::new(!seed);
    let ranks = 1 + random.below(13);
    let suits = if random.below(2) == 0 { 104 / ranks } else { 1 + random.below(104 / ranks) };
    deck(seed, ranks, suits, 1 + random.below(13))
}

#[test]
fn move_trees_match_the_plain_rules() {
    let full = DealId::from(1).deal(Rules::new(Game::Spider)).unwrap();
    assert!(count_move_tree(&mut unpruned::<Spider>(&full), &full, 4) > 100);
    for position in decks(200).map(small_deck) {
        count_move_tree(&mut unpruned::<Spider>(&position), &position, 4);
    }
    for position in decks(200).map(any_deck) {
        count_move_tree(&mut unpruned::<Spider>(&position), &position, 2);
    }
}

#[test]
fn random_play_matches_the_plain_rules() {
    for seed in decks(300) {
        check_random_play::<Spider>(&any_deck(seed), 200, &mut Random::new(seed));
    }
}

#[test]
fn every_cut_and_strategy_agrees_with_brute_force() {
    let verdicts: Vec<_> = decks(216).map(|seed| check_against_brute_force::<Spider>(&small_deck(seed))).collect();
    let won = verdicts.iter().filter(|&&won| won).count();
    assert!((verdicts.len() / 5..verdicts.len() * 4 / 5).contains(&won), "{won} won");
}
