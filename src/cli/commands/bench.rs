//! `winnable bench`

use std::path::PathBuf;

use serde_json::json;
use winnable::batch::{BatchError, Source, compare, compare_players};
use winnable::players::Contestant;
use winnable::{Comparison, Config, Game, Guide, Length, Options, Strategy, cuts, heuristics, strategies};

use crate::cli::args::{GameArgs, SOLVER_FLAGS, SearchArgs, batch};
use crate::cli::exit::{Exit, Failure};
use crate::cli::show::{catalogue, score};
use crate::cli::system::bar::Bar;
use crate::cli::system::{outputs, signals, terminal};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Describe the heuristics, weights and pruning rules of --game, or of every game
    #[arg(long, conflicts_with_all = ["files", "deals", "config", "vary", "plot", "out", "format"])]
    list: bool,
    #[command(flatten)]
    game: GameArgs,
    /// Deal files of one game, or folders of them
    #[arg(value_name = "FILE", conflicts_with = "deals")]
    files: Vec<PathBuf>,
    /// Numbered deals: 1..1000, pysol:1..31999, a list such as 3,17,40..50, or @FILE
    #[arg(long, value_name = "RANGE", required_unless_present_any = ["list", "files"])]
    deals: Option<String>,
    /// A way to search: default, or some of strategy=NAME,heuristic=NAME,WEIGHT=N,no-prune=NAME,seed=N,name=TEXT,
    /// threads=N,memory=SIZE,table=off,width=N,astar-weight=X,bound=NAME,weights=FILE; may be repeated, and the first is what the others are compared with
    #[arg(long, value_name = "SETTINGS")]
    config: Vec<Config>,
    /// Add a configuration for each of these [default without --config: heuristics]
    #[arg(long, value_name = "WHAT", value_delimiter = ',')]
    vary: Vec<Vary>,
    /// Compare searches for the fewest moves: a win decides its deal only once it is proved shortest
    #[arg(long, conflicts_with_all = ["list", "blind"])]
    shortest: bool,
    /// Compare players who cannot peek or undo
    #[arg(long, conflicts_with_all = ["list", "config", "vary", "plot", "out"], conflicts_with_all = SOLVER_FLAGS)]
    blind: bool,
    /// One of those players; may be repeated, and the first is what the others are compared with [default: all]
    #[arg(long, value_name = "NAME", value_delimiter = ',', requires = "blind")]
    player: Vec<String>,
    /// How to print the comparison
    #[arg(long, value_name = "NAME", default_value = "table")]
    format: ReportFormat,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Write a cactus plot as SVG: of time, or of nodes if there is no time limit
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Write a row for each deal and configuration as JSON Lines, or as CSV if FILE ends in .csv
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
}

const EXAMPLES: &str = "\
The search flags hold for every configuration that does not say otherwise. --node-limit without --time-limit lifts the \
time limit.

Examples:
  winnable bench --list --game spider
  winnable bench --blind --game creepy-crawly --deals 1..100
  winnable bench --game calculation --deals 1..200 --node-limit 100000 --vary pruning --plot cactus.svg
  winnable bench --game calculation --deals 1..20 --time-limit 1s --shortest --config default --config strategy=ida
  winnable bench --game creepy-crawly --deals 1..1000 --time-limit 100ms --strategy dfs \\
      --config default --config heuristic=scott --config heuristic=scott,deal=10";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Vary {
    Heuristics,
    Pruning,
    Strategies,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ReportFormat {
    Table,
    Json,
    Csv,
    Markdown,
}

pub fn run(args: Args) -> Result<Exit, Failure> {
    if args.list {
        let games = args.game.game.as_ref().map_or(Game::ALL, std::slice::from_ref);
        match args.json {
            true => terminal::print_json(&catalogue::json(games))?,
            false => terminal::print(|out| catalogue::write(out, games))?,
        }
        return Ok(Exit::Done);
    }
    let source = args.source()?;
    let game = source.game().ok_or(BatchError::SeveralGames)?;
    let mut options = batch::options(&args.search)?;
    if args.blind {
        return run_blind(&args, &source, game, &options);
    }
    options.length = if args.shortest { Length::Shortest } else { Length::Any };
    options.check(game)?;
    let configs = args.configs(game, &options)?;

    let mut bar = Bar::new();
    let comparison = compare(&source, &configs, &options, args.out.as_deref(), move |done, total| {
        bar.show(done, total, String::new)
    })?;
    match if args.json { ReportFormat::Json } else { args.format } {
        ReportFormat::Table => terminal::print(|out| writeln!(out, "{comparison}")),
        ReportFormat::Json => terminal::print_json(&comparison),
        ReportFormat::Csv => terminal::print(|out| out.write_all(comparison.to_csv().as_bytes())),
        ReportFormat::Markdown => terminal::print(|out| out.write_all(comparison.to_markdown().as_bytes())),
    }?;
    if let Some(plot) = &args.plot {
        outputs::write_plot(plot, &comparison.to_svg())?;
    }
    if signals::received().is_some() {
        terminal::note("stopped early; these are the deals that every configuration finished");
    }
    batch::exit(source.unreadable().len())
}

fn run_blind(args: &Args, source: &Source, game: Game, options: &Options) -> Result<Exit, Failure> {
    let named = args.player.iter().map(|name| Contestant::named(game, name).map_err(Failure::input));
    let contestants = if args.player.is_empty() { Contestant::all(game) } else { named.collect::<Result<_, _>>()? };
    let mut bar = Bar::new();
    let players =
        compare_players(source, &contestants, options, move |done, total| bar.show(done, total, String::new))?;

    let rules = source.rules().map(|rules| rules.to_string());
    match if args.json { ReportFormat::Json } else { args.format } {
        ReportFormat::Json => {
            terminal::print_json(&json!({"format": 1, "game": game.name(), "rules": rules, "players": players}))
        }
        ReportFormat::Csv => terminal::print(|out| out.write_all(score::csv(&players).as_bytes())),
        ReportFormat::Table => terminal::print(|out| write!(out, "{}", score::table(&players))),
        ReportFormat::Markdown => terminal::print(|out| out.write_all(score::table(&players).to_markdown().as_bytes())),
    }?;
    batch::exit(source.unreadable().len())
}

impl Args {
    fn source(&self) -> Result<Source, Failure> {
        if let Some(plot) = &self.plot {
            outputs::check(plot, batch::inputs(&self.files, self.deals.as_deref()))?;
        }
        if let Some(out) = &self.out {
            let inputs = batch::inputs(&self.files, self.deals.as_deref());
            outputs::check_renewal(out, inputs, Comparison::is_earlier(out)?)?;
            if self.plot.as_ref().is_some_and(|plot| outputs::collide(plot, out)) {
                return Err(Failure::input("--plot and --out name the same file"));
            }
        }
        let Some(deals) = &self.deals else {
            return batch::deal_files(&self.files, &self.game, &self.search, self.plot.iter().chain(&self.out));
        };
        let deals = batch::deals(deals)?;
        batch::numbered(self.game.rules_for(&deals)?, deals, &self.search)
    }

    fn configs(&self, game: Game, shared: &Options) -> Result<Vec<Config>, Failure> {
        let mut configs = self.config.clone();
        let vary = if configs.is_empty() && self.vary.is_empty() { &[Vary::Heuristics] } else { &self.vary[..] };
        if configs.is_empty() {
            configs.push("default".parse()?);
        }
        for setting in vary.iter().flat_map(|one| one.settings(game, shared, vary)) {
            configs.push(setting.parse()?);
        }
        Ok(configs)
    }
}

impl Vary {
    /// Each choice but the one that the search flags make.
    fn settings(self, game: Game, shared: &Options, all: &[Vary]) -> Vec<String> {
        let (key, mut names, chosen): (_, Vec<_>, _) = match self {
            Vary::Heuristics => {
                let names: Vec<_> = heuristics(game).iter().map(|heuristic| heuristic.name).collect();
                let chosen = if let Guide::Named(name) = &shared.heuristic { name } else { names[0] };
                ("heuristic", names, vec![chosen.to_owned()])
            }
            Vary::Pruning => {
                ("no-prune", cuts(game).iter().map(|cut| cut.name).chain(["all"]).collect(), shared.no_prune.clone())
            }
            Vary::Strategies => {
                // Beside other heuristics the first row is not under auto, which then needs a row of its own.
                let chosen =
                    Some(shared.strategy).filter(|&one| one != Strategy::Auto || !all.contains(&Vary::Heuristics));
                let fits = |&one: &Strategy| {
                    let mut options = shared.clone();
                    options.strategy = one;
                    options.check(game).is_ok()
                };
                let names = strategies(game).into_iter().filter(fits).map(Strategy::name).collect();
                ("strategy", names, chosen.iter().map(Strategy::to_string).collect())
            }
        };
        names.retain(|name| chosen.iter().all(|chosen| chosen != name));
        names.iter().map(|name| format!("{key}={name}")).collect()
    }
}
