//! The lower bound and the best win, as `solve`, `rate` and `bench` report them.

use crate::run::run;

#[test]
fn a_search_that_is_stopped_gives_both_ends_and_how_they_moved() {
    let line = "solve --game spider --deal 1 --shortest --threads 1 --node-limit 40000";
    let json = run(&format!("{line} --json")).exits(0).json();
    let steps = json["progress"].as_array().unwrap().iter();
    let ends: Vec<_> = steps.map(|step| ["moves", "lower_bound"].map(|key| step[key].as_u64().unwrap())).collect();
    assert!(ends.windows(2).all(|pair| pair[1][0] <= pair[0][0] && pair[1][1] >= pair[0][1] && pair[0] != pair[1]));
    let [moves, bound] = ends[ends.len() - 1];
    assert!(json["shortest"] == false && json["lower_bound"] == bound && (70..moves).contains(&bound), "{json}");
    assert_eq!(json["moves"].as_array().unwrap().len() as u64, moves);
    run(line).exits(0).prints(&format!("{moves} moves; no win has fewer than {bound}"));
}

#[test]
fn rate_counts_the_wins_that_are_proved_shortest() {
    let rate = |nodes| {
        let line = format!("rate --game calculation --deals 3..5 --wins shortest --node-limit {nodes} --json");
        let json = run(&line).exits(0).json();
        let gap =
            json["moves_per_win"]["mean"].as_f64().unwrap() - json["lower_bound_per_win"]["mean"].as_f64().unwrap();
        (json["proved_shortest"].as_u64().unwrap(), gap > 0.0)
    };
    assert_eq!([rate(100), rate(100_000)], [(0, true), (3, false)]);
}

#[test]
fn every_exact_search_finds_wins_of_one_length_and_each_setting_changes_its_work() {
    let ida = ["", ",bound=count", ",table=off", ",threads=2,memory=16MiB"].map(|more| format!("strategy=ida{more}"));
    let configs = format!("--config {} --config strategy=astar", ida.join(" --config "));
    let line = "bench --game simple-simon --rule ranks=5,columns=5 --deals 1..8 --node-limit 20000 --json";
    let json = run(&format!("{line} --shortest {configs}")).exits(0).json();
    let figure = |row: usize, key: &str| json["configs"][row][key].as_f64().unwrap();
    for row in [0, 1, 3, 4] {
        assert!(figure(row, "both_won") > 0.0 && figure(row, "more_moves") == 0.0, "{json}");
        assert!(figure(row, "lower_bound") == figure(row, "win_length") && figure(row, "peak_memory") > 0.0, "{json}");
    }
    assert!(figure(1, "generated") > figure(0, "generated") && figure(1, "iterations") > figure(0, "iterations"));
    assert!(figure(0, "table_hits") > 0.0 && json["configs"][2]["table_hits"].is_null(), "{json}");
    let json = run(&format!("{line} --config strategy=astar --config astar-weight=3")).exits(0).json();
    let [exact, weighted] = [0, 1].map(|row| &json["configs"][row]);
    assert!(weighted["strategy"] == "weighted-astar" && weighted["more_moves"].as_f64() > Some(0.0), "{json}");
    assert!(weighted["generated"].as_f64() < exact["generated"].as_f64(), "{json}");
}
