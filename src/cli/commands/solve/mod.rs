//! `winnable solve`

mod proof;
mod report;

use std::path::PathBuf;

use winnable::proof::MAX_FILE_BYTES;
use winnable::{Length, ask};

use crate::cli::args::{DealArgs, SearchArgs};
use crate::cli::exit::{Exit, Failure};
use crate::cli::system::{files, memory, outputs, progress, terminal};
use proof::ProofAttempt;
use report::Report;
use winnable_page::Replay;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    source: DealArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Look for a win of the fewest moves, and for a proof that none has fewer, for as long as the limits allow
    #[arg(long)]
    shortest: bool,
    /// Also write a proof of the verdict, which `winnable verify` checks
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Give up on a proof that would be larger than this [default: 256MiB]
    #[arg(long, value_name = "SIZE", requires = "proof", value_parser = crate::cli::args::proof::limit)]
    proof_limit: Option<u64>,
    /// Also write a web page that plays the moves
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
}

const EXAMPLES: &str = "\
Exits with 0 if the deal is winnable, 1 if it is unwinnable, and 3 if that is unknown.

Examples:
  winnable solve deals/creepy-crawly/won.txt
  winnable solve --game spider --rule suits=2 --deal 42 --html watch.html
  winnable solve --game calculation --deal pysol:7 --shortest --time-limit 5s --json";

pub fn run(args: Args) -> Result<Exit, Failure> {
    for path in args.html.iter().chain(&args.proof) {
        outputs::check(path, args.source.file.as_deref())?;
    }
    if args.html.as_ref().zip(args.proof.as_ref()).is_some_and(|(html, proof)| outputs::collide(html, proof)) {
        return Err(Failure::input("--proof and --html name the same file"));
    }
    let source = args.source.load(args.search.memory)?;
    if args.html.is_some() {
        winnable_page::check_size(source.deal.stand_in()).map_err(Failure::input)?;
    }
    let mut options = args.search.options()?;
    options.memory = memory::beside_deal(options.memory, source.deal.stand_in(), 1)?;
    if args.shortest {
        options.length = Length::Shortest;
    }
    let (answer, attempt) = progress::during(&options.monitor, || {
        let answer = ask(&source.deal, &options)?;
        let limit = args.proof.is_some().then(|| args.proof_limit.unwrap_or(MAX_FILE_BYTES));
        let attempt = limit.map(|limit| ProofAttempt::of(&source.deal, &answer, &options, limit)).transpose()?;
        Ok::<_, Failure>((answer, attempt))
    })?;
    let mut report = Report::new(&source, &answer);
    report.proof = attempt.as_ref().map(ProofAttempt::outcome);

    // A failure of one output must not cost the others.
    let printed = if args.json {
        source.print_notes();
        terminal::print_json(&report)
    } else {
        terminal::print(|out| report.write(out))
    };
    let saved = args.proof.as_ref().zip(attempt).map_or(Ok(()), |(path, attempt)| attempt.save(path));
    if let Some(path) = &args.html {
        let (title, verdict) = (source.heading(), report.summary());
        let page = Replay { title, verdict, deal: &source.deal, moves: report.moves(), marked: report.marked };
        files::write_atomically(path, |out| page.write(out))?;
    }
    saved.and(printed).map(|()| report.verdict.into())
}
