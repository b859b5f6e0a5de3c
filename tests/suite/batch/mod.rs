//! `rate` and `merge`.

mod crashes;
mod deal_files;
mod figures;
mod generating;
mod merging;
mod rating;
mod resuming;
mod saved_tables;
mod stored;
mod sweeps;
mod tables;

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;

use crate::run::run;

/// Quick, the same on any machine, and short enough of nodes that all three verdicts occur.
const MIXED: &str = "--game creepy-crawly --node-limit 60";

/// The JSON summary of a command that must succeed.
#[track_caller]
fn summary(line: &str) -> Value {
    run(&format!("{line} --json")).exits(0).json()
}

/// Winnable, unwinnable and unknown.
fn counts(summary: &Value) -> [u64; 3] {
    ["winnable", "unwinnable", "unknown"].map(|key| summary[key].as_u64().expect("a count"))
}

fn json_lines(path: &str) -> Vec<Value> {
    fs::read_to_string(path).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The verdict and nodes of each deal that has a line. No deal may have two.
#[track_caller]
fn results(path: &str) -> BTreeMap<String, (String, u64)> {
    let mut results = BTreeMap::new();
    for line in json_lines(path).iter().filter(|line| line.get("verdict").is_some()) {
        let text = |key: &str| line[key].as_str().unwrap().to_owned();
        let earlier = results.insert(text("deal"), (text("verdict"), line["nodes"].as_u64().unwrap()));
        assert_eq!(earlier, None, "{line}");
    }
    results
}
