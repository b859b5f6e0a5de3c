//! The flags of every command that searches.

use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use winnable::{Guide, Options, Strategy, WeightsFile};

use crate::cli::exit::Failure;
use crate::cli::system::{files, memory, signals, terminal};

/// Threads that far outnumber the cores gain nothing, and each must get a core before a limit or a signal ends the run.
const MOST_ON_FEW_CORES: usize = 64;

/// The flags that mean nothing to a blind player.
pub const SOLVER_FLAGS: [&str; 7] =
    ["time_limit", "node_limit", "strategy", "heuristic", "weight", "weights", "no_prune"];

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SearchArgs {
    /// Time for one deal, such as 500ms, 10s or 2h; none lifts the limit [default: 60s]
    #[arg(long, value_name = "TIME", value_parser = time_limit)]
    pub time_limit: Option<TimeLimit>,
    /// The most positions to expand for one deal [default: no limit]
    #[arg(long, value_name = "N")]
    pub node_limit: Option<u64>,
    /// Memory for the whole process, such as 512MiB [default: 2GiB, or half of what there is]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub memory: Option<u64>,
    /// Threads to search with [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Seed for every random choice of the search
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// The kind of search: beam is Spider's, nogoods is Creepy Crawly's and cdcl is Calculation's
    #[arg(long, value_name = "NAME", default_value_t, value_parser = strategy())]
    pub strategy: Strategy,
    #[command(flatten)]
    pub guide: HeuristicArgs,
    /// Switch off a pruning rule, or all; may be repeated
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub no_prune: Vec<String>,
}

#[derive(Clone, Debug, clap::Args)]
pub struct HeuristicArgs {
    /// What orders the search: none, random, or one that `winnable games GAME` lists
    #[arg(long, value_name = "NAME")]
    heuristic: Option<String>,
    /// Set a weight of the heuristic; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_delimiter = ',', value_parser = weight)]
    weight: Vec<(String, i32)>,
    /// Take the heuristic and its weights from a file that `winnable weights` printed
    #[arg(long, value_name = "FILE", conflicts_with = "heuristic")]
    weights: Option<PathBuf>,
}

impl HeuristicArgs {
    pub fn over(&self, mut options: Options) -> Result<Options, Failure> {
        options.heuristic =
            self.heuristic.clone().filter(|name| name != "default").map_or(Guide::Default, Guide::Named);
        if let Some(path) = &self.weights {
            let file = WeightsFile::read(&files::read(path, WeightsFile::MAX_BYTES as u64)?);
            file.map_err(|why| Failure::input(format!("{}: {why}", files::name(path))))?.apply_to(&mut options);
        }
        options.weights.extend_from_slice(&self.weight);
        Ok(options)
    }
}

/// `None` is no limit.
#[derive(Clone, Copy, Debug)]
pub struct TimeLimit(pub Option<Duration>);

impl SearchArgs {
    /// From this call on, Ctrl-C and SIGTERM interrupt `Options::monitor` instead of ending the process.
    pub fn options(&self) -> Result<Options, Failure> {
        let usual = Options::default();
        let threads = self.threads.map(|asked| usize::from(asked).min(usual.threads.max(MOST_ON_FEW_CORES)));
        memory::cuts(self.memory, threads).for_each(terminal::note);
        self.guide.over(Options {
            strategy: self.strategy,
            no_prune: self.no_prune.clone(),
            seed: self.seed,
            threads: memory::threads(threads.unwrap_or(usual.threads)),
            time_limit: self.time_limit.map_or(usual.time_limit, |limit| limit.0),
            node_limit: self.node_limit,
            memory: memory::for_search(memory::limit(self.memory)),
            monitor: signals::monitor()?,
            ..usual
        })
    }
}

fn strategy() -> impl TypedValueParser<Value = Strategy> {
    let names = Strategy::ALL.iter().chain(Strategy::SPECIAL).map(|strategy| strategy.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Strategy>())
}

pub fn time_limit(text: &str) -> Result<TimeLimit, String> {
    if text == "none" {
        return Ok(TimeLimit(None));
    }
    let limit = match text.parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    limit.map(|limit| TimeLimit(Some(limit))).ok_or_else(|| "write a time such as 500ms, 10s or 2h, or none".to_owned())
}

pub fn size(text: &str) -> Result<u64, String> {
    let bytes = text.parse::<ByteSize>().ok().map(|size| size.as_u64()).filter(|&bytes| bytes > 0);
    bytes.ok_or_else(|| "write a size such as 512MiB or 2GiB".to_owned())
}

fn weight(text: &str) -> Result<(String, i32), String> {
    let (name, value) = super::setting(text)?;
    Ok((name, value.parse().map_err(|_| "a weight is a whole number")?))
}
