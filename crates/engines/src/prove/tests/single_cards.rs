//! Proofs under `discard=cards`, where a position's foundations follow from the cards that are left.

use super::*;
use crate::prove::closed_set::enumerate;
use crate::testing::with_budget;
use winnable_check::Evidence;
use winnable_check::closed_set::ClosedSet;
use winnable_check::piles::Lemma;
use winnable_core::moves::Place;

fn under(discard: &str, position: &Position) -> Position {
    let mut layout = position.to_layout();
    layout.rules = layout.rules.with("discard", discard).unwrap();
    layout.validate().unwrap()
}

/// `None` if a win can be reached.
fn closed_set(position: &Position) -> Option<ClosedSet> {
    with_budget(1, 1 << 30, |budget| enumerate(position, budget, u64::MAX, |at| (at.legal_moves(), None))).ok()
}

fn passes(set: ClosedSet, position: &Position) -> bool {
    Proof(Evidence::ClosedSet(set)).check(position).is_ok()
}

#[test]
fn a_closed_set_proves_exactly_the_losses_and_takes_no_lemma() {
    let mut losses = 0;
    for position in decks(200).map(|seed| under("cards", &spider(&mut Random::new(seed)))) {
        let set = closed_set(&position);
        assert_eq!(set.is_none(), brute_force(&position).is_some(), "{position}");
        let Some(set) = set else { continue };
        losses += 1;
        for lemma in [Lemma::SurePlay(Place::Column(0)), Lemma::Blocked(Vec::new())] {
            assert!(!passes(ClosedSet { lemmas: [(0, lemma)].into(), ..set.clone() }, &position), "{position}");
        }
        assert!(passes(set, &position), "{position}");
    }
    assert!(losses > 10, "{losses}");
}

#[test]
fn a_loss_with_whole_suits_is_no_proof_where_single_cards_win() {
    let mut rescued = 0;
    for position in decks(200).map(|seed| under("manual", &spider(&mut Random::new(seed)))) {
        let easier = under("cards", &position);
        match (closed_set(&position), brute_force(&easier)) {
            (Some(set), Some(_)) => {
                rescued += 1;
                assert!(!passes(set, &easier), "{position}");
            }
            (None, fewest) => assert!(fewest.is_some(), "a whole suit can also leave singly\n{position}"),
            (Some(_), None) => {}
        }
    }
    assert!(rescued > 10, "{rescued}");
}
