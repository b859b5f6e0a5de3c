//! Shards, and `merge`.

use std::fs;

use serde_json::json;

use super::{MIXED, counts, results, summary};
use crate::run::{Scratch, run};

/// Rates into a new file, and returns its path.
fn rated(scratch: &Scratch, name: &str, flags: &str) -> String {
    summary(&format!("rate {MIXED} {flags} --out {}", scratch.path(name)));
    scratch.path(name)
}

#[test]
fn merged_shards_of_any_form_equal_a_single_run() {
    let scratch = Scratch::new();
    let single = summary(&format!("rate {MIXED} --deals 5..700"));
    let shards = [("1.jsonl", "1/3"), ("2.csv", "2/3"), ("3.jsonl", "3/3 --keep unwinnable")];
    let shards =
        shards.map(|(name, shard)| rated(&scratch, name, &format!("--deals 5..700 --shard {shard}"))).join(" ");
    let out = scratch.path("merged.csv");
    for line in [format!("merge {shards} --out {out}"), format!("merge {out}")] {
        let merged = summary(&line);
        for key in ["deals", "winnable", "unwinnable", "unknown", "interval", "nodes_per_deal"] {
            assert_eq!(merged[key], single[key], "{key}");
        }
    }
    run(&format!("merge {shards}")).exits(0).prints("every deal is there once");
    assert_eq!(summary(&format!("rate {MIXED} --deals 1..700 --out {out}"))["solved"], 4);
}

#[test]
#[cfg(unix)]
fn the_slurm_script_rates_the_shard_of_its_task() {
    let scratch = Scratch::new();
    let folder = scratch.path("my results");
    for task in ["1", "2"] {
        let mut script = std::process::Command::new("bash");
        script.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/rate-slurm.sh")).args(["2", &folder]);
        script.args(MIXED.split(' ')).args(["--deals", "1..99"]);
        script.args(if task == "1" { &["--threads", "2"][..] } else { &[] });
        script.env("SLURM_ARRAY_TASK_ID", task).env("WINNABLE", env!("CARGO_BIN_EXE_winnable"));
        crate::run::Ran::from(script.output().unwrap()).exits(0);
    }
    let merged = scratch.path("merged");
    summary(&format!("merge '{folder}/1-of-2.jsonl' '{folder}/2-of-2.jsonl' --out {merged}"));
    assert_eq!(results(&merged), results(&rated(&scratch, "single", "--deals 1..99")));
}

#[test]
fn gaps_and_overlaps_are_named_and_each_deal_counts_once() {
    let scratch = Scratch::new();
    let parts = [("a", "--deals 1..50"), ("b", "--deals 41..60 --keep unknown"), ("c", "--deals 81..90")];
    let merge = format!("merge {}", parts.map(|(name, flags)| rated(&scratch, name, flags)).join(" "));
    let merged = summary(&merge);
    assert_eq!(counts(&merged), counts(&summary(&format!("rate {MIXED} --deals 1..60,81..90"))));
    assert_eq!([&merged["gaps"]["ranges"], &merged["overlaps"]["ranges"]], [&json!(["61..80"]), &json!(["41..50"])]);
    run(&merge).exits(0).prints("gaps: 20 deals with no result: 61..80").prints("overlaps: 10 deals");
}

#[test]
fn a_missing_shard_and_a_torn_one_are_named() {
    let scratch = Scratch::new();
    let [one, three] =
        [1, 3].map(|index| rated(&scratch, &index.to_string(), &format!("--deals 1..9 --shard {index}/3 --threads 1")));
    let whole = scratch.read("3");
    fs::write(&three, &whole[..whole.len() - 9]).unwrap();
    run(&format!("merge {one} {three}"))
        .exits(0)
        .prints(": 2, 5, 8..9")
        .prints("unfinished shards: 2/3, 3/3\n")
        .tells("half a line");
}

#[test]
fn a_decided_result_supersedes_an_undecided_one_in_either_order() {
    let scratch = Scratch::new();
    let (hasty, thorough) = (rated(&scratch, "hasty", "--deals 1..99"), scratch.path("thorough"));
    let decided = counts(&summary(&format!("rate --game creepy-crawly --deals 1..99 --keep unknown --out {thorough}")));
    for files in [format!("{hasty} {thorough}"), format!("{thorough} {hasty}")] {
        assert_eq!(counts(&summary(&format!("merge {files}"))), decided);
    }
}

#[test]
fn verdicts_that_contradict_stop_the_merger_and_leave_no_file() {
    let scratch = Scratch::new();
    let honest = rated(&scratch, "honest", "--deals 1..30");
    let forged = scratch.write("forged", scratch.read("honest").replacen("\"unwinnable\"", "\"winnable\"", 1));
    let deal = results(&forged).into_iter().find(|(deal, result)| results(&honest)[deal] != *result).unwrap().0;
    for other in [honest, rated(&scratch, "blocks", "--deals 1..30 --keep unknown")] {
        let ran = run(&format!("merge {other} {forged} --out {}", scratch.path("merged"))).exits(4);
        ran.tells(&format!("deal {deal} is winnable in {forged} and unwinnable in {other}"));
    }
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 3);
}

#[test]
fn results_under_other_rules_are_not_mixed_in() {
    let scratch = Scratch::new();
    let [four, five] = [4, 5].map(|piles| {
        let out = scratch.path(&piles.to_string());
        summary(&format!("rate --game calculation --rule piles={piles} --deals {piles} --out {out}"));
        out
    });
    run(&format!("merge {four} {five}")).refuses("piles=5");
    for (whole, headless) in [("4", "5"), ("5", "4")] {
        let pasted = scratch.read(whole) + scratch.read(headless).lines().last().unwrap() + "\n";
        run(&format!("merge {}", scratch.write("pasted", pasted))).refuses("line 3");
    }
}

#[test]
fn a_merger_replaces_only_an_input_or_an_earlier_merger() {
    let scratch = Scratch::new();
    let [a, b] = [("a", "--deals 1..9"), ("b", "--deals 10..20")].map(|(name, flags)| rated(&scratch, name, flags));
    for out in [&b, &scratch.write("notes", "mine")] {
        run(&format!("merge {a} --out {out}")).refuses("it exists");
    }
    let out = scratch.path("merged");
    for line in
        [format!("merge {a} --out {out}"), format!("merge {a} {b} --out {out}"), format!("merge {a} {b} --out {a}")]
    {
        summary(&line);
    }
    assert_eq!((results(&out).len(), results(&a).len()), (20, 20));
}

#[test]
fn an_impossible_time_is_refused() {
    let scratch = Scratch::new();
    for seconds in ["NaN", "inf", "-1"] {
        let table = format!(
            "deal;verdict;nodes;seconds;game;format\n1;winnable;5;0,5;spider;1\n2;winnable;5;{seconds};spider;1\n"
        );
        run(&format!("merge {}", scratch.write("edited.csv", table)))
            .refuses(&format!("line 3: {seconds} is no number"));
    }
}

#[test]
fn a_header_of_another_version_is_refused_where_it_rides_on_a_row() {
    let scratch = Scratch::new();
    rated(&scratch, "old.csv", "--deals 1..3");
    let new = scratch.write("new.csv", scratch.read("old.csv").replace(r#"""format"":1"#, r#"""format"":2"#));
    run(&format!("merge {new}")).refuses("line 2: this is format 2");
}

#[test]
fn any_text_in_a_result_stays_one_cell_of_text_in_a_table() {
    let scratch = Scratch::new();
    let header = r#"{"format":1,"game":"spider","rules":"","deals":"1"}"#;
    let result = r#"{"format":1,"deal":"1","verdict":"unknown","reason":"=a\r\nb","nodes":1,"seconds":0}"#;
    let (input, out) = (scratch.write("odd.jsonl", format!("{header}\n{result}\n")), scratch.path("odd.csv"));
    run(&format!("merge {input} --out {out}")).exits(0);
    assert!(scratch.read("odd.csv").contains(",'=a  b,"));
    assert_eq!(summary(&format!("merge {out}"))["unknown"], 1);
}

#[test]
fn names_that_a_table_would_alter_are_refused() {
    let scratch = Scratch::new();
    let (input, out) = (scratch.path("in"), scratch.path("out.csv"));
    let merge = |field: &str, text: &str| {
        let mut result = json!({"format": 1, "game": "spider", "rules": "suits=2", "deal": "a b", "fingerprint": "x1",
            "verdict": "winnable", "nodes": 1, "seconds": 0.5});
        result[field] = text.into();
        let header = json!({"format": 1, "game": result["game"], "rules": result["rules"], "files": 1});
        fs::write(&input, format!("{header}\n{result}\n")).unwrap();
        run(&format!("merge {input} --out {out}"))
    };
    for text in ["a\0b", "=a", "-a", " a", "a\u{a0}", "a\tb"] {
        merge("game", text).refuses("is no name of a game");
        merge("rules", text).refuses("is no list of rules");
        merge("deal", text).refuses("is no name of a deal file");
        merge("fingerprint", text).refuses("is no fingerprint");
    }
    merge("game", "").refuses("in, line 1");
    assert!(!fs::exists(&out).unwrap());
    merge("deal", "./-a, \"b\"").exits(0);
    assert_eq!(counts(&summary(&format!("merge {out}"))), [1, 0, 0]);
}

#[test]
fn a_table_that_pandas_or_r_has_saved_reads_the_same() {
    let scratch = Scratch::new();
    let titles = "deal,verdict,nodes,seconds,game,rules,fingerprint,format";
    for row in ["7.0,winnable,55.0,5.8e-05,spider,,,1.0", "7,\"winnable\",55,5.8e-05,\"spider\",NA,NA,1"] {
        let merged = summary(&format!("merge {}", scratch.write("saved.csv", format!("{titles}\n{row}\n"))));
        assert_eq!(merged["hardest"], json!([{"deal": "7", "verdict": "winnable", "nodes": 55, "seconds": 5.8e-5}]));
    }
    // A float may have rounded these.
    for deal in ["9007199254740992.0", "1.23457E+11"] {
        let rounded = scratch.write("rounded.csv", format!("{titles}\n{deal},winnable,55,1,spider,,,1\n"));
        run(&format!("merge {rounded}")).refuses("is not a deal number");
    }
}

#[test]
fn a_merger_never_replaces_a_file_that_has_a_field_of_the_users() {
    let scratch = Scratch::new();
    let plain = rated(&scratch, "plain", "--deals 1..3");
    for name in ["noted.csv", "noted.jsonl"] {
        let out = scratch.path(name);
        summary(&format!("merge {plain} --out {out}"));
        let noted = match name {
            "noted.csv" => scratch.read(name).replace('\n', ",mine\n"),
            _ => scratch.read(name).replace("\"verdict\"", "\"mine\":1,\"verdict\""),
        };
        scratch.write(name, &noted);
        for input in [&out, &plain] {
            run(&format!("merge {input} --out {out}")).refuses("would drop its field \"mine\"");
        }
        assert_eq!(scratch.read(name), noted);
        assert_eq!(summary(&format!("merge {out} --out {out}.new"))["deals"], 3);
    }
}

#[test]
fn a_merger_replaces_an_earlier_one_only_if_it_has_all_its_results() {
    let scratch = Scratch::new();
    let [a, b] = [("a", "--deals 1..9"), ("b", "--deals 10..20")].map(|(name, flags)| rated(&scratch, name, flags));
    let (hasty, out) = (scratch.path("hasty"), scratch.path("merged"));
    summary(&format!("rate --game creepy-crawly --deals 1..9 --node-limit 0 --out {hasty}"));
    summary(&format!("merge {a} --out {out}"));
    let before = scratch.read("merged");
    for input in [&b, &hasty] {
        run(&format!("merge {input} --out {out}")).refuses("would drop its result for deal");
        assert_eq!(scratch.read("merged"), before);
    }
    assert_eq!(summary(&format!("merge {b} {out} --out {out}"))["deals"], 20);
}

#[test]
#[cfg(unix)]
fn the_slurm_script_passes_on_the_cores_and_memory_of_its_task() {
    let scratch = Scratch::new();
    let flags = |granted: &[(&str, &str)], given: &[&str]| {
        let mut script = std::process::Command::new("bash");
        script.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/rate-slurm.sh")).args(["1", &scratch.path("")]);
        script.args(given).env_clear().env("PATH", env!("PATH")).envs(granted.iter().copied());
        let ran =
            crate::run::Ran::from(script.env("SLURM_ARRAY_TASK_ID", "1").env("WINNABLE", "echo").output().unwrap());
        ran.exits(0).stdout.split_once(".jsonl ").unwrap().1.trim().to_owned()
    };
    let node = [("SLURM_CPUS_ON_NODE", "64"), ("SLURM_MEM_PER_NODE", "8000")];
    let task = [("SLURM_CPUS_ON_NODE", "64"), ("SLURM_CPUS_PER_TASK", "4"), ("SLURM_MEM_PER_CPU", "100")];
    assert_eq!(flags(&node, &["x"]), "--memory 7968MiB --threads 64 x");
    assert_eq!(flags(&task, &["x"]), "--memory 368MiB --threads 4 x");
    assert_eq!(flags(&node, &["--memory=1GiB", "--threads", "2"]), "--memory=1GiB --threads 2");
    assert_eq!(flags(&[("SLURM_MEM_PER_NODE", "0")], &["x"]), "x");
}
