//! Going on with a result file.

use std::fs;

use super::{MIXED, counts, results, summary};
use crate::run::{Scratch, run};

const FORMS: [(&str, &str); 4] =
    [("a.jsonl", ""), ("a.csv", ""), ("b.jsonl", "--keep unknown"), ("b.csv", "--keep unwinnable")];

#[test]
fn the_same_command_redoes_nothing_and_a_longer_range_extends_the_file() {
    let scratch = Scratch::new();
    let expected = |deals: &str| counts(&summary(&format!("rate {MIXED} --deals {deals}")));
    for (name, keep) in FORMS {
        let rate = |deals: &str| {
            let summary = summary(&format!("rate {MIXED} --deals {deals} {keep} --out {}", scratch.path(name)));
            assert_eq!(counts(&summary), expected(deals), "{name} {deals}");
            (summary["solved"].as_u64().unwrap(), scratch.read(name))
        };
        let (_, first) = rate("51..150");
        assert_eq!(rate("51..150"), (0, first.clone()));
        assert_eq!(rate("60..70"), (0, first.clone()));
        let (solved, longer) = rate("1..200");
        assert!(solved == 100 && longer.starts_with(&first));
    }
}

#[test]
fn a_retry_takes_just_the_undecided_deals_and_its_verdicts_supersede() {
    let scratch = Scratch::new();
    let decided = counts(&summary("rate --game creepy-crawly --deals 1..300"));
    for (name, keep) in FORMS {
        let out = scratch.path(name);
        let rate =
            |flags: &str| summary(&format!("rate --game creepy-crawly --deals 1..300 {keep} --out {out} {flags}"));
        let first = rate("--node-limit 55");
        assert_eq!(rate("--node-limit 9999")["solved"], 0);
        let second = rate("--node-limit 65 --retry-unknown");
        assert!(second["solved"] == first["unknown"] && (1..counts(&first)[2]).contains(&counts(&second)[2]));
        assert_eq!(rate("--node-limit 65 --retry-unknown")["solved"], 0);
        let third = rate("--retry-unknown");
        assert_eq!((&third["solved"], counts(&third)), (&second["unknown"], decided));
        assert_eq!(counts(&summary(&format!("merge {out}"))), decided);
    }
}

#[test]
fn a_file_of_another_game_or_other_rules_is_left_alone() {
    let scratch = Scratch::new();
    for (name, keep) in FORMS {
        let rate = |game: &str| run(&format!("rate --game {game} --deals 1..3 {keep} --out {}", scratch.path(name)));
        rate("calculation").exits(0);
        let before = scratch.read(name);
        rate("creepy-crawly").refuses("not for numbered deals of creepy-crawly");
        rate("calculation --rule piles=5").refuses("piles=5");
        assert_eq!(scratch.read(name), before);
    }
}

#[test]
fn a_file_that_holds_something_else_is_left_alone() {
    let scratch = Scratch::new();
    let solved = run("solve --game creepy-crawly --deal 1 --json").stdout;
    for contents in ["my notes", "my notes\n", "{\"a\":1}", "name,age\nAnn,3\n", "{\"format\":2}\n", "\0\0\0", &solved]
    {
        let out = scratch.write("mine", contents);
        run(&format!("rate {MIXED} --deals 1..3 --out {out}")).refuses("mine, line 1");
        assert_eq!(scratch.read("mine"), contents);
    }
}

#[test]
fn damage_before_the_last_line_is_named_and_nothing_is_cut_off() {
    let scratch = Scratch::new();
    let out = scratch.path("out");
    let rate = format!("rate {MIXED} --deals 1..5 --out {out}");
    summary(&rate);
    let damaged = scratch.read("out").replacen("\"verdict\":", "\"verd", 1);
    fs::write(&out, &damaged).unwrap();
    run(&rate).refuses("out, line 2");
    assert_eq!(scratch.read("out"), damaged);
}

#[test]
fn lines_that_were_taken_out_are_solved_again() {
    let scratch = Scratch::new();
    let out = scratch.path("out");
    let rate = format!("rate {MIXED} --deals 1..100 --out {out}");
    let (lost, expected) = (counts(&summary(&rate))[1], results(&out));
    let text = scratch.read("out");
    fs::write(&out, text.split_inclusive('\n').filter(|line| !line.contains("unwinnable")).collect::<String>())
        .unwrap();
    assert_eq!((summary(&rate)["solved"].as_u64(), results(&out)), (Some(lost), expected));
}

#[test]
fn a_table_whose_rows_were_sorted_still_resumes() {
    let scratch = Scratch::new();
    let out = scratch.path("out.csv");
    summary(&format!("rate {MIXED} --deals 1..20 --out {out}"));
    let text = scratch.read("out.csv");
    let mut rows: Vec<_> = text.lines().collect();
    rows[1..].reverse();
    fs::write(&out, rows.join("\r\n")).unwrap();
    run(&format!("rate --game calculation --deals 1..30 --out {out}")).refuses("creepy-crawly");
    assert_eq!(summary(&format!("rate {MIXED} --deals 1..30 --out {out}"))["solved"], 10);
    assert_eq!(summary(&format!("merge {out}"))["deals"], 30);
}

#[test]
fn results_that_lost_their_line_feeds_are_not_taken_for_one_torn_line() {
    let scratch = Scratch::new();
    let rate = format!("rate {MIXED} --deals 1..5 --out {}", scratch.path("out"));
    summary(&rate);
    let joined = scratch.read("out").replace('\n', " ");
    scratch.write("out", &joined);
    run(&rate).refuses("trailing");
    assert_eq!(scratch.read("out"), joined);
}

#[test]
fn a_file_with_any_line_ends_is_read_and_extended() {
    for (name, line_end) in [("a.jsonl", "\r"), ("a.csv", "\r"), ("a.jsonl", "\r\n"), ("a.csv", "\r\n")] {
        let scratch = Scratch::new();
        let rate = |last: u32| summary(&format!("rate {MIXED} --deals 1..{last} --out {}", scratch.path(name)));
        rate(5);
        let saved = scratch.read(name).replace('\n', line_end);
        scratch.write(name, &saved);
        assert_eq!([rate(7)["solved"].take(), rate(7)["solved"].take()], [2, 0]);
        assert!(scratch.read(name).starts_with(&saved));
    }
}

#[test]
fn what_superseded_deals_took_is_left_out_of_the_summary_whatever_is_kept() {
    let scratch = Scratch::new();
    let rate = "rate --game creepy-crawly --deals 1..100";
    let expected = summary(rate)["nodes_per_deal"].take();
    for (name, keep) in FORMS {
        let out = scratch.path(name);
        for limit in [5, 55] {
            summary(&format!("{rate} {keep} --out {out} --node-limit {limit} --retry-unknown"));
        }
        let last = format!("{rate} {keep} --out {out} --node-limit 5000 --retry-unknown");
        for line in [&last, &last, &format!("merge {out} {out}"), &format!("merge {out} --out {out}"), &last] {
            assert_eq!(summary(line)["nodes_per_deal"], expected, "{line}");
        }
    }
}

#[test]
fn the_lengths_of_wins_are_reported_and_survive_every_form_of_file() {
    let scratch = Scratch::new();
    let rate = "rate --game creepy-crawly --deals 1..30 --node-limit 20000";
    let mean = |wins: &str| summary(&format!("{rate} --wins {wins}"))["moves_per_win"]["mean"].as_f64().unwrap();
    let shortest = mean("shortest");
    assert!(shortest < mean("found") && summary(rate).get("moves_per_win").is_none());
    for (name, keep) in FORMS {
        let (out, merged) = (scratch.path(name), scratch.path(&format!("{name}.csv")));
        let rate = format!("{rate} --wins shortest {keep} --out {out}");
        for line in [&rate, &rate, &format!("merge {out} --out {merged}"), &format!("merge {merged}")] {
            assert_eq!(summary(line)["moves_per_win"]["mean"], shortest, "{line}");
        }
    }
    run(&format!("{rate} --wins tidy")).exits(0).prints("\nmoves ");
    summary(&format!("{rate} --out {}", scratch.path("plain.csv")));
    run(&format!("{rate} --wins tidy --out {}", scratch.path("plain.csv"))).refuses("lengths were not asked for");
    let other_deals = rate.replace("1..30", "31..40");
    run(&format!("{other_deals} --wins tidy --out {}", scratch.path("plain.csv"))).refuses("no place for the lengths");
}
