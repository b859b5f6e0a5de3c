//! Files that version 1 wrote, which every later version must read. Those in `tests/version-1` are never edited.

use std::fs;

use serde_json::Value;

use crate::run::run;

const GAMES: [&str; 3] = ["creepy-crawly", "spider", "calculation"];

fn stored(name: &str) -> String {
    fs::read_to_string(format!("tests/version-1/{name}")).unwrap()
}

#[test]
fn deal_text_is_read_and_printed_as_it_was() {
    for name in GAMES.into_iter().chain(["unseen"]) {
        let printed = run(&format!("deal tests/version-1/{name}.txt")).exits(0).stdout;
        assert_eq!(format!("format: 1\n{printed}"), stored(&format!("{name}.txt")));
    }
}

#[test]
fn a_stored_result_still_verifies() {
    for game in GAMES {
        run(&format!("verify tests/version-1/{game}.txt tests/version-1/{game}.json")).exits(0);
    }
}

#[test]
fn a_new_result_has_every_field_of_a_stored_one() {
    for game in GAMES {
        let old: Value = serde_json::from_str(&stored(&format!("{game}.json"))).unwrap();
        let new = run(&format!("solve tests/version-1/{game}.txt --json")).exits(0).json();
        for (key, value) in old.as_object().unwrap() {
            match key.as_str() {
                "nodes" | "seconds" | "moves" | "shortest" => {
                    assert_eq!(std::mem::discriminant(&new[key]), std::mem::discriminant(value), "{key}");
                }
                _ => assert_eq!(&new[key], value),
            }
        }
    }
}

#[test]
fn a_stored_proof_of_each_kind_still_verifies() {
    for (name, shown) in [
        ("win", "is won in"),
        ("positions", "positions"),
        ("sure-play", "positions"),
        ("blocked-piles", "positions"),
        ("dead-ends", "nogoods"),
        ("lessons-two-piles", "learnt clauses"),
        ("lessons-four-piles", "learnt clauses"),
    ] {
        run(&format!("verify tests/version-1/proofs/{name}.txt tests/version-1/proofs/{name}.proof"))
            .exits(0)
            .prints(shown);
    }
}
