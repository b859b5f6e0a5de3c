//! `winnable deal`

use serde::Serialize;
use winnable::batch::Source;
use winnable::formats::{JsonLayout, blank, solvitaire_json};
use winnable::{Deal, DealId};

use crate::cli::args::{DealArgs, PlayedArgs, batch};
use crate::cli::exit::{Exit, Failure};
use crate::cli::system::terminal;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("file", |file| file.required_unless_present_any(["blank", "deals"])))]
pub struct Args {
    #[command(flatten)]
    source: DealArgs,
    #[command(flatten)]
    played: PlayedArgs,
    /// Print a template of --game to fill in, with ?? for each card that a player cannot see
    #[arg(long, requires = "game", conflicts_with_all = ["file", "deal", "played", "to"])]
    blank: bool,
    /// Several numbered deals, one after another: 1..1000, a list such as 3,17,40..50, or @FILE
    #[arg(long, value_name = "RANGE", requires = "game", conflicts_with_all = ["file", "deal", "played", "blank"])]
    deals: Option<String>,
    /// The format to print
    #[arg(long, value_enum, default_value_t, value_name = "FORMAT", alias = "format")]
    to: Output,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Output {
    /// Canonical deal text
    #[default]
    Text,
    /// Our JSON layout, an object a line
    Json,
    /// Solvitaire's JSON
    Solvitaire,
}

const EXAMPLES: &str = "\
Examples:
  winnable deal --game creepy-crawly --deal 2 > mine.txt
  winnable deal --game spider --rule suits=2 --blank > mine.txt
  winnable deal mine.txt --played 'AS -> 2S; 3S -> 4S; deal'
  winnable deal --game spider --deal pysol:42 --to solvitaire
  winnable deal --game spiderette --deals 1..100 --to json";

pub fn run(args: Args) -> Result<Exit, Failure> {
    if args.blank {
        let template = blank(args.source.game.rules()?)?;
        return terminal::print(|out| out.write_all(template.as_bytes())).map(|()| Exit::Done);
    }
    if let Some(deals) = &args.deals {
        let deals = batch::deals(deals)?;
        let rules = args.source.game.rules_for(&deals)?;
        // This refuses a deal that does not exist before any is printed.
        Source::numbered(rules, deals.clone())?;
        for (index, id) in deals.iter().enumerate() {
            let gap = if index > 0 && args.to == Output::Text { "\n" } else { "" };
            let title = if args.to == Output::Text { format!("{gap}title: deal {id}\n") } else { String::new() };
            terminal::print_line(&(title + &args.to.write(&Deal::Known(id.deal(rules)?), Some(id))?))?;
        }
        return Ok(Exit::Done);
    }
    let source = args.source.load(None)?;
    source.print_notes();
    let opening = args.source.deal.map(|id| (id, source.deal.clone()));
    let deal = args.played.apply(source.deal, &args.source)?.reached().clone();
    let number = opening.filter(|(_, opening)| *opening == deal).map(|(id, _)| id);
    match args.to {
        // A vast deal is not held twice.
        Output::Text => terminal::print(|out| write!(out, "{deal}"))?,
        other => terminal::print_line(&other.write(&deal, number)?)?,
    }
    Ok(Exit::Done)
}

impl Output {
    /// With no line feed at the end. `number` is given if the deal is that opening.
    fn write(self, deal: &Deal, number: Option<DealId>) -> Result<String, Failure> {
        #[derive(Serialize)]
        struct Json {
            #[serde(flatten)]
            layout: JsonLayout,
            #[serde(skip_serializing_if = "Option::is_none")]
            deal: Option<DealId>,
        }
        let text = match self {
            Output::Text => deal.to_string(),
            Output::Json => {
                serde_json::to_string(&Json { layout: JsonLayout::of(deal), deal: number }).map_err(Failure::other)?
            }
            Output::Solvitaire => solvitaire_json(deal).map_err(Failure::input)?,
        };
        Ok(text.trim_end().to_owned())
    }
}
