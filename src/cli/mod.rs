//! The command line. All printing is here.

mod args;
mod commands;
mod exit;
mod page;
mod show;
mod system;

use std::panic;
use std::process::ExitCode;

use clap::Parser;

use exit::Failure;
use system::{signals, terminal};

/// Decides whether a deal of Creepy Crawly, Spider or Calculation can be won, and prints the moves.
#[derive(Parser)]
#[command(name = "winnable", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

const EXAMPLES: &str = "\
Examples:
  winnable solve --game spider --rule suits=2 --deal 42
  winnable deal --game creepy-crawly --deal 7 > mine.txt
  winnable solve mine.txt";

pub fn run() -> ExitCode {
    let command = Cli::parse().command;
    let outcome = panic::catch_unwind(panic::AssertUnwindSafe(|| command.run()))
        .unwrap_or_else(|_| Err(Failure::other("this is a fault in winnable; please report it, with the deal")));
    let exit = outcome.unwrap_or_else(|failure| {
        failure.message().inspect(|message| terminal::error(message));
        failure.exit()
    });
    ExitCode::from(signals::received().unwrap_or(exit) as u8)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_flags_of_every_command_are_consistent() {
        super::Cli::command().debug_assert();
    }
}
