//! The list of commands. Each has a file, with its `Args` and a `run`.

mod bench;
mod completions;
mod deal;
mod games;
mod generate;
mod hint;
mod man;
mod merge;
mod play;
mod rate;
mod reduce;
mod solve;
mod table;
mod verify;
mod weights;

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
    /// Turn result files into one plain table, a row a deal
    Table(table::Args),
    /// Make winnable deals of a known difficulty
    Generate(generate::Args),
    /// Compare heuristics, strategies and pruning rules on the same deals
    Bench(bench::Args),
    /// Print the weights of a heuristic, as a file that can be edited and searched with
    Weights(weights::Args),
    /// Check a result against its deal, by the plain rules alone
    Verify(verify::Args),
    /// Give the next move, even with unseen cards, or name the move that lost the game
    Hint(hint::Args),
    /// Play beside a real game, without peeking or undo
    Play(play::Args),
    /// Turn a formula into a deal that can be won exactly when the formula is satisfiable
    Reduce(reduce::Args),
    /// List the games and their rules
    Games(games::Args),
    /// Print a script that completes commands in your shell
    Completions(completions::Args),
    /// Print the man page
    Man(man::Args),
}

impl Command {
    pub fn run(self) -> Result<Exit, Failure> {
        match self {
            Command::Solve(args) => solve::run(args),
            Command::Deal(args) => deal::run(args),
            Command::Rate(args) => rate::run(args),
            Command::Merge(args) => merge::run(args),
            Command::Table(args) => table::run(args),
            Command::Generate(args) => generate::run(args),
            Command::Bench(args) => bench::run(args),
            Command::Weights(args) => weights::run(args),
            Command::Verify(args) => verify::run(args),
            Command::Hint(args) => hint::run(args),
            Command::Play(args) => play::run(args),
            Command::Reduce(args) => reduce::run(args),
            Command::Games(args) => games::run(args),
            Command::Completions(args) => completions::run(args),
            Command::Man(args) => man::run(args),
        }
    }
}
