//! One run over numbered deals.

use std::fs;

use winnable::{DealId, Game, Length, Options, Rules, solve};

use super::{MIXED, counts, json_lines, results, summary};
use crate::run::{Scratch, run};

#[test]
fn each_deal_gets_the_verdict_that_solve_gives_and_the_summary_adds_them_up() {
    let scratch = Scratch::new();
    let out = scratch.path("out.jsonl");
    let summary = summary(&format!("rate {MIXED} --deals 1..300 --out {out}"));
    let mut options = Options::default();
    (options.threads, options.node_limit, options.length) = (1, Some(60), Length::Any);
    let results = results(&out);
    for number in 1..=300 {
        let solution = solve(&DealId::from(number).deal(Rules::new(Game::CreepyCrawly)).unwrap(), &options).unwrap();
        assert_eq!(results[&number.to_string()], (solution.verdict.name().to_owned(), solution.nodes));
    }
    let count = |name| results.values().filter(|(verdict, _)| verdict == name).count() as u64;
    let [won, lost, unknown] = counts(&summary);
    assert_eq!([won, lost, unknown], ["winnable", "unwinnable", "unknown"].map(count));
    assert!(won > 0 && lost > 0 && unknown > 0 && summary["deals"] == 300);
    assert!(summary["interval"][0].as_f64().unwrap() < won as f64 / 300.0);
    assert!(summary["interval"][1].as_f64().unwrap() > (won + unknown) as f64 / 300.0);
    assert_eq!(summary["hardest"][0]["nodes"], results.values().map(|&(_, nodes)| nodes).max().unwrap());
}

#[test]
fn the_report_gives_the_interval_and_says_how_to_decide_more() {
    let ran = run(&format!("rate {MIXED} --deals 1..300")).exits(0).prints("creepy-crawly: 300 deals");
    ran.prints("Wilson interval, with the unknown deals counted against both ends")
        .prints("hardest")
        .tells("--node-limit");
}

#[test]
fn the_header_says_what_was_run_and_moves_come_only_when_asked_for() {
    let scratch = Scratch::new();
    let [bare, full] = ["bare.jsonl", "full.jsonl"].map(|name| scratch.path(name));
    summary(&format!("rate --game calculation --rule piles=5 --deals 7 --time-limit 90s --out {bare}"));
    let [header, result] = &json_lines(&bare)[..] else { panic!("a header and a result") };
    assert!(header["game"] == "calculation" && header["rules"] == "piles=5" && header["limits"]["seconds"] == 90.0);
    assert!(header["version"] == env!("CARGO_PKG_VERSION") && header.get("verdict").is_none());
    assert!(result["verdict"] == "winnable" && result.get("moves").is_none());

    summary(&format!("rate --game calculation --rule piles=5 --deals 7 --moves --out {full}"));
    let deal = scratch.write("deal.txt", run("deal --game calculation --rule piles=5 --deal 7").stdout);
    run(&format!("verify {deal} {}", scratch.write("result.json", json_lines(&full)[1].to_string()))).exits(0);
}

#[test]
fn under_a_node_limit_neither_threads_nor_neighbours_change_a_result_in_any_game() {
    for game in Game::ALL {
        let scratch = Scratch::new();
        let rate = |name: &str, flags: &str| {
            summary(&format!("rate --game {game} --node-limit 3000 {flags} --out {}", scratch.path(name)));
            results(&scratch.path(name))
        };
        let alone = rate("one", "--deals 1..8 --threads 1");
        assert_eq!((alone.len(), &alone), (8, &rate("three", "--deals 1..8 --threads 3")), "{game}");
        assert_eq!(alone["8"], rate("last", "--deals 8")["8"], "{game}");
    }
}

#[test]
fn precision_fixes_the_number_of_deals_ahead() {
    let summary = summary("rate --game creepy-crawly --precision 5%");
    let [low, high] = [0, 1].map(|end| summary["interval"][end].as_f64().unwrap());
    assert!(summary["deals"] == 381 && (0.099..=0.1).contains(&(high - low)));
    run("rate --game creepy-crawly --precision 5% --deals 1..100").refuses("needs 381 deals");
    run("rate --game creepy-crawly --precision 0.05").refuses("with its sign");
}

#[test]
fn deals_come_as_lists_from_files_and_in_other_numberings() {
    let scratch = Scratch::new();
    let (list, out) = (scratch.write("list.txt", "\u{feff}3, 17 # hard\r\n40..42\r\n17\r\n"), scratch.path("out"));
    summary(&format!("rate {MIXED} --deals @{list} --out {out}"));
    assert!(results(&out).keys().eq(["17", "3", "40", "41", "42"]));
    run("rate --game calculation --deals pysol:1..3").exits(0).prints("pysol:2");
    run(&format!("rate {MIXED} --deals @{}", scratch.write("bad.txt", "1\nten\n"))).refuses("bad.txt: line 2");
}

#[test]
fn a_bad_request_is_refused_before_any_file_is_made() {
    let scratch = Scratch::new();
    let out = scratch.path("out.jsonl");
    for (flags, cause) in [
        ("--deals 9..3", "reversed"),
        ("--deals 1..9 --shard 0/2", "I from 1 to N"),
        ("--deals 1..9 --rule height=2", "the stock is one row"),
        ("--deals 1..9 --heuristic best", "choose from"),
        ("--deals 1..9 --keep lost", "unwinnable"),
        ("--deals pysol:1..9", "does not have"),
    ] {
        run(&format!("rate {MIXED} {flags} --out {out}")).refuses(cause);
        assert!(!fs::exists(&out).unwrap());
    }
}

#[test]
fn keep_writes_lines_for_the_chosen_verdicts_and_packs_the_other_deals() {
    let scratch = Scratch::new();
    let [all, some] = ["all.jsonl", "some.jsonl"].map(|name| scratch.path(name));
    let whole = summary(&format!("rate {MIXED} --deals 1..3000 --out {all}"));
    let kept = summary(&format!("rate {MIXED} --deals 1..3000 --keep unknown,unwinnable --out {some}"));
    let mut expected = results(&all);
    expected.retain(|_, (verdict, _)| verdict != "winnable");
    assert_eq!((counts(&kept), results(&some)), (counts(&whole), expected));
    assert_eq!(summary(&format!("merge {some}"))["nodes_per_deal"], whole["nodes_per_deal"]);
    let lines = json_lines(&some);
    let stretches = lines.iter().filter_map(|line| line["block"]["stretches"].as_array()).flatten();
    assert!((1..3000).contains(&stretches.map(|one| one["packed"].as_str().unwrap().len()).sum::<usize>()));
}
