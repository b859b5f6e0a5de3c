//! `winnable generate`

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::Serialize;
use winnable::batch::{Difficulty, Graded, generate};
use winnable::formats::JsonLayout;
use winnable::{Deal, DealId, Move};

use crate::cli::args::{GameArgs, SearchArgs, batch};
use crate::cli::exit::{Exit, Failure};
use crate::cli::system::terminal;

/// A deal that takes more is passed over.
const NODE_LIMIT: u64 = 1_000_000;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How many deals to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Only deals that a casual player wins half the time or more, an eighth or more, or less [default: any]
    #[arg(long, value_name = "LEVEL", value_parser = difficulty())]
    difficulty: Option<Difficulty>,
    /// Print one JSON object a line, with each deal's layout and a win
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchArgs,
}

const EXAMPLES: &str = "\
Each --seed gives other deals. Unless a limit is set, a deal may take 1,000,000 nodes, and the deals are the same on any \
machine.

Examples:
  winnable generate --game creepy-crawly --count 10 --difficulty easy
  winnable generate --game spider --rule suits=1 --count 365 --seed 2027 --json > daily.jsonl";

fn difficulty() -> impl TypedValueParser<Value = Difficulty> {
    PossibleValuesParser::new(Difficulty::ALL.map(Difficulty::name)).try_map(|name| name.parse::<Difficulty>())
}

#[derive(Serialize)]
struct GradedJson {
    #[serde(flatten)]
    layout: JsonLayout,
    deal: DealId,
    difficulty: Difficulty,
    win_rate: f64,
    moves: Vec<Move>,
}

pub fn run(mut args: Args) -> Result<Exit, Failure> {
    if args.search.time_limit.is_none() {
        args.search.node_limit.get_or_insert(NODE_LIMIT);
    }
    let (rules, options, mut printed) = (args.game.rules()?, batch::options(&args.search)?, Ok(()));
    generate(rules, args.count, args.difficulty, &options, |graded| {
        printed = terminal::print_line(&line(graded, args.json));
        printed.is_ok()
    })?;
    printed.map(|()| Exit::Done)
}

fn line(Graded { deal, position, difficulty, win_rate, moves, .. }: Graded, is_json: bool) -> String {
    if is_json {
        let json = GradedJson { layout: JsonLayout::of(&Deal::Known(position)), deal, difficulty, win_rate, moves };
        return serde_json::to_string(&json).expect("a deal is plain data");
    }
    let (percent, moves) = (100.0 * win_rate, moves.len());
    format!("deal {deal}: {difficulty}, won in {percent:.0}% of a casual player's games; winnable in {moves} moves")
}
