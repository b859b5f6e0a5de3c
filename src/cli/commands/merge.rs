//! `winnable merge`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use serde::Serialize;
use serde_json::json;
use winnable::batch::{Merged, Ranges, Sweep, by_rules, merge};

use crate::cli::exit::{Exit, Failure};
use crate::cli::show::{score, summary, sweep, words};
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
    /// Merge the files of a sweep, each with those under the same rules; --out then names a file for each
    #[arg(long)]
    by_rules: bool,
    /// Write that sweep's win rates and costs as an SVG plot
    #[arg(long, value_name = "FILE", requires = "by_rules")]
    plot: Option<PathBuf>,
    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  winnable merge results/*.jsonl --out all.jsonl
  winnable merge all.jsonl --out all.csv
  winnable merge --by-rules results/*.jsonl --plot sweep.svg";

#[derive(Serialize)]
struct MergerJson<'a> {
    format: u32,
    #[serde(flatten)]
    merged: &'a Merged,
    seconds: f64,
}

pub fn run(args: Args) -> Result<Exit, Failure> {
    if args.by_rules {
        return run_by_rules(&args);
    }
    let merged = merge_some(&args.files, args.out.as_deref(), args.json)?;
    if args.json {
        remarks(&merged).for_each(terminal::note);
    } else if let Some(found) = &merged.score {
        score::print(merged.game.as_deref(), merged.rules.as_deref(), found, None::<()>)?;
        remarks(&merged).for_each(terminal::note);
    } else {
        terminal::print(|out| report(out, &merged))?;
    }
    Ok(Exit::Done)
}

fn run_by_rules(args: &Args) -> Result<Exit, Failure> {
    args.plot.iter().try_for_each(|plot| outputs::check(plot, args.files.iter().map(PathBuf::as_path)))?;
    let (groups, mut found) = (by_rules(&args.files)?, Sweep::default());
    if groups.iter().any(|(rules, _)| rules.game() != groups[0].0.game()) {
        return Err(Failure::input("these results are of several games; `winnable table` takes them together"));
    }
    let outs =
        groups.iter().map(|(rules, _)| outputs::file_of_sweep(args.out.as_deref(), *rules, args.plot.as_deref()));
    let outs = outs.collect::<Result<Vec<_>, _>>()?;
    for ((rules, files), out) in groups.into_iter().zip(outs) {
        let merged = merge_some(&files, out.as_deref(), args.json)?;
        remarks(&merged).for_each(|remark| terminal::note(format!("{rules:#}: {remark}")));
        found.rows.push((rules, merged.summary));
    }
    sweep::report(&found, args.json, args.plot.as_deref()).map(|()| Exit::Done)
}

fn merge_some(files: &[PathBuf], out: Option<&Path>, prints_json: bool) -> Result<Merged, Failure> {
    let start = Instant::now();
    // An input may be the output: a merger keeps all that it holds.
    out.iter().try_for_each(|out| outputs::check_results(out, []).and(outputs::check_not_printed_to(out)))?;
    let merged = merge(files, out, &signals::monitor()?)?;
    for name in &merged.torn {
        terminal::note(format!("{name} ends in half a line, which is left out"));
    }
    if let Some(found) = merged.score.as_ref().filter(|_| prints_json) {
        let Merged { game, rules, gaps, overlaps, unfinished_shards, torn, .. } = &merged;
        let more = json!({"gaps": gaps, "overlaps": overlaps, "unfinished_shards": unfinished_shards, "torn": torn});
        score::print(game.as_deref(), rules.as_deref(), found, Some(more))?;
    } else if prints_json {
        terminal::print_json(&MergerJson { format: 1, merged: &merged, seconds: start.elapsed().as_secs_f64() })?;
    }
    Ok(merged)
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
