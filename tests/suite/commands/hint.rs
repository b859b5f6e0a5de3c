//! `winnable hint`, with every card known.

use serde_json::{Value, json};
use winnable::{Move, Options, Position, Verdict, solve};

use crate::run::{run, run_with_input};

const NARROW: &str = "deals/creepy-crawly/won-narrowly.txt";

fn position(deal: &str) -> Position {
    run(&format!("deal {deal}")).exits(0).stdout.parse().unwrap()
}

fn hint(deal: &str, played: &[Move]) -> Value {
    run_with_input(&format!("hint {deal} --played - --json --threads 1"), json!(played).to_string()).exits(0).json()
}

fn moves(list: &Value) -> Vec<Move> {
    serde_json::from_value(list.clone()).unwrap()
}

fn verdict_after(start: &Position, played: &[Move]) -> Verdict {
    let mut position = start.clone();
    played.iter().for_each(|&made| position.play(made).unwrap());
    solve(&position, &Options::default()).unwrap().verdict
}

#[test]
fn every_legal_move_is_listed_as_safe_or_losing_and_rightly() {
    let start = position(NARROW);
    let hint = run(&format!("hint {NARROW} --json --time-limit none")).exits(0).json();
    let (safe, losing): (Vec<_>, Vec<_>) =
        start.legal_moves().into_iter().partition(|&first| verdict_after(&start, &[first]) == Verdict::Winnable);
    assert!(!losing.is_empty() && safe.contains(&serde_json::from_value(hint["move"].clone()).unwrap()));
    assert_eq!((moves(&hint["safe"]), moves(&hint["losing"])), (safe, losing));
}

#[test]
fn following_the_hints_wins() {
    for deal in [NARROW, super::SMALL_SPIDER] {
        let (mut position, mut played) = (position(deal), Vec::new());
        while !position.is_won() {
            played.push(serde_json::from_value(hint(deal, &played)["move"].clone()).unwrap());
            position.play(played[played.len() - 1]).unwrap();
            assert!(played.len() < 100, "the hints for {deal} go round in a circle");
        }
    }
}

#[test]
fn the_move_that_lost_the_game_is_named_with_one_that_wins() {
    for deal in [NARROW, "deals/calculation/won.txt"] {
        let (start, mut played) = (position(deal), Vec::new());
        let mut position = start.clone();
        for _ in 0..30 {
            let Some(&careless) = position.legal_moves().last() else { break };
            position.play(careless).unwrap();
            played.push(careless);
        }
        let hint = hint(deal, &played);
        let number = hint["lost_at"].as_u64().unwrap() as usize;
        assert_eq!(verdict_after(&start, &played[..number]), Verdict::Unwinnable);
        played[number - 1] = serde_json::from_value(hint["instead"].clone()).unwrap();
        assert_eq!(verdict_after(&start, &played[..number]), Verdict::Winnable);
    }
}

#[test]
fn no_move_is_blamed_for_a_deal_that_was_lost_from_the_start() {
    run("hint deals/creepy-crawly/lost.txt --played deal").exits(0).prints("lost from the start");
}

#[test]
fn a_limit_gives_no_move() {
    let hint = run("hint deals/spider/won-four-suits.txt --node-limit 3 --json").json();
    assert_eq!((&hint["verdict"], &hint["move"]), (&json!("unknown"), &Value::Null));
}
