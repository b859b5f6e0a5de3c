//! The limits hold on any number of threads, and under `ulimit -v`. A command that breaks one here hangs or aborts.

use std::process::{Command, Stdio};

use crate::run::Ran;

const HARD: &str = "tests/data/hard-spider.txt";

/// Runs `winnable` in so many KiB of address space, and kills it after a minute of processor time.
fn confined(kibibytes: u32, line: &str) -> Ran {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("ulimit -v {kibibytes} && ulimit -t 60 && exec \"$0\" {line}")]);
    shell.arg(env!("CARGO_BIN_EXE_winnable")).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    Ran::of(&mut shell, b"")
}

#[test]
fn a_search_on_many_threads_ends_at_its_time_limit() {
    for strategy in ["auto", "dfs", "best-first"] {
        for (kibibytes, threads) in [(20_000_000, 1024), (20_000_000, 256), (1_000_000, 16), (200_000, 1024)] {
            let line = format!("solve {HARD} --strategy {strategy} --time-limit 100ms --threads {threads}");
            let ran = confined(kibibytes, &line).prints("Verdict: ");
            assert!(matches!(ran.code, Some(0 | 1 | 3)), "{ran:?}");
        }
    }
}

#[test]
fn flags_that_ask_for_more_than_ulimit_allows_are_cut_with_a_note() {
    let line = format!("solve {HARD} --node-limit 1 --memory 2GiB --threads 1024");
    confined(1 << 19, &line).prints("Verdict: ").tells("only --memory 256.0 MiB").tells("only --threads 32");
}

#[test]
fn a_hint_does_not_hold_a_position_for_every_move() {
    confined(200_000, "hint --game calculation --deal 1 --rule piles=4000 --memory 64MiB").exits(0).prints("Next move");
}

#[test]
fn a_hint_on_many_threads_ends_at_its_time_limit() {
    let line = "hint deals/spider/unseen.txt --samples 100000 --threads 1024 --time-limit 200ms --json";
    assert_eq!(confined(20_000_000, line).exits(0).json()["estimate"], true);
}

#[test]
fn a_large_deal_that_fills_the_memory_does_not_abort() {
    for game in ["spider --rule decks=5,columns=20 --deal 1", "calculation --rule piles=3,ranks=131 --deal 5"] {
        let line = format!("solve --game {game} --threads 1 --strategy best-first");
        confined(64_000, &line).exits(3).prints("the memory limit was reached");
    }
}
