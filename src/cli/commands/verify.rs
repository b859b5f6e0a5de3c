//! `winnable verify`

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use winnable::formats::{Claim, Note, Unverified, read_claim};
use winnable::proof::{Extent, FileError, ProofFile, Unchecked, is_proof_file, verify};
use winnable::{Limit, Options, Position};

use crate::cli::args::search::{TimeLimit, size, time_limit};
use crate::cli::args::{GameArgs, NamedDeal};
use crate::cli::exit::{Exit, Failure};
use crate::cli::show::{reading, verdict, words};
use crate::cli::system::terminal::{self, Safe};
use crate::cli::system::{files, memory};

/// Room for a win of the largest deal.
const MAX_RESULT_BYTES: u64 = 1 << 30;
/// What JSON can take for each of its bytes, with its copies as text and its moves: if it is ASCII, and if not.
const PER_BYTE_OF_JSON: (usize, usize) = (4, 8);
/// A proof's check keeps the time limit itself. Parsing a file and replaying JSON cannot, and are left behind this much later.
const GRACE: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The deal; - is standard input
    deal_file: PathBuf,
    /// What `solve --json` printed, or what `solve --proof` wrote; - is standard input
    result: PathBuf,
    /// Time for the check, such as 10s or 2h; none lifts the limit [default: 60s]
    #[arg(long, value_name = "TIME", value_parser = time_limit)]
    time_limit: Option<TimeLimit>,
    /// Memory for the whole process, such as 512MiB [default: 2GiB, or half of what there is]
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

enum Submission {
    Result(Claim),
    Proof(ProofFile),
}

/// What the file shows, or why it shows nothing.
type Showing = Result<String, String>;

pub fn run(args: Args) -> Result<Exit, Failure> {
    if files::is_standard_input(&args.deal_file) && files::is_standard_input(&args.result) {
        return Err(Failure::input("the deal and the result cannot both come from standard input"));
    }
    let showing = examine(&args)?;
    terminal::print(|out| match &showing {
        Ok(shown) => writeln!(out, "Verified: {shown}."),
        Err(why) => writeln!(out, "Not verified: {}.", Safe(why)),
    })?;
    Ok(if showing.is_ok() { Exit::Done } else { Exit::No })
}

/// Waiting for a pipe does not count against the time limit.
fn examine(args: &Args) -> Result<Showing, Failure> {
    let mut options = Options::default();
    options.time_limit = args.time_limit.map_or(options.time_limit, |limit| limit.0);
    let (memory, for_deal) = (memory::for_deal(args.memory), memory::limit(args.memory) / 4);
    let (path, for_file) = (args.result.clone(), memory / 4 * 3);
    let bytes = files::read_within(&path, MAX_RESULT_BYTES, for_file)?;
    let start = Instant::now();
    let Some(submission) = in_time(options.time_limit, move || parse(&bytes, &path, for_file))?.transpose()? else {
        return Ok(Err(stopped(Limit::Time)));
    };
    options.time_limit = options.time_limit.map(|limit| limit.saturating_sub(start.elapsed()));

    let rules = match &submission {
        Submission::Result(claim) => claim.rules(),
        Submission::Proof(file) => file.rules(),
    };
    let source = NamedDeal::read_as_played(&args.deal_file, &args.game, rules, for_deal)?;
    source.print_notes();
    let other_rules = source.notes.iter().find_map(|note| match note {
        Note::OtherRules { program, .. } => Some(format!(", under rules that are not those of {program}")),
        _ => None,
    });
    options.memory = memory::beside_deal(memory, source.deal.stand_in(), 1)?;
    let showing = in_time(options.time_limit, move || match (source.deal.known(), &submission) {
        (Some(position), Submission::Result(claim)) => check_result(position, claim),
        (Some(position), Submission::Proof(file)) => check_proof(position, file, &options),
        (None, _) => Err("the deal has unseen cards, so no list of moves or proof is evidence for it".to_owned()),
    })?;
    Ok(showing.unwrap_or_else(|| Err(stopped(Limit::Time))).map(|shown| shown + &other_rules.unwrap_or_default()))
}

/// `None` if the job is still going after the limit. It then ends with the process.
fn in_time<T: Send + 'static>(
    limit: Option<Duration>,
    job: impl FnOnce() -> T + Send + 'static,
) -> Result<Option<T>, Failure> {
    let (sender, receiver) = mpsc::channel();
    let started = thread::Builder::new().spawn(move || drop(sender.send(job())));
    started.map_err(|error| Failure::other(format!("cannot start a thread: {error}")))?;
    match receiver.recv_timeout(limit.map_or(Duration::MAX, |limit| limit.saturating_add(GRACE))) {
        Err(RecvTimeoutError::Disconnected) => Err(Failure::fault()),
        received => Ok(received.ok()),
    }
}

fn parse(bytes: &[u8], path: &Path, memory: usize) -> Result<Submission, Failure> {
    let per_byte = if bytes.is_ascii() { PER_BYTE_OF_JSON.0 } else { PER_BYTE_OF_JSON.1 };
    let parsed = if is_proof_file(bytes) {
        ProofFile::from_bytes_within(bytes, memory).map(Submission::Proof).map_err(|why| match why {
            FileError::OutOfMemory => format!("{why}; raise --memory"),
            _ => why.to_string(),
        })
    } else if bytes.len() > memory / per_byte {
        Err("the result is too large for the memory limit; raise --memory".to_owned())
    } else {
        read_claim(bytes).map(Submission::Result).map_err(|why| reading::moves_error(&why))
    };
    parsed.map_err(|why| Failure::input(format!("{}: {why}", files::name(path))))
}

fn check_result(position: &Position, claim: &Claim) -> Showing {
    let moves = claim.check(position).map_err(|why| match why {
        Unverified::Unwinnable => format!("{why}; `solve --proof` writes some"),
        _ => why.to_string(),
    })?;
    let caveat = if claim.claims_shortest() { " (that no win is shorter was not checked)" } else { "" };
    Ok(format!("the deal is won in {}{caveat}", words::count(moves.len() as u64, "move")))
}

fn check_proof(position: &Position, file: &ProofFile, options: &Options) -> Showing {
    let Extent { parts, noun } = verify(file, position, options).map_err(|why| match why {
        Unchecked::Stopped(limit) => stopped(limit),
        _ => why.to_string(),
    })?;
    let claim = if file.proof.claims_win() { "won in" } else { "unwinnable, by a proof of" };
    Ok(format!("the deal is {claim} {}", words::count(parts, noun)))
}

fn stopped(limit: Limit) -> String {
    format!("before the check was complete, {}", verdict::limit_and_remedy(limit))
}
