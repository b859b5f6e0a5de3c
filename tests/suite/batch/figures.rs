//! A summary describes what was asked for, or says what else it holds, or the run is refused.

use serde_json::json;
use winnable::batch::{Rating, Source};
use winnable::{Game, Rules};

use super::{counts, summary};
use crate::run::{Scratch, run};

const RATE: &str = "rate --game creepy-crawly --deals 1..30";

#[test]
fn lengths_of_one_kind_never_stand_for_another() {
    let scratch = Scratch::new();
    for (name, keep) in [("a.jsonl", ""), ("a.csv", ""), ("b.jsonl", "--keep unknown")] {
        let rate = format!("{RATE} --node-limit 2000 {keep} --out {}", scratch.path(name));
        let (found, before) = (summary(&format!("{rate} --wins found")), scratch.read(name));
        for wins in ["shortest", "tidy", "tidy --retry-unknown"] {
            run(&format!("{rate} --wins {wins}")).refuses("wins of another kind (found); give --out another name");
        }
        run(&format!("{} --wins tidy", rate.replace("1..30", "1..40"))).refuses("wins of another kind");
        assert_eq!(scratch.read(name), before);
        assert_eq!(summary(&format!("{rate} --wins found"))["moves_per_win"], found["moves_per_win"]);
    }
}

#[test]
fn the_work_of_shortening_stands_only_for_the_same_limits() {
    let scratch = Scratch::new();
    let rate = format!("{RATE} --out {}", scratch.path("out"));
    summary(&format!("{rate} --wins shortest --node-limit 200"));
    run(&format!("{rate} --wins shortest --node-limit 2000")).refuses("shortened under other limits");
    run(&format!("{rate} --node-limit 200")).refuses("wins of another kind (shortest)");
}

#[test]
fn the_nodes_of_one_search_never_stand_for_another() {
    let scratch = Scratch::new();
    let rate = format!("{RATE} --node-limit 60 --out {}", scratch.path("out"));
    let first = summary(&rate);
    assert!(summary(&rate).get("mixed").is_none() && counts(&first)[2] > 0);
    for search in ["--strategy dfs", "--heuristic none", "--no-prune all", "--seed 1"] {
        run(&format!("{rate} {search}")).refuses("another search (strategy=auto,heuristic=default,seed=0)");
    }
    let retried = summary(&format!("{rate} --strategy dfs --retry-unknown"));
    assert_eq!(retried["mixed"], json!({"search": true, "wins": false, "limits": false, "version": false}));
    assert_eq!(retried["solved"], first["unknown"]);
    run(&rate.replace("60", "99")).refuses("another search");
}

#[test]
fn a_summary_says_that_its_stored_results_had_other_limits() {
    let scratch = Scratch::new();
    let rate = format!("{RATE} --out {}", scratch.path("out"));
    summary(&format!("{rate} --node-limit 60"));
    run(&format!("{rate} --node-limit 9999")).exits(0).prints("runs with other settings: limits.");
}

#[test]
fn a_merger_of_different_runs_says_so_and_pools_no_lengths() {
    let scratch = Scratch::new();
    let [one, two, out] = ["1", "2", "out.csv"].map(|name| scratch.path(name));
    summary(&format!("{RATE} --shard 1/2 --wins found --out {one}"));
    summary(&format!("{RATE} --shard 2/2 --wins tidy --strategy dfs --out {two}"));
    for line in [format!("merge {one} {two} --out {out}"), format!("merge {out}")] {
        let merged = summary(&line);
        assert_eq!(merged["mixed"], json!({"search": true, "wins": true, "limits": false, "version": false}));
        assert!(merged.get("moves_per_win").is_none() && merged["deals"] == 30);
    }
    run(&format!("{RATE} --wins found --out {out}")).refuses("wins of another kind (mixed)");
}

#[test]
fn shards_with_different_memory_merge_into_one_kind_of_run() {
    let scratch = Scratch::new();
    let [one, two, out] = ["1", "2", "out"].map(|name| scratch.path(name));
    summary(&format!("{RATE} --shard 1/2 --memory 64MiB --out {one}"));
    summary(&format!("{RATE} --shard 2/2 --memory 96MiB --out {two}"));
    assert!(summary(&format!("merge {one} {two} --out {out}")).get("mixed").is_none());
    run(&format!("{RATE} --strategy dfs --out {out}")).refuses("another search");
}

#[test]
fn an_interrupted_retry_still_counts_the_undecided_deals_that_it_did_not_reach() {
    let (scratch, mut rating) = (Scratch::new(), Rating::default());
    let source = Source::numbered(Rules::new(Game::CreepyCrawly), (1..=3000).into()).unwrap();
    (rating.out, rating.options.threads, rating.options.node_limit) = (Some(scratch.path("out").into()), 1, Some(1));
    let before = rating.run(&source, |_| ()).unwrap().summary.counts;
    (rating.retry_unknown, rating.options.node_limit) = (true, None);
    let monitor = rating.options.monitor.clone();
    let retry = rating.run(&source, |progress| (0..progress.solved.min(1)).for_each(|_| monitor.interrupt())).unwrap();
    assert!((1..before.unknown).contains(&retry.solved));
    assert_eq!((retry.summary.deals, retry.summary.counts.unknown), (3000, before.unknown - retry.solved));
}

#[test]
fn giving_up_does_not_look_fast() {
    let bench = "bench --game creepy-crawly --deals 1..40 --strategy dfs --config default --config no-prune=all";
    let stopped = &summary(&format!("{bench} --node-limit 500"))["configs"][1];
    assert!(stopped["unknown"].as_u64() > Some(0) && stopped["nodes"]["ratio"]["estimate"].as_f64() > Some(1.0));
    assert_eq!(stopped["seconds"]["ratio"], json!({"estimate": null, "interval": null}));
    let complete = &summary(&format!("{bench} --rule ranks=3 --node-limit 1000000"))["configs"][1];
    assert!(complete["unknown"] == 0 && complete["seconds"]["ratio"]["interval"].is_array());
}
