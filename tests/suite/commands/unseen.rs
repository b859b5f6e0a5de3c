//! `solve` and `hint` on deals with `??`.

use serde_json::json;

use super::CRAWLY;
use crate::run::{Ran, run, run_with_input};

/// Runs a command on a deal in which these cards have become unseen.
fn hiding(command: &str, deal: &str, cards: &[&str]) -> Ran {
    let text = run(&format!("deal {deal}")).stdout;
    run_with_input(command, cards.iter().fold(text, |text, card| text.replace(card, "??")))
}

#[test]
fn the_only_card_that_can_be_there_is_filled_in_and_named() {
    let ran = hiding("solve -", CRAWLY, &["<KD>"]).exits(0);
    assert!(ran.stdout.lines().any(|line| line.starts_with("Note:") && line.contains("KD")), "{ran:?}");
    hiding("solve - --json", CRAWLY, &["<KD>"]).exits(0).tells("KD");
}

#[test]
fn few_arrangements_are_all_tried_and_counted_as_if_each_were_the_deal() {
    let text = run("deal deals/creepy-crawly/unseen-three.txt").stdout;
    let orders = ["2H TD KD", "2H KD TD", "TD 2H KD", "TD KD 2H", "KD 2H TD", "KD TD 2H"];
    let arranged =
        |order: &str| order.split(' ').fold(text.clone(), |it, card| it.replacen("??", &format!("<{card}>"), 1));
    let won = orders.iter().filter(|order| run_with_input("solve -", arranged(order)).code == Some(0)).count();
    assert_eq!(won, 4);
    let result = run_with_input("solve - --json", &text).exits(3).prints("winnable in 4 of 6 arrangements").json();
    assert_eq!(result["arrangements"], json!({"winnable": 4, "unwinnable": 2, "unknown": 0}));
}

#[test]
fn a_guess_is_never_passed_off_as_the_deal() {
    let ran = hiding("solve - --json", CRAWLY, &["<2H>", "<TD>"]).exits(3).prints("winnable in 2 of 2");
    assert!(ran.json()["moves"].is_null());
    let board = hiding("solve -", CRAWLY, &["<2H>", "<TD>"]).stdout;
    assert!(!board.contains("2H") && !board.contains("TD"), "{board}");
}

#[test]
fn a_deal_that_every_arrangement_loses_is_unwinnable() {
    let (deal, cards) = ("deals/creepy-crawly/lost.txt", ["<9D>", "<7D>"]);
    hiding("solve -", deal, &cards).exits(1).prints("lost however the hidden cards lie");
    assert_eq!(hiding("hint - --json", deal, &cards).exits(0).json()["verdict"], "unwinnable");
}

#[test]
fn an_arrangement_that_a_limit_leaves_open_is_not_a_loss() {
    hiding("solve - --node-limit 1", CRAWLY, &["<2H>", "<TD>"]).exits(3).prints("--node-limit");
}

#[test]
fn too_many_arrangements_give_unknown_without_a_search() {
    let result = run("solve deals/spider/unseen.txt --json").exits(3).prints("winnable hint").json();
    assert_eq!(result["nodes"], 0);
}

#[test]
fn a_hint_ranks_the_moves_and_says_that_it_is_an_estimate() {
    let command = "hint deals/creepy-crawly/unseen.txt --samples 50 --threads 1";
    run(command).exits(0).prints("estimate").prints("of 50 sampled arrangements");
    let hint = run(&format!("{command} --json")).json();
    assert_eq!((&hint["verdict"], &hint["estimate"]), (&json!("unknown"), &json!(true)));
    let ranking = hint["ranking"].as_array().unwrap();
    let wins: Vec<_> = ranking.iter().map(|entry| entry["winnable"].as_u64().unwrap()).collect();
    assert!(wins.is_sorted_by(|better, worse| better >= worse) && wins[0] > wins[5], "{wins:?}");
    assert_eq!(hint["move"], hint["plan"][0]);
    assert!((0.5..0.8).contains(&hint["chance"].as_f64().unwrap()), "{hint}");
    assert_eq!(run(&format!("{command} --json")).json(), hint);
}

#[test]
fn in_calculation_a_card_that_can_go_up_does() {
    let deal = "game: calculation\nfoundations: A 2 3 4\nstock: 8 ??*47\n1:\n2:\n3:\n4:";
    let hint = run_with_input("hint - --json --samples 3", deal).exits(0).json();
    assert_eq!(hint["move"], json!({"from": "stock", "to": "f4"}));
}
