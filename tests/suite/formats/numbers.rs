//! Deal numbers, ours and other programs'.

use winnable::{DealId, Game, Rules};

use super::{numbered, rules};
use crate::run::{Scratch, run, run_with_input};

const PINNED: &str = include_str!("../../data/numbered-deals.txt");

fn refusal(words: &str, name: &str) -> String {
    name.parse::<DealId>().and_then(|id| id.deal(rules(words))).unwrap_err().to_string()
}

fn notes(words: &str, name: &str) -> Vec<String> {
    name.parse::<DealId>().unwrap().notes(&rules(words)).iter().map(ToString::to_string).collect()
}

#[test]
fn numbered_deals_never_change() {
    for (name, expected) in
        PINNED.lines().filter(|line| !line.starts_with('#')).map(|line| line.split_once(" = ").unwrap())
    {
        let words: Vec<&str> = name.split(' ').collect();
        let text = numbered(&format!("{} {}", words[0], words[2..].join(" ")), words[1]).to_string();
        let rows =
            text.lines().skip_while(|line| !line.starts_with("stock")).map(|line| line.split_once(':').unwrap().1);
        assert_eq!(rows.collect::<Vec<_>>().join(" /").trim(), expected, "{name}");
    }
}

#[test]
fn every_game_is_pinned_in_every_numbering_that_has_it() {
    for game in Game::ALL {
        for name in ["1", "pysol:1", "kpat:1", "solvitaire:1"] {
            let exists = name.parse::<DealId>().unwrap().deal(Rules::new(*game)).is_ok();
            assert_eq!(PINNED.contains(&format!("\n{game} {name} ")), exists, "{game} {name}");
        }
    }
}

#[test]
fn every_numbered_deal_is_a_valid_whole_deck() {
    for game in Game::ALL {
        for first in ["1", "pysol:1", "pysol:ms1", "kpat:1", "solvitaire:1"].map(|name| name.parse::<DealId>().unwrap())
        {
            for position in (31_950..32_050).filter_map(|number| first.with_number(number).deal(Rules::new(*game)).ok())
            {
                assert_eq!((position.cards_left() + position.foundations().len()) % 52, 0);
                assert_eq!(position.to_layout().validate(), Ok(position));
            }
        }
    }
}

#[test]
fn a_number_gives_the_same_cards_under_any_rules() {
    assert_eq!(numbered("spider", "solvitaire:1").rules(), &Rules::new(Game::Spider));
    assert_eq!(numbered("spider discard=manual", "kpat:9").columns(), numbered("spider", "kpat:9").columns());
    assert_eq!(numbered("calculation piles=2", "pysol:9").stock(), numbered("calculation", "pysol:9").stock());
}

#[test]
fn a_number_is_read_as_its_program_shows_it() {
    for (typed, name) in [
        ("PySol:#00042", "pysol:42"),
        (" 42 ", "42"),
        ("pysol:MS42", "pysol:ms42"),
        ("pysol:12,345", "pysol:12345"),
        ("1 000 000", "1000000"),
    ] {
        assert_eq!(typed.parse::<DealId>().unwrap().to_string(), name);
    }
}

#[test]
fn a_number_out_of_range_is_refused_with_the_range() {
    assert!(refusal("spider", "18446744073709551616").contains("from 0 to 18446744073709551615"));
    assert!(refusal("spider", "pysol:100000000000000000001").contains("to pysol:100000000000000000000"));
    assert!(refusal("spider", "kpat:0").contains("from kpat:1 to kpat:2147483647"));
    assert!(refusal("spider", "solvitaire:-1").contains("from solvitaire:0 to solvitaire:2147483647"));
    assert!(refusal("spider", "pysol:1,2").contains("is not a deal number"));
    assert!(refusal("spider", "windows:1").contains("or start with pysol:, kpat: or solvitaire:"));
}

#[test]
fn a_deal_that_a_program_does_not_have_is_refused() {
    assert!(refusal("creepy-crawly", "pysol:1").ends_with("PySolFC does not have Creepy Crawly"));
    assert!(refusal("calculation", "kpat:1").ends_with("KPat does not have Calculation"));
    assert!(refusal("spider suits=2", "solvitaire:1").contains("only with 4 suits"));
    assert!(refusal("spiderette suits=1", "pysol:1").contains("only with 4 suits"));
    assert!(refusal("spider ranks=5", "kpat:1").contains("only a full-size deal"));
}

#[test]
fn another_programs_number_brings_its_rules_and_a_flag_overrides_them() {
    for (game, name, rules) in [
        ("spider", "pysol:1", "discard=manual"),
        ("scorpion", "pysol:ms1", "discard=manual"),
        ("spider", "kpat:1", "deal-on-empty=yes"),
        ("spider", "solvitaire:1", "deal-on-empty=yes discard=cards runs-onto=suit"),
        ("simple-simon", "solvitaire:1", "discard=cards runs-onto=suit"),
        ("will-o-the-wisp", "solvitaire:1", "deal-on-empty=yes discard=cards runs-onto=suit face-up=all"),
        ("spider", "1", ""),
    ] {
        let ran = run(&format!("deal --game {game} --deal {name}")).exits(0);
        assert_eq!((ran.stdout, ran.stderr), (numbered(&format!("{game} {rules}"), name).to_string(), String::new()));
    }
    let ran = run("deal --game spider --deal kpat:1 --rule deal-on-empty=no").exits(0);
    assert_eq!(ran.tells("not the rules of KPat").stdout, numbered("spider", "kpat:1").to_string());
    assert!(notes("spider discard=manual", "pysol:0")[0].starts_with("PySolFC has no such deal"));
}

#[test]
fn a_deal_that_solvitaire_wins_is_won_singly_and_in_a_batch() {
    let ours = "--rule discard=auto,runs-onto=any";
    run("solve --game simple-simon --deal solvitaire:97").exits(0);
    run(&format!("solve --game simple-simon --deal solvitaire:97 {ours}")).exits(1);
    let summary = run("rate --game simple-simon --deals solvitaire:97 --json").exits(0).json();
    assert_eq!((&summary["rules"], &summary["winnable"]), (&"discard=cards runs-onto=suit".into(), &1.into()));
    run("deal --game spider --deals 1,kpat:1")
        .refuses("different rules; take one numbering at a time, or set deal-on-empty");
    run("deal --game spider --deals 1,kpat:1 --rule deal-on-empty=no").exits(0);
}

#[test]
fn a_stored_result_or_proof_is_checked_by_the_rules_that_it_was_made_under() {
    let (scratch, ours) = (Scratch::new(), "--game simple-simon --rule discard=auto,runs-onto=any");
    let (deal, proof) = (scratch.path("deal.json"), scratch.path("deal.proof"));
    for (number, exit) in [(1, 0), (97, 1)] {
        let json = run(&format!("deal --game simple-simon --deal solvitaire:{number} --to solvitaire")).stdout;
        std::fs::write(&deal, json).unwrap();
        let result = run(&format!("solve {deal} {ours} --json --proof {proof}")).exits(exit).stdout;
        run(&format!("verify {deal} {proof} --game simple-simon")).exits(0).prints("not those of Solvitaire");
        run_with_input(&format!("verify {deal} - --game simple-simon"), result).exits(exit);
    }
}

#[test]
fn a_proof_cannot_choose_rules_that_are_neither_ours_nor_the_programs() {
    let (scratch, game) = (Scratch::new(), "--game spider --rule ranks=2");
    let deal = scratch.write("deal.json", r#"{"tableau piles":[["2S","2H","AH","AS"]],"stock":[]}"#);
    let proof = scratch.path("deal.proof");
    run(&format!("solve {deal} {game}")).exits(0);
    run(&format!("solve {deal} {game} --rule discard=manual --proof {proof}")).exits(1);
    run(&format!("verify {deal} {proof} {game}")).exits(1);
    run(&format!("verify {deal} {proof} {game} --rule discard=manual")).exits(0);
}
