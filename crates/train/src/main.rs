//! Fits the weights that are compiled into the engines and the players, and writes each over its file.
//!
//!     cargo run --profile quick --package winnable-train -- --help

mod blind_calculation;
mod blind_chances;
mod blind_spider;
mod rollouts;
mod spider_beam;

use std::error::Error;
use std::path::Path;

use clap::Parser;

/// The first deal that is learnt from, unless another is asked for. Lower numbers are kept for reporting.
const FIRST_DEAL: u64 = 6_000_001;

#[derive(Parser)]
enum Trainer {
    /// The tables by which the solver's beam ranks positions of Spider
    SpiderBeam(spider_beam::Arguments),
    /// The policy by which the solver plays Calculation backwards
    Rollouts(rollouts::Arguments),
    /// The network that plays Calculation without peeking
    BlindCalculation(blind_calculation::Arguments),
    /// The networks that play Spider without peeking
    BlindSpider(blind_spider::Arguments),
    /// Trains nothing: sets the chances that the expert states against the games that it wins
    BlindChances(blind_chances::Arguments),
}

fn main() -> Result<(), Box<dyn Error>> {
    match Trainer::parse() {
        Trainer::SpiderBeam(arguments) => spider_beam::train(arguments),
        Trainer::Rollouts(arguments) => rollouts::train(arguments),
        Trainer::BlindCalculation(arguments) => blind_calculation::train(arguments),
        Trainer::BlindSpider(arguments) => blind_spider::train(arguments),
        Trainer::BlindChances(arguments) => blind_chances::check(arguments),
    }
}

/// Replaces a file of weights, whose path is given from the engines' `src`.
fn write_weights(file: &str, weights: impl AsRef<[u8]>) -> Result<(), Box<dyn Error>> {
    Ok(std::fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join("../engines/src").join(file), weights)?)
}
