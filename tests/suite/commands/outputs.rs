//! No output replaces a file that cannot be made again, or steers the terminal.

use std::fs::{self, File};

use crate::run::{Ran, Scratch, command, run};

const DEAL: &str = include_str!("../../../deals/spider/won-small.txt");
const SOLVE: &str = "solve deals/spider/won-small.txt";
const BENCH: &str = "bench --game creepy-crawly --deals 1 --config default";
const RATE: &str = "rate --game creepy-crawly --deals 1";

#[test]
fn no_output_replaces_a_deal_even_one_that_cannot_be_read_as_it_is() {
    let scratch = Scratch::new();
    let in_folder = |folder| fs::read_dir(folder).unwrap().map(|entry| fs::read(entry.unwrap().path()).unwrap());
    let own = [DEAL.into(), "1: AS 2S\n2: 3X".into(), "Play0: |XX KS".into()];
    for deal in in_folder("tests/data/typed").chain(in_folder("tests/data/saves")).chain(own) {
        let path = scratch.write("mine", &deal);
        let merge = "merge tests/version-1/results.jsonl";
        for (line, flag) in [(SOLVE, "proof"), (SOLVE, "html"), (BENCH, "plot"), (RATE, "out"), (merge, "out")] {
            run(&format!("{line} --{flag} {path}")).refuses("it holds a deal");
        }
        assert_eq!(fs::read(&path).unwrap(), deal);
    }
}

#[test]
fn no_page_proof_or_plot_replaces_results() {
    let scratch = Scratch::new();
    for name in ["results.jsonl", "results.csv", "file-results.jsonl"] {
        let path = scratch.write(name, fs::read(format!("tests/version-1/{name}")).unwrap());
        for (line, flag) in [(SOLVE, "proof"), (SOLVE, "html"), (BENCH, "plot")] {
            run(&format!("{line} --{flag} {path}")).refuses("it holds results");
        }
    }
}

#[test]
fn no_output_replaces_an_input_by_any_of_its_names() {
    let scratch = Scratch::new();
    let (deal, list, link) = (scratch.write("a.txt", DEAL), scratch.write("list", "1 2"), scratch.path("link"));
    fs::hard_link(&list, &link).unwrap();
    run(&format!("bench {} --plot {deal}", scratch.path(""))).refuses("it holds a deal");
    run(&format!("rate --game spider --deals @{list} --out {link}")).refuses("it is also the input");
    for (line, input) in [("solve - --html", &deal), ("bench --game spider --deals @- --plot", &list)] {
        let output = command(&format!("{line} {input}")).stdin(File::open(input).unwrap()).output().unwrap();
        Ran::from(output).refuses("it is also the input");
    }
    run(&format!("{SOLVE} --proof {} --html {}", scratch.path("x"), scratch.path("./x"))).refuses("the same file");
    assert_eq!((scratch.read("a.txt").as_str(), scratch.read("list").as_str()), (DEAL, "1 2"));
}

#[test]
fn an_earlier_output_is_replaced() {
    let scratch = Scratch::new();
    for _ in 0..2 {
        run(&format!("{SOLVE} --proof {} --html {}", scratch.path("proof"), scratch.path("page"))).exits(0);
        run(&format!("{BENCH} --plot {}", scratch.path("plot"))).exits(0);
    }
}

#[test]
fn control_characters_in_json_and_in_usage_errors_are_escaped() {
    let scratch = Scratch::new();
    let path = scratch.write("a\u{9B}2J\u{202E}.txt", format!("title: a\u{9B}2J\n{DEAL}"));
    let solved = run(&format!("solve '{path}' --json")).exits(0).prints("a\\u009b2J\\u202e.txt");
    assert_eq!(solved.json()["deal"], path);
    for line in [
        "solve {} --json",
        "solve {}",
        "hint {} --json",
        "rate {} --json",
        "solve {} --rule a\u{9B}2J",
        "solve {} --rule a\u{9B}=\u{9B}",
        "solve --\u{9B}",
    ] {
        let ran = run(&line.replace("{}", &format!("'{path}'")));
        assert!(!(ran.stdout + &ran.stderr).contains(['\u{9B}', '\u{202E}']), "{line}");
    }
    run("solve x --rule a\u{9B}").refuses("a\\u{9b}");
}

#[test]
fn a_column_or_field_that_the_user_added_is_never_dropped() {
    let scratch = Scratch::new();
    for (line, name) in [("table tests/version-1/results.jsonl", "t.csv"), (BENCH, "b.csv"), (BENCH, "b.jsonl")] {
        let line = format!("{line} --out {}", scratch.path(name));
        (0..2).for_each(|_| drop(run(&line).exits(0)));
        let noted = match scratch.read(name) {
            ours if name.ends_with(".csv") => ours.replace('\n', ",mine\n"),
            ours => ours.clone() + &ours.replace('}', ",\"mine\":1}"),
        };
        scratch.write(name, &noted);
        run(&line).refuses("would drop its field \"mine\"");
        assert_eq!(scratch.read(name), noted);
    }
}

#[test]
fn a_sweeps_plot_never_replaces_its_results() {
    let scratch = Scratch::new();
    let (sweep, out) = (format!("{RATE} --sweep ranks=5,6"), scratch.path("s.jsonl"));
    run(&format!("{sweep} --out {}", scratch.path("old.jsonl"))).exits(0);
    let merge = format!("merge --by-rules {}", scratch.path("old.ranks=5.jsonl"));
    let mut plots = vec![scratch.path("s.ranks=5.jsonl"), scratch.path("./s.ranks=5.jsonl")];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("s.ranks=5.jsonl", scratch.path("link")).unwrap();
        plots.push(scratch.path("link"));
    }
    for (line, plot) in [&sweep, &merge].into_iter().flat_map(|line| plots.iter().map(move |plot| (line, plot))) {
        run(&format!("{line} --out {out} --plot {plot}")).refuses("the same file");
        assert!(!fs::exists(&plots[0]).unwrap());
    }
}

#[test]
fn the_report_is_never_printed_into_the_results() {
    let scratch = Scratch::new();
    let out = scratch.path("out");
    run(&format!("{RATE} --out {out}")).exits(0);
    let before = scratch.read("out");
    for line in [RATE.to_owned(), format!("merge {out}")] {
        let appending = File::options().append(true).open(&out).unwrap();
        let output = command(&format!("{line} --out {out}")).stdout(appending).output().unwrap();
        Ran::from(output).refuses("it is also standard output");
    }
    assert_eq!(scratch.read("out"), before);
}
