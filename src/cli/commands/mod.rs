//! The list of commands. Each has a file, with its `Args` and a `run`.

mod deal;
mod merge;
mod rate;
mod solve;

use super::exit::{Exit, Failure};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Decide whether a deal can be won, and print the moves
    Solve(solve::Args),
    /// Print a deal as deal text
    Deal(deal::Args),
    /// Measure the win rate over many deals
    Rate(rate::Args),
    /// Join the result files of several runs of rate into one report
    Merge(merge::Args),
}

impl Command {
    pub fn run(self) -> Result<Exit, Failure> {
        match self {
            Command::Solve(args) => solve::run(args),
            Command::Deal(args) => deal::run(args),
            Command::Rate(args) => rate::run(args),
            Command::Merge(args) => merge::run(args),
        }
    }
}
