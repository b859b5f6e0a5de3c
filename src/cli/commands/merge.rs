//! `winnable merge`

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use serde::Serialize;
use winnable::batch::{Merged, Ranges, merge};

use crate::cli::exit::{Exit, Failure};
use crate::cli::show::{summary, words};
use crate::cli::system::terminal::{self, Safe};
use crate::cli::system::{outputs, signals};

/// The report names this many ranges or shards; JSON has more.
const MOST_SHOWN: usize = 12;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files that rate --out or merge --out wrote
    #[arg(value_name = "RESULT_FILE", required = true)]
    files: Vec<PathBuf>,
    /// Write each deal's result once, in order, as JSON Lines, or as CSV if FILE ends in .csv
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  winnable merge results/*.jsonl --out all.jsonl
  winnable merge all.jsonl --out all.csv";

#[derive(Serialize)]
struct Json<'a> {
    format: u32,
    #[serde(flatten)]
    merged: &'a Merged,
    seconds: f64,
}

pub fn run(args: Args) -> Result<Exit, Failure> {
    let start = Instant::now();
    // An input may be the output: a merger keeps all that it holds.
    args.out.iter().try_for_each(|out| outputs::check_results(out, []))?;
    let merged = merge(&args.files, args.out.as_deref(), &signals::monitor()?)?;
    for name in &merged.torn {
        terminal::note(format!("{name} ends in half a line, which is left out"));
    }
    if args.json {
        terminal::print_json(&Json { format: 1, merged: &merged, seconds: start.elapsed().as_secs_f64() })?;
        remarks(&merged).for_each(terminal::note);
    } else {
        terminal::print(|out| report(out, &merged))?;
    }
    Ok(Exit::Done)
}

fn report(out: &mut dyn Write, merged: &Merged) -> io::Result<()> {
    summary::write(out, merged.game.as_deref(), merged.rules.as_deref(), &merged.summary)?;
    writeln!(out)?;
    match merged.gaps.deals.max(merged.overlaps.deals) {
        0 => writeln!(out, "every deal is there once"),
        _ => remarks(merged).try_for_each(|remark| writeln!(out, "{}", Safe(remark))),
    }
}

fn remarks(merged: &Merged) -> impl Iterator<Item = String> {
    let remark = |label: &str, what: &str, Ranges { deals, ranges, complete, .. }: &Ranges| {
        (*deals > 0).then(|| format!("{label}: {} {what}{}", words::count(*deals, "deal"), some_of(ranges, *complete)))
    };
    let shards = &merged.unfinished_shards;
    let remarks = [
        remark("gaps", "with no result", &merged.gaps),
        (!shards.is_empty()).then(|| format!("unfinished shards{}", some_of(shards, true))),
        remark("overlaps", "in more than one file, counted once", &merged.overlaps),
    ];
    remarks.into_iter().flatten()
}

fn some_of(names: &[String], are_all: bool) -> String {
    match names.len() {
        0 => String::new(),
        ..=MOST_SHOWN if are_all => format!(": {}", names.join(", ")),
        length => format!(": {} and more", names[..length.min(MOST_SHOWN)].join(", ")),
    }
}
