//! Has a blind player learn from its own games, and writes its weights over the file that is compiled in.
//!
//!     cargo run --profile quick --example tune_blind -- "spider suits=2" --games 100000

use std::error::Error;
use std::path::Path;

use clap::Parser;
use winnable::tuning::{BlindTuner, CalculationTuner};
use winnable::{DealId, Game, Rules};

#[derive(Parser)]
struct Arguments {
    /// Spider with 1, 2 or 4 suits, or Calculation with 3 or 4 piles
    rules: Rules,
    /// Start from the weights for so many suits or piles [default: start afresh]
    #[arg(long)]
    from: Option<usize>,
    /// The first deal to learn from; lower numbers are kept for reporting
    #[arg(long, default_value_t = 6_000_001)]
    first: u64,
    #[arg(long, default_value_t = 100_000, value_parser = clap::value_parser!(u64).range(10..))]
    games: u64,
    /// Multiplies the usual rate of learning, which falls to nothing by the last game
    #[arg(long, default_value_t = 1.0)]
    rate: f32,
}

impl Arguments {
    fn play(&self, mut learn: impl FnMut(u64, f32) -> bool) {
        let (mut won, period) = (0, self.games / 10);
        for done in 1..=self.games {
            won += u64::from(learn(self.first + done - 1, self.rate * (1.02 - done as f32 / self.games as f32)));
            if done % period == 0 {
                eprintln!("{done} games: won {} of {period}", std::mem::take(&mut won));
            }
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    let rules = arguments.rules;
    let word = |count: usize| ["one", "two", "three", "four"][count - 1];
    let (file, bytes) = match (rules.game(), rules.suits(), rules.columns()) {
        (Game::Spider, suits @ (1 | 2 | 4), _) => {
            let mut tuner = BlindTuner::new(arguments.from);
            arguments
                .play(|deal, rate| DealId::from(deal).deal(rules).is_ok_and(|it| tuner.learn(&it, deal, 2.0 * rate)));
            let plural = if suits > 1 { "s" } else { "" };
            (format!("engines/spider/blind/{}-suit{plural}.in", word(suits)), tuner.source().into_bytes())
        }
        (Game::Calculation, _, piles @ (3 | 4)) => {
            let mut tuner = CalculationTuner::new(piles, arguments.from);
            arguments.play(|seed, rate| tuner.learn(seed, 0.015 * rate));
            (format!("players/calculation/{}-piles.bin", word(piles)), tuner.bytes())
        }
        _ => return Err("these rules have no weights of their own".into()),
    };
    Ok(std::fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(file), bytes)?)
}
