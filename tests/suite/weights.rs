//! Files of weights, through the command.

use crate::run::{Scratch, run};

#[test]
fn an_edited_file_searches_as_the_same_weight_given_by_name() {
    let (scratch, bench) =
        (Scratch::new(), "bench --game calculation --rule ranks=7,piles=2 --deals 1..9 --node-limit 3000 --json");
    let written = run("weights --game calculation").exits(0).prints("format = 1\n").prints("clash = 30\n").stdout;
    let same = scratch.write("same.txt", &written);
    let edited =
        scratch.write("edited.txt", written.replace("clash = 30", "Clash=-5  # why not").replace('\n', "\r\n"));
    let configs = format!("--config default --config 'weights={same}' --config 'weights={edited}' --config clash=-5");
    let json = run(&format!("{bench} --strategy best-first {configs}")).exits(0).json();
    let nodes = |index: usize| &json["configs"][index]["nodes"]["total"];
    assert!(nodes(0) == nodes(1) && nodes(1) != nodes(2) && nodes(2) == nodes(3), "{json}");
    run(&format!("weights --game calculation --weights '{edited}'")).exits(0).prints("clash = -5\n");
}

#[test]
fn spiders_fitted_tables_are_written_and_read_back() {
    let (scratch, written) = (Scratch::new(), run("weights --game spider").exits(0).stdout);
    let nodes = |text: &str| {
        let file = scratch.write("weights.txt", text);
        run(&format!("solve --game spider --deal 1 --threads 1 --node-limit 3000 --json --weights '{file}'")).json()
            ["moves"]
            .take()
    };
    let usual = nodes("heuristic = fitted");
    assert!(usual.is_array() && nodes(&written) == usual && nodes(&written.replace(" -", " ")) != usual);
}

#[test]
fn a_bad_file_is_refused_with_its_line() {
    let scratch = Scratch::new();
    for (text, cause) in [
        ("format = 2\nheuristic = fit", "line 1: this version reads format 1"),
        ("clash = 3", "no line says heuristic"),
        ("heuristic = fit\nluck = 3", "line 2: luck is no weight of fit"),
        ("heuristic = fit\nclash = 0.5", "line 2: clash takes whole numbers"),
        ("heuristic = fit\nclash = 1 2", "line 2: clash has 2 values"),
        ("heuristic = fit\nclash = 1\nclash = 2", "line 3: clash is set twice"),
    ] {
        let file = scratch.write("mine.txt", text);
        run(&format!("solve --game calculation --deal 1 --weights '{file}'")).refuses(cause).tells("mine.txt");
    }
}
