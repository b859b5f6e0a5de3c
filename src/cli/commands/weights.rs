//! `winnable weights`

use winnable::{Game, Options, WeightsFile};

use crate::cli::args::{GameName, HeuristicArgs};
use crate::cli::exit::{Exit, Failure};
use crate::cli::system::terminal;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The game whose heuristic it is
    #[arg(long, value_parser = GameName)]
    game: (Game, Vec<(String, String)>),
    #[command(flatten)]
    heuristic: HeuristicArgs,
}

const EXAMPLES: &str = "\
Edit the file, and give it to any search as --weights FILE.

Examples:
  winnable weights --game creepy-crawly --heuristic scott
  winnable weights --game spider > mine.txt";

pub fn run(args: Args) -> Result<Exit, Failure> {
    let file = WeightsFile::of(args.game.0, &args.heuristic.over(Options::default())?)?;
    terminal::print(|out| write!(out, "{file}")).map(|()| Exit::Done)
}
