use super::Crawly;
use crate::engine::{Engine, Tuning};
use crate::search::{Outcome, dfs};
use crate::testing::*;
use winnable_core::cards::Suit;
use winnable_core::position::Position;
use winnable_core::random::Random;
use winnable_core::rules::{Game, Rules};

/// A ragged deal of at most `cards` cards, with any length of stock. In one of four, suits leave by a move.
fn deck(seed: u64, cards: usize, most_columns: usize) -> Position {
    let mut random = Random::new(seed);
    let suits = 1 + random.below(4);
    let longest = (cards / suits).min(13);
    let (ranks, columns) =
        (longest - random.below(longest).min(random.below(longest)), 2 + random.below(most_columns - 1));
    let rules = if seed % 4 == 3 && columns <= 12 {
        rules(Game::Scorpion, &[("ranks", &ranks), ("columns", &columns), ("discard", &"manual")])
    } else {
        rules(Game::CreepyCrawly, &[("ranks", &ranks), ("columns", &columns)])
    };
    scattered(rules, &Suit::ALL[4 - suits..], random.below(columns + 1), &mut random)
}

fn numbered(number: u64) -> Position {
    winnable_core::formats::DealId::from(number).deal(Rules::new(Game::CreepyCrawly)).unwrap()
}

/// The same cards, where the stock is dealt only when no move is left.
fn dealt_when_stuck(position: Position) -> Position {
    let (mut layout, usual) = (position.to_layout(), position.rules());
    let discard = if usual.manual_discard() { "manual" } else { "auto" };
    let (ranks, columns) = (usual.ranks(), usual.columns());
    layout.rules = rules(
        Game::Scorpion,
        &[("ranks", &ranks), ("columns", &columns), ("discard", &discard), ("deal-when", &"stuck")],
    );
    layout.validate().unwrap()
}

#[test]
fn dealing_only_when_stuck_agrees_with_the_plain_rules_and_brute_force() {
    let mut lost_by_the_rule = 0;
    for seed in decks(600) {
        check_random_play::<Crawly>(&dealt_when_stuck(deck(seed, 52, 12)), 120, &mut Random::new(seed));
        let free = deck(seed, 14, 5);
        let stuck = dealt_when_stuck(free.clone());
        let is_won = check_against_brute_force::<Crawly>(&stuck);
        lost_by_the_rule += u32::from(!is_won && brute_force(&free).is_some());
    }
    assert!(lost_by_the_rule > 0);
}

fn with_suits_that_stay(position: &Position, deal_when: &str) -> Position {
    let (mut layout, usual) = (position.to_layout(), position.rules());
    let (ranks, columns) = (usual.ranks(), usual.columns());
    layout.rules = rules(
        Game::Scorpion,
        &[("ranks", &ranks), ("columns", &columns), ("discard", &"never"), ("deal-when", &deal_when)],
    );
    layout.validate().unwrap()
}

#[test]
fn suits_that_stay_agree_with_the_plain_rules_and_brute_force() {
    let (mut lost_by_the_rule, mut won) = (0, 0);
    for seed in decks(600) {
        let deal_when = if seed % 5 == 0 { "stuck" } else { "any" };
        check_random_play::<Crawly>(&with_suits_that_stay(&deck(seed, 52, 12), deal_when), 120, &mut Random::new(seed));
        let free = deck(seed, 14, 5);
        let is_won = check_against_brute_force::<Crawly>(&with_suits_that_stay(&free, deal_when));
        lost_by_the_rule += u32::from(!is_won && brute_force(&free).is_some());
        won += u32::from(is_won);
    }
    assert!(lost_by_the_rule >= 20 && won >= 20, "{lost_by_the_rule} lost by the rule, and {won} won");
}

#[test]
fn with_suits_that_stay_learning_agrees_with_the_unpruned_search() {
    with_budget(1, 1 << 28, |budget| {
        for position in decks(600).map(|seed| with_suits_that_stay(&deck(seed, 28, 6), "any")) {
            let winnable = matches!(dfs(&unpruned::<Crawly>(&position), budget), Outcome::Won(_));
            let state = Crawly::pack(&position, &Tuning::default()).unwrap();
            check_outcome(&position, state.by_nogoods(budget), winnable, "nogoods alone");
            check_outcome(&position, state.in_moves(dfs(&state, budget)), winnable, "dfs");
        }
    });
}

#[test]
fn the_move_tree_is_that_of_the_plain_rules() {
    let leaves = |position: Position, depth| count_move_tree(&mut unpruned::<Crawly>(&position), &position, depth);
    assert!((1..=5).map(|number| leaves(numbered(number), 5)).sum::<u64>() > 5_000);
    assert!((0..100).map(|seed| leaves(deck(seed, 20, 6), 4)).sum::<u64>() > 5_000);
}

#[test]
fn random_play_follows_the_plain_rules() {
    for seed in decks(500) {
        check_random_play::<Crawly>(&deck(seed, 52, 13), 120, &mut Random::new(seed));
        check_random_play::<Crawly>(&numbered(seed), 120, &mut Random::new(seed));
    }
}

#[test]
fn every_cut_and_strategy_agrees_with_brute_force() {
    let seeds = decks(400);
    let won = seeds.clone().filter(|&seed| check_against_brute_force::<Crawly>(&deck(seed, 16, 5))).count() as u64;
    assert!((seeds.end / 5..seeds.end * 9 / 10).contains(&won), "{won} wins test only one verdict");
}

/// On decks too large for the plain rules, the unpruned search stands in for them.
#[test]
fn no_position_has_a_bound_above_its_distance() {
    let checked = decks(400).map(|seed| check_bounds::<Crawly>(&deck(seed, 12, 5)));
    let [positions, raised] = checked.fold([0; 2], |all, more| [all[0] + more[0], all[1] + more[1]]);
    assert!(positions > 2_000 && raised > 100, "{raised} of {positions}");
}

#[test]
fn learning_agrees_with_the_unpruned_search() {
    with_budget(1, 1 << 28, |budget| {
        for position in decks(1_000).map(|seed| deck(seed, 28, 6)) {
            let winnable = matches!(dfs(&unpruned::<Crawly>(&position), budget), Outcome::Won(_));
            let state = Crawly::pack(&position, &Tuning::default()).unwrap();
            check_outcome(&position, state.auto(&position, &Tuning::default(), budget), winnable, "learning");
            check_outcome(&position, state.by_nogoods(budget), winnable, "nogoods alone");
            check_outcome(&position, state.in_moves(dfs(&state, budget)), winnable, "dfs");
        }
    });
}

/// Wide deals have the long stocks and the many spaces that test how kings are put in order.
#[test]
fn learning_agrees_with_depth_first_search_on_wide_deals() {
    with_budget(1, 1 << 28, |budget| {
        for position in decks(2_000).map(|seed| deck(seed, 52, 13)) {
            let state = Crawly::pack(&position, &Tuning::default()).unwrap();
            let learned = state.auto(&position, &Tuning::default(), budget);
            let winnable = match dfs(&state, budget.slice(3_000)) {
                Outcome::Stopped(_) => learned != Outcome::Lost,
                outcome => outcome != Outcome::Lost,
            };
            check_outcome(&position, learned, winnable, "learning");
            check_outcome(&position, state.by_nogoods(budget), winnable, "nogoods alone");
        }
    });
}
