//! Has the blind player of Spider learn from its own games.

mod checkpoint;
mod course;
mod games;
mod gradient;
mod learner;
mod record;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::path::PathBuf;

use checkpoint::SavedCourse;
use clap::Args;
use course::Course;
use learner::Learner;
use winnable_core::rules::Rules;
use winnable_engines::spider::blind::NETWORKS;
use winnable_engines::spider::blind::network::Parameters;

/// The games that the first network learns from, and that each of the others does.
const GAMES: [u64; 2] = [600_000, 60_000];

#[derive(Args)]
pub struct Arguments {
    /// The networks to train [default: all, the first from nothing and the others from the first]
    #[arg(value_parser = clap::builder::PossibleValuesParser::new(NETWORKS.iter().map(|network| network.name)))]
    networks: Vec<String>,
    /// Where the work is kept as it goes. A run that finds a network's checkpoint there goes on from it
    #[arg(long, default_value = "target/blind-spider")]
    checkpoints: PathBuf,
    /// Start from this file of weights
    #[arg(long)]
    from: Option<PathBuf>,
    /// How many games to learn from [default: 600000 for the first network, 60000 for the others]
    #[arg(long)]
    games: Option<u64>,
    /// The rate of learning, which falls to a tenth of this by the end
    #[arg(long, default_value_t = 0.0005)]
    rate: f32,
    /// The width of the beam in the games that it learns from
    #[arg(long, default_value_t = 9, value_parser = clap::value_parser!(u16).range(1..))]
    width: u16,
    /// Learn under these rules, such as "spider suits=3", and not the network's own; may be repeated
    #[arg(long)]
    rules: Vec<Rules>,
}

pub fn train(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let mut first = NETWORKS[0].file.to_vec();
    for (index, network) in NETWORKS.iter().enumerate() {
        if !arguments.networks.is_empty() && !arguments.networks.iter().any(|name| name == network.name) {
            continue;
        }
        let checkpoint = SavedCourse(arguments.checkpoints.join(network.name));
        let from =
            |file: &[u8]| Parameters::read(file).map(|weights| Learner::from(&weights)).ok_or("not a file of weights");
        let mut learner = match (checkpoint.learner()?, &arguments.from) {
            (Some(learner), _) => learner,
            (_, Some(path)) => from(&std::fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?)?,
            _ if index == 0 => Learner::from_nothing(),
            _ => from(&first)?,
        };
        let course = Course {
            rules: if arguments.rules.is_empty() { network.rules().collect() } else { arguments.rules.clone() },
            games: arguments.games.unwrap_or(GAMES[index.min(1)]),
            rate: arguments.rate,
            width: arguments.width.into(),
        };
        println!("{}", network.name);
        course.run(&mut learner, &checkpoint)?;
        crate::write_weights(&format!("spider/blind/weights/{}.bin", network.name), learner.mean.file())?;
        if index == 0 {
            first = learner.mean.file();
        }
    }
    Ok(())
}
