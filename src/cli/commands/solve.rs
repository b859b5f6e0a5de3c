//! `winnable solve`

use serde_json::json;
use winnable::{DealId, Length, solve};

use crate::cli::args::{GameArgs, SearchArgs};
use crate::cli::exit::{Exit, Failure};
use crate::cli::show::words;
use crate::cli::system::{progress, terminal};

#[derive(clap::Args)]
pub struct Args {
    #[arg(long)]
    deal: DealId,
    #[command(flatten)]
    game: GameArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Look for a win of the fewest moves, for as long as the limits allow
    #[arg(long)]
    shortest: bool,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: Args) -> Result<Exit, Failure> {
    let position = args.deal.deal(args.game.rules()?)?;
    let mut options = args.search.options()?;
    if args.shortest {
        options.length = Length::Shortest;
    }
    let solution = progress::during(&options.monitor, || solve(&position, &options))?;
    if args.json {
        terminal::print_json(&json!({
            "format": 1, "game": position.game().name(), "deal": args.deal.to_string(),
            "verdict": solution.verdict.name(), "nodes": solution.nodes, "seconds": solution.elapsed.as_secs_f64(),
            "shortest": solution.shortest, "moves": solution.moves,
        }))?;
    } else {
        let (verdict, moves) = (solution.verdict.name(), words::count(solution.moves.len() as u64, "move"));
        terminal::print(|out| writeln!(out, "{position}\n{verdict}: {moves}, {} nodes", solution.nodes))?;
    }
    Ok(solution.verdict.into())
}
