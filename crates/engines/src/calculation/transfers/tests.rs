use super::WithTransfers;
use crate::testing::*;
use winnable_core::random::Random;
use winnable_testing::{calculation, under};

#[test]
fn every_cut_and_strategy_agrees_with_brute_force() {
    let (mut won_by_the_rule, mut lost) = (0, 0);
    for strict in decks(400).map(|seed| calculation(&mut Random::new(seed))).filter(|it| it.stock().len() <= 4) {
        let is_won = check_against_brute_force::<WithTransfers>(&under("between-foundations", "yes", &strict));
        won_by_the_rule += u32::from(is_won && brute_force(&strict).is_none());
        lost += u32::from(!is_won);
    }
    assert!(won_by_the_rule >= 10 && lost >= 10, "{won_by_the_rule} won by the rule, and {lost} lost");
}

#[test]
fn random_play_follows_the_plain_rules() {
    for seed in decks(100) {
        let rules = ["calculation between-foundations=yes", "calculation between-foundations=yes ranks=5 piles=2"];
        for position in rules.map(|rules| winnable_core::DealId::from(seed).deal(rules.parse().unwrap()).unwrap()) {
            check_random_play::<WithTransfers>(&position, 150, &mut Random::new(seed));
        }
    }
}
