//! `winnable hint`

mod ask;
mod goal;
mod known;
mod unseen;

use std::path::PathBuf;

use serde_json::{Value, json};
use winnable::Played;
use winnable::hint::{Effort, Hint, advise};

use crate::cli::args::{DealArgs, NamedDeal, PlayedArgs, SearchArgs};
use crate::cli::exit::{Exit, Failure};
use crate::cli::show::board;
use crate::cli::system::{files, memory, progress, terminal};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    source: DealArgs,
    #[command(flatten)]
    played: PlayedArgs,
    /// Creepy Crawly: give the shortest line that moves this card, and say whether the deal can be won after it
    #[arg(long, value_name = "CARD", conflicts_with_all = ["ask", "samples"])]
    goal: Option<String>,
    /// For an app with undo: turn up the unseen cards one by one, and then give the win
    #[arg(long)]
    ask: bool,
    /// Where --ask saves the answers [default: FILE if it is deal text, else FILE.txt]
    #[arg(long, value_name = "FILE", requires = "ask")]
    save: Option<PathBuf>,
    /// Go on after the moves that --ask saved in the file
    #[arg(long, requires = "ask", conflicts_with_all = ["played", "deal"])]
    resume: bool,
    /// How many arrangements of the unseen cards to try [default: 200, or as many as 0.6 s allows]
    #[arg(long, value_name = "N", conflicts_with = "ask", value_parser = clap::value_parser!(u64).range(1..=100_000))]
    samples: Option<u64>,
    /// Print one JSON object; with --ask, one a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchArgs,
}

const EXAMPLES: &str = "\
In deal text, write ?? for each card that you have not seen.

Examples:
  winnable hint mine.txt
  winnable hint --game creepy-crawly --deal 2 --played 'AS -> 2S; deal'
  winnable hint --ask mine.txt";

pub fn run(args: Args) -> Result<Exit, Failure> {
    let from_input =
        args.played.uses_standard_input() || args.source.file.as_deref().is_some_and(files::is_standard_input);
    if args.ask && from_input {
        return Err(Failure::input(
            "--ask reads your answers from standard input, so give the deal and moves in files",
        ));
    }
    let source = args.source.load(args.search.memory)?;
    let played = args.played.apply(source.deal.clone(), &args.source)?;
    let mut options = args.search.options()?;
    // A hint also keeps the start, the position reached and the one that it is trying.
    options.memory = memory::beside_deal(options.memory, source.deal.stand_in(), 3)?;
    options.check(source.deal.rules().game())?;
    if args.json {
        source.print_notes();
    }
    if args.ask {
        return ask::run(&args, &source, played, &options);
    }
    if let Some(card) = &args.goal {
        let goal = progress::during(&options.monitor, || goal::Goal::pursue(card, played.reached(), &options))?;
        return show(&args, &source, &played, goal.json(), |out| goal.write(out, &played));
    }

    let is_limited = args.search.time_limit.is_some() || args.search.node_limit.is_some() || args.samples.is_some();
    let mut effort = Effort::default();
    (effort.time, effort.samples) = (effort.time.filter(|_| !is_limited), args.samples.unwrap_or(effort.samples));
    match progress::during(&options.monitor, || advise(&played, &options, effort))? {
        Hint::Exact(advice) => {
            show(&args, &source, &played, known::json(&played, &advice), |out| known::write(out, &played, &advice))
        }
        Hint::Estimated(estimate) => {
            show(&args, &source, &played, unseen::json(&estimate), |out| unseen::write(out, &played, &estimate))
        }
    }
}

fn show(
    args: &Args,
    source: &NamedDeal,
    played: &Played,
    mut object: Value,
    write: impl FnOnce(&mut dyn std::io::Write) -> std::io::Result<()>,
) -> Result<Exit, Failure> {
    if args.json {
        (object["format"], object["deal"]) = (json!(1), json!(source.name));
        object["game"] = json!(source.deal.rules().game().name());
        if !source.notes.is_empty() {
            object["notes"] = json!(source.notes);
        }
        terminal::print_json(&object)?;
    } else {
        terminal::print(|out| board::write_with_heading(out, source, played.reached(), &[]).and_then(|()| write(out)))?;
    }
    Ok(Exit::Done)
}
