//! `play`, and `--blind`.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};
use winnable::{DealId, Move, Slot};

use crate::run::{Scratch, command, run, run_with_input};

/// Answers `play --json` from a numbered deal, and only about cards in view. Returns the last line, and the
/// moves up to the last question. After that every card is known, and the solver takes over.
fn play_beside(rules: &str, number: u64, flags: &str) -> (Vec<Move>, Value) {
    let start = DealId::from(number).deal(rules.parse().unwrap()).unwrap();
    let (mut position, mut moves, mut blind) = (start.clone(), Vec::new(), 0);
    let mut child = command(&format!("play --json {flags}")).spawn().unwrap();
    let (mut input, mut last) = (child.stdin.take().unwrap(), Value::Null);
    for line in BufReader::new(child.stdout.take().unwrap()).lines() {
        last = serde_json::from_str(&line.unwrap()).unwrap();
        for made in serde_json::from_value::<Option<Vec<Move>>>(last["moves"].clone()).unwrap().unwrap_or_default() {
            assert_eq!(last["undo"], 0);
            position.play(made).unwrap();
            moves.push(made);
        }
        let card = |place: &Value| {
            let index = |key: &str| place[key].as_u64().map(|number| number as usize - 1);
            let drawn = start.stock().len() - position.stock().len() + usize::from(start.rules().draws_singly());
            match index("stock")
                .map(Slot::Stock)
                .or(index("column").zip(index("depth")).map(|(column, depth)| Slot::Column { column, depth }))
            {
                Some(Slot::Stock(index)) if index < drawn => start.stock()[index].to_string(),
                Some(Slot::Column { column, depth }) if depth >= position.columns()[column].face_down => {
                    start.columns()[column].cards[depth].to_string()
                }
                _ => panic!("{place} is not in view in\n{position}"),
            }
        };
        if let Some(places) = last["ask"].as_array() {
            blind = moves.len();
            writeln!(input, "{}", places.iter().map(card).collect::<Vec<_>>().join(" ")).unwrap();
        }
    }
    assert!(child.wait().unwrap().success());
    assert_eq!(last["outcome"], if position.is_won() { "won" } else { "lost" });
    (moves[..blind].to_vec(), last)
}

#[test]
fn play_makes_the_moves_of_rate_blind() {
    let scratch = Scratch::new();
    for (game, number) in [("calculation", 1), ("creepy-crawly", 2), ("spiderette", 3)] {
        let out = scratch.path(&format!("{game}.jsonl"));
        run(&format!("rate --blind --game {game} --deals {number} --seed 7 --moves --out {out}")).exits(0);
        let rated: Value =
            serde_json::from_str(scratch.read(&format!("{game}.jsonl")).lines().last().unwrap()).unwrap();
        let (moves, last) = play_beside(game, number, &format!("--game {game} --seed 7"));
        assert_eq!(last["outcome"], rated["outcome"]);
        assert!(
            moves.len() > 10 && rated["moves"].as_array().unwrap().starts_with(json!(moves).as_array().unwrap()),
            "{game}"
        );
    }
}

const SMALL: &str =
    "game: spider\nrules: suits=1 ranks=3 columns=3 decks=1\ndiscarded: S\nstock: ??*3\n1: ?? 2S\n2: ?? 3S\n3: ?? 3S\n";

#[test]
fn a_player_can_mend_a_card_make_another_move_and_go_on_later() {
    let scratch = Scratch::new();
    let file = scratch.write("mine.txt", format!("# my note\n{SMALL}"));
    let first = run_with_input(&format!("play {file}"), "help\nboard\nKS\nAS\nback\nquit\n").exits(0);
    first.prints("take back your last answer").prints("winnable play").tells("KS");
    let saved = scratch.read("mine-play.txt");
    assert!(
        saved.contains("# my note") && saved.contains("1: ?? 2S") && scratch.read("mine.txt").ends_with(SMALL),
        "{saved}"
    );

    let kept = scratch.path("mine-play.txt");
    run_with_input(&format!("play {kept}"), "did c2 to c1\ndid deal\nAS AS\n2S\nquit\n")
        .exits(0)
        .tells("move 1")
        .prints("dealt to column 3?");
    let saved = scratch.read("mine-play.txt");
    assert!(saved.contains("stock:\n") && saved.matches("saved by").count() == 1, "{saved}");
    run(&format!("play {file} --save {kept}")).refuses("it exists");
    run(&format!("play {file} --json")).exits(0).prints("the player stopped");
    assert!(!std::path::Path::new(&scratch.path("mine-2-play.txt")).exists());
}

#[test]
fn ask_takes_the_same_corrections() {
    let scratch = Scratch::new();
    let file = scratch.write("mine.txt", SMALL);
    let ran =
        run_with_input(&format!("hint --ask {file}"), "back\nhelp\nboard\ndid deal\nAS\nback\n2S\nquit\n").exits(0);
    ran.tells("no answer to take back").prints("dealt to columns 1, 2, 3?");
    assert!(scratch.read("mine.txt").contains("stock: 2S ??*2"), "{}", scratch.read("mine.txt"));
}

#[test]
fn a_game_that_is_visibly_lost_is_said_to_be() {
    let crossed = "game: creepy-crawly\nrules: ranks=4 columns=4\nstock: ??*4\n1: ?? ?? 2S AH\n2: ?? ?? 2H AS\n3: ?? 4C\n4: ?? 4D";
    let stuck = "game: spider\nrules: suits=2 columns=3\ndiscarded: S S S H H H\n1: ??*8 KS\n2: ??*8 9H\n3: ??*7 5S";
    for (deal, why) in [(crossed, "a crossed pair of two suits"), (stuck, "no column can be emptied")] {
        run_with_input("solve -", deal).exits(1).prints("however the hidden cards lie").prints(why);
        let hint = run_with_input("hint - --json", deal).exits(0).prints(why).json();
        assert_eq!((&hint["verdict"], &hint["move"]), (&json!("unwinnable"), &Value::Null));
        let scratch = Scratch::new();
        let last = run(&format!("play --json {}", scratch.write("lost.txt", deal))).exits(0).prints(why).json();
        assert_eq!((&last["verdict"], &last["outcome"]), (&json!("unwinnable"), &json!("lost")));
    }
}

#[test]
fn blind_results_resume_shard_and_merge_and_never_mix_with_verdicts() {
    let (scratch, scott) = (Scratch::new(), "rate --blind --player scott --game creepy-crawly --json --deals");
    let (odd, even, verdicts) = (scratch.path("odd.jsonl"), scratch.path("even.csv"), scratch.path("verdicts.jsonl"));
    let whole = run(&format!("{scott} 1..400")).exits(0).json();
    assert!(whole["interval"][0].as_f64() < Some(0.359) && Some(0.359) < whole["interval"][1].as_f64(), "{whole}");
    for (deals, shard, out) in [("1..100", "1/2", &odd), ("1..400", "1/2", &odd), ("1..400", "2/2", &even)] {
        run(&format!("{scott} {deals} --shard {shard} --out {out}")).exits(0);
    }
    assert!(scratch.read("odd.jsonl").lines().count() == 201 && !scratch.read("odd.jsonl").contains("winnable"));
    let merged = run(&format!("merge {odd} {even} --json")).exits(0).json();
    assert!(
        ["deals", "won", "lost", "interval"].iter().all(|&field| merged[field] == whole[field])
            && merged["unwinnable"].is_null()
    );
    run(&format!("table {odd} {even}")).exits(0).prints("player,seed,outcome,seconds").prints(",scott,0,won,");

    run(&format!("rate --game creepy-crawly --deals 1..5 --out {verdicts}")).exits(0);
    run(&format!("{scott} 1..5 --out {verdicts}")).refuses("blind play by scott");
    run(&format!("rate --game creepy-crawly --deals 1..5 --out {even}")).refuses("blind play by scott");
    run(&format!("{scott} 1..5 --seed 1 --out {odd}")).refuses("seed 1");
    run(&format!("merge {odd} {verdicts}")).refuses("blind play");
    run(&format!("table {odd} {verdicts}")).refuses("a blind player's games");
    run("rate --blind --player scott --game spider --deals 1").refuses("its players are expert, greedy");
}

#[test]
fn bench_compares_players_deal_by_deal() {
    let bench = "bench --blind --game creepy-crawly --deals 1..200 --player random,scott";
    let found = run(&format!("{bench} --json")).exits(0).json();
    let ([random, scott], count) =
        ([0, 1].map(|index| &found["players"][index]), |value: &Value| value.as_i64().unwrap());
    assert_eq!(count(&scott["won"]) - count(&random["won"]), count(&scott["only_this"]) - count(&scott["only_first"]));
    let difference = Some((count(&scott["won"]) - count(&random["won"])) as f64 / 200.0);
    assert!(scott["difference"][0].as_f64() < difference && difference < scott["difference"][1].as_f64(), "{found}");
    run(bench).exits(0).prints("points");
}

#[test]
fn a_blind_sweep_counts_the_moves_and_the_cards_turned_up() {
    let scratch = Scratch::new();
    let (out, plot) = (scratch.path("s.csv"), scratch.path("s.svg"));
    let sweep = "rate --blind --player scott --game creepy-crawly --deals 1..50 --sweep columns=8,9";
    run(&format!("{sweep} --moves --out {out} --plot {plot}"))
        .exits(0)
        .prints("played blind by scott")
        .prints("turned up");
    assert!(scratch.read("s.svg").contains("win rate") && !scratch.read("s.svg").contains("nodes"));

    let file = scratch.path("s.default.csv");
    let (lines, mut won) = (scratch.path("lines.jsonl"), Vec::new());
    let merged = run(&format!("merge {file} --out {lines} --json")).exits(0).json();
    for line in scratch.read("lines.jsonl").lines().skip(1).map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        assert_eq!(line["moves_made"], line["moves"].as_array().unwrap().len());
        if line["outcome"] == "won" {
            assert_eq!(line["turned_up"], 8);
            won.push(line["moves_made"].as_f64().unwrap());
        }
    }
    let mean = won.iter().sum::<f64>() / won.len() as f64;
    assert!((merged["moves_per_win"].as_f64().unwrap() - mean).abs() < 1e-9, "{merged}");
    assert!((1.0..8.0).contains(&merged["turned_up_per_game"].as_f64().unwrap()), "{merged}");
}

#[test]
fn the_games_of_an_earlier_release_open_and_are_not_pooled_with_new_ones() {
    let scratch = Scratch::new();
    let (old, new) = (scratch.path("old.csv"), scratch.path("new.csv"));
    let rows = r#"deal,verdict,nodes,seconds,reason,game,rules,fingerprint,moves,block,run,format
1,lost,,0.000070716,,creepy-crawly,,,,,"{""format"":1,""game"":""creepy-crawly"",""rules"":"""",""blind"":{""player"":""scott"",""seed"":0,""version"":""0.2.0""},""deals"":""1..2"",""version"":null,""limits"":null,""search"":null}",1
2,won,,0.000067861,,creepy-crawly,,,,,,1
"#;
    std::fs::write(&old, rows).unwrap();
    let merged = run(&format!("merge {old} --json")).exits(0).json();
    assert_eq!([&merged["won"], &merged["lost"], &merged["moves_per_win"]], [&json!(1), &json!(1), &Value::Null]);
    run(&format!("table {old}")).exits(0).prints(",scott,0,won,0.000067861,,");

    let scott = "rate --blind --player scott --game creepy-crawly --deals 3..4 --out";
    run(&format!("{scott} {old}")).refuses("version 0.2.0");
    run(&format!("{scott} {new}")).exits(0);
    run(&format!("merge {old} {new}")).refuses("version 0.2.0");
}

#[test]
fn the_spider_expert_takes_settings_by_name() {
    let rate = "rate --blind --game will-o-the-wisp --rule suits=2 --deals 1..12 --json --player expert";
    let won = |settings: &str| run(&format!("{rate}:{settings}")).exits(0).json()["won"].as_u64();
    assert!(won("width=8") > won("width=1:network=off:compounds=off"));
    run(&format!("{rate}:depth=3")).refuses("width=1 to");
}
