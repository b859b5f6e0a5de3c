//! `winnable deal`

use winnable::formats::{blank, solvitaire_json};

use crate::cli::args::{DealArgs, PlayedArgs};
use crate::cli::exit::{Exit, Failure};
use crate::cli::system::terminal;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("file", |file| file.required_unless_present("blank")))]
pub struct Args {
    #[command(flatten)]
    source: DealArgs,
    #[command(flatten)]
    played: PlayedArgs,
    /// Print a template of --game to fill in, with ?? for each card that a player cannot see
    #[arg(long, requires = "game", conflicts_with_all = ["file", "deal", "played", "to"])]
    blank: bool,
    /// The format to print
    #[arg(long, value_enum, default_value_t, value_name = "FORMAT", alias = "format")]
    to: Output,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Output {
    /// Canonical deal text
    #[default]
    Text,
    /// Solvitaire's JSON
    Solvitaire,
}

const EXAMPLES: &str = "\
Examples:
  winnable deal --game creepy-crawly --deal 2 > mine.txt
  winnable deal --game spider --rule suits=2 --blank > mine.txt
  winnable deal mine.txt --played 'AS -> 2S; 3S -> 4S; deal'
  winnable deal --game spider --deal pysol:42 --to solvitaire";

pub fn run(args: Args) -> Result<Exit, Failure> {
    if args.blank {
        let template = blank(args.source.game.rules()?)?;
        return terminal::print(|out| out.write_all(template.as_bytes())).map(|()| Exit::Done);
    }
    let source = args.source.load(None)?;
    source.print_notes();
    let deal = args.played.apply(source.deal, &args.source)?.reached().clone();
    match args.to {
        Output::Text => terminal::print(|out| write!(out, "{deal}"))?,
        Output::Solvitaire => {
            let json = solvitaire_json(&deal).map_err(Failure::input)?;
            terminal::print(|out| writeln!(out, "{}", json.trim_end()))?;
        }
    }
    Ok(Exit::Done)
}
