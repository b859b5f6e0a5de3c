//! How much sooner two threads exhaust a lost deal than one. Pruning is off, or no Creepy Crawly deal would be hard.

use winnable::{Game, Options, Position, Rules, Verdict, solve};

use crate::{median, numbered, one_thread, unpruned_dfs};

const HARD: std::ops::Range<u64> = 3_000_000..12_000_000;
const ROUNDS: usize = 5;

pub fn run() {
    for (number, position) in hard_lost_deals().take(2) {
        let seconds = |threads| {
            let mut options = unpruned_dfs();
            options.threads = threads;
            let solution = solve(&position, &options).expect("valid options");
            assert_eq!(solution.verdict, Verdict::Unwinnable);
            solution.elapsed.as_secs_f64()
        };
        let (one, two): (Vec<_>, Vec<_>) = (0..ROUNDS).map(|_| (seconds(1), seconds(2))).unzip();
        let (one, two) = (median(one), median(two));
        println!("  creepy-crawly {number}: {one:.2} s and {two:.2} s, {:.2} times as fast", one / two);
    }
}

fn hard_lost_deals() -> impl Iterator<Item = (u64, Position)> {
    let mut capped = unpruned_dfs();
    capped.node_limit = Some(HARD.end);
    (1..).map(|number| (number, numbered(Rules::new(Game::CreepyCrawly), number))).filter(move |(_, position)| {
        let solve = |options: &Options| solve(position, options).expect("valid options");
        solve(&one_thread()).verdict == Verdict::Unwinnable && HARD.contains(&solve(&capped).nodes)
    })
}
