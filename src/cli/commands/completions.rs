//! `winnable completions`

use clap::CommandFactory;
use clap_complete::Shell;

use crate::cli::Cli;
use crate::cli::exit::{Exit, Failure};
use crate::cli::system::terminal;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell to write for
    shell: Shell,
}

const EXAMPLES: &str = "\
Examples:
  winnable completions bash > ~/.local/share/bash-completion/completions/winnable
  winnable completions fish > ~/.config/fish/completions/winnable.fish";

pub fn run(args: Args) -> Result<Exit, Failure> {
    // The generator panics if a write fails, so it is kept away from the pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "winnable", &mut script);
    terminal::print(|out| out.write_all(&script)).map(|()| Exit::Done)
}
