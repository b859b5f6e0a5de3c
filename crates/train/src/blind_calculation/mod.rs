//! Has the blind player of Calculation learn from its own games.

mod tuner;

use std::error::Error;

use clap::Args;
use tuner::CalculationTuner;

const LEARNING_RATE: f32 = 0.015;

#[derive(Args)]
pub struct Arguments {
    #[arg(value_parser = clap::value_parser!(u8).range(3..=4))]
    piles: u8,
    /// Start from the weights for so many piles [default: start afresh]
    #[arg(long, value_parser = clap::value_parser!(u8).range(3..=4))]
    from: Option<u8>,
    /// The seed of the first game
    #[arg(long, default_value_t = crate::FIRST_DEAL)]
    first: u64,
    #[arg(long, default_value_t = 100_000, value_parser = clap::value_parser!(u64).range(10..))]
    games: u64,
    /// Multiplies the usual rate of learning, which falls to nothing by the last game
    #[arg(long, default_value_t = 1.0)]
    rate: f32,
}

pub fn train(Arguments { piles, from, first, games, rate }: Arguments) -> Result<(), Box<dyn Error>> {
    let mut tuner = CalculationTuner::new(piles.into(), from.map(usize::from));
    let (mut won, period) = (0, games / 10);
    for done in 1..=games {
        won += u64::from(tuner.learn(first + done - 1, LEARNING_RATE * rate * (1.02 - done as f32 / games as f32)));
        if done % period == 0 {
            eprintln!("{done} games: won {} of {period}", std::mem::take(&mut won));
        }
    }
    let piles = if piles == 3 { "three" } else { "four" };
    crate::write_weights(&format!("players/calculation/{piles}-piles.bin"), tuner.bytes())
}
