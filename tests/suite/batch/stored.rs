//! Result files of format 1, which every later version must read. The files in `tests/version-1` never change.

use std::fs;

use serde_json::Value;

use super::{counts, json_lines, results, summary};
use crate::run::Scratch;

fn copy(name: &str, scratch: &Scratch) -> String {
    scratch.write(name, fs::read(format!("{}/tests/version-1/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap())
}

/// Each holds three runs over Creepy Crawly: 1..6 with moves and too few nodes, a retry, and 1..60 in a block.
const NUMBERED: [&str; 2] = ["results.jsonl", "results.csv"];

#[test]
fn stored_results_are_read_and_agree_with_todays_verdicts() {
    let scratch = Scratch::new();
    let today = scratch.path("today");
    summary(&format!("rate --game creepy-crawly --deals 1..60 --out {today}"));
    for name in NUMBERED {
        let stored = summary(&format!("merge {}", copy(name, &scratch)));
        assert_eq!(counts(&stored), [32, 28, 0]);
        assert!(stored["hardest"][0]["deal"] == "55" && stored["nodes_per_deal"]["max"] == 125.0);
        assert_eq!(summary(&format!("merge {} {today}", scratch.path(name)))["overlaps"]["deals"], 60);
    }
}

#[test]
fn stored_results_are_resumed() {
    let scratch = Scratch::new();
    for name in NUMBERED {
        let resumed = summary(&format!("rate --game creepy-crawly --deals 1..70 --out {}", copy(name, &scratch)));
        assert!(resumed["deals"] == 70 && resumed["solved"] == 10);
    }
}

#[test]
fn both_syntaxes_hold_the_same_results_and_moves() {
    let scratch = Scratch::new();
    let [from_json, from_csv] = NUMBERED.map(|name| {
        let out = scratch.path(&format!("{name}.merged"));
        summary(&format!("merge {} --out {out}", copy(name, &scratch)));
        (results(&out), json_lines(&out).iter().filter_map(|line| line.get("moves").cloned()).collect::<Vec<_>>())
    });
    assert!(from_json == from_csv && from_json.0.len() == 6 && !from_json.1.is_empty());
}

#[test]
fn a_deal_files_fingerprint_stays_the_same() {
    let scratch = Scratch::new();
    let resumed =
        summary(&format!("rate tests/version-1/rated-deal.txt --out {}", copy("file-results.jsonl", &scratch)));
    assert!(resumed["winnable"] == 1 && resumed["solved"] == 0);
}

#[test]
fn new_files_have_every_field_and_column_of_the_stored_ones() {
    fn has_fields(new: &Value, old: &Value) -> bool {
        old.as_object().into_iter().flatten().all(|(key, old)| new.get(key).is_some_and(|new| has_fields(new, old)))
    }
    let scratch = Scratch::new();
    let [json, csv] = ["new.jsonl", "new.csv"].map(|name| scratch.path(name));
    for flags in ["1..6 --moves --node-limit 0", "1..6 --moves --retry-unknown", "1..60 --keep unknown"] {
        for out in [&json, &csv] {
            summary(&format!("rate --game creepy-crawly --threads 1 --deals {flags} --out {out}"));
        }
    }
    let new = json_lines(&json);
    for old in json_lines(&copy("results.jsonl", &scratch)) {
        assert!(new.iter().any(|new| new["format"] == 1 && has_fields(new, &old)), "{old}");
    }
    copy("results.csv", &scratch);
    assert_eq!(scratch.read("new.csv").lines().next(), scratch.read("results.csv").lines().next());
}
