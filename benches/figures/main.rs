//! Measures the figures of `docs/reference/performance.md`. `cargo bench -- NAME` runs one part alone.

mod batch;
mod deals;
mod hard_wins;
#[cfg(target_os = "linux")]
mod limits;
mod process;
mod threads;
mod throughput;

use winnable::{DealId, Game, Length, Options, Position, Rules, Strategy};

const PARTS: &[(&str, fn())] = &[
    // These two come first, since the peak memory that Linux reports for a child starts from its parent's.
    ("process", process::run),
    #[cfg(target_os = "linux")]
    ("limits", limits::run),
    ("deals", deals::run),
    ("throughput", throughput::run),
    ("threads", threads::run),
    ("ida", threads::ida),
    ("hard-wins", hard_wins::run),
    ("batch", batch::run),
];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for &(name, run) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n{name}");
            run();
        }
    }
}

fn numbered(rules: Rules, number: u64) -> Position {
    DealId::from(number).deal(rules).expect("a full-size game")
}

fn rules(game: Game, key: &str, value: &str) -> Rules {
    Rules::new(game).with(key, value).expect("a rule of the game")
}

/// The verdict alone, on one thread.
fn one_thread() -> Options {
    Options { threads: 1, length: Length::Any, ..Options::default() }
}

fn unpruned_dfs() -> Options {
    let mut options = one_thread();
    options.strategy = Strategy::Dfs;
    options.no_prune = vec!["all".to_owned()];
    options
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
