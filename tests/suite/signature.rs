//! The solver's signature: the nodes that each engine expands on a fixed suite, the same on every machine.
//!
//! A refactoring leaves `tests/signature/nodes.txt` alone. A change that is meant to alter a search replaces that
//! search's lines by those that the failing test prints.

use crate::run::run;

fn measure(command: &str) -> String {
    let result = run(&format!("{command} --json --threads 1 --time-limit none")).json();
    match (result["nodes_per_deal"]["mean"].as_f64(), result["deals"].as_f64()) {
        (Some(mean), Some(deals)) => (mean * deals).round().to_string(),
        _ => format!("{} {}", result["nodes"], result["moves"].as_array().map_or(0, Vec::len)),
    }
}

#[test]
fn every_engine_searches_and_tidies_as_before() {
    let lines = include_str!("../signature/nodes.txt").lines().filter(|line| line.starts_with(char::is_numeric));
    let mut changed = Vec::new();
    for line in lines {
        let (pinned, command) = line.split_once(": ").expect("figures, and a command");
        let now = measure(command);
        if now != pinned {
            changed.push(format!("{now}: {command}"));
        }
    }
    assert!(changed.is_empty(), "these lines have changed:\n{}", changed.join("\n"));
}
