use super::{Packed, Slots, blocked_piles, cdcl, rollout};
use crate::engine::{Engine, Tuning};
use crate::search::{Limit, Outcome, State, dfs};
use crate::testing::{
    brute_force, check_against_brute_force, check_bounds, check_outcome, check_random_play, count_move_tree, decks,
    rules, unpruned, with_budget,
};
use winnable_core::cards::{Card, Rank};
use winnable_core::formats::DealId;
use winnable_core::moves::Move;
use winnable_core::position::{Layout, Position};
use winnable_core::random::Random;
use winnable_core::rules::Game;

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

/// Large enough for CDCL to need learnt clauses, and still within reach of depth-first search.
pub(crate) fn middling_deck(seed: u64) -> Position {
    let random = &mut Random::new(seed);
    let (piles, most) = [(1, 24), (2, 18), (2, 20), (3, 15)][random.below(4)];
    let laid = random.below(2) * random.below(most - 4);
    shuffled([7, 11, 13][random.below(3)], 2 + random.below(3), piles, most, laid, random)
}

/// CDCL alone: in `auto`, the rollouts would hide a loss that it claimed wrongly.
fn by_cdcl(position: &Position, empty_piles: bool) -> Outcome<Move> {
    let state = unpruned::<Packed>(position);
    let (deal, slots) = (state.deal(), &Slots::new(state.deal()).unwrap());
    let plan = with_budget(1, 16 << 20, |budget| cdcl::search(deal, slots, empty_piles, budget)).unwrap();
    plan.map_or(Outcome::Lost, |plan| Outcome::Won(slots.carry_out(deal, &plan)))
}

fn by_dfs(state: &Packed) -> Outcome<Move> {
    state.in_moves(with_budget(1, 1 << 28, |budget| dfs(state, budget)))
}

fn by_auto(position: &Position, memory: usize) -> Outcome<Move> {
    let state = Packed::pack(position, &Tuning::default()).unwrap();
    with_budget(1, memory, |budget| state.auto(position, &Tuning::default(), budget))
}

/// Asserts that each way to search finds what `reference` does, and that both verdicts came up.
fn compare_searches(positions: impl Iterator<Item = Position>, reference: impl Fn(&Position) -> bool) {
    let mut seen = [false; 2];
    for position in positions {
        let winnable = reference(&position);
        check_outcome(&position, by_dfs(&Packed::pack(&position, &Tuning::default()).unwrap()), winnable, "dfs");
        check_outcome(&position, by_cdcl(&position, false), winnable, "learning");
        check_outcome(&position, by_cdcl(&position, true), winnable, "learning with empty-piles");
        check_outcome(&position, by_auto(&position, 16 << 10), winnable, "auto in little memory");
        seen[usize::from(winnable)] = true;
    }
    assert_eq!(seen, [true; 2]);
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
fn no_position_has_a_bound_above_its_distance() {
    let positions: usize = decks(150).map(|seed| check_bounds::<Packed>(&small_deck(seed))[0]).sum();
    assert!(positions > 2_000, "{positions}");
}

#[test]
fn cuts_on_and_off_agree_on_small_decks() {
    compare_searches(decks(1500).map(small_deck), |position| by_dfs(&unpruned(position)) != Outcome::Lost);
}

#[test]
fn the_searches_agree_on_middling_decks() {
    compare_searches(decks(300).map(middling_deck), |position| by_cdcl(position, false) != Outcome::Lost);
}

#[test]
fn auto_wins_ordinary_deals() {
    for position in (1..=200).flat_map(|number| [numbered(number, 4), numbered(number, 3), numbered(number, 9)]) {
        check_outcome(&position, by_auto(&position, 16 << 20), true, "auto");
    }
}

#[test]
fn cdcl_alone_wins_ordinary_deals() {
    for position in (1..=5).flat_map(|number| [numbered(number, 4), numbered(number, 3)]) {
        check_outcome(&position, by_cdcl(&position, true), true, "learning");
    }
}

#[test]
fn a_position_on_the_way_to_a_win_is_won() {
    for mut position in (1..=8).map(|number| numbered(number, 2)) {
        let Outcome::Won(moves) = by_auto(&position, 16 << 20) else { continue };
        for some in moves.chunks(9) {
            some.iter().for_each(|&played| position.play(played).unwrap());
            check_outcome(&position, by_auto(&position, 16 << 20), true, "auto");
        }
    }
}

#[test]
fn a_deal_of_too_many_cards_for_a_word_is_still_decided() {
    let position = shuffled(13, 8, 13, 70, 10, &mut Random::new(2));
    assert!(Slots::new(unpruned::<Packed>(&position).deal()).is_none());
    check_outcome(&position, by_auto(&position, 64 << 20), true, "auto");
}

#[test]
fn auto_stops_at_the_node_limit() {
    let position = numbered(5_000_058, 2);
    let state = Packed::pack(&position, &Tuning::default()).unwrap();
    for nodes in [10, 1500] {
        with_budget(1, 16 << 20, |budget| {
            let outcome = state.auto(&position, &Tuning::default(), budget.slice(nodes));
            assert_eq!((outcome, budget.nodes_spent()), (Outcome::Stopped(Limit::Nodes), nodes));
        });
    }
}

#[test]
fn the_first_rollout_wins_most_deals() {
    let at_once = (1..=200).map(|number| unpruned::<Packed>(&numbered(number, 4))).filter(|state| {
        let slots = &Slots::new(state.deal()).unwrap();
        with_budget(1, 0, |budget| matches!(rollout::search(state.deal(), slots, 0, budget.slice(48)), Ok(Some(_))))
    });
    assert!(at_once.count() > 160);
}
