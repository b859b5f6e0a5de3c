//! Reasons, goals and proof files, from the command line.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::run::{Scratch, run, run_with_input};

const LOST: &str = "deals/creepy-crawly/lost-crossed-pair.txt";
const WON: &str = "deals/creepy-crawly/won.txt";

#[test]
fn each_kind_of_deadlock_is_named_and_marked_in_its_example() {
    for (example, kind, marks) in [
        ("creepy-crawly/lost-crossed-pair", "a crossed pair of two suits", 4),
        ("creepy-crawly/lost-crossed-pair-one-suit", "a crossed pair within a suit", 4),
        ("creepy-crawly/lost-hidden-card", "a hidden card under its own predecessor", 2),
        ("creepy-crawly/lost-hidden-chain", "a chain through hidden cards", 6),
        ("creepy-crawly/lost-knot", "a knot within one suit", 3),
        ("creepy-crawly/lost-knot-across-suits", "a knot across suits", 5),
        ("creepy-crawly/lost-ring", "a ring of face-up cards", 6),
        ("calculation/lost-blocked-piles", "blocked piles", 4),
    ] {
        let scratch = Scratch::new();
        let json = run(&format!("solve deals/{example}.txt --json")).exits(1).json();
        let reason = json["reason"].as_str().unwrap();
        assert!(reason.ends_with(&format!("({kind})")), "{reason}");
        let ran = run(&format!("solve deals/{example}.txt --html {}", scratch.path("page.html"))).prints(reason);
        assert_eq!(ran.stdout.matches('*').count(), marks, "{}", ran.stdout);
        let page = scratch.read("page.html");
        let marked = page.split_once(r#""marked":["#).and_then(|(_, rest)| rest.split_once(']')).unwrap().0;
        assert!(page.contains(kind) && marked.split(',').count() == marks);
    }
}

#[test]
fn the_knot_in_scotts_paper_is_told_as_he_tells_it() {
    let deal = "game: creepy-crawly\nrules: columns=3\nstock:\n1: QD 9D JD TD\n2: 8D 7D 6D 5D 4D 3D 2D AD\n3: KD";
    run_with_input("solve -", deal)
        .exits(1)
        .prints("9D needs TD, which it would carry along until JD moves; JD needs QD, which lies under 9D");
}

#[test]
fn a_loss_without_a_deadlock_tells_of_the_search_and_the_best_line() {
    for deal in ["creepy-crawly/lost-by-search", "spider/lost", "calculation/lost"] {
        let json = run(&format!("solve deals/{deal}.txt --json")).exits(1).json();
        let reason = json["reason"].as_str().unwrap().replace(',', "");
        assert!(reason.contains(&format!("in {} position", json["nodes"])) && reason.contains("best line"), "{reason}");
    }
}

#[test]
fn every_game_proves_its_wins_and_its_losses() {
    let scratch = Scratch::new();
    let proof = scratch.path("proof");
    for (deal, code, shown) in [
        ("creepy-crawly/won", 0, "is won in"),
        ("spider/won-small", 0, "is won in"),
        ("calculation/won", 0, "is won in"),
        ("creepy-crawly/lost-by-search", 1, "nogood"),
        ("spider/lost", 1, "1 state"),
        ("calculation/lost-blocked-piles", 1, "1 position"),
        ("calculation/lost-two-piles", 1, "learnt clauses"),
    ] {
        let json = run(&format!("solve deals/{deal}.txt --json --proof {proof}")).exits(code).json();
        assert_eq!(json["proof"], json!({"bytes": fs::metadata(&proof).unwrap().len()}));
        run(&format!("verify deals/{deal}.txt {proof}")).exits(0).prints(shown);
        run(&format!("verify {LOST} {proof}")).exits(1).prints("for another deal");
    }
}

#[test]
fn each_argument_for_spider_verifies_from_its_stored_file() {
    let verify = |name: &str| format!("verify tests/version-2/proofs/{name}.txt tests/version-2/proofs/{name}.proof");
    for (name, shown) in [("endless-places", "1 lemma"), ("any-arrangement", "states"), ("exhaustion", "states")] {
        run(&verify(name)).exits(0).prints(shown);
    }
    let newer = "verify tests/version-2/proofs/any-arrangement.txt tests/version-3/proofs/any-arrangement.proof";
    run(newer).exits(0).prints("states");
    run(&format!("{} --time-limit 0s", verify("any-arrangement"))).exits(1).prints("the time limit was reached");
}

#[test]
fn a_loss_of_spider_with_locked_ranks_is_told_and_marked() {
    let scratch = Scratch::new();
    let cards = "game: spider\nrules: ranks=5 columns=2\nstock: 3H 5H 2H 3S\n1: 4S 4H 2S\n2: 5S AH AS";
    let deal = scratch.write("deal.txt", cards);
    let json = run(&format!("solve {deal} --json")).exits(1).json();
    let reason = json["reason"].as_str().unwrap();
    assert!(reason.contains("row 1 buries it under 3H") && reason.ends_with("(locked ranks)"), "{reason}");
    let ran = run(&format!("solve {deal} --html {}", scratch.path("page.html"))).prints(reason);
    ["4S*", "4H*", "2S*", "3H*", "5S*"].into_iter().fold(ran, |ran, marked| ran.prints(marked));
    assert!(scratch.read("page.html").contains(reason));
    run(&format!("rate {deal} --check --out {}", scratch.path("out"))).exits(0);
    let line: Value = serde_json::from_str(scratch.read("out").lines().last().unwrap()).unwrap();
    assert_eq!(line["reason"], reason);
}

#[test]
fn a_proof_is_tied_to_its_rules() {
    let scratch = Scratch::new();
    let (proof, deal) = (scratch.path("proof"), run("deal deals/spider/lost.txt").stdout);
    run(&format!("solve deals/spider/lost.txt --proof {proof}")).exits(1);
    run_with_input(&format!("verify - {proof}"), &deal).exits(0);
    run_with_input(&format!("verify - {proof}"), deal.replace("rules:", "rules: discard=manual")).exits(1);
}

#[test]
fn a_damaged_proof_is_bad_input() {
    let scratch = Scratch::new();
    run(&format!("solve {LOST} --proof {}", scratch.path("proof"))).exits(1);
    let bytes = fs::read(scratch.path("proof")).unwrap();
    let changed = |at: usize| [&bytes[..at], &[bytes[at] ^ 2], &bytes[at + 1..]].concat();
    for (file, why) in [
        (bytes[..5].to_vec(), "cut short"),
        (bytes[..bytes.len() - 1].to_vec(), "cut short"),
        (changed(17), "version 513"),
        (changed(100), "checksum"),
    ] {
        run(&format!("verify {LOST} {}", scratch.write("bad", file))).refuses(why).tells("bad: ");
    }
}

#[test]
fn without_a_proof_the_verdict_stands_and_no_file_is_written() {
    let scratch = Scratch::new();
    let proof = scratch.path("proof");
    for (arguments, code, why) in [
        ("deals/spider/lost.txt --proof-limit 200B", 1, "the verdict stands, but the proof would be larger than 200 B"),
        ("deals/creepy-crawly/won.txt --proof-limit 200B", 0, "raise --proof-limit"),
        ("deals/creepy-crawly/won.txt --node-limit 1", 3, "no verdict to prove"),
        ("deals/creepy-crawly/unseen-three.txt", 3, "every card known"),
    ] {
        let ran = run(&format!("solve {arguments} --json --proof {proof}")).exits(code).tells(why);
        assert!(ran.json()["proof"]["refused"].as_str().unwrap().contains(why) && !Path::new(&proof).exists());
    }
    run(&format!("solve {LOST} --proof {proof} --proof-limit 1GiB")).refuses("256");
    run(&format!("solve {LOST} --proof {proof} --html {proof}")).refuses("same file");
    let deal = scratch.write("deal.txt", fs::read(LOST).unwrap());
    run(&format!("solve {deal} --proof {deal}")).refuses("also the input");
}

#[test]
fn rate_checks_every_loss_and_counts_those_it_cannot() {
    for deals in ["creepy-crawly --deals 1..2000", "scorpion --deals 1..500", "calculation --rule piles=1 --deals 1..5"]
    {
        let json = run(&format!("rate --game {deals} --check --json")).exits(0).json();
        assert!(json["unwinnable"] != 0 && json["proofs"] == json!({"checked": json["unwinnable"], "refused": 0}));
    }
    run(&format!("rate {LOST} tests/version-1/proofs/sure-play.txt --check --proof-limit 20B"))
        .exits(0)
        .prints("proved and checked in this run: 1 of 2")
        .tells("sure-play.txt stands, but the proof would be larger");
}

#[test]
fn rate_writes_the_reason_that_solve_gives() {
    let scratch = Scratch::new();
    run(&format!("rate --game creepy-crawly --deals 13083 --out {}", scratch.path("out"))).exits(0);
    let line: Value = serde_json::from_str(scratch.read("out").lines().last().unwrap()).unwrap();
    assert_eq!(line["reason"], run(&format!("solve {LOST} --json")).json()["reason"]);
}

#[test]
fn a_goal_gets_a_line_that_can_be_played_and_the_verdict_after_it() {
    let (scratch, deal, mut verdicts) = (Scratch::new(), "deals/creepy-crawly/won-narrowly.txt", Vec::new());
    for card in ["6D", "QC", "9D", "5H", "AC", "KH"] {
        let json = run(&format!("hint {deal} --goal {card} --json")).exits(0).json();
        let played = scratch.write("moves.json", json!({"moves": json["moves"]}).to_string());
        let reached = run(&format!("deal {deal} --played {played}")).exits(0).stdout;
        assert_eq!(run_with_input("solve - --json", reached).json()["verdict"], json["verdict_after"]);
        verdicts.push(json["verdict_after"].clone());
    }
    assert!(verdicts.contains(&json!("winnable")) && verdicts.contains(&json!("unwinnable")), "{verdicts:?}");
}

#[test]
fn a_goal_that_cannot_be_met_says_why() {
    run(&format!("hint {LOST} --goal 6H")).exits(0).prints("No line ever moves 6H");
    run(&format!("hint {WON} --goal 4D --node-limit 1")).exits(0).prints("raise --node-limit");
    run("hint deals/creepy-crawly/won-narrowly.txt --goal 4X").refuses("--goal");
    run("hint deals/creepy-crawly/lost-ring.txt --goal 4D --ask").refuses("--ask");
    run("hint deals/spider/lost.txt --goal 4H").refuses("creepy-crawly");
    run("hint deals/creepy-crawly/unseen.txt --goal 4H").refuses("known");
    let deal = "game: creepy-crawly\nrules: ranks=3 columns=2\nstock:\n1: 3S 2S\n2: AS";
    run_with_input("hint - --goal 2S", deal).refuses("already lies");
    run_with_input("hint - --goal 2H", deal).refuses("not in play");
}
