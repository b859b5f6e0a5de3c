//! `bench`, from the command line and from the library.

use serde_json::Value;
use winnable::{Config, DealId, Game, Length, Options, Position, Rules, Strategy, Verdict};
use winnable::{bench, cuts, heuristics, solve, strategies};

use crate::run::{Scratch, run};

const CRAWLY: &str = "bench --game creepy-crawly --deals 1..41 --strategy dfs --node-limit 500";

fn names(comparison: &Value) -> Vec<&str> {
    comparison["configs"].as_array().unwrap().iter().map(|config| config["name"].as_str().unwrap()).collect()
}

fn limited_dfs() -> Options {
    let mut options = Options::default();
    (options.strategy, options.length, options.threads) = (Strategy::Dfs, Length::Any, 1);
    (options.node_limit, options.time_limit) = (Some(500), None);
    options
}

#[test]
fn the_list_describes_every_heuristic_weight_and_pruning_rule() {
    let all = run("bench --list").exits(0).stdout;
    for &game in Game::ALL {
        let weights = heuristics(game).into_iter().flat_map(|heuristic| heuristic.weights).map(|weight| weight.name);
        let parts = heuristics(game).into_iter().flat_map(|heuristic| [heuristic.name, heuristic.about]);
        let mut words = parts.chain(cuts(game).into_iter().flat_map(|cut| [cut.name, cut.about])).chain(weights);
        assert!(all.contains(game.name()) && words.all(|word| all.contains(word)), "{game}");
    }
    let listed = run("bench --list --game creepy-crawly --json").exits(0).json();
    let listed: Vec<_> = listed["games"][0]["heuristics"].as_array().unwrap().iter().map(|one| &one["name"]).collect();
    assert!(listed.len() > 3 && ["scott", "none", "random"].iter().all(|name| listed.iter().any(|one| one == name)));
}

#[test]
fn every_figure_follows_from_solving_the_deals_one_by_one() {
    let solutions = |no_prune: &[&str]| {
        let mut options = limited_dfs();
        options.no_prune = no_prune.iter().map(|&name| name.to_owned()).collect();
        let deal = |number| DealId::from(number).deal(Rules::new(Game::CreepyCrawly)).unwrap();
        (1..=41).map(|number| solve(&deal(number), &options).unwrap()).collect::<Vec<_>>()
    };
    let (first, second) = (solutions(&[]), solutions(&["all"]));
    let json = run(&format!("{CRAWLY} --config default --config no-prune=all --threads 3 --json")).exits(0).json();
    let found = &json["configs"][1];
    let is_near = |found: &Value, wanted: f64, error: f64| (found.as_f64().unwrap() / wanted - 1.0).abs() <= error;

    let wins: Vec<_> = second.iter().filter(|one| one.verdict == Verdict::Winnable).collect();
    let unknown = second.iter().filter(|one| matches!(one.verdict, Verdict::Unknown(_))).count();
    assert!(unknown > 0 && found["unknown"] == unknown && found["decided"] == 41 - unknown && json["deals"] == 41);
    let moves: usize = wins.iter().map(|win| win.moves.len()).sum();
    assert!(is_near(&found["win_length"], moves as f64 / wins.len() as f64, 1e-9));

    let mut nodes: Vec<_> = second.iter().map(|one| one.nodes as f64).collect();
    let logs: f64 = nodes.iter().zip(&first).map(|(nodes, first)| (nodes / first.nodes.max(1) as f64).ln()).sum();
    let total: f64 = nodes.iter().sum();
    nodes.sort_by(f64::total_cmp);
    assert!(
        is_near(&found["nodes"]["median"], nodes[20], 1.0 / 32.0)
            && is_near(&found["nodes"]["mean"], total / 41.0, 1e-9)
    );
    assert!(is_near(&found["nodes"]["par2"], (total + 500.0 * unknown as f64) / 41.0, 1e-9));
    assert!(is_near(&found["nodes"]["ratio"]["estimate"], (logs / 41.0).exp(), 1e-6));
    assert!(found["nodes"]["ratio"]["interval"][0].as_f64().unwrap() > 1.0 && found["seconds"]["par2"].is_null());
}

#[test]
fn every_heuristic_pruning_rule_and_strategy_runs_on_every_game() {
    for &game in Game::ALL {
        let line =
            format!("bench --game {game} --deals 1..2 --node-limit 200 --vary heuristics,pruning,strategies --json");
        let configs = heuristics(game).len() + cuts(game).len() + strategies(game).len() + 1;
        assert_eq!(names(&run(&line).exits(0).json()).len(), configs, "{game}");
    }
}

#[test]
fn weights_and_seeds_reach_the_search_and_a_repeated_configuration_gets_its_own_row() {
    let configs = ["default", "default", "deal=-99", "heuristic=random", "heuristic=random,seed=1"];
    let json = run(&format!("{CRAWLY} --json --config {}", configs.join(" --config "))).exits(0).json();
    let nodes = |index: usize| &json["configs"][index]["nodes"]["total"];
    assert!(nodes(0) == nodes(1) && nodes(0) != nodes(2) && nodes(3) != nodes(4));
    assert_eq!(names(&json)[..3], ["default", "default (2)", "deal=-99"]);
    assert_eq!(names(&run(&format!("{CRAWLY} --json")).json())[..2], ["default", "heuristic=scott"]);
}

#[test]
fn a_name_stays_text_in_every_output() {
    let scratch = Scratch::new();
    let line = format!("{CRAWLY} --config default --config 'heuristic=scott,name==<b>|\"&\u{1b}x'");
    run(&format!("{line} --plot {}", scratch.path("plot.svg"))).exits(0).prints("\n=<b>|\"& x  ").prints("PAR-2");
    run(&format!("{line} --format csv")).exits(0).prints("name,deals,decided").prints("\n\"'=<b>|\"\"& x\",41,");
    run(&format!("{line} --format markdown")).exits(0).prints("| :---").prints("| =\\<b\\>\\|\"\\& x |");
    let svg = scratch.read("plot.svg");
    let plot = roxmltree::Document::parse(&svg).unwrap();
    assert!(plot.descendants().any(|node| node.text().is_some_and(|text| text.trim().starts_with("=<b>|\"& x ("))));
}

#[test]
fn each_curve_of_the_plot_ends_at_the_deals_decided() {
    let configs = ["default", "no-prune=all"].map(|text| text.parse().unwrap());
    let comparison = bench(Rules::new(Game::CreepyCrawly), &(1..=40).into(), &configs, &limited_dfs()).unwrap();
    let svg = comparison.to_svg();
    let plot = roxmltree::Document::parse(&svg).unwrap();
    let x = |node: roxmltree::Node<'_, '_>, name| node.attribute(name).unwrap().parse::<f64>().unwrap();
    let tick = |label| {
        x(plot.descendants().find(|node| node.is_element() && node.text().map(str::trim) == Some(label)).unwrap(), "x")
    };
    let ends = plot.descendants().filter(|node| node.tag_name().name() == "circle");
    let ends = ends.map(|end| (40.0 * (x(end, "cx") - tick("0")) / (tick("40") - tick("0"))).round() as u64);
    assert!(ends.eq(comparison.configs.iter().map(|config| config.decided)));
}

#[test]
fn an_interrupted_comparison_of_no_deals_can_still_be_written() {
    let options = limited_dfs();
    options.monitor.interrupt();
    let comparison = bench(Rules::new(Game::Spider), &(0..=u64::MAX).into(), &[Config::default()], &options).unwrap();
    let written = [comparison.to_string(), comparison.to_csv(), comparison.to_markdown(), comparison.to_svg()];
    assert!(comparison.deals == 0 && written.iter().all(|text| !text.contains("NaN") && !text.contains("inf")));
}

#[test]
fn a_heuristic_of_ones_own_orders_the_search_and_changes_no_verdict() {
    let stock = |sign: i32| move |position: &Position| sign * position.stock().len() as i32;
    let configs = [Config::default(), Config::custom("early", stock(1)), Config::custom("late", stock(-1))];
    let comparison = bench(Rules::new(Game::CreepyCrawly), &(1..=40).into(), &configs, &limited_dfs()).unwrap();
    let [_, early, late] = &comparison.configs[..] else { panic!("three standings") };
    assert!(early.winnable > 0 && late.unwinnable > 0 && early.nodes.total != late.nodes.total);
}

#[test]
fn a_bad_request_is_refused_with_the_choices() {
    for (flags, cause) in [
        ("--config heuristic=best", "choose from"),
        ("--config no-prune=luck", "deadlock"),
        ("--config luck=3", "turn-up"),
        ("--config scott", "heuristic=NAME"),
        ("--plot absent/plot.svg", "folder does not exist"),
    ] {
        run(&format!("{CRAWLY} {flags}")).refuses(cause);
    }
    run("bench --deals 1..9").refuses("--game");
}

#[test]
fn deal_files_of_one_game_are_compared_and_a_bad_one_is_named() {
    let ran = run("bench deals/calculation/won.txt deals/calculation/lost.txt absent.txt --node-limit 999 --json");
    let json = ran.exits(2).tells("absent.txt").json();
    assert!(json["game"] == "calculation" && json["deals"] == 2 && json["configs"][0]["winnable"] == 1);
    run("bench deals/calculation/won.txt deals/spider/won.txt").refuses("several games");
}

fn column<'a>(comparison: &'a Value, key: &str) -> Vec<&'a Value> {
    comparison["configs"].as_array().unwrap().iter().map(|config| &config[key]).collect()
}

#[test]
fn heuristics_are_compared_under_one_strategy_and_each_row_names_its_own() {
    let bench =
        |flags: &str| run(&format!("bench --deals 1..5 --node-limit 300 --json --game {flags}")).exits(0).json();
    for (game, strategy) in [("creepy-crawly", "dfs"), ("calculation", "best-first"), ("spider", "best-first")] {
        let (usual, named) = (bench(game), bench(&format!("{game} --strategy {strategy}")));
        assert!(column(&usual, "strategy").iter().all(|&found| found == strategy), "{usual}");
        assert_eq!(column(&usual, "nodes"), column(&named, "nodes"));
    }
    for (flags, strategies) in [
        ("creepy-crawly --config default --config no-prune=learning", ["auto", "dfs"]),
        ("creepy-crawly --config strategy=auto --config heuristic=scott", ["auto", "dfs"]),
        ("spider --config default --config heuristic=disorder", ["auto", "auto"]),
    ] {
        assert_eq!(column(&bench(flags), "strategy"), strategies);
    }
    let named_default = bench("calculation --config default --config heuristic=fit");
    assert_eq!(column(&named_default, "strategy"), ["auto", "auto"]);
    assert_eq!(named_default["configs"][1]["nodes"]["ratio"]["estimate"], 1.0);
}

#[test]
fn an_engines_own_strategy_agrees_with_auto_and_is_refused_where_it_cannot_serve() {
    for (game, strategy) in [
        ("scorpion", "nogoods"),
        ("calculation --rule ranks=7,piles=1", "cdcl"),
        ("simple-simon --rule ranks=6,columns=6", "beam"),
    ] {
        let json = run(&format!(
            "bench --game {game} --deals 1..40 --node-limit 20000 --config default --config strategy={strategy} --json"
        ))
        .exits(0)
        .json();
        let [auto, own] = [0, 1].map(|row| &json["configs"][row]);
        assert!(auto["unwinnable"] != 0 && auto["winnable"] != 0 && own["winnable"] == auto["winnable"], "{json}");
        assert_eq!(own["unwinnable"], if strategy == "beam" { 0.into() } else { auto["unwinnable"].clone() });
    }
    for (flags, cause) in [
        ("spider --strategy cdcl", "best-first, beam"),
        ("spider --strategy beam --time-limit none", "needs a limit"),
        ("spider --strategy beam --heuristic random", "own heuristics"),
        ("spider --strategy beam --rule ranks=20", "too large for the strategy beam"),
        ("creepy-crawly --strategy nogoods --heuristic scott", "takes no heuristic"),
        ("calculation --strategy cdcl --rule ranks=19", "too large for the strategy cdcl"),
    ] {
        run(&format!("solve --deal 1 --json --game {flags}")).refuses(cause);
    }
}

#[test]
fn the_rows_of_out_add_up_to_the_comparison() {
    let scratch = Scratch::new();
    let bench = |name| {
        run(&format!("{CRAWLY} --config default --config no-prune=all --json --out {}", scratch.path(name)))
            .exits(0)
            .json()
    };
    let (json, _, _, _) = (bench("rows"), bench("rows"), bench("rows.csv"), bench("rows.csv"));
    let rows: Vec<Value> = scratch.read("rows").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for config in json["configs"].as_array().unwrap() {
        let own = rows.iter().filter(|row| row["configuration"] == config["name"] && row["strategy"] == "dfs");
        assert_eq!(config["nodes"]["total"], own.clone().map(|row| row["nodes"].as_f64().unwrap()).sum::<f64>());
        assert_eq!(config["winnable"], own.filter(|row| row["win_length"].is_u64()).count());
    }
    let csv = scratch.read("rows.csv");
    assert!(rows.len() == 82 && csv.lines().count() == 83 && csv.contains("\n1,default,dfs,unwinnable,"), "{csv}");
}
