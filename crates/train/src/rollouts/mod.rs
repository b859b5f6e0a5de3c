//! Fits the policy by which Calculation is played backwards, and writes it over the file that is compiled in.

mod climb;
mod reinforce;

use std::error::Error;

use clap::Args;
use climb::fit_quick;
use reinforce::fit as fit_policy;
use winnable_core::{DealId, Game, Rules};

#[derive(Args)]
pub struct Arguments {
    #[arg(value_parser = clap::value_parser!(u8).range(2..=4))]
    piles: u8,
    /// Fit the quick policies that four piles try first
    #[arg(long)]
    quick: bool,
    /// The first deal to learn from
    #[arg(long, default_value_t = crate::FIRST_DEAL)]
    first: u64,
    #[arg(long, default_value_t = 200_000, value_parser = clap::value_parser!(u32).range(10..))]
    deals: u32,
}

pub fn train(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let Arguments { piles, quick, first, deals } = arguments;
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
    let file = if quick { "quick.in".to_owned() } else { format!("{piles}-piles.txt") };
    crate::write_weights(&format!("calculation/rollout/weights/{file}"), fitted.weights)
}
