//! The time to a verdict on one thread, with dealing the cards and replaying the win.

use std::time::{Duration, Instant};

use winnable::{Game, Rules, Verdict, solve};

use crate::{median, numbered, one_thread, rules};

pub fn run() {
    let mut options = one_thread();
    options.time_limit = Some(Duration::from_secs(10));
    for (rules, count) in [
        (Rules::new(Game::CreepyCrawly), 100_000),
        (Rules::new(Game::Calculation), 20_000),
        (rules(Game::Spider, "suits", "1"), 300),
        (rules(Game::Spider, "suits", "2"), 300),
        (Rules::new(Game::Spider), 300),
    ] {
        let (mut times, mut undecided) = (Vec::new(), 0);
        for number in 1..=count {
            let start = Instant::now();
            let solution = solve(&numbered(rules, number), &options).expect("valid options");
            times.push(start.elapsed().as_secs_f64() * 1e6);
            undecided += u32::from(matches!(solution.verdict, Verdict::Unknown(_)));
        }
        let mean = times.iter().sum::<f64>() / count as f64;
        println!(
            "  {} {rules} 1..{count}: mean {mean:.1} µs, median {:.1} µs, {undecided} undecided",
            rules.game(),
            median(times)
        );
    }
}
