//! `winnable deal`

use winnable::DealId;

use crate::cli::args::GameArgs;
use crate::cli::exit::{Exit, Failure};
use crate::cli::system::terminal;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long)]
    deal: DealId,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: Args) -> Result<Exit, Failure> {
    let position = args.deal.deal(args.game.rules()?)?;
    terminal::print(|out| write!(out, "{position}"))?;
    Ok(Exit::Done)
}
