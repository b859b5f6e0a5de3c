//! Both directions of each proof, through the command.

use std::fs;

use super::GAMES;
use super::sat::{Dice, model};
use crate::run::{Scratch, run, run_with_input};

const EXAMPLES: [(&str, &str); 2] =
    [("calculation", "deals/reductions/iwamoto-ide"), ("spider", "deals/reductions/stern")];

#[test]
fn the_papers_examples_are_their_formulas_reduced_and_are_won() {
    for (game, example) in EXAMPLES {
        let stored = fs::read_to_string(format!("{}/{example}.txt", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let reduced = run(&format!("reduce --game {game} {example}.cnf")).exits(0).stdout;
        assert!(stored.lines().filter(|line| !line.starts_with('#')).eq(reduced.lines()), "{example}");
        let win = run(&format!("solve {example}.txt --json")).exits(0).stdout;
        run_with_input(&format!("reduce --game {game} {example}.cnf --decode -"), win).exits(0).prints("s SATISFIABLE");
    }
}

#[test]
fn an_assignment_becomes_a_verified_win_and_comes_back() {
    let formula = (0..).map(|seed| Dice::new(seed).formula(12, 40, (3, 3))).find(|f| model(f).is_some()).unwrap();
    let line = |clause: &Vec<i32>| clause.iter().map(|literal| format!("{literal} ")).collect::<String>() + "0\n";
    let scratch = Scratch::new();
    let cnf =
        scratch.write("f.cnf", format!("p cnf 12 40\n{}", formula.clauses().iter().map(line).collect::<String>()));
    let values = winnable::formats::dimacs::write_assignment(&model(&formula).unwrap());
    for game in GAMES {
        let reduce = format!("reduce --game {game} '{cnf}'");
        let deal = scratch.write("deal.txt", run(&reduce).exits(0).stdout);
        let win = run_with_input(&format!("{reduce} --assignment -"), &values).exits(0).stdout;
        run_with_input(&format!("verify '{deal}' -"), &win).exits(0);
        assert_eq!(run_with_input(&format!("{reduce} --decode -"), &win).exits(0).stdout, values);
    }
}

#[test]
fn what_proves_nothing_is_refused() {
    let with = |flag: &str, input: &str| {
        run_with_input(&format!("reduce --game spider deals/reductions/stern.cnf {flag} -"), input)
    };
    with("--assignment", "1 2 3 0").refuses("leaves clause 3 false");
    with("--assignment", "s UNSATISFIABLE").refuses("no assignment");
    with("--decode", r#"{"verdict": "unwinnable"}"#).refuses("no moves");
    with("--decode", r#"[{"from": "c2", "to": "c1"}]"#).refuses("not a win");
    run("reduce --game spider - --decode -").refuses("only one");
    run("reduce --game creepy-crawly deals/reductions/stern.cnf").refuses("--game: there is no reduction");
    run_with_input("reduce --game spider -", "p cnf 1 1\n2 0").refuses("line 2");
    run_with_input("reduce --game calculation -", format!("p cnf 1 400\n{}", "1 0\n".repeat(400))).refuses("too large");
}
