//! Proofs that are false, incomplete or meant for another deal.

use super::*;
use crate::prove::closed_set::enumerate;
use crate::testing::with_budget;
use winnable_check::Evidence;
use winnable_check::piles::Lemma;
use winnable_core::moves::{Move, Place};
use winnable_core::position::Column;

/// The same deal with two cards swapped, a card turned up, or one more column.
pub(super) fn neighbour(position: &Position, random: &mut Random) -> Position {
    let mut layout = position.to_layout();
    let column = random.below(layout.columns.len());
    match random.below(4) {
        0 => layout.columns[column].face_down /= 2,
        1 if layout.columns.len() < 12 => {
            let key = if position.game() == Game::Calculation { "piles" } else { "columns" };
            layout.columns.push(Column::default());
            layout.rules = layout.rules.with(key, &layout.columns.len().to_string()).unwrap();
        }
        _ => {
            let columns = layout.columns.iter_mut().flat_map(|column| &mut column.cards);
            let mut cards: Vec<&mut Card> = columns.chain(&mut layout.stock).collect();
            random.shuffle(&mut cards);
            if let [one, other, ..] = &mut cards[..] {
                std::mem::swap(*one, *other);
            }
        }
    }
    layout.validate().unwrap()
}

#[test]
fn a_proof_does_not_pass_for_a_neighbouring_deal() {
    let (mut random, mut false_claims) = (Random::new(1), 0);
    for position in small_decks(60).chain(decks(600).map(|seed| crawly(&mut Random::new(seed), 13))) {
        let file = ProofFile::new(&position, proof_of(&position));
        for other in (0..6).map(|_| neighbour(&position, &mut random)).filter(|other| *other != position) {
            assert!(file.check(&other).unwrap_err().to_string().contains("another deal"));
            // Nor, with the tie to its deal cut, where its claim is false.
            if proof_of(&other).claims_win() != file.proof.claims_win() {
                false_claims += 1;
                assert!(file.proof.check(&other).is_err(), "{position}{other}");
            }
        }
    }
    assert!(false_claims > 100, "{false_claims}");
}

#[test]
fn a_proof_fails_without_any_one_of_its_parts() {
    let mut parts = 0;
    for position in small_decks(60).chain(decks(300).map(|seed| crawly(&mut Random::new(seed), 13))) {
        let mut refuses = |evidence| {
            parts += 1;
            assert!(Proof(evidence).check(&position).is_err(), "{position}");
        };
        match proof_of(&position).0 {
            Evidence::Win(mut moves) => moves.pop().into_iter().for_each(|_| refuses(Evidence::Win(moves.clone()))),
            // Not every learnt clause is needed. They have tests of their own.
            Evidence::LearntClauses(_) | Evidence::EndlessPlaces => (),
            Evidence::AnyArrangement { states } | Evidence::PrunedArrangement { states } => {
                refuses(Evidence::PrunedArrangement { states: states - 1 })
            }
            Evidence::Exhaustion { states } => refuses(Evidence::Exhaustion { states: states - 1 }),
            Evidence::ClosedSet(set) => {
                for number in 0..(set.keys.len() / set.key_length).min(30) {
                    let mut without = set.clone();
                    without.keys.drain(number * set.key_length..(number + 1) * set.key_length);
                    let others = set.lemmas.iter().filter(|&(&at, _)| at != number);
                    without.lemmas =
                        others.map(|(&at, lemma)| (at - usize::from(at > number), lemma.clone())).collect();
                    refuses(Evidence::ClosedSet(without));
                }
            }
            Evidence::Nogoods(nogoods) => {
                for (number, nogood) in nogoods.iter().enumerate() {
                    let mut without = nogoods.clone();
                    without[number].pattern.future = 0;
                    refuses(Evidence::Nogoods(without));
                    for witness in 0..nogood.witnesses.len() {
                        let mut without = nogoods.clone();
                        without[number].witnesses.remove(witness);
                        refuses(Evidence::Nogoods(without));
                        // A nogood cannot vouch for itself.
                        let mut circular = nogoods.clone();
                        circular[number].witnesses[witness] = Some(number as u32);
                        refuses(Evidence::Nogoods(circular));
                    }
                }
            }
        }
    }
    assert!(parts > 500, "{parts}");
}

#[test]
fn a_solver_with_an_unsound_cut_is_caught() {
    type Cut = fn(&Position, Move) -> bool;
    let cuts: [(&str, Cut); 3] = [
        ("use the stock only when all else fails", |at, played| {
            played.from == Place::Stock && at.legal_moves().iter().any(|other| other.from != Place::Stock)
        }),
        ("use the stock at once", |at, played| played.from != Place::Stock && !at.stock().is_empty()),
        ("move one card at a time", |_, played| played.count > 1),
    ];
    let excuses = [None, Some(Lemma::SurePlay(Place::Stock)), Some(Lemma::Blocked(vec![0, 0]))];
    let winnable: Vec<Position> = small_decks(120).filter(|position| proof_of(position).claims_win()).collect();
    for (name, cut) in cuts {
        let mut false_losses = 0;
        for (position, excuse) in winnable.iter().flat_map(|it| excuses.iter().map(move |excuse| (it, excuse))) {
            let choose = |at: &Position| {
                let (dropped, kept): (Vec<Move>, _) = at.legal_moves().into_iter().partition(|&it| cut(at, it));
                (kept, excuse.clone().filter(|_| !dropped.is_empty()))
            };
            if let Ok(set) = with_budget(1, 1 << 30, |budget| enumerate(position, budget, u64::MAX, choose)) {
                false_losses += 1;
                assert!(Proof(Evidence::ClosedSet(set)).check(position).is_err(), "{name}\n{position}");
            }
        }
        assert!(false_losses > 10, "{name}: {false_losses}");
    }
}
