//! `table`.

use std::collections::BTreeMap;

use super::{counts, summary};
use crate::run::{Scratch, run};

/// The rows by their titles. Only the last column, the reason in words, may hold a comma.
fn rows(files: &str) -> Vec<BTreeMap<String, String>> {
    let csv = run(&format!("table {files}")).exits(0).stdout;
    let titles: Vec<_> = csv.lines().next().unwrap().split(',').map(str::to_owned).collect();
    let row = |line: &str| titles.iter().cloned().zip(line.splitn(titles.len(), ',').map(str::to_owned)).collect();
    csv.lines().skip(1).map(row).collect()
}

#[test]
fn a_retried_file_of_any_form_gives_one_row_a_deal_with_its_last_verdict() {
    let scratch = Scratch::new();
    for (name, keep) in [("a.jsonl", ""), ("a.csv", ""), ("b.jsonl", "--keep unwinnable")] {
        let out = scratch.path(name);
        let rate = format!("rate --game creepy-crawly --deals 1..200 {keep} --out {out} --retry-unknown --node-limit");
        assert!(!run(&format!("{rate} 5")).exits(0).stderr.contains("superseded"));
        run(&format!("{rate} 60")).exits(0).tells(&format!("`winnable table {out}`"));
        let rows = rows(&out);
        assert!(rows.iter().map(|row| row["deal"].parse::<u32>().unwrap()).eq(1..=200));
        let count = |verdict| rows.iter().filter(|row| row["verdict"] == verdict).count() as u64;
        assert_eq!(["winnable", "unwinnable", "unknown"].map(count), counts(&summary(&format!("{rate} 60"))));
    }
}

#[test]
fn files_of_several_games_and_rules_share_typed_columns() {
    let scratch = Scratch::new();
    let runs = [
        "--game relaxed-spider --rule suits=1 --deals 7 --wins tidy",
        "--game calculation --rule piles=1 --deals 1",
        "--game creepy-crawly --deals 1",
        "--game spider --deals 1 --node-limit 1",
        "deals/spider/won-small.txt --wins shortest",
    ];
    let files: Vec<_> = (0..runs.len()).map(|index| scratch.path(&format!("{index}.csv"))).collect();
    runs.iter().zip(&files).for_each(|(flags, out)| drop(summary(&format!("rate {flags} --out {out}"))));
    let rows = rows(&files.join(" "));
    let column = |title: &str| rows.iter().map(|row| row[title].as_str()).collect::<Vec<_>>();
    assert_eq!(column("suits"), ["1", "", "", "4", "4"]);
    assert_eq!(column("deal_on_empty"), ["TRUE", "", "", "FALSE", "FALSE"]);
    assert_eq!(column("reason_kind"), ["win", "search", "cards", "node-limit", "win"]);
    assert_eq!(column("shortest"), ["FALSE", "", "", "", "TRUE"]);
    assert_eq!(column("win_length")[1..], ["", "", "", "6"]);
    assert_eq!([column("piles")[1], column("rules")[2], column("nodes")[3]], ["1", "default", "1"]);
}

#[test]
fn a_table_replaces_an_earlier_one_and_never_results() {
    let scratch = Scratch::new();
    let [one, other, out] = ["one", "other", "table.csv"].map(|name| scratch.path(name));
    for file in [&one, &other] {
        summary(&format!("rate --game creepy-crawly --deals 1..3 --out {file}"));
        run(&format!("table {one} --out {out}")).exits(0);
        run(&format!("table {one} --out {file}")).refuses("cannot write");
    }
    assert_eq!(scratch.read("table.csv"), run(&format!("table {one}")).stdout);
    run(&format!("table {one} --out {out}.parquet")).refuses("as CSV");
    run(&format!("table {out}")).refuses("line 2");
}
