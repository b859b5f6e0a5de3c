//! The list of commands. Each has a file, with its `Args` and a `run`.

mod deal;
mod solve;

use super::exit::{Exit, Failure};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Decide whether a deal can be won, and print the moves
    Solve(solve::Args),
    /// Print a deal as deal text
    Deal(deal::Args),
}

impl Command {
    pub fn run(self) -> Result<Exit, Failure> {
        match self {
            Command::Solve(args) => solve::run(args),
            Command::Deal(args) => deal::run(args),
        }
    }
}
