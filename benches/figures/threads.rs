//! How much sooner two threads exhaust a lost deal, or prove a win shortest, than one.

use winnable::{Game, Options, Position, Rules, Strategy, Verdict, solve};

use crate::{median, numbered, one_thread, unpruned_dfs};

const HARD: std::ops::Range<u64> = 3_000_000..12_000_000;
const HARD_FOR_IDA: std::ops::Range<u64> = 100_000..400_000;
const ROUNDS: usize = 5;

pub fn run() {
    for (number, position) in hard_lost_deals().take(2) {
        compare(number, &position, &unpruned_dfs());
    }
}

pub fn ida() {
    let options = Options { strategy: Strategy::Ida, ..one_thread() };
    let capped = Options { node_limit: Some(HARD_FOR_IDA.end), ..options.clone() };
    let deals = (1..).map(|number| (number, numbered(Rules::new(Game::SimpleSimon), number)));
    let is_hard = |position: &Position| {
        let solution = solve(position, &capped).expect("valid options");
        solution.verdict == Verdict::Winnable && HARD_FOR_IDA.contains(&solution.nodes)
    };
    for (number, position) in deals.filter(|(_, position)| is_hard(position)).take(3) {
        compare(number, &position, &options);
    }
}

fn compare(number: u64, position: &Position, options: &Options) {
    let seconds = |threads| {
        let solution = solve(position, &Options { threads, ..options.clone() }).expect("valid options");
        assert!(!matches!(solution.verdict, Verdict::Unknown(_)));
        solution.elapsed.as_secs_f64()
    };
    let (one, two): (Vec<_>, Vec<_>) = (0..ROUNDS).map(|_| (seconds(1), seconds(2))).unzip();
    let (one, two) = (median(one), median(two));
    println!("  {} {number}: {one:.2} s and {two:.2} s, {:.2} times as fast", position.game(), one / two);
}

/// Pruning is off, or no Creepy Crawly deal would be hard.
fn hard_lost_deals() -> impl Iterator<Item = (u64, Position)> {
    let mut capped = unpruned_dfs();
    capped.node_limit = Some(HARD.end);
    (1..).map(|number| (number, numbered(Rules::new(Game::CreepyCrawly), number))).filter(move |(_, position)| {
        let solve = |options: &Options| solve(position, options).expect("valid options");
        solve(&one_thread()).verdict == Verdict::Unwinnable && HARD.contains(&solve(&capped).nodes)
    })
}
