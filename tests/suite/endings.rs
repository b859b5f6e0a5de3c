//! Games with few unseen cards, and hidden cards that are known.

use std::collections::{HashMap, HashSet};

use winnable::hint::{Effort, Estimate, Hint, advise};
use winnable::players::{Contestant, Expert, Referee, View};
use winnable::{Deal, DealId, Move, Options, Played, Position, Slot, ask};

use crate::blind::as_seen;

fn estimate(text: &str) -> Estimate {
    let mut effort = Effort::default();
    (effort.time, effort.samples) = (None, 0);
    match advise(&Played::new(text.parse::<Deal>().unwrap()), &Options::default(), effort).unwrap() {
        Hint::Estimated(estimate) => estimate,
        Hint::Exact(_) => panic!("every card is known"),
    }
}

/// The most of these positions, which look alike, that one player can win. It is a brute force that shares no code with
/// the product's search: it moves all positions at once, and parts them when they come to look different.
fn most_won(alike: Vec<Position>) -> u64 {
    let (mut open, mut seen, mut most) = (vec![alike], HashSet::new(), 0);
    while let Some(positions) = open.pop() {
        if positions[0].is_won() || most == positions.len() as u64 {
            return positions.len() as u64;
        }
        for next in positions[0].legal_moves() {
            let mut groups = HashMap::<String, Vec<Position>>::new();
            for mut position in positions.iter().cloned() {
                position.play(next).unwrap();
                groups.entry(as_seen(&position)).or_default().push(position);
            }
            if groups.len() > 1 {
                most = most.max(groups.into_values().map(most_won).sum());
            } else {
                open.extend(groups.into_values().filter(|group| seen.insert(group[0].clone())));
            }
        }
    }
    most
}

#[test]
fn the_odds_without_peeking_are_those_of_a_brute_force() {
    let games = [
        "creepy-crawly ranks=3 columns=4 height=2 face-down=1",
        "calculation ranks=5 piles=1",
        "calculation ranks=5 piles=2",
        "spider ranks=3 columns=3 decks=1 suits=2 height=3 face-down=1",
        "spider ranks=3 columns=3 decks=1 suits=4 height=4 face-down=1 discard=manual",
    ];
    let options = Options { threads: 1, ..Options::default() };
    // The games that are sure to be won, and those in which peeking would win more.
    let (mut sure, mut guesses) = (0, 0);
    for (rules, number) in games.into_iter().flat_map(|rules| (1..=40).map(move |number: u64| (rules, number))) {
        let mut position = DealId::from(number).deal(rules.parse().unwrap()).unwrap();
        let mut player = Contestant::named(position.game(), "casual").unwrap().player(number);
        while let Ok(deal @ Deal::Partial(partial)) = &as_seen(&position).parse() {
            if partial.arrangement_count() <= Some(12) {
                let answer = ask(deal, &options).unwrap();
                let Some(odds) = answer.without_peeking else { break };
                let truth = most_won(partial.arrangements().collect());
                assert_eq!((odds.won, odds.at_most), (truth, truth), "{deal}");
                assert_eq!((answer.conclusion.name(), odds.is_sure()), ("unknown", Some(truth == odds.arrangements)));
                let wins = |truth: &Position| Referee::new(deal.clone(), truth.clone()).is_won_by(&mut Expert::new(0));
                assert_eq!(partial.arrangements().filter(wins).count() as u64, truth, "the expert in\n{deal}");
                let plan = Expert::new(0).plan_for(deal).unwrap();
                assert_eq!((plan.chance, plan.is_exact), (Some(truth as f32 / odds.arrangements as f32), true));
                sure += u32::from(truth == odds.arrangements);
                guesses += u32::from(truth < answer.arrangements.unwrap().winnable);
                break;
            }
            let Some(chosen) = player.choose(&View::of(&position)) else { break };
            position.play(chosen).unwrap();
        }
    }
    assert!(sure > 10 && guesses > 3, "{sure} sure, {guesses} with a guess");
}

#[test]
fn a_game_that_is_sure_to_be_won_is_said_to_be() {
    let text = "game: spider\nrules: ranks=3 columns=3 decks=1\ndiscarded: C D\n1: ?? 2S AS\n2: ?? 2H\n3: AH";
    let answer = ask(&text.parse().unwrap(), &Options::default()).unwrap();
    let odds = answer.without_peeking.unwrap();
    assert_eq!((answer.conclusion.name(), odds.is_sure(), odds.arrangements), ("unknown", Some(true), 2));
    let stopped = ask(&text.parse().unwrap(), &Options { node_limit: Some(0), ..Options::default() }).unwrap();
    assert_eq!(stopped.without_peeking.and_then(|odds| odds.is_sure()), None);
}

/// The last row buries the board three times in ten, however tidy it is.
#[test]
fn the_chance_before_a_dangerous_last_row_is_not_overstated() {
    let text = "game: spider\nrules: suits=1\ndiscarded: S S S S\nstock: ??*10\n1: 6S 6S 5S 4S\n2: KS QS JS 9S 8S 2S AS\n\
        3: KS QS JS 6S 5S 4S\n4: ??*1 8S\n5: 5S 4S\n6: 2S AS\n7: KS QS JS TS 9S 8S\n8: 9S QS JS TS 9S 8S\n\
        9: 6S 5S 4S 3S 2S AS\n10: 2S";
    let chance = estimate(text).plan.unwrap().chance.unwrap();
    assert!((0.6..0.85).contains(&chance), "{chance}");
}

#[test]
fn a_hint_prepares_for_a_row_that_has_been_named() {
    let text = "game: spider\nrules: suits=1\ndiscarded: S\nstock: TS TS 8S 5S 5S QS QS KS 5S AS\n1: ??*5 TS 9S\n2: ??*3 2S\n\
        3: ??*2 7S KS QS JS TS 9S 8S 7S 6S\n4: ??*5 KS QS JS TS 2S AS\n5: KS QS JS TS 9S 8S 7S 6S\n6: ??*1 4S\n\
        7: ??*2 KS 4S 3S 2S 9S TS 9S 8S 7S\n8: ??*4 KS 4S 6S KS\n9: ??*4 2S 4S 3S 2S AS\n10: ??*4 7S 6S 4S 3S 2S AS";
    assert_ne!(estimate(text).best().unwrap(), Move::DEAL);
}

#[test]
fn knowing_more_cards_wins_more_games() {
    let rules = "spider ranks=6 columns=5 decks=1 suits=4 height=3 face-down=2".parse().unwrap();
    let wins = |is_named: fn(&Slot) -> bool| {
        let is_won = |&number: &u64| {
            let position = DealId::from(number).deal(rules).unwrap();
            let Ok(Deal::Partial(partial)) = as_seen(&position).replace("rules:", "rules: suits=4").parse() else {
                panic!("no card is hidden")
            };
            let truth = Deal::Known(position.clone());
            let name = |deal: Deal, &slot: &Slot| deal.reveal(slot, truth.card(slot).unwrap()).unwrap();
            let known = partial.unseen().iter().filter(|slot| is_named(slot)).fold(partial.clone().into(), name);
            Referee::new(known, position).is_won_by(&mut Expert::hasty(0))
        };
        (1..=80).filter(is_won).count()
    };
    let (none, stock) = (wins(|_| false), wins(|slot| matches!(slot, Slot::Stock(_))));
    let columns = wins(|slot| matches!(slot, Slot::Column { .. }));
    assert!(stock > none && columns > none, "{none} blind, {stock} knowing the stock, {columns} knowing the columns");
}

#[test]
fn a_hint_lists_plans_that_lead_to_different_cards_the_best_first() {
    for (rules, number) in [("spider", 1), ("creepy-crawly", 2), ("calculation", 1)] {
        let text = as_seen(&DealId::from(number as u64).deal(rules.parse().unwrap()).unwrap());
        let Estimate { plan, others, .. } = estimate(&text);
        let plans: Vec<_> = plan.into_iter().chain(others).collect();
        let end = |moves: &[Move]| moves.last().map(|last| if rules == "calculation" { last.to } else { last.from });
        let ends: HashSet<_> = plans.iter().map(|plan| end(&plan.moves)).collect();
        assert!(plans.len() > 1 && ends.len() == plans.len(), "{rules}: {plans:?}");
        assert!(plans.is_sorted_by(|one, next| one.chance.unwrap() >= next.chance.unwrap()), "{rules}: {plans:?}");
    }
}
