//! How much sooner two threads win the hardest 1% of four-suit Spider deals than one.

use std::time::Duration;

use winnable::{Game, Rules, Verdict, solve};

use crate::{median, numbered, one_thread};

const DEALS: u64 = 30_000;
const FIRST: u64 = 3_000_001;
const ROUNDS: usize = 2;

pub fn run() {
    let run = |number, threads| {
        let mut options = one_thread();
        (options.threads, options.time_limit) = (threads, Some(Duration::from_secs(10)));
        solve(&numbered(Rules::new(Game::Spider), number), &options).expect("valid options")
    };
    let won =
        (FIRST..FIRST + DEALS).map(|number| (run(number, 1), number)).filter(|(it, _)| it.verdict == Verdict::Winnable);
    let mut costs: Vec<_> = won.map(|(solution, number)| (solution.nodes, number)).collect();
    costs.sort_unstable();
    let time_both = |&(_, number): &(u64, u64)| {
        let mut seconds = [0.0; 2];
        for threads in [1, 2].repeat(ROUNDS) {
            seconds[threads - 1] += run(number, threads).elapsed.as_secs_f64() / ROUNDS as f64;
        }
        seconds
    };
    let times: Vec<_> = costs.iter().rev().take(DEALS as usize / 100).map(time_both).collect();
    let [one, two] = [0, 1].map(|side| times.iter().map(|seconds| seconds[side]).sum::<f64>());
    println!("  {DEALS} deals from {FIRST}: {one:.2} s and {two:.2} s, {:.2} times as fast", one / two);
    // The totals rest on the luck of a few deals.
    println!("  the median deal: {:.2} times as fast", median(times.iter().map(|[one, two]| one / two).collect()));
}
