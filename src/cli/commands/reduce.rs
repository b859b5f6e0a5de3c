//! `winnable reduce`

use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde::Serialize;
use winnable::formats::{dimacs, read_claim};
use winnable::{Game, Move, ReduceError, Reduction};

use crate::cli::exit::{Exit, Failure};
use crate::cli::system::{files, terminal};

const MOST_DIMACS_BYTES: u64 = 64 << 20;
/// Room for a move by each of the most cards that a deal may have.
const MOST_RESULT_BYTES: u64 = 1 << 30;
const RESULT_FORMAT: u32 = 1;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A formula in DIMACS CNF, or - for standard input
    #[arg(value_name = "FORMULA.cnf")]
    formula: PathBuf,
    /// spider or calculation
    #[arg(long)]
    game: Game,
    /// Print, as JSON, the win for this satisfying assignment: a SAT solver's output, or literals such as 1 -2 3
    #[arg(long, value_name = "FILE")]
    assignment: Option<PathBuf>,
    /// Print the satisfying assignment that this win of the deal has chosen
    #[arg(long, value_name = "RESULT_JSON", conflicts_with = "assignment")]
    decode: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  winnable reduce --game spider formula.cnf > deal.txt
  winnable solve deal.txt --json | winnable reduce --game spider formula.cnf --decode -
  winnable reduce --game spider formula.cnf --assignment model.txt > win.json";

/// A result as `solve --json` prints it, for a win that took no search.
#[derive(Serialize)]
struct Written {
    format: u32,
    game: &'static str,
    deal: String,
    verdict: &'static str,
    nodes: u64,
    seconds: f64,
    moves: Vec<Move>,
}

pub fn run(args: Args) -> Result<Exit, Failure> {
    let Args { formula: path, game, assignment, decode } = args;
    if files::is_standard_input(&path) && assignment.iter().chain(&decode).any(|other| *other == path) {
        return Err(Failure::input("only one of the two files can be standard input"));
    }
    let formula = dimacs::read_formula(&files::read(&path, MOST_DIMACS_BYTES)?).map_err(|why| bad(&path, why))?;
    let reduction = Reduction::new(game, formula).map_err(|why| match why {
        ReduceError::NoReduction(_) => Failure::input(format!("--game: {why}")),
        _ => bad(&path, why),
    })?;
    match (assignment, decode) {
        (Some(assignment), _) => print_win(&reduction, &assignment, files::name(&path))?,
        (_, Some(result)) => print_assignment(&reduction, &result)?,
        _ => terminal::print(|out| write!(out, "{}", reduction.position()))?,
    }
    Ok(Exit::Done)
}

fn print_win(reduction: &Reduction, path: &Path, deal: String) -> Result<(), Failure> {
    let assignment = dimacs::read_assignment(&files::read(path, MOST_DIMACS_BYTES)?, reduction.formula().variables());
    let moves = reduction.winning_moves(&assignment.map_err(|why| bad(path, why))?).map_err(|why| bad(path, why))?;
    let position = reduction.position();
    position.check_win(&moves).map_err(|why| Failure::other(format!("a fault in the reduction: {why}")))?;
    let game = position.game().name();
    terminal::print_json(&Written {
        format: RESULT_FORMAT,
        game,
        deal,
        verdict: "winnable",
        nodes: 0,
        seconds: 0.0,
        moves,
    })
}

fn print_assignment(reduction: &Reduction, path: &Path) -> Result<(), Failure> {
    let claim = read_claim(&files::read(path, MOST_RESULT_BYTES)?).map_err(|why| bad(path, why))?;
    let moves =
        claim.moves().ok_or_else(|| bad(path, "this result has no moves, and only a win holds an assignment"))?;
    let assignment = (reduction.assignment(moves))
        .map_err(|why| bad(path, format!("this is not a win of the formula's deal: {why}")))?;
    terminal::print(|out| out.write_all(dimacs::write_assignment(&assignment).as_bytes()))
}

fn bad(path: &Path, why: impl Display) -> Failure {
    Failure::input(format!("{}: {why}", files::name(path)))
}
