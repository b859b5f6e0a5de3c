//! `winnable rate`

use std::path::PathBuf;
use std::time::Instant;

use serde::Serialize;
use serde_json::json;
use winnable::batch::{BatchError, Figure, sample_size};
use winnable::batch::{
    BlindRating, Progress, Proofs, Rated, Rating, Score, Shard, Source, Summary, Sweep, VerdictKind,
};
use winnable::players::Contestant;
use winnable::proof::MAX_FILE_BYTES;
use winnable::{Deals, Length, Rules};

use crate::cli::args::{GameArgs, SOLVER_FLAGS, SearchArgs, batch, proof};
use crate::cli::exit::{Exit, Failure};
use crate::cli::show::words::{count, grouped};
use crate::cli::show::{score, summary, sweep};
use crate::cli::system::bar::Bar;
use crate::cli::system::{outputs, signals, terminal};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Deal files, or folders of them
    #[arg(value_name = "FILE", required_unless_present_any = ["deals", "precision"], conflicts_with_all = ["deals", "precision"])]
    files: Vec<PathBuf>,
    /// Numbered deals: 1..1000, pysol:1..31999, a list such as 3,17,40..50, or @FILE
    #[arg(long, value_name = "RANGE")]
    deals: Option<String>,
    #[command(flatten)]
    game: GameArgs,
    /// Take enough deals for an interval this close to its middle, such as 0.1%: the first of --deals, or from 1 on
    #[arg(long, value_name = "PERCENT", value_parser = precision)]
    precision: Option<f64>,
    /// Rate the deals under each of these values of a rule, such as ranks=5,9,13 or ranks=5..9; may be repeated, for a grid. --out then names a file for each
    #[arg(long, value_name = "KEY=V1,V2", conflicts_with = "files", value_parser = axis)]
    sweep: Vec<(String, Vec<String>)>,
    /// Write the sweep's win rates and costs as an SVG plot
    #[arg(long, value_name = "FILE", requires = "sweep")]
    plot: Option<PathBuf>,
    /// Take only share I of N: deals I, I+N, I+2N and so on
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Write a result a deal as JSON Lines, or as CSV if FILE ends in .csv; if FILE exists, go on with it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write each win's moves too
    #[arg(long, requires = "out")]
    moves: bool,
    /// Report the lengths of wins: as they are found, after some milliseconds of tidying, or as short as the limits allow
    #[arg(long, value_name = "HOW")]
    wins: Option<Wins>,
    /// Write a line only for deals of these verdicts, such as unknown,unwinnable, and blocks for the rest
    #[arg(long, value_name = "VERDICT", value_delimiter = ',', requires = "out")]
    keep: Option<Vec<VerdictKind>>,
    /// Solve the file's undecided deals again, under these limits
    #[arg(long, requires = "out")]
    retry_unknown: bool,
    /// Prove each loss that this run finds, and check the proof
    #[arg(long)]
    check: bool,
    /// Give up on a proof that would be larger than this [default: 256MiB]
    #[arg(long, value_name = "SIZE", requires = "check", value_parser = proof::limit)]
    proof_limit: Option<u64>,
    /// Have a player who cannot peek or undo play each deal, and report how often it wins
    #[arg(long, conflicts_with_all = ["wins", "keep", "retry_unknown", "check"], conflicts_with_all = SOLVER_FLAGS)]
    blind: bool,
    /// That player: expert, scott (Creepy Crawly), greedy, casual or random; in Spider also expert:KEY=VALUE [default: expert]
    #[arg(long, value_name = "NAME", requires = "blind")]
    player: Option<String>,
    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Wins {
    Found,
    Tidy,
    Shortest,
}

const EXAMPLES: &str = "\
--node-limit without --time-limit lifts the time limit, and gives the same results on any machine.

Examples:
  winnable rate --game creepy-crawly --deals 1..100000
  winnable rate --game spider --deals 1..1000 --time-limit 1s --out spider.jsonl
  winnable rate --game spider --deals 1..1000 --time-limit 60s --out spider.jsonl --retry-unknown
  winnable rate --blind --game calculation --deals 1..100
  winnable rate --game creepy-crawly --deals 1..1000 --sweep ranks=5,9,13 --sweep columns=4,8 --plot sweep.svg";

#[derive(Serialize)]
struct RatingJson<'a> {
    format: u32,
    game: Option<&'a str>,
    rules: Option<&'a str>,
    #[serde(flatten)]
    summary: &'a Summary,
    seconds: f64,
    solved: u64,
    unreadable: usize,
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    proofs: Option<&'a Proofs>,
}

pub fn run(args: Args) -> Result<Exit, Failure> {
    if !args.sweep.is_empty() {
        return run_sweep(&args);
    }
    let start = Instant::now();
    if let Some(out) = &args.out {
        outputs::check_results(out, batch::inputs(&args.files, args.deals.as_deref()))?;
        outputs::check_not_printed_to(out)?;
    }
    let source = if args.files.is_empty() {
        let deals = args.numbered_deals()?;
        batch::numbered(args.game.rules_for(&deals)?, deals, &args.search)?
    } else {
        batch::deal_files(&args.files, &args.game, &args.search, &args.out)?
    };
    if args.blind {
        play(&args, &source, args.out.clone(), true)?;
        args.advise(&[]);
        return batch::exit(source.unreadable().len());
    }
    let rated = rate(&args.rating()?, &source)?;
    let unreadable = source.unreadable().len() + rated.skipped.len();
    args.report(&source, &rated, unreadable, start.elapsed().as_secs_f64())?;
    args.advise(&[rated]);
    batch::exit(unreadable)
}

fn play(args: &Args, source: &Source, out: Option<PathBuf>, prints: bool) -> Result<Score, Failure> {
    let game = source.game().ok_or(BatchError::SeveralGames)?;
    let (start, name) = (Instant::now(), args.player.as_deref().unwrap_or("expert"));
    let (mut rating, mut bar) = (BlindRating::new(Contestant::named(game, name).map_err(Failure::input)?), Bar::new());
    (rating.options, rating.shard) = (args.search.options()?, args.shard.unwrap_or_default());
    (rating.out, rating.moves) = (out, args.moves);
    let found = rating.run(source, move |played, to_play| bar.show(played, to_play, String::new))?;
    let complete = signals::received().is_none() && source.unreadable().is_empty();
    let more = json!({"seed": args.search.seed, "seconds": start.elapsed().as_secs_f64(), "complete": complete});
    let rules = source.rules().map(|rules| rules.to_string());
    if prints {
        score::print(Some(game.name()), rules.as_deref(), &found, args.json.then_some(more))?;
    }
    Ok(found)
}

fn run_sweep(args: &Args) -> Result<Exit, Failure> {
    let axes: Vec<_> = args.sweep.iter().map(|(key, values)| (key.as_str(), &values[..])).collect();
    if let Some((key, _)) = args.game.rule.iter().find(|(key, _)| axes.iter().any(|axis| axis.0 == key)) {
        return Err(Failure::input(format!("{key} is both set and swept")));
    }
    let (deals, inputs) = (args.numbered_deals()?, || batch::inputs(&[], args.deals.as_deref()));
    let grid = Sweep::grid(args.game.rules_for(&deals)?, &axes)?;
    args.plot.iter().try_for_each(|plot| outputs::check(plot, inputs()))?;
    let cell = |&rules: &Rules| -> Result<_, Failure> {
        let out = outputs::file_of_sweep(args.out.as_deref(), rules, args.plot.as_deref())?;
        out.iter().try_for_each(|out| outputs::check_results(out, inputs()))?;
        let source = batch::numbered(rules, deals.clone(), &args.search);
        Ok((
            rules,
            source.map_err(|why| Failure::input(format!("{rules:#}: {}", why.message().unwrap_or_default())))?,
            out,
        ))
    };
    let cells = grid.iter().map(cell).collect::<Result<Vec<_>, _>>()?;
    let (mut rating, mut found, mut all) = (args.rating()?, Sweep::default(), Vec::new());
    for (rules, source, out) in cells.into_iter().take_while(|_| signals::received().is_none()) {
        if args.blind {
            found.scores.push((rules, play(args, &source, out, args.json)?));
            continue;
        }
        let start = Instant::now();
        rating.out = out;
        let rated = rate(&rating, &source)?;
        if args.json {
            args.report(&source, &rated, 0, start.elapsed().as_secs_f64())?;
        }
        found.rows.push((rules, rated.summary.clone()));
        all.push(rated);
    }
    sweep::report(&found, args.json, args.plot.as_deref())?;
    args.advise(&all);
    Ok(Exit::Done)
}

/// Shows its progress, and what went wrong with single deals.
fn rate(rating: &Rating, source: &Source) -> Result<Rated, Failure> {
    let (options, workers) = (&rating.options, rating.workers(source));
    if options.node_limit.is_some() && options.time_limit.is_none() && workers < options.threads {
        let threads = options.threads;
        terminal::note(format!(
            "under this --node-limit, --memory has room for only {workers} of the {threads} threads"
        ));
    }
    let mut bar = Bar::new();
    let rated = rating.run(source, move |Progress { counts, solved, to_solve, .. }| {
        let won = || 100.0 * counts.winnable as f64 / counts.deals().max(1) as f64;
        bar.show(solved, to_solve, || format!(", {:.2}% won, {} unknown", won(), grouped(counts.unknown)));
    })?;
    rated.skipped.iter().for_each(terminal::error);
    for (deal, why) in &rated.proofs.first_refusals {
        terminal::note(format!("the loss of deal {deal} stands, but {}", proof::refusal(why)));
    }
    Ok(rated)
}

impl Args {
    fn rating(&self) -> Result<Rating, Failure> {
        let mut rating = Rating::default();
        (rating.options, rating.shard) = (batch::options(&self.search)?, self.shard.unwrap_or_default());
        (rating.out, rating.keep) = (self.out.clone(), self.keep.clone());
        (rating.moves, rating.retry_unknown) = (self.moves, self.retry_unknown);
        rating.check = self.check.then(|| self.proof_limit.unwrap_or(MAX_FILE_BYTES));
        rating.wins = self.wins.map(|wins| match wins {
            Wins::Found => Length::Any,
            Wins::Tidy => Length::Tidy,
            Wins::Shortest => Length::Shortest,
        });
        Ok(rating)
    }

    fn numbered_deals(&self) -> Result<Deals, Failure> {
        let deals = self.deals.as_deref().map_or(Ok(Deals::from(1..=u64::MAX)), batch::deals)?;
        match self.precision.map(sample_size) {
            Some(needed) if deals.count() < needed.into() => Err(Failure::input(format!(
                "this precision needs {}, and --deals names {}",
                count(needed, "deal"),
                grouped(deals.count() as u64)
            ))),
            Some(needed) => {
                terminal::note(format!("this precision takes {}", count(needed, "deal")));
                Ok(deals.first(needed.into()))
            }
            None => Ok(deals),
        }
    }

    fn report(&self, source: &Source, rated: &Rated, unreadable: usize, seconds: f64) -> Result<(), Failure> {
        let proofs = self.check.then_some(&rated.proofs);
        let Rated { summary, solved, asked_for, .. } = rated;
        let (game, rules) = (source.game().map(|game| game.name()), source.rules().map(|rules| rules.to_string()));
        let rules = rules.as_deref();
        if self.json {
            let complete = u128::from(summary.deals) == *asked_for && unreadable == 0;
            let json =
                RatingJson { format: 1, game, rules, summary, seconds, solved: *solved, unreadable, complete, proofs };
            return terminal::print_json(&json);
        }
        terminal::print(|out| {
            summary::write(out, game, rules, summary)?;
            if let Some(&Proofs { checked, refused, .. }) = proofs {
                let losses = grouped(checked + refused);
                write!(out, "\nLosses proved and checked in this run: {} of {losses}", grouped(checked))?;
            }
            write!(out, "\n{} solved in {}", count(*solved, "deal"), Figure::Seconds(seconds))?;
            match summary.deals.saturating_sub(*solved) {
                0 => writeln!(out),
                earlier => writeln!(out, "; {} read from the file", grouped(earlier)),
            }
        })
    }

    fn advise(&self, all: &[Rated]) {
        let is_kept = self.out.is_some();
        if let Some(out) = self.out.as_ref().filter(|_| all.iter().any(|rated| rated.has_superseded)) {
            let files = if self.sweep.is_empty() { out.display().to_string() } else { "FILE...".to_owned() };
            terminal::note(format!(
                "some deals have superseded rows; for one row a deal, run `winnable table {files}`"
            ));
        }
        if signals::received().is_some() {
            let next = if is_kept { "the same command goes on from here" } else { "with --out, a run can be resumed" };
            terminal::note(format!("stopped early, so hard deals may be under-represented; {next}"));
        } else if all.iter().any(|rated| rated.summary.counts.unknown > 0) {
            let flags = if is_kept && !self.retry_unknown { ", with --retry-unknown" } else { "" };
            terminal::note(format!("to decide the unknown deals, raise --time-limit, --node-limit or --memory{flags}"));
        }
    }
}

fn axis(text: &str) -> Result<(String, Vec<String>), &'static str> {
    let (key, values) = text.split_once('=').ok_or("write a rule and its values, such as ranks=5,9,13")?;
    Ok((key.trim().to_owned(), values.split(',').map(|value| value.trim().to_owned()).collect()))
}

/// A bare 0.01 could be a percentage or a fraction.
fn precision(text: &str) -> Result<f64, &'static str> {
    let percent = text.strip_suffix('%').and_then(|number| number.trim().parse::<f64>().ok());
    let percent = percent.filter(|percent| (1e-6..=50.0).contains(percent));
    percent.map(|percent| percent / 100.0).ok_or("write a percentage from 0.000001% to 50%, with its sign: 0.1%")
}
