//! `winnable verify`, on result files.

use serde_json::{Value, json};

use super::{CRAWLY, SMALL_SPIDER};
use crate::run::{Ran, run, run_with_input};

fn verify(result: &Value) -> Ran {
    run_with_input(&format!("verify {SMALL_SPIDER} -"), result.to_string())
}

fn win() -> Value {
    run(&format!("solve {SMALL_SPIDER} --json")).exits(0).json()
}

#[test]
fn a_win_holds_only_for_its_own_deal() {
    verify(&win()).exits(0).prints("Verified");
    run_with_input(&format!("verify {CRAWLY} -"), win().to_string()).exits(1);
    run_with_input("verify deals/spider/won.txt -", win().to_string()).exits(1);
}

#[test]
fn the_first_illegal_move_is_named_with_its_cause() {
    let moves = json!([{"from": "c1", "to": "c2"}, {"from": "c3", "to": "c1"}, {"from": "c9", "to": "c1"}]);
    verify(&json!({"verdict": "winnable", "moves": moves}))
        .exits(1)
        .prints("move 2 (c3 to c1) is illegal: 4S is not one rank higher than 4H");
}

#[test]
fn legal_moves_that_stop_short_are_no_win() {
    let mut result = win();
    result["moves"].as_array_mut().unwrap().pop();
    verify(&result).exits(1).prints("cards left");
}

#[test]
fn a_claim_without_evidence_does_not_hold() {
    for verdict in ["winnable", "unwinnable", "unknown"] {
        verify(&json!({"verdict": verdict})).exits(1).prints("Not verified");
    }
    let win = run(&format!("solve {CRAWLY} --json")).stdout;
    run_with_input("verify deals/creepy-crawly/unseen.txt -", win).exits(1).prints("unseen");
}

#[test]
fn a_file_that_is_no_result_is_bad_input() {
    verify(&json!({"format": 2, "verdict": "winnable"})).refuses("format 2");
    verify(&json!({"verdict": "likely"})).refuses("likely");
    verify(&json!({"moves": [{"from": "c0", "to": "c1"}]})).refuses("\"c0\" is not a place");
    for text in ["", "{\"moves\": [", "hello", &"[".repeat(100_000)] {
        run_with_input(&format!("verify {SMALL_SPIDER} -"), text).refuses("standard input");
    }
    run("verify - -").refuses("both");
}
