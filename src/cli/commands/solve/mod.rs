//! `winnable solve`

mod report;

use std::path::PathBuf;

use winnable::formats::Deal;
use winnable::played::visible;
use winnable::{Length, hint, solve};

use crate::cli::args::{DealArgs, SearchArgs};
use crate::cli::exit::{Exit, Failure};
use crate::cli::page::{self, Page};
use crate::cli::system::{files, memory, progress, terminal};
use report::Report;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: DealArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Look for a win of the fewest moves, for as long as the limits allow
    #[arg(long)]
    shortest: bool,
    /// Also write a web page that plays the moves
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: Args) -> Result<Exit, Failure> {
    let source = args.source.load()?;
    if let Some(path) = &args.html {
        files::check_output(path, args.source.file.as_deref())?;
        page::check_size(visible(&source.deal))?;
    }
    let mut options = args.search.options()?;
    options.memory = memory::beside_deal(options.memory, visible(&source.deal));
    if args.shortest {
        options.length = Length::Shortest;
    }
    let report = progress::during(&options.monitor, || match &source.deal {
        Deal::Known(position) => solve(position, &options).map(|found| Report::of(&source, found, args.shortest)),
        Deal::Partial(partial) => {
            let start = std::time::Instant::now();
            hint::census(partial, &options).map(|census| Report::of_census(&source, partial, census, start.elapsed()))
        }
    })?;

    // A failure of either output must not cost the other.
    let printed = if args.json {
        source.print_notes();
        terminal::print_json(&report)
    } else {
        terminal::print(|out| report.write(out))
    };
    if let Some(path) = &args.html {
        let (title, verdict) = (source.heading(), report.summary());
        let page = Page { title, verdict, deal: &source.deal, moves: report.moves(), marked: &report.marked };
        files::write_atomically(path, |out| page.write(out))?;
    }
    printed.map(|()| report.verdict.into())
}
