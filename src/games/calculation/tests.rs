use super::{Packed, blocked_piles};
use crate::cards::{Card, Rank};
use crate::formats::DealId;
use crate::game::Game;
use crate::games::testing::{
    brute_force, check_against_brute_force, check_outcome, check_random_play, count_move_tree, decks, rules, unpruned,
    with_budget,
};
use crate::games::{Engine, Tuning};
use crate::position::{Layout, Position};
use crate::random::Random;
use crate::search::State;

/// A position of at most `most` cards, `laid` of them on the piles already.
fn shuffled(ranks: u32, foundations: usize, piles: usize, most: usize, laid: usize, random: &mut Random) -> Position {
    let rules = rules(Game::Calculation, &[("ranks", &ranks), ("piles", &piles)]);
    let mut layout = Layout::new(rules);
    let mut tops = vec![ranks; foundations];
    for _ in 0..4 * most {
        let foundation = random.below(foundations);
        let (top, step) = (tops[foundation], foundation as u32 + 1);
        if top != step && layout.stock.len() < most {
            layout.stock.push(Card::suitless(Rank::of(top)));
            tops[foundation] = (top + ranks - step - 1) % ranks + 1;
        }
    }
    layout.foundations = tops.into_iter().map(Rank::of).collect();
    random.shuffle(&mut layout.stock);
    for card in layout.stock.split_off(layout.stock.len().saturating_sub(laid)) {
        layout.columns[random.below(piles)].cards.push(card);
    }
    layout.validate().unwrap()
}

/// Small enough for brute force over the plain rules.
fn small_deck(seed: u64) -> Position {
    let random = &mut Random::new(seed);
    let ranks = [3, 5, 5, 7, 7, 13][random.below(6)];
    let foundations = 1 + random.below((ranks as usize - 1).min(5));
    let (piles, most) = [(1, 14), (1, 12), (2, 10), (2, 9), (3, 7)][random.below(5)];
    shuffled(ranks, foundations, piles, most, random.below(2) * random.below(9), random)
}

fn numbered(number: u64, piles: usize) -> Position {
    DealId::from(number).deal(rules(Game::Calculation, &[("piles", &piles)])).unwrap()
}

#[test]
fn the_move_tree_is_that_of_the_plain_rules() {
    for position in (0..40).map(small_deck).chain([numbered(1, 4)]) {
        count_move_tree(&mut unpruned::<Packed>(&position), &position, 5);
    }
}

#[test]
fn random_play_follows_the_plain_rules_up_to_the_largest_size() {
    for seed in 0..200 {
        let random = &mut Random::new(seed);
        let (foundations, piles) = if seed % 2 == 0 { (12, 13) } else { (1 + random.below(12), 1 + random.below(13)) };
        let position = shuffled(13, foundations, piles, 104, random.below(105), random);
        check_random_play::<Packed>(&position, 208, random);
    }
}

#[test]
fn a_deal_past_the_largest_size_is_not_packed() {
    let random = &mut Random::new(1);
    for (ranks, foundations, piles, most) in [(17, 2, 4, 20), (13, 4, 14, 48), (13, 12, 4, 105)] {
        assert!(Packed::pack(&shuffled(ranks, foundations, piles, most, 0, random), &Tuning::default()).is_none());
    }
}

#[test]
fn every_strategy_and_cut_agrees_with_brute_force() {
    let verdicts: Vec<_> = decks(300).map(|seed| check_against_brute_force::<Packed>(&small_deck(seed))).collect();
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
}

#[test]
fn piles_that_are_found_blocked_cannot_be_emptied() {
    let blocked = decks(600).map(small_deck).filter(|position| blocked_piles::applies(&unpruned(position)));
    assert!(blocked.inspect(|position| assert_eq!(brute_force(position), None, "{position}")).count() > 0);
}

#[test]
fn the_bound_is_exact_when_every_card_can_have_its_own_pile() {
    for seed in 0..12 {
        let position = shuffled(5, 2, 5, 6, 0, &mut Random::new(seed));
        let state = Packed::pack(&position, &Tuning { shortest: true, ..Tuning::default() }).unwrap();
        assert_eq!(Some(state.lower_bound() as usize), brute_force(&position), "{position}");
    }
}

#[test]
fn auto_wins_ordinary_deals() {
    for position in (1..=20).map(|number| numbered(number, 4)) {
        let state = Packed::pack(&position, &Tuning::default()).unwrap();
        let outcome = with_budget(1, 16 << 20, |budget| state.auto(&position, &Tuning::default(), budget));
        check_outcome(&position, outcome, true, "auto");
    }
}
