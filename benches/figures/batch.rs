//! `rate`: what its bookkeeping costs, and what a second core gains.

use std::hint::black_box;
use std::time::Instant;

use winnable::batch::{Rating, Source};
use winnable::{Game, Options, Rules, solve};

use crate::{median, numbered, one_thread};

const ROUNDS: usize = 5;

pub fn run() {
    bookkeeping();
    for (game, deals) in [(Game::CreepyCrawly, 500_000), (Game::Calculation, 500_000)] {
        let seconds = |threads| {
            let options = Options { threads, ..Options::default() };
            rate(Rules::new(game), deals, &options)
        };
        let (one, two): (Vec<_>, Vec<_>) = (0..ROUNDS).map(|_| (seconds(1), seconds(2))).unzip();
        let (one, two) = (median(one), median(two));
        println!("  {game} 1..{deals}: {one:.2} s and {two:.2} s, {:.2} times as fast", one / two);
    }
}

/// Against a bare loop that deals and solves. One node a deal leaves little else to drown the difference.
fn bookkeeping() {
    const DEALS: u64 = 200_000;
    let (rules, mut options) = (Rules::new(Game::CreepyCrawly), one_thread());
    options.node_limit = Some(1);
    let bare = || {
        let start = Instant::now();
        (1..=DEALS).for_each(|number| drop(black_box(solve(&numbered(rules, number), &options))));
        start.elapsed().as_secs_f64()
    };
    let differences = (0..ROUNDS).map(|_| rate(rules, DEALS, &options) - bare());
    println!("  bookkeeping: {:.2} µs a deal", median(differences.collect()) * 1e6 / DEALS as f64);
}

/// In seconds.
fn rate(rules: Rules, deals: u64, options: &Options) -> f64 {
    let (source, mut rating) =
        (Source::numbered(rules, (1..=deals).into()).expect("numbered deals"), Rating::default());
    rating.options = options.clone();
    let start = Instant::now();
    assert_eq!(rating.run(&source, |_| ()).expect("valid options").solved, deals);
    start.elapsed().as_secs_f64()
}
