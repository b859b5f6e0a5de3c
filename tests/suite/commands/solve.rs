//! `winnable solve`, with every card known.

use serde_json::json;
use winnable::Game;

use super::{CRAWLY, ENDLESS, SMALL_SPIDER};
use crate::run::{Scratch, run, run_with_input};

#[test]
fn a_win_shows_the_board_the_verdict_and_moves_that_name_cards_and_columns() {
    let deal = "game: spider\nrules: ranks=3 columns=2\n1: <3S> 2S\n2: AS";
    let ran = run_with_input("solve - --shortest", deal).exits(0);
    let (board, rest) = ran.stdout.split_once("Searched ").unwrap();
    assert_eq!(board, "Spider (ranks=3 columns=2)\n\n 1:    2:\n<3S>   AS\n 2S\nStock: empty\n\n");
    assert_eq!(
        rest.lines().skip(1).collect::<Vec<_>>(),
        [
            "Verdict: winnable in 3 moves, the shortest possible.",
            "",
            "  1. AS → 2S                   column 2 to 1",
            "  2. [2S, AS] → empty column   column 1 to 2     turns up 3S",
            "  3. [2S, AS] → 3S             column 2 to 1     the spades leave",
        ]
    );
    assert_eq!(ran.stderr, "");
}

#[test]
fn json_is_one_object_with_moves_for_a_win_and_a_reason_for_a_loss() {
    let won = run("solve --game creepy-crawly --deal 2 --json").exits(0).json();
    let head = ["format", "game", "deal", "verdict"].map(|key| won[key].clone());
    assert_eq!(head, [json!(1), json!("creepy-crawly"), json!("2"), json!("winnable")]);
    assert!(won["nodes"].is_u64() && won["seconds"].is_f64() && won["moves"][0]["from"].is_string());

    let lost = run("solve --game creepy-crawly --deal 1 --json").exits(1).json();
    assert_eq!(lost["verdict"], "unwinnable");
    assert!(lost["reason"].is_string() && lost["moves"].is_null());
}

#[test]
fn a_limit_gives_unknown_and_names_the_flag_to_raise() {
    for (limit, flag) in [("--node-limit 500", "--node-limit"), ("--time-limit 20ms", "--time-limit")] {
        let result = run(&format!("{ENDLESS} {limit} --json")).exits(3).json();
        assert_eq!(result["verdict"], "unknown");
        assert!(result["reason"].as_str().unwrap().contains(flag), "{result}");
    }
    run("solve --game spider --deal 42 --strategy best-first --memory 64KiB").exits(3).prints("raise --memory");
}

#[test]
fn shortest_says_whether_it_was_proved() {
    let proved = run(&format!("solve {SMALL_SPIDER} --shortest --json")).exits(0).json();
    assert_eq!((&proved["shortest"], proved["moves"].as_array().unwrap().len()), (&json!(true), 6));
    run("solve --game spider --rule suits=1 --deal 1 --shortest --node-limit 100000 --threads 1")
        .exits(0)
        .prints("; no win has fewer than ");
}

#[test]
fn every_search_flag_is_taken() {
    for strategy in ["auto", "dfs", "ida", "best-first"] {
        let flags = "--seed 7 --threads 2 --time-limit none --memory 64MiB --heuristic random --no-prune all";
        run(&format!("solve {SMALL_SPIDER} --strategy {strategy} {flags}")).exits(0);
    }
}

#[test]
fn bad_usage_is_refused_with_its_cause() {
    for (arguments, cause) in [
        ("", "<FILE>"),
        ("--deal 1", "--game"),
        ("--game freecell --deal 1", "creepy-crawly"),
        ("--game spider --deal x", "--deal"),
        ("--game spider --deal 18446744073709551616", "--deal"),
        ("--game spider --deal 1 --rule suits=5", "1, 2, 3 or 4"),
        ("--game spider --deal 1 --rule suits=1,suits=2", "both 1 and 2"),
        ("--game spider --deal pysol:1 --rule ranks=5", "full-size"),
        ("--game spider --deal 1 --threads 0", "--threads"),
        ("--game spider --deal 1 --time-limit soon", "such as 500ms"),
        ("--game spider --deal 1 --time-limit nan", "such as 500ms"),
        ("--game spider --deal 1 --memory plenty", "such as 512MiB"),
        ("--game spider --deal 1 --heuristic luck", "choose from"),
        ("--game spider --deal 1 --no-prune luck", "choose from"),
        ("no-such-file.txt", "cannot read no-such-file.txt"),
        ("deals", "cannot read deals"),
        ("deals/spider/won.txt --game calculation", "--game says calculation"),
        ("deals/spider/won.txt --rule suits=4", "--rule says suits=4"),
        ("deals/spider/won.txt --html no/such/folder/page.html", "its folder does not exist"),
        ("deals/spider/won.txt --html deals/spider/won.txt", "it is also the input"),
    ] {
        run(&format!("solve {arguments}")).refuses(cause);
    }
}

#[test]
fn a_wrong_deal_is_refused_with_its_file_and_line() {
    let scratch = Scratch::new();
    let file = scratch.write("typo.txt", run(&format!("deal {CRAWLY}")).stdout.replace("6S", "6X"));
    run(&format!("solve '{file}'")).refuses("typo.txt").tells("line 3").tells("6X");
}

#[test]
fn a_file_name_cannot_steer_the_terminal() {
    let scratch = Scratch::new();
    let file = scratch.write("\u{1b}[2J.txt", run(&format!("deal {CRAWLY}")).stdout);
    assert!(!run(&format!("solve '{file}'")).exits(0).prints("[2J.txt").stdout.contains('\u{1b}'));
    assert!(!run(&format!("solve '{file}x'")).refuses("[2J.txt").stderr.contains('\u{1b}'));
}

#[test]
fn every_command_works_on_every_game() {
    let scratch = Scratch::new();
    for game in Game::ALL {
        let suits = if game.rule_keys().contains(&"suits") { "--rule suits=1" } else { "" };
        let (page, limits) = (scratch.path("page.html"), "--threads 1 --node-limit 100000");
        let solve = |number| {
            let deal = run(&format!("deal --game {game} {suits} --deal {number}")).exits(0).stdout;
            let deal = scratch.write("deal.txt", deal);
            (run(&format!("solve '{deal}' --json --html '{page}' {limits}")), deal)
        };
        let (won, deal) = (1..40).map(solve).find(|(ran, _)| ran.code == Some(0)).expect("some deal is won");
        run_with_input(&format!("verify '{deal}' -"), &won.stdout).exits(0);
        assert!(scratch.read("page.html").contains(game.title()));
        let told = run(&format!("solve '{deal}' {limits}")).exits(0).stdout;
        run_with_input(&format!("hint '{deal}' --played -"), told).exits(0).prints("the game is already won");
    }
}
