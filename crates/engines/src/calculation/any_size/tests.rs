use super::foundations::Foundations;
use super::stock_in_hand::StockInHand;
use super::{AnySizeCalculation, locked_piles};
use crate::any_size::testing::{can_reach, check_pages};
use crate::any_size::work_limit::WorkLimit;
use crate::engine::{Engine, Tuning};
use crate::testing::{
    brute_force, check_against_brute_force, check_outcome, check_random_play, count_move_tree, decks, rules, unpruned,
    with_budget,
};
use winnable_core::cards::{Card, Rank};
use winnable_core::position::{Layout, Position};
use winnable_core::random::Random;
use winnable_core::rules::Game;

/// Foundations of these heights, and the cards that they need, a foundation at a time, in the stock.
fn in_order(ranks: u32, piles: usize, heights: &[u32]) -> Layout {
    let mut layout = Layout::new(rules(Game::Calculation, &[("ranks", &ranks), ("piles", &piles)]));
    for (step, &height) in (1..).zip(heights) {
        let rank_at = |height: u32| Rank::of((height * step - 1) % ranks + 1);
        layout.foundations.push(rank_at(height));
        layout.stock.extend((height + 1..=ranks).map(|height| Card::suitless(rank_at(height))));
    }
    layout
}

fn shuffled(piles: usize, foundations: usize, random: &mut Random) -> Layout {
    let ranks = [5, 7][random.below(2)];
    let most_needed = (14 - 2 * piles).div_ceil(foundations).min(4);
    let heights: Vec<u32> = (0..foundations).map(|_| ranks - 1 - random.below(most_needed) as u32).collect();
    let mut layout = in_order(ranks, piles, &heights);
    random.shuffle(&mut layout.stock);
    layout
}

fn park_some(mut layout: Layout, most: usize, random: &mut Random) -> Position {
    for _ in 0..random.below(most + 1) {
        let pile = random.below(layout.columns.len());
        layout.columns[pile].cards.extend(layout.stock.pop());
    }
    layout.validate().unwrap()
}

fn small(random: &mut Random) -> Position {
    let layout = shuffled(1 + random.below(3), 1 + random.below(4), random);
    park_some(layout, 6, random)
}

/// A position in which each pile has a king on its bottom card or, now and then, as its bottom card.
fn locked(random: &mut Random) -> Option<Position> {
    let mut layout = shuffled(1 + random.below(2), 4, random);
    let king = layout.rules.ranks();
    for pile in 0..layout.columns.len() {
        for is_king in [false, true].into_iter().skip(usize::from(random.below(6) == 0)) {
            let at = layout.stock.iter().position(|card| (card.rank().number() == king) == is_king)?;
            layout.columns[pile].cards.push(layout.stock.remove(at));
        }
    }
    Some(park_some(layout, 4, random))
}

#[test]
fn the_steps_are_the_legal_moves() {
    let mut leaves = 0;
    for seed in decks(200) {
        let random = &mut Random::new(seed);
        let position = small(random);
        leaves += count_move_tree(&mut unpruned::<AnySizeCalculation>(&position), &position, 3);
        check_random_play::<AnySizeCalculation>(&position, 40, random);
    }
    assert!(leaves > 500);
}

#[test]
fn every_move_is_on_some_page() {
    for seed in decks(500) {
        let random = &mut Random::new(seed);
        let layout = shuffled(1 + random.below(6), 4, random);
        check_pages::<AnySizeCalculation>(&park_some(layout, 12, random));
    }
}

#[test]
fn every_cut_agrees_with_brute_force() {
    let won =
        decks(300).filter(|&seed| check_against_brute_force::<AnySizeCalculation>(&small(&mut Random::new(seed))));
    assert!((60..decks(300).end as usize - 30).contains(&won.count()));
}

#[test]
fn locked_piles_are_given_up_only_when_lost() {
    let (mut given_up, mut won) = (0, 0);
    for position in decks(3_000).filter_map(|seed| locked(&mut Random::new(seed))) {
        let cut = locked_piles::is_lost(&unpruned(&position));
        let winnable = brute_force(&position).is_some();
        assert!(!(cut && winnable), "{position}");
        given_up += usize::from(cut);
        won += usize::from(winnable);
    }
    assert!(given_up > 300 && won > 300, "{given_up} given up, {won} won");
}

/// Deep piles make the runner depend on its helpers and on its choices.
#[test]
fn a_race_is_lost_only_by_a_foundation_that_cannot_get_to_its_king() {
    let (mut lost, mut run) = (0, 0);
    for seed in decks(1_500) {
        let random = &mut Random::new(seed);
        let ranks = [7, 11][random.below(2)];
        let heights: Vec<u32> = (0..2 + random.below(5)).map(|_| ranks - 2 - random.below(5) as u32).collect();
        let mut layout = in_order(ranks, 3 + random.below(5), &heights);
        let kings: Vec<Card> = layout.stock.extract_if(.., |card| card.rank().number() == ranks).collect();
        random.shuffle(&mut layout.stock);
        let (piles, in_hand) = (layout.columns.len(), random.below(3));
        layout.columns[0].cards = kings;
        for card in layout.stock.drain(in_hand.min(layout.stock.len())..) {
            layout.columns[random.below(piles)].cards.push(card);
        }
        let position = layout.validate().unwrap();

        let foundations = Foundations::new(ranks, position.foundations());
        let number = |card: &Card| card.rank().number();
        let hand: Vec<u32> = position.stock().iter().map(number).collect();
        let piles = position.columns().iter().map(|pile| pile.cards.iter().rev().map(number).filter(|&at| at != ranks));
        let mut relaxation = StockInHand::new(&foundations, &hand, piles);
        for runner in 0..heights.len() as u32 {
            let wants_king = |later: &Position| later.foundations()[runner as usize].number() == ranks - 1 - runner;
            if WorkLimit::new().proves(|meter| Ok(!relaxation.can_finish(runner, meter)?)) {
                assert!(!can_reach(&position, wants_king), "foundation {} in\n{position}", runner + 1);
                lost += 1;
            } else {
                run += 1;
            }
        }
    }
    assert!(lost > 500 && run > 500, "{lost} lost, {run} run");
}

#[test]
fn a_long_line_of_play_needs_memory_only_for_its_length() {
    let position = in_order(100_003, 2, &[1]).validate().unwrap();
    let mut state = AnySizeCalculation::pack(&position, &Tuning::default()).unwrap();
    let outcome = with_budget(1, 4 << 20, |budget| {
        let budget = state.take_share(budget);
        state.auto(&position, &Tuning::default(), budget)
    });
    assert_eq!(check_outcome(&position, outcome, true, "auto"), Some(100_002));
}
