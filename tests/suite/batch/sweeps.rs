//! `rate --sweep` and `merge --by-rules`.

use std::fs;

use serde_json::Value;

use super::{counts, summary};
use crate::run::{Scratch, run};

const SWEEP: &str = "rate --game creepy-crawly --deals 1..60 --node-limit 999 --sweep ranks=4,13 --sweep columns=3,8";
const CELLS: [&str; 4] = ["ranks=4 columns=3", "ranks=4", "columns=3", ""];

fn summaries(line: &str) -> Vec<Value> {
    run(&format!("{line} --json")).exits(0).stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_cell_of_a_sweep_is_the_rating_under_its_rules() {
    let cells = summaries(SWEEP);
    assert!(cells.iter().map(|cell| &cell["rules"]).eq(&CELLS));
    for (cell, rules) in cells.iter().zip(CELLS) {
        let flags: String = rules.split_whitespace().map(|rule| format!(" --rule {rule}")).collect();
        let alone = summary(&format!("rate --game creepy-crawly --deals 1..60 --node-limit 999{flags}"));
        assert_eq!((counts(cell), &cell["nodes_per_deal"]), (counts(&alone), &alone["nodes_per_deal"]));
    }
    run(SWEEP).exits(0).prints("ranks  columns  deals  winnable").prints("\n   13        8     60        32");
}

#[test]
fn a_sweep_shards_resumes_and_merges_into_the_same_table_and_plot() {
    let scratch = Scratch::new();
    for shard in [1, 2] {
        let line = format!("{SWEEP} --shard {shard}/2 --out {}", scratch.path(&format!("{shard}.csv")));
        assert!(summaries(&line).iter().all(|cell| cell["solved"] == 30));
        assert!(summaries(&line).iter().all(|cell| cell["solved"] == 0 && cell["deals"] == 30));
    }
    let files = fs::read_dir(scratch.path("")).unwrap().map(|file| file.unwrap().path().display().to_string());
    let [all, merged, whole] = ["all.jsonl", "merged.svg", "whole.svg"].map(|name| scratch.path(name));
    let merge = format!("merge --by-rules {} --out {all} --plot {merged}", files.collect::<Vec<_>>().join(" "));
    assert!(summaries(&merge).iter().map(counts).eq(summaries(&format!("{SWEEP} --plot {whole}")).iter().map(counts)));
    assert!(fs::exists(scratch.path("all.ranks=4,columns=3.jsonl")).unwrap());
    assert!(summaries(&format!("{SWEEP} --out {all}")).iter().all(|cell| cell["solved"] == 0));

    let svg = scratch.read("merged.svg");
    assert_eq!(svg, scratch.read("whole.svg"));
    let plot = roxmltree::Document::parse(&svg).unwrap();
    assert_eq!(plot.descendants().filter(|node| node.has_tag_name("circle")).count(), 2 * CELLS.len());
    assert!(plot.descendants().any(|node| node.text().map(str::trim) == Some("columns=3")));
}

#[test]
fn a_bad_sweep_is_refused_before_any_deal_is_solved() {
    for (flags, cause) in [
        ("--sweep ranks=4,14", "from 1 to 13"),
        ("--sweep ranks", "ranks=5,9,13"),
        ("--sweep luck=1,2", "no rule"),
        ("--sweep ranks=4 --sweep ranks=5", "swept twice"),
        ("--sweep ranks=4,5 --rule ranks=6", "both set and swept"),
        ("--sweep height=6,7", "height=7: this height lays out 56 cards"),
    ] {
        run(&format!("rate --game creepy-crawly --deals 1..9 --json {flags}")).refuses(cause);
    }
}

#[test]
fn a_range_of_values_is_swept_with_both_ends() {
    let sweep = "rate --game creepy-crawly --deals 1..2 --sweep";
    let ranks: Vec<_> = summaries(&format!("{sweep} ranks=2,5..9")).iter().map(|cell| cell["rules"].clone()).collect();
    assert_eq!(ranks, [2, 5, 6, 7, 8, 9].map(|ranks| format!("ranks={ranks}")));
    run(&format!("{sweep} ranks=9..5")).refuses("is no range");
    run(&format!("{sweep} ranks=1..{}", u64::MAX)).refuses("at most 10000");
}
