//! The library as a caller meets it: nouns as text and in serde, and mistakes that are errors.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;
use winnable::explain::{approach, best_line, in_cards};
use winnable::hint::{Effort, advise};
use winnable::proof::prove;
use winnable::*;

fn survives_serde<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    assert_eq!(&serde_json::from_str::<T>(&serde_json::to_string(value).unwrap()).unwrap(), value);
}

fn survives_text<T: FromStr<Err: Debug> + Display + Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    assert_eq!(&format!("{value:#}").parse::<T>().unwrap(), value);
    survives_serde(value);
}

fn options() -> Options {
    let mut options = Options::default();
    (options.threads, options.node_limit) = (1, Some(300_000));
    options
}

fn unseen() -> Deal {
    include_str!("../../deals/creepy-crawly/unseen.txt").parse().unwrap()
}

#[test]
fn every_noun_reads_back_from_its_text_and_from_serde() {
    for rules in Game::ALL.iter().map(|&game| Rules::new(game)).chain(["spider suits=3 discard=cards".parse().unwrap()])
    {
        survives_text(&rules.game());
        survives_text(&rules);
        let mut game = Played::new(DealId::from(2).deal(rules).unwrap());
        game.start().stand_in().stock().iter().for_each(survives_text);
        let solution = solve(game.start().stand_in(), &options()).unwrap();
        survives_serde(&solution);
        for (index, next) in solution.moves.iter().enumerate() {
            survives_text(next);
            game.play_text(&next.to_string()).unwrap();
            if (solution.moves.len() - index) % 20 == 1 {
                survives_text(game.reached().stand_in());
                survives_serde(&game);
            }
        }
    }
    survives_text(&unseen());
    survives_text(&Card::new(Rank::new(Rank::MAX).unwrap(), Suit::Diamonds));
    survives_text(&"pysol:ms7".parse::<DealId>().unwrap());
    survives_text(&Strategy::BestFirst);
    survives_serde(&Verdict::Unknown(Limit::Time));
    survives_serde(&Slot::Column { column: 1, depth: 2 });
}

#[test]
fn text_that_is_no_noun_is_an_error() {
    for text in ["", " ", "0S", "é", "7♥", "KHH", "99999999999S", "c1 to", "c1 to c2 (x cards)", "spider suits"] {
        assert!(text.parse::<Card>().is_err() && text.parse::<Move>().is_err(), "{text}");
        assert!(text.parse::<Rules>().is_err() && text.parse::<Deal>().is_err(), "{text}");
    }
    let stored = serde_json::json!({"deal": unseen(), "moves": [Move::DEAL]});
    assert!(serde_json::from_value::<Played>(stored).unwrap_err().to_string().starts_with("move 1"));
}

#[test]
fn a_refused_move_or_card_leaves_the_game_as_it_was() {
    let mut game = Played::new(unseen());
    let (before, seen) = (game.clone(), "6S".parse().unwrap());
    let places = [Place::Stock, Place::Discard, Place::Column(0), Place::Column(u32::MAX), Place::Foundation(u32::MAX)];
    for (from, to) in places.into_iter().flat_map(|from| places.map(|to| (from, to))) {
        assert!([0, 1, 6, u32::MAX].into_iter().all(|count| game.play(Move { from, to, count }).is_err()));
    }
    for slot in [Slot::Stock(0), Slot::Stock(usize::MAX), Slot::Column { column: usize::MAX, depth: usize::MAX }] {
        assert!(!game.reveal(slot, seen).unwrap_err().to_string().is_empty());
    }
    assert!(game.play_text("AS -> 2S; AS -> 2S").is_err());
    assert_eq!((game.undo(), &game), (None, &before));
}

#[test]
fn the_solution_of_another_position_gets_no_proof() {
    for &game in Game::ALL {
        let [position, other] = [2, 3].map(|number| DealId::from(number).deal(Rules::new(game)).unwrap());
        let mut solution = solve(&other, &options()).unwrap();
        solution.verdict = Verdict::Winnable;
        assert!(prove(&position, &solution, &options(), 1 << 16).is_err(), "{game}");
        if solve(&position, &options()).unwrap().verdict == Verdict::Winnable {
            let mut options = options();
            (solution.verdict, options.time_limit) = (Verdict::Unwinnable, Some(std::time::Duration::from_millis(200)));
            assert!(prove(&position, &solution, &options, 1 << 16).is_err(), "{game}");
        }
    }
}

#[test]
fn every_job_takes_a_won_position_and_limits_of_zero() {
    let (mut nothing, mut effort) = (Options::default(), Effort::default());
    (nothing.threads, nothing.memory, nothing.node_limit, effort.samples) = (0, 0, Some(0), 0);
    for game in [Game::CreepyCrawly, Game::Spider, Game::Calculation] {
        let mut position = DealId::from(2).deal(Rules::new(game)).unwrap();
        assert_ne!(solve(&position, &nothing).unwrap().verdict, Verdict::Unwinnable);
        advise(&Played::new(position.clone()), &nothing, effort).unwrap();
        solve(&position, &options()).unwrap().moves.into_iter().for_each(|next| position.play(next).unwrap());
        let solution = solve(&position, &options()).unwrap();
        assert!(prove(&position, &solution, &nothing, 0).unwrap().claims_win());
        assert_eq!((in_cards(&position), best_line(&position, u64::MAX).unwrap().of), (None, 0));
        assert!(approach(&position, "AS".parse().unwrap(), &nothing).is_err());
        assert_eq!(advise(&Played::new(position), &options(), effort).unwrap().next_move(), None);
    }
    assert!(advise(&Played::new(unseen()), &nothing, effort).is_ok());
}

#[test]
fn three_suits_have_twice_the_spades_and_open_spider_hides_nothing() {
    let rules = Rules::new(Game::Spider).set(Rule::Suits(3)).unwrap().set(Rule::AllFaceUp(true)).unwrap();
    for id in ["7", "kpat:7"] {
        let position = id.parse::<DealId>().unwrap().deal(rules).unwrap();
        let cards = || position.stock().iter().chain(position.columns().iter().flat_map(Column::face_up));
        assert_eq!(Suit::ALL.map(|suit| cards().filter(|card| card.suit() == Some(suit)).count()), [26, 52, 26, 0]);
        assert_eq!(position.to_layout().validate().as_ref(), Ok(&position));
    }
    let deal = "game: spider\nrules: suits=3 ranks=1 columns=1 discard=manual\nstock: ??*7\n1: AC".parse();
    let Ok(Deal::Partial(partial)) = deal else { panic!("{deal:?}") };
    assert_eq!(partial.pool().iter().map(Card::to_string).collect::<String>(), "ACASASASASAHAH");
}

#[test]
fn scorpion_can_be_lost_for_having_to_deal_last() {
    let cards = "stock: QH 8D JS
        1: <KD> <AD> <JD> 9C TC TH 9D\n2: <QC> <TD> <5C> 6H 4S 4C 5H\n3: <8S> <6D> <JH> AH 7H 3C QS
        4: <KH> <8H> <2C> TS 7C 7S 2H\n5: 3S 7D 3D 4D 2S 6C 4H\n6: 9H QD 9S KC KS JC 5D\n7: AC 2D 3H AS 8C 6S 5S";
    for (when, verdict) in [("any", Verdict::Winnable), ("stuck", Verdict::Unwinnable)] {
        let position: Position = format!("game: scorpion\nrules: deal-when={when}\n{cards}").parse().unwrap();
        let solution = solve(&position, &options()).unwrap();
        assert_eq!(solution.verdict, verdict);
        assert_eq!(position.legal_moves().contains(&Move::DEAL), when == "any");
        prove(&position, &solution, &options(), 1 << 24).unwrap();
    }
}
