//! Spider's lemmas, held against the plain rules in every position of small decks.

use std::collections::BTreeSet;
use std::time::Duration;

use super::*;
use crate::engine::{Engine, Tuning};
use crate::prove::NoProof;
use crate::search::{Limit, State};
use crate::spider::{Refutation, Spider, refute};
use crate::testing::with_budget;
use winnable_check::Evidence;
use winnable_check::FileError;
use winnable_check::spider::exhaustion::{has_too_few_cards, safe_discard};
use winnable_check::spider::loose_cards::LooseCards;
use winnable_check::spider::{Allowance, endless_places};
use winnable_core::formats::DealId;
use winnable_core::position::Event;
use winnable_core::rules::{Discard, Rules};

fn accepts(evidence: Evidence, position: &Position) -> bool {
    Proof(evidence).check(position).is_ok()
}

fn any_arrangement_holds(position: &Position) -> bool {
    accepts(Evidence::PrunedArrangement { states: u64::MAX }, position)
}

fn loose_cards_holds(lemma: &mut LooseCards, position: &Position) -> bool {
    let columns: Vec<_> = position.columns().iter().map(|column| lemma.runs(column)).collect();
    lemma.holds(position, columns.into_iter(), (&mut Allowance::new(u64::MAX, &mut |_| Ok(())), 0)).unwrap()
}

#[test]
fn no_quick_lemma_holds_where_there_is_a_win() {
    let mut uses = [0; 4];
    for (positions, wins) in decks(900).filter_map(|seed| game_graph(&deck(seed))) {
        let mut loose_cards = LooseCards::new(*positions[0].rules());
        for (position, &is_winnable) in positions.iter().zip(&wins) {
            let losses = [
                endless_places::holds(position),
                loose_cards_holds(&mut loose_cards, position),
                has_too_few_cards(position),
            ];
            assert!(!is_winnable || losses == [false; 3], "{losses:?}\n{position}");
            uses.iter_mut().zip(losses).for_each(|(uses, is_lost)| *uses += usize::from(is_lost));
            if let Some(played) = safe_discard(position) {
                let mut next = position.clone();
                next.play(played).unwrap();
                assert_eq!(wins[positions.get_index_of(&next).unwrap()], is_winnable, "{position}");
                uses[3] += 1;
            }
        }
    }
    assert!(uses.iter().all(|&count| count > 100), "{uses:?}");
}

/// A fault in a relaxation shows only where there are few ways to win, which is in decks with few positions.
#[test]
fn no_loss_is_accepted_where_there_is_a_win() {
    let (mut proved, mut refused) = (BTreeSet::new(), 0);
    for seed in decks(2400) {
        let Some((positions, wins)) = game_graph(&deck(seed)) else { continue };
        for number in (0..8).chain((8..positions.len()).step_by(97)).filter(|&number| number < positions.len()) {
            let position = &positions[number];
            let is_lost = any_arrangement_holds(position);
            assert!(!(is_lost && wins[number]), "{position}");
            proved.extend((is_lost && !position.stock().is_empty()).then_some(seed % 12));
            refused += usize::from(wins[number]);
        }
        assert_eq!(accepts(Evidence::Exhaustion { states: u64::MAX }, &positions[0]), !wins[0], "{}", positions[0]);
    }
    assert_eq!(proved.len(), 8, "each mix of rules but those with discard=cards");
    assert!(refused > 1000, "{refused}");
}

#[test]
fn no_loss_is_accepted_one_swap_from_a_deal_that_has_it() {
    let mut wins = 0;
    for seed in decks(600) {
        let (position, random) = (deck(seed), &mut Random::new(seed));
        if position.rules().discard() == Discard::Cards || !any_arrangement_holds(&position) {
            continue;
        }
        for other in (0..12).map(|_| forgeries::neighbour(&position, random)) {
            if game_graph(&other).is_some_and(|(_, wins)| wins[0]) {
                wins += 1;
                assert_refuses_every_loss(&other);
            }
        }
    }
    assert!(wins > 100, "{wins}");
}

fn assert_refuses_every_loss(position: &Position) {
    let states = u64::MAX;
    for evidence in [Evidence::EndlessPlaces, Evidence::PrunedArrangement { states }, Evidence::Exhaustion { states }] {
        assert!(!accepts(evidence.clone(), position), "{evidence:?}\n{position}");
    }
}

/// The lemmas that always end are checked at every position. The two searches are checked on the last moves, where they
/// must come upon the win: a check that ran out of states would show nothing.
#[test]
fn no_loss_is_accepted_along_a_win_at_full_size() {
    let games = [Game::Spider, Game::Spiderette, Game::WillOTheWisp, Game::SimpleSimon];
    let options = Options { threads: 1, length: Length::Any, node_limit: Some(200_000), ..Options::default() };
    let (mut positions, mut suits_left, mut refuted) = (0, 0, 0);
    for number in decks(24) {
        let mix = number as usize / games.len();
        let settings: [(&str, &dyn ToString); 2] =
            [("deal-on-empty", &["no", "yes"][mix % 2]), ("discard", &["auto", "manual", "cards"][mix % 3])];
        let mut position =
            DealId::from(number + 1).deal(rules(games[number as usize % games.len()], &settings)).unwrap();
        let win = solve(&position, &options).unwrap().moves;
        for (moves_left, &played) in (1..=win.len()).rev().zip(&win) {
            assert!(!endless_places::holds(&position) && !has_too_few_cards(&position), "{position}");
            if position.stock().is_empty() {
                assert!(!loose_cards_holds(&mut LooseCards::new(*position.rules()), &position), "{position}");
            }
            for evidence in [Evidence::PrunedArrangement { states: 2_000 }, Evidence::Exhaustion { states: 2_000 }] {
                if moves_left <= 4 {
                    let flaw = Proof(evidence).check(&position).unwrap_err().to_string();
                    refuted += u32::from(flaw.contains("does not hold") || flaw.contains("can be won"));
                }
            }
            position
                .play_observed(played, |event| suits_left += u32::from(matches!(event, Event::SuitLeft { .. })))
                .unwrap();
            positions += 1;
        }
    }
    assert!(positions > 1000 && suits_left > 0 && refuted > 50, "{positions} positions, {refuted} refuted");
}

#[test]
fn whatever_loose_cards_ends_in_the_engine_it_ends_in_the_checker() {
    let mut uses = 0;
    let full_size = decks(600).map(|number| {
        let discard = ["auto", "cards"][number as usize % 2];
        let onto = ["any", "suit"][number as usize / 2 % 2];
        let game = [Game::SimpleSimon, Game::MrsMop][number as usize / 4 % 2];
        DealId::from(number + 1).deal(rules(game, &[("discard", &discard), ("runs-onto", &onto)])).unwrap()
    });
    let small = decks(600).filter_map(|seed| game_graph(&deck(seed))).flat_map(|(positions, _)| positions);
    for position in small.chain(full_size).filter(|position| position.stock().is_empty() && !position.is_won()) {
        let has_steps = |no_prune: &[String]| {
            let mut steps = Vec::new();
            Spider::pack(&position, &Tuning { no_prune, ..Tuning::default() }).unwrap().steps(&mut steps);
            !steps.is_empty()
        };
        if !has_steps(&[]) && has_steps(&["loose-cards".to_owned()]) {
            uses += 1;
            assert!(loose_cards_holds(&mut LooseCards::new(*position.rules()), &position), "{position}");
        }
    }
    assert!(uses > 1000, "{uses}");
}

#[test]
fn the_lemmas_are_refused_for_other_games_and_larger_decks() {
    let larger =
        "game: spider\nrules: ranks=14 columns=1\n1: AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS 14S".parse().unwrap();
    let others = [Game::CreepyCrawly, Game::Calculation].map(|game| DealId::from(1).deal(Rules::new(game)).unwrap());
    others.iter().chain([&larger]).for_each(assert_refuses_every_loss);
    assert!(matches!(proof_of(&larger).0, Evidence::ClosedSet(_)));
}

#[test]
fn a_check_stops_at_its_limits_whatever_the_proof_states() {
    let position = DealId::from(1).deal(Rules::new(Game::Spider)).unwrap();
    for evidence in [Evidence::PrunedArrangement { states: u64::MAX }, Evidence::Exhaustion { states: u64::MAX }] {
        let proof = Proof(evidence);
        for (options, limit) in [
            (Options { memory: 1 << 16, ..Options::default() }, Limit::Memory),
            (Options { node_limit: Some(100), ..Options::default() }, Limit::Nodes),
            (Options { time_limit: Some(Default::default()), ..Options::default() }, Limit::Time),
        ] {
            assert!(proof.check_within(&position, &options).unwrap_err().to_string().starts_with(&limit.to_string()));
        }
    }
}

#[test]
fn a_false_verdict_gets_no_proof() {
    let options = Options { threads: 1, ..Options::default() };
    let (won, lost): (Vec<_>, Vec<_>) = (0..60).map(deck).partition(|position| proof_of(position).claims_win());
    let loss = solve(&lost[0], &options).unwrap();
    for position in won.iter().filter(|position| game_graph(position).is_some()) {
        assert!(matches!(prove(position, &loss, &options, MAX_FILE_BYTES), Err(NoProof::Fault(_))), "{position}");
    }
}

#[test]
fn a_file_has_the_first_version_that_knew_its_proof() {
    let position = deck(0);
    for (evidence, version) in [(Evidence::Win(Vec::new()), 1), (Evidence::EndlessPlaces, 2)] {
        let mut bytes = ProofFile::new(&position, Proof(evidence)).to_bytes();
        assert_eq!(bytes[16], version);
        bytes[16] = 3 - version;
        assert!(matches!(ProofFile::from_bytes(&bytes), Err(FileError::Damaged(_))));
    }
}

#[test]
fn whatever_the_engines_relaxations_refute_the_checker_does_in_no_more_states() {
    let mut uses = [0; 2];
    let full_size = decks(60).map(|number| DealId::from(number + 1).deal(Rules::new(Game::SimpleSimon)).unwrap());
    for position in decks(3000).map(deck).chain(full_size).filter(|position| !position.is_won()) {
        let (kind, evidence) = match with_budget(1, 1 << 28, |budget| refute(&position, budget.slice(20_000))) {
            Ok(Some(Refutation::EndlessPlaces)) => (0, Evidence::EndlessPlaces),
            Ok(Some(Refutation::AnyArrangement { states })) => (1, Evidence::PrunedArrangement { states }),
            _ => continue,
        };
        uses[kind] += 1;
        assert_eq!(Proof(evidence).check(&position), Ok(()), "{position}");
    }
    assert!(uses.iter().all(|&count| count > 100), "{uses:?}");
}

#[test]
fn a_proof_has_only_the_time_that_the_search_left() {
    let position = DealId::from(1955).deal("spiderette".parse().unwrap()).unwrap();
    let mut solution = solve(&position, &Options::repeatable()).unwrap();
    let hour = Duration::from_secs(3600);
    let options = Options { time_limit: Some(hour), ..Options::repeatable() };
    let refusals = [hour, Duration::ZERO].map(|elapsed| {
        solution.elapsed = elapsed;
        prove(&position, &solution, &options, u64::MAX).err()
    });
    assert_eq!(refusals, [Some(NoProof::Stopped(Limit::Time)), None]);
}
