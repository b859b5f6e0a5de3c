//! Signals, kills, full disks and second writers.
#![cfg(unix)]

use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use rand_mt::Mt;
use winnable::batch::{Rating, Source, VerdictKind};
use winnable::{Game, Rules};

use super::{MIXED, counts, json_lines, results, summary};
use crate::run::{Ran, Scratch, command, run};

/// No machine finds the shortest win of a Spider deal.
const ENDLESS: &str = "--game spider --strategy ida --time-limit none --memory 64MiB --threads 1 --deals 1..2";

/// A run that does not outlive a failed test.
struct Running(Option<Child>);

impl Running {
    fn start(line: &str) -> Running {
        Running(Some(command(line).spawn().unwrap()))
    }

    /// Returns when the file has more than so many lines, or the run has ended.
    fn until_past(mut self, lines: usize, path: &str) -> Running {
        while whole_lines(path).lines().count() <= lines && self.0.as_mut().unwrap().try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_millis(3));
        }
        self
    }

    fn signal(mut self, name: &str) -> Ran {
        let child = self.0.take().unwrap();
        assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success());
        child.wait_with_output().unwrap().into()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            child.kill().and_then(|()| child.wait()).unwrap();
        }
    }
}

fn whole_lines(path: &str) -> String {
    let text = fs::read_to_string(path).unwrap_or_default();
    text[..text.rfind('\n').map_or(0, |end| end + 1)].to_owned()
}

#[test]
fn a_run_killed_twenty_times_ends_with_the_verdicts_of_an_unbroken_one() {
    let (scratch, mut random) = (Scratch::new(), Mt::new(20));
    let rate = "rate --game creepy-crawly --strategy dfs --node-limit 5000 --deals 1..2500";
    let [unbroken, merged] = ["unbroken.jsonl", "merged.jsonl"].map(|name| scratch.path(name));
    let expected = summary(&format!("{rate} --out {unbroken}"));
    for (name, keep) in [("all.jsonl", ""), ("some.csv", "--keep unknown,unwinnable")] {
        let (out, mut written) = (scratch.path(name), String::new());
        let line = format!("{rate} {keep} --out {out}");
        for kill in 0..20 {
            let mut running = Running::start(&format!("{line} --threads {}", 1 + kill % 2));
            if kill % 4 == 3 {
                running = running.until_past(written.lines().count(), &out);
            }
            thread::sleep(Duration::from_micros((random.next_u32() % 40_000).into()));
            drop(running);
            assert!(whole_lines(&out).starts_with(&written));
            written = whole_lines(&out);
        }
        assert_eq!(counts(&summary(&line)), counts(&expected));
        assert!(whole_lines(&out).starts_with(&written));
        assert_eq!(summary(&format!("merge {out} --out {merged}"))["nodes_per_deal"], expected["nodes_per_deal"]);
        let mut listed = results(&unbroken);
        listed.retain(|_, (verdict, _)| keep.is_empty() || verdict != "winnable");
        assert_eq!(results(if keep.is_empty() { &out } else { &merged }), listed);
    }
}

#[test]
fn a_file_torn_at_any_byte_resumes() {
    let scratch = Scratch::new();
    let source = Source::numbered(Rules::new(Game::CreepyCrawly), (1..=3).into()).unwrap();
    for (name, keep, stride) in [("a.jsonl", None, 1), ("a.csv", None, 1), ("b.csv", Some([VerdictKind::Unknown]), 7)] {
        let (path, mut rating) = (scratch.path(name), Rating::default());
        (rating.out, rating.keep) = (Some(path.clone().into()), keep.map(Vec::from));
        let rate = || rating.run(&source, |_| ()).unwrap();
        let (expected, whole) = (rate().summary.counts, scratch.read(name));
        for length in (0..whole.len()).step_by(stride) {
            fs::write(&path, &whole[..length]).unwrap();
            let before = whole_lines(&path);
            assert_eq!(rate().summary.counts, expected, "{}", &whole[..length]);
            let after = scratch.read(name);
            assert!(after.starts_with(&before) && after.ends_with('\n'), "{after}");
            assert!(keep.is_some() || after.lines().count() == 4, "{after}");
        }
    }
}

#[test]
fn a_signal_ends_a_vast_run_with_a_report_of_exactly_what_was_written() {
    let scratch = Scratch::new();
    for (signal, code, keep) in [("INT", 130, ""), ("TERM", 143, "--keep unknown")] {
        let out = scratch.path(signal);
        let line = format!("rate {MIXED} --deals 0..{} --threads 2 {keep} --out {out} --json", u64::MAX);
        let reported = Running::start(&line).until_past(1, &out).signal(signal).exits(code).tells("goes on").json();
        assert_eq!(reported["complete"], false);
        assert_eq!(counts(&summary(&format!("merge {out}"))), counts(&reported));
    }
}

#[test]
fn an_interrupted_deal_is_not_recorded() {
    let scratch = Scratch::new();
    let out = scratch.path("out");
    let running = Running::start(&format!("rate {ENDLESS} --out {out} --json")).until_past(0, &out);
    thread::sleep(Duration::from_millis(50));
    assert_eq!(running.signal("INT").exits(130).json()["deals"], 0);
    assert_eq!(json_lines(&out).len(), 1);
}

#[test]
fn a_live_writer_keeps_others_out_and_a_dead_one_does_not() {
    let scratch = Scratch::new();
    let out = scratch.path("out");
    let second = format!("rate --game spider --deals 1..2 --node-limit 10 --out {out}");
    let first = Running::start(&format!("rate {ENDLESS} --out {out}")).until_past(0, &out);
    run(&second).refuses("another run is writing");
    run(&format!("merge {out} --out {out}")).refuses("another run is writing");
    drop(first);
    assert_eq!(summary(&second)["solved"], 2);
}

#[test]
fn a_run_that_runs_out_of_room_says_so_and_resumes() {
    let scratch = Scratch::new();
    let [out, unbroken] = ["out", "unbroken"].map(|name| scratch.path(name));
    let rate = format!("rate {MIXED} --deals 1..1000 --out");
    let mut limited = Command::new("sh");
    limited.args(["-c", &format!("ulimit -f 20; exec \"$0\" {rate} {out}"), env!("CARGO_BIN_EXE_winnable")]);
    Ran::from(limited.stdin(Stdio::null()).output().unwrap()).exits(4).tells(&format!("cannot write {out}"));
    let written = whole_lines(&out);
    assert!((2..1000).contains(&written.lines().count()));
    summary(&format!("{rate} {out}"));
    summary(&format!("{rate} {unbroken}"));
    assert!(whole_lines(&out).starts_with(&written) && results(&out) == results(&unbroken));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_device_is_a_failure() {
    run(&format!("rate {MIXED} --deals 1..9 --out /dev/full")).exits(4).tells("No space left");
}
