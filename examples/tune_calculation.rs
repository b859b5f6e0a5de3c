//! Fits the policy by which Calculation is played backwards, and writes it over the file that is compiled in.
//!
//!     cargo run --profile quick --example tune_calculation -- 4

use std::error::Error;
use std::path::Path;

use clap::Parser;
use winnable::tuning::{fit_policy, fit_quick};
use winnable::{DealId, Game, Rules};

#[derive(Parser)]
struct Arguments {
    #[arg(value_parser = clap::value_parser!(u8).range(2..=4))]
    piles: u8,
    /// Fit the quick policies that four piles try first
    #[arg(long)]
    quick: bool,
    /// The first deal to learn from; lower numbers are kept for reporting
    #[arg(long, default_value_t = 6_000_001)]
    first: u64,
    #[arg(long, default_value_t = 200_000, value_parser = clap::value_parser!(u32).range(10..))]
    deals: u32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Arguments { piles, quick, first, deals } = Arguments::parse();
    let rules = Rules::new(Game::Calculation).with("piles", &piles.to_string())?;
    let numbers = (first..=u64::MAX).take(deals as usize);
    let positions = numbers.map(|number| DealId::from(number).deal(rules).expect("every number has a deal"));
    let fitted = match piles {
        _ if quick => fit_quick(positions),
        2 => fit_policy::<2>(positions),
        3 => fit_policy::<3>(positions),
        _ => fit_policy::<4>(positions),
    };
    for part in fitted.wins.chunks(fitted.wins.len().div_ceil(10)) {
        println!("{:.2}% of tries won", 100.0 * part.iter().sum::<f32>() / part.len() as f32);
    }
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/engines/calculation/rollout/weights");
    let file = if quick { "quick.in".to_owned() } else { format!("{piles}-piles.txt") };
    Ok(std::fs::write(folder.join(file), fitted.weights)?)
}
