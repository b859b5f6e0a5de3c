//! `winnable verify`

use std::path::PathBuf;

use winnable::formats::{Claim, Note, Unverified, read_claim};
use winnable::proof::{ProofFile, is_proof_file};
use winnable::{Deal, Options, Position, Rules};

use crate::cli::args::search::{TimeLimit, size, time_limit};
use crate::cli::args::{GameArgs, NamedDeal};
use crate::cli::exit::{Exit, Failure};
use crate::cli::show::{reading, words};
use crate::cli::system::terminal::{self, Safe};
use crate::cli::system::{files, memory};

/// Room for a win of the largest deal.
const MAX_RESULT_BYTES: u64 = 1 << 30;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The deal; - is standard input
    deal_file: PathBuf,
    /// What `solve --json` printed, or what `solve --proof` wrote; - is standard input
    result: PathBuf,
    /// Time to work out a loss of Spider, such as 10s or 2h; none lifts the limit [default: 60s]
    #[arg(long, value_name = "TIME", value_parser = time_limit)]
    time_limit: Option<TimeLimit>,
    /// Memory to work out a loss of Spider, such as 512MiB [default: 2GiB, or half of what there is]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory: Option<u64>,
    #[command(flatten)]
    game: GameArgs,
}

const EXAMPLES: &str = "\
Exits with 0 if the claim holds, and 1 if it is false or the file gives no evidence for it.

Examples:
  winnable solve mine.txt --json > result.json
  winnable verify mine.txt result.json
  winnable solve mine.txt --proof mine.proof
  winnable verify mine.txt mine.proof";

enum Evidence {
    Result(Claim),
    Proof(ProofFile),
}

impl Evidence {
    fn read(bytes: &[u8]) -> Result<Evidence, String> {
        if is_proof_file(bytes) {
            ProofFile::from_bytes(bytes).map(Evidence::Proof).map_err(|error| error.to_string())
        } else {
            read_claim(bytes).map(Evidence::Result).map_err(|error| reading::moves_error(&error))
        }
    }

    fn rules(&self) -> Option<Rules> {
        match self {
            Evidence::Result(claim) => claim.rules(),
            Evidence::Proof(file) => file.rules(),
        }
    }
}

pub fn run(args: Args) -> Result<Exit, Failure> {
    if files::is_standard_input(&args.deal_file) && files::is_standard_input(&args.result) {
        return Err(Failure::input("the deal and the result cannot both come from standard input"));
    }
    let evidence = Evidence::read(&files::read(&args.result, MAX_RESULT_BYTES)?)
        .map_err(|error| Failure::input(format!("{}: {error}", files::name(&args.result))))?;
    let source = NamedDeal::read_as_played(&args.deal_file, &args.game, evidence.rules())?;
    source.print_notes();
    let other_rules = source.notes.iter().find_map(|note| match note {
        Note::OtherRules { program, .. } => Some(format!(", under rules that are not those of {program}")),
        _ => None,
    });
    let finding = match (&source.deal, &evidence) {
        (Deal::Known(position), Evidence::Result(claim)) => check(position, claim),
        (Deal::Known(position), Evidence::Proof(file)) => check_proof(position, file, &args),
        (Deal::Partial(_), _) => {
            Err("the deal has unseen cards, so no list of moves or proof is evidence for it".to_owned())
        }
    };
    terminal::print(|out| match &finding {
        Ok(shown) => writeln!(out, "Verified: {shown}{}.", other_rules.unwrap_or_default()),
        Err(why) => writeln!(out, "Not verified: {}.", Safe(why)),
    })?;
    Ok(if finding.is_ok() { Exit::Done } else { Exit::No })
}

/// What the claim shows, or why it shows nothing.
fn check(position: &Position, claim: &Claim) -> Result<String, String> {
    let moves = claim.check(position).map_err(|why| match why {
        Unverified::Unwinnable => format!("{why}; `solve --proof` writes some"),
        _ => why.to_string(),
    })?;
    let caveat = if claim.claims_shortest() { " (that no win is shorter was not checked)" } else { "" };
    Ok(format!("the deal is won in {}{caveat}", words::count(moves.len() as u64, "move")))
}

fn check_proof(position: &Position, file: &ProofFile, args: &Args) -> Result<String, String> {
    let mut options = Options::default();
    options.time_limit = args.time_limit.map_or(options.time_limit, |limit| limit.0);
    options.memory = memory::for_search(memory::limit(args.memory));
    file.check_within(position, &options).map_err(|flaw| flaw.to_string())?;
    let (count, noun) = file.proof.extent();
    let claim = if file.proof.claims_win() { "won in" } else { "unwinnable, by a proof of" };
    Ok(format!("the deal is {claim} {}", words::count(count as u64, noun)))
}
