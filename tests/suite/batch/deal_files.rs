//! Rating files and folders.

use std::fs;

use super::{counts, results, summary};
use crate::run::{Scratch, run};

/// A folder with Creepy Crawly deals 1 to 4, and a Calculation deal in a folder of its own.
fn folder(scratch: &Scratch) -> String {
    fs::create_dir_all(scratch.path("deals/more")).unwrap();
    for number in 1..=4 {
        scratch
            .write(&format!("deals/{number}.txt"), run(&format!("deal --game creepy-crawly --deal {number}")).stdout);
    }
    scratch.write("deals/more/a, \"b\".txt", run("deal --game calculation --deal 1").stdout);
    scratch.write("deals/.hidden", "no deal");
    scratch.path("deals")
}

#[test]
fn a_folder_is_rated_at_any_depth_and_resumed_even_with_the_results_inside_it() {
    let [won, lost, _] = counts(&summary("rate --game creepy-crawly --deals 1..4"));
    for (name, keep) in [("out.jsonl", ""), ("out.csv", ""), ("out.csv", "--keep unknown")] {
        let scratch = Scratch::new();
        let folder = folder(&scratch);
        let rate = format!("rate {folder} {folder}/1.txt {keep} --out {folder}/{name}");
        assert_eq!(counts(&summary(&rate)), [won + 1, lost, 0]);
        scratch.write("deals/0.txt", run("deal --game calculation --deal 2").stdout);
        let resumed = summary(&rate);
        assert_eq!((counts(&resumed), resumed["solved"].as_u64()), ([won + 2, lost, 0], Some(1)));
    }
}

#[test]
fn an_unreadable_file_is_named_and_the_rest_are_solved() {
    let scratch = Scratch::new();
    let folder = folder(&scratch);
    scratch.write("deals/2.txt", "game: creepy-crawly\n1: ZZ\n");
    let ran = run(&format!("rate {folder} {folder}/absent.txt --json")).exits(2);
    let summary = ran.tells("2.txt: line 2").tells("absent.txt").tells("2 files could not be solved").json();
    assert!(summary["deals"] == 4 && summary["unreadable"] == 2 && summary["complete"] == false);
}

#[test]
fn the_result_for_a_file_is_not_taken_for_its_new_contents() {
    let scratch = Scratch::new();
    let rate = format!("rate {} --out {}", folder(&scratch), scratch.path("out"));
    summary(&rate);
    scratch.write("deals/1.txt", format!("# the same cards\n{}", scratch.read("deals/1.txt")));
    assert_eq!(summary(&rate)["solved"], 0);
    scratch.write("deals/1.txt", scratch.read("deals/2.txt"));
    run(&rate).refuses("1.txt has changed");
}

#[test]
fn names_that_differ_only_in_a_last_space_stay_apart_in_a_table() {
    let scratch = Scratch::new();
    let out = scratch.path("out.csv");
    let rate = format!("rate {} --out {out}", folder(&scratch));
    scratch.write("deals/1.txt ", scratch.read("deals/2.txt"));
    let deals = summary(&rate)["deals"].clone();
    assert_eq!(summary(&rate)["solved"], 0);
    assert_eq!(summary(&format!("merge {out}"))["deals"], deals);
}

#[test]
fn shards_of_a_folder_merge() {
    let scratch = Scratch::new();
    let folder = folder(&scratch);
    let [one, two, whole, merged] = ["1", "2", "whole", "merged"].map(|name| scratch.path(name));
    for (out, shard) in [(&one, "1/2"), (&two, "2/2"), (&whole, "1/1")] {
        summary(&format!("rate {folder} --node-limit 9999 --shard {shard} --out {out}"));
    }
    run(&format!("merge {one}")).exits(0).prints("gaps: 2 deals").prints("unfinished shards: 2/2");
    assert_eq!(summary(&format!("merge {one} {two} --out {merged}"))["gaps"]["deals"], 0);
    assert_eq!(results(&merged), results(&whole));
}

#[test]
fn a_deal_file_is_never_the_output() {
    let scratch = Scratch::new();
    let (folder, before) = (folder(&scratch), scratch.read("deals/1.txt"));
    run(&format!("rate {folder}/1.txt --out {folder}/1.txt")).refuses("also the input");
    run(&format!("rate {folder} --out {folder}/1.txt")).refuses("it holds a deal");
    assert_eq!(scratch.read("deals/1.txt"), before);
}
