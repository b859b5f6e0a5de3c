//! `winnable table`

use std::io;
use std::path::PathBuf;

use winnable::batch::{DealTable, table};

use crate::cli::exit::{Exit, Failure};
use crate::cli::system::{files, outputs, signals, terminal};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files that rate --out or merge --out wrote, of any games and rules
    #[arg(value_name = "RESULT_FILE", required = true)]
    files: Vec<PathBuf>,
    /// Write the CSV here, and not to standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  winnable table results/*.jsonl --out deals.csv";

pub fn run(args: Args) -> Result<Exit, Failure> {
    if let Some(out) = &args.out {
        if out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("parquet")) {
            return Err(Failure::input("a table is written as CSV; pandas's to_parquet converts it"));
        }
        outputs::check_renewal(out, args.files.iter().map(PathBuf::as_path), DealTable::is_earlier(out)?)?;
    }
    let mut table = table(&args.files, &signals::monitor()?)?;
    table.torn.iter().for_each(|name| terminal::note(format!("{name} ends in half a line, which is left out")));
    let copy = |out: &mut dyn io::Write| io::copy(&mut table, out).map(drop);
    match &args.out {
        Some(out) => files::write_atomically(out, copy)?,
        None => terminal::print(copy)?,
    }
    Ok(Exit::Done)
}
