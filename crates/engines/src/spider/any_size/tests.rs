use super::{AnySizeSpider, seats};
use crate::any_size::testing::{can_reach, check_pages};
use crate::testing::{
    check_against_brute_force, check_random_play, count_move_tree, decks, rules, scattered, unpruned,
};
use winnable_core::cards::Suit::{self, Clubs, Hearts, Spades};
use winnable_core::position::Position;
use winnable_core::random::Random;
use winnable_core::rules::Game;

/// A deal of at most `cards` cards, under any of the rules.
fn small(cards: usize, most_columns: usize, most_stock: usize, random: &mut Random) -> Position {
    let choices: [&[Suit]; 4] = [&[Spades], &[Spades, Spades], &[Spades, Hearts], &[Spades, Hearts, Clubs]];
    let suits = choices[random.below(choices.len())];
    let ranks = (cards / suits.len()).saturating_sub(random.below(3)).max(1);
    let columns = 1 + random.below(most_columns).max(random.below(most_columns));
    let (on_empty, discard) = (["no", "yes"][random.below(2)], ["auto", "manual"][random.below(2)]);
    let settings: [(&str, &dyn ToString); _] =
        [("ranks", &ranks), ("columns", &columns), ("deal-on-empty", &on_empty), ("discard", &discard)];
    scattered(rules(Game::Spider, &settings), suits, random.below(most_stock + 1), random)
}

#[test]
fn the_steps_are_the_legal_moves() {
    let mut leaves = 0;
    for seed in decks(300) {
        let random = &mut Random::new(seed);
        let position = small(6 + random.below(6), 4, 7, random);
        leaves += count_move_tree(&mut unpruned::<AnySizeSpider>(&position), &position, 4);
        check_random_play::<AnySizeSpider>(&position, 60, random);
    }
    assert!(leaves > 2_000);
}

#[test]
fn every_move_is_on_some_page() {
    decks(500).for_each(|seed| check_pages::<AnySizeSpider>(&small(9, 8, 2, &mut Random::new(seed))));
}

#[test]
fn every_cut_agrees_with_brute_force() {
    let agrees = |&seed: &u64| check_against_brute_force::<AnySizeSpider>(&small(7, 3, 4, &mut Random::new(seed)));
    assert!((40..decks(200).end as usize - 40).contains(&decks(200).filter(agrees).count()));
}

/// The rule claims that no suit can ever leave, which is more than that the deal is lost.
#[test]
fn seats_run_out_only_where_no_suit_can_leave() {
    let mut given_up = 0;
    for seed in decks(10_000) {
        let random = &mut Random::new(seed);
        let mut position = small(8 + random.below(20), 6, 0, random);
        for _ in 0..random.below(8) {
            let moves = position.legal_moves();
            moves.get(random.below(moves.len())).into_iter().for_each(|&played| position.play(played).unwrap());
        }
        if seats::is_lost(&unpruned(&position)) {
            assert!(!can_reach(&position, |later| later.cards_left() < position.cards_left()), "{position}");
            given_up += 1;
        }
    }
    assert!(given_up > 1_000, "{given_up} given up");
}
