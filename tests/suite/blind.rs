//! The blind players, and losses that the cards in view show.

use std::collections::HashSet;

use winnable::hint::{Effort, advise, lost_anyhow};
use winnable::players::{Contestant, Expert, View, play_out};
use winnable::{Card, Deal, DealId, Game, Move, NotPlayed, Options, Played, Position, Rules, Verdict, solve};

fn deal(rules: &str, number: u64) -> Position {
    DealId::from(number).deal(rules.parse().unwrap()).unwrap()
}

/// With the hidden cards in other places.
fn reshuffled(position: &Position, by: usize) -> Position {
    let (mut layout, shown) = (position.to_layout(), usize::from(position.rules().draws_singly()));
    let down = layout.columns.iter_mut().flat_map(|column| &mut column.cards[..column.face_down]);
    let mut hidden: Vec<&mut Card> = down.chain(layout.stock.iter_mut().skip(shown)).collect();
    let cards: Vec<Card> = hidden.iter().rev().map(|card| **card).collect();
    hidden.iter_mut().zip(cards.iter().cycle().skip(by)).for_each(|(place, card)| **place = *card);
    layout.validate().unwrap()
}

/// The position as deal text, with `??` for every hidden card.
pub fn as_seen(position: &Position) -> String {
    let line = |line: &str| match line.strip_prefix("stock:") {
        Some(stock) => {
            let (mut cards, shown) = (stock.split_whitespace(), usize::from(position.rules().draws_singly()));
            let next: String = cards.by_ref().take(shown).collect();
            format!("stock: {next}{}\n", " ??".repeat(cards.count()))
        }
        None => {
            line.split(' ').map(|word| if word.starts_with('<') { "??" } else { word }).collect::<Vec<_>>().join(" ")
                + "\n"
        }
    };
    position.to_string().lines().map(line).collect()
}

#[test]
fn no_players_move_depends_on_where_the_hidden_cards_lie() {
    let mut compared = 0;
    for (&game, number) in Game::ALL.iter().zip(1..) {
        for contestant in Contestant::all(game) {
            let start = DealId::from(number).deal(Rules::new(game)).unwrap();
            let (mut position, mut player, mut twin) = (start, contestant.player(number), contestant.player(number));
            for by in 0..12 {
                let chosen = player.choose(&View::of(&position));
                assert_eq!(chosen, twin.choose(&View::of(&reshuffled(&position, by))), "{contestant:?} in\n{position}");
                let Some(chosen) = chosen else { break };
                position.play(chosen).unwrap();
                compared += 1;
            }
        }
    }
    assert!(compared > 250, "{compared}");
}

#[test]
fn the_expert_beats_the_greedy_player() {
    for (rules, deals, least) in [
        ("calculation", 12, 11),
        ("calculation piles=3", 12, 6),
        ("creepy-crawly", 10, 4),
        ("will-o-the-wisp suits=2", 6, 2),
    ] {
        let wins = |name: &str| {
            let contestant = Contestant::named(deal(rules, 1).game(), name).unwrap();
            (1..=deals).filter(|&number| play_out(&deal(rules, number), &mut *contestant.player(0)).unwrap().0).count()
        };
        let (expert, greedy) = (wins("expert"), wins("greedy"));
        assert!(expert >= least && expert > greedy, "{rules}: {expert} and {greedy} of {deals}");
    }
}

#[test]
fn the_expert_plays_legally_under_other_rules() {
    let small = "spider ranks=4 columns=4 suits=2 decks=1";
    let spiders = ["discard=manual", "discard=cards", "runs-onto=suit", "deal-on-empty=yes"]
        .map(|rule| format!("{small} {rule}"));
    let others = [
        "scorpion deal-when=stuck",
        "scorpion discard=manual",
        "calculation piles=2",
        "calculation piles=6",
        "calculation ranks=7",
    ];
    for rules in spiders.iter().map(String::as_str).chain(others) {
        let games: Vec<_> = (1..=4).map(|number| play_out(&deal(rules, number), &mut Expert::new(0))).collect();
        assert!(
            games.iter().all(Result::is_ok) && games.iter().flatten().any(|(_, moves)| moves.len() > 5),
            "{rules}: {games:?}"
        );
    }
}

#[test]
fn a_deal_is_lost_anyhow_only_if_every_arrangement_is_lost() {
    let games = [
        "creepy-crawly ranks=4 columns=4",
        "scorpion ranks=4 columns=4 height=4 face-down=1 discard=manual",
        "calculation ranks=5 piles=2",
        "spider ranks=5 columns=2 decks=1 suits=2 height=9 face-down=1",
        "spider ranks=3 columns=2 decks=1 suits=1 height=4 face-down=1 deal-on-empty=yes",
        "spider ranks=4 columns=3 decks=1 suits=4 height=5 face-down=1 discard=manual",
    ];
    let (mut options, mut kinds) = (Options::default(), std::collections::BTreeSet::new());
    options.threads = 1;
    for (rules, number) in games.into_iter().flat_map(|rules| (1..=120).map(move |number| (rules, number))) {
        let mut position = deal(rules, number);
        let mut player = Contestant::named(position.game(), "random").unwrap().player(number);
        for _ in 0..20 {
            let Ok(Deal::Partial(seen)) = as_seen(&position).parse() else { break };
            if seen.arrangement_count() <= Some(720)
                && let Some(reason) = lost_anyhow(&seen, &options)
            {
                let is_lost = |it: Position| solve(&it, &options).unwrap().verdict == Verdict::Unwinnable;
                assert!(seen.arrangements().all(is_lost), "{reason} in\n{}", as_seen(&position));
                kinds.extend(reason.to_string().rsplit('(').next().map(str::to_owned));
                break;
            }
            let Some(chosen) = player.choose(&View::of(&position)) else { break };
            position.play(chosen).unwrap();
        }
    }
    for kind in [
        "blocked piles)",
        "endless places)",
        "cards out of reach)",
        "a crossed pair of two suits)",
        "a knot across suits)",
    ] {
        assert!(kinds.contains(kind), "{kind} is not in {kinds:?}");
    }
}

#[test]
fn hints_come_to_a_card() {
    let never_deals = "game: spider\nrules: suits=2\ndiscarded: S S S H H\nstock: ??*10\n1: AS\n2: 5H 4H 3H 2H AH\n3: 5S 4S 3S\n4: KH\n\
        5: JH TH 9H 8H 7H 6H 5H 4H 3H 2H AH\n6: 6S\n7: 7H\n8:\n9: KS QS JS TS 9S\n10: KH";
    let kings = "game: creepy-crawly\nstock: ??*4\n1: KD QD JD TD 9D 8D 7D 6D 5D\n2: KH QH JH TH QC JC TC 9C 8C 7C 6C 5C 4C 3C 2C AC\n\
        3: ?? 8H 4D 3D 2D AD\n4:\n5: KC 5H 4H 3H 2H\n6: KS QS JS TS 9S 8S 7S 6S 5S 4S 3S\n7: AS\n8:";
    for text in [never_deals, kings] {
        let (mut deal, mut moves): (Deal, _) = (text.parse().unwrap(), 1..);
        while deal.play(hint(Played::new(deal.clone())).unwrap()).is_ok() {
            assert!(moves.next() < Some(20), "no card has shown in\n{deal}");
        }
    }
}

fn hint(game: Played) -> Option<Move> {
    let mut effort = Effort::default();
    (effort.time, effort.samples) = (Some(std::time::Duration::ZERO), 0);
    advise(&game, &Options::default(), effort).unwrap().next_move()
}

#[test]
fn hints_without_the_earlier_moves_lead_to_the_win() {
    let mut wins = 0;
    for number in 1..=40 {
        let (mut position, mut seen) = (deal("spider ranks=7 columns=6 decks=1 suits=2", number), HashSet::new());
        while let Some(next) = hint(Played::new(position.clone())) {
            assert!(seen.insert(position.clone()), "deal {number} circles at\n{position}");
            position.play(next).unwrap();
        }
        assert!(position.is_won() || seen.is_empty(), "deal {number} is led astray");
        wins += u32::from(position.is_won());
    }
    assert!(wins > 30, "{wins}");
}

#[test]
fn hints_keep_to_the_plan_that_the_player_has_begun() {
    let mut position = deal("spiderette suits=2", 1);
    let (mut game, mut kept) = (Played::new(as_seen(&position).parse::<Deal>().unwrap()), 0);
    while let Some(plan) = Expert::new(0).plan_for(game.reached()).filter(|_| kept < 8) {
        for (index, planned) in plan.moves.into_iter().enumerate() {
            if !game.moves().is_empty() {
                assert_eq!(hint(game.clone()), Some(planned), "after {:?}", game.moves());
                kept += usize::from(index > 0);
            }
            while let Err(NotPlayed::TurnsUp(slot)) = game.play(planned) {
                game.reveal(slot, Deal::Known(position.clone()).card(slot).unwrap()).unwrap();
            }
            position.play(planned).unwrap();
        }
    }
    assert!(kept >= 8, "{kept}");
}
