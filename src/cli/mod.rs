//! The command line. All printing is here.

mod args;
mod commands;
mod dialogue;
mod exit;
mod show;
mod system;

use std::panic;
use std::process::ExitCode;

use clap::Parser;

use exit::Failure;
use system::{memory, signals, terminal};

/// Decides whether a deal of Creepy Crawly, Spider or Calculation can be won, and prints the moves.
#[derive(Parser)]
#[command(name = "winnable", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

const EXAMPLES: &str = "\
Exit codes:
  0    done; the deal is winnable; the claim holds
  1    the deal is unwinnable; the claim is not shown
  2    bad input or usage
  3    the verdict is unknown
  4    anything else went wrong
  130  stopped by Ctrl-C (143: by SIGTERM)

Examples:
  winnable solve --game spider --rule suits=2 --deal 42
  winnable deal --game creepy-crawly --deal 7 > mine.txt
  winnable solve mine.txt";

pub fn run() -> ExitCode {
    memory::tune_allocator();
    let command = match Cli::try_parse() {
        Ok(cli) => cli.command,
        Err(error) => return terminal::usage(&error),
    };
    let outcome =
        panic::catch_unwind(panic::AssertUnwindSafe(|| command.run())).unwrap_or_else(|_| Err(Failure::fault()));
    let exit = outcome.unwrap_or_else(|failure| {
        failure.message().inspect(|message| terminal::error(message));
        failure.exit()
    });
    ExitCode::from(signals::received().unwrap_or(exit) as u8)
}

#[cfg(test)]
mod tests {
    use clap::{CommandFactory, Parser};

    use super::Cli;

    #[test]
    fn the_flags_of_every_command_are_consistent() {
        Cli::command().debug_assert();
    }

    #[test]
    fn every_command_has_examples_that_parse() {
        let program = Cli::command();
        for command in program.get_subcommands().chain([&program]) {
            let help = command.get_after_help().map(|help| help.to_string().replace("\\\n", "")).unwrap_or_default();
            let examples: Vec<_> = help.lines().filter(|line| line.starts_with("  winnable ")).collect();
            assert!(!examples.is_empty(), "{command} has no examples");
            for example in examples {
                let unquoted = example.split('\'').step_by(2).collect::<Vec<_>>().join("quoted");
                let words = unquoted.split_whitespace().take_while(|word| ![">", "|", "#"].contains(word));
                assert_eq!(Cli::try_parse_from(words).err().map(|error| error.to_string()), None, "{example}");
            }
        }
    }
}
