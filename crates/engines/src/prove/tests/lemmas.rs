//! Each lemma of the checker, held against the plain rules.

use super::*;
use winnable_check::layout::{Base, DEALT, Pattern, Start, has, moved, suit_left};
use winnable_check::nogoods::follow;
use winnable_check::piles::Lemma;
use winnable_core::moves::{Move, Place};
use winnable_core::position::Event::SuitLeft;

/// Plays the move, and returns the sets of events that happen one after another, with the landings of a deal.
fn events_of(position: &mut Position, played: Move) -> (Vec<u64>, [Option<Base>; 13]) {
    let (mut events, mut landed) = (vec![1 << DEALT], [None; 13]);
    if let Place::Column(from) = played.from {
        let head = position.columns[from as usize].cards.iter().nth_back(played.count as usize - 1);
        let head = moved(*head.unwrap());
        events[0] = 1 << head | u64::from(played.to == Place::Discard) << suit_left(head);
    } else {
        for ((&card, column), landed) in position.stock().iter().zip(position.columns()).zip(&mut landed) {
            *landed = Some(column.top().map_or(Base::Floor, |top| Base::Card(moved(top))));
            events.extend(column.top().filter(|&top| card.is_just_below(top)).map(|_| 1 << moved(card)));
        }
    }
    let observe = |event| {
        if let SuitLeft { king, .. } = event {
            events.push(1 << moved(king) | 1 << suit_left(moved(king)));
        }
    };
    position.play_observed(played, observe).unwrap();
    (events, landed)
}

/// Some of the facts, with at least one of `coming` as a future event.
fn some_of(start: &Start, facts: &Pattern, coming: u64, random: &mut Random) -> Pattern {
    let density = random.below(5);
    let mut mask = || (0..density).fold(random.next_u64(), |mask, _| mask | random.next_u64());
    let mut pattern = Pattern {
        past: facts.past & mask(),
        future: facts.future & (mask() | 1 << coming.ilog2()),
        landed: facts.landed.map(|base| base.filter(|_| mask() & 1 == 1)),
    };
    for &king in &start.kings {
        pattern.future |= u64::from(has(pattern.future, king)) << suit_left(king);
    }
    pattern
}

#[test]
fn whatever_really_happens_next_is_a_way_out_of_a_pattern() {
    for mut random in decks(1500).map(Random::new) {
        let mut position = crawly(&mut random, 7);
        let (start, deal) = (Start::new(&position), position.to_string());
        let mut facts = start.facts;
        for _ in 0..40 {
            let moves = position.legal_moves();
            let Some(&played) = moves.get(random.below(moves.len())) else { break };
            let (events, landed) = events_of(&mut position, played);
            for &coming in &events {
                let mut after = Pattern { past: facts.past | coming, future: facts.future & !coming, ..facts };
                let mut either_order = after;
                if coming == 1 << DEALT {
                    let on_target = events.iter().filter(|&&event| event < 1 << 52).sum::<u64>();
                    after.landed = landed;
                    either_order = Pattern { past: after.past | on_target, ..after };
                }
                for _ in (0..4).filter(|_| coming & facts.future != 0) {
                    let pattern = some_of(&start, &facts, coming, &mut random);
                    assert!(follow(&start, &pattern, |_| Some(true)).is_some(), "the pattern is well formed");
                    let only_the_truth_is_open = |next: &Pattern| Some(!either_order.implies(next));
                    assert!(follow(&start, &pattern, only_the_truth_is_open).is_none(), "{deal}{position}{pattern:x?}");
                }
                facts = after;
            }
        }
    }
}

#[test]
fn a_lemma_of_calculation_that_is_accepted_keeps_a_win() {
    let mut uses = [0, 0];
    for mut random in decks(400).map(Random::new) {
        let position = calculation(&mut random);
        let is_winnable = brute_force(&position).is_some();
        let limits = (0..40).map(|_| position.foundations().iter().map(|_| random.below(5) as u32).collect());
        let places = (0..4).map(Place::Column).chain([Place::Stock]);
        for lemma in limits.map(Lemma::Blocked).chain(places.map(Lemma::SurePlay)) {
            let Some(moves) = lemma.moves_to_follow(&position) else { continue };
            uses[usize::from(moves.is_empty())] += 1;
            let wins = |played| {
                let mut next = position.clone();
                next.play(played).unwrap();
                brute_force(&next).is_some()
            };
            assert_eq!(moves.into_iter().any(wins), is_winnable, "{lemma:?}\n{position}");
        }
    }
    assert!(uses.iter().all(|&count| count > 20), "{uses:?}");
}
