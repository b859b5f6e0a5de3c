//! Work on many deals.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use winnable::batch::{Finding, Progress, Rating, Source, VerdictCounts, VerdictKind};
use winnable::{Config, DealId, Deals, Length, Rules};

use crate::errors::{mistake, of_batch};
use crate::position::{Move, Position, moves};
use crate::settings::{self, Search};

/// A deal of `generate` that takes more is passed over.
const GENERATING_NODES: u64 = 1_000_000;

/// What is kept of one deal.
pub struct RatedDeal {
    pub deal: DealId,
    pub verdict: VerdictKind,
    pub nodes: u64,
    pub seconds: f64,
    pub length: Option<u32>,
    pub moves: Option<Box<[winnable::Move]>>,
}

impl From<&Finding> for RatedDeal {
    fn from(found: &Finding) -> RatedDeal {
        let (seconds, moves) = (found.elapsed.as_secs_f64(), found.moves.as_deref().map(Box::from));
        RatedDeal {
            deal: found.deal,
            verdict: found.verdict.into(),
            nodes: found.nodes,
            seconds,
            length: found.length,
            moves,
        }
    }
}

/// The verdicts on many deals.
#[pyclass(frozen, module = "winnable")]
pub struct Rated {
    rules: Rules,
    counts: VerdictCounts,
    /// In the order in which they finished.
    rows: Vec<RatedDeal>,
}

impl Rated {
    fn of(py: Python<'_>, mut rating: Rating, search: &Search, rules: Rules, deals: Deals) -> PyResult<Rated> {
        let (source, mut rows) = (Source::numbered(rules, deals).map_err(of_batch)?, Vec::new());
        rating.options = search.options.clone();
        let keep = |progress: Progress<'_>| rows.extend(progress.latest.iter().map(RatedDeal::from));
        let counts = search.run(py, |_| rating.run(&source, keep).map_err(of_batch))?.summary.counts;
        Ok(Rated { rules, counts, rows })
    }

    fn in_order(&self) -> Vec<&RatedDeal> {
        let mut rows: Vec<_> = self.rows.iter().collect();
        rows.sort_by_key(|row| row.deal);
        rows
    }
}

#[pymethods]
impl Rated {
    #[getter]
    fn deals(&self) -> u64 {
        self.counts.deals()
    }

    #[getter]
    fn winnable(&self) -> u64 {
        self.counts.winnable
    }

    #[getter]
    fn unwinnable(&self) -> u64 {
        self.counts.unwinnable
    }

    #[getter]
    fn unknown(&self) -> u64 {
        self.counts.unknown
    }

    /// Wilson's 95% interval of the win rate, with the undecided deals counted against both ends.
    #[getter]
    fn interval(&self) -> (f64, f64) {
        self.counts.interval().into()
    }

    /// A list for each column, with an item for each deal in order, as `pandas.DataFrame` takes them.
    #[getter]
    fn columns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (rows, columns) = (self.in_order(), PyDict::new(py));
        columns.set_item("deal", PyList::new(py, rows.iter().map(|row| row.deal.to_string()))?)?;
        columns.set_item("verdict", PyList::new(py, rows.iter().map(|row| row.verdict.name()))?)?;
        columns.set_item("nodes", PyList::new(py, rows.iter().map(|row| row.nodes))?)?;
        columns.set_item("seconds", PyList::new(py, rows.iter().map(|row| row.seconds))?)?;
        columns.set_item("win_length", PyList::new(py, rows.iter().map(|row| row.length))?)?;
        Ok(columns)
    }

    fn __repr__(&self) -> String {
        let VerdictCounts { winnable, unwinnable, unknown } = self.counts;
        format!("<Rated {:#}: {winnable} winnable, {unwinnable} unwinnable, {unknown} unknown>", self.rules)
    }
}

fn length(wins: &str) -> PyResult<Length> {
    match wins {
        "found" => Ok(Length::Any),
        "tidy" => Ok(Length::Tidy),
        "shortest" => Ok(Length::Shortest),
        _ => Err(mistake(format!("wins must be found, tidy or shortest, not {wins:?}"))),
    }
}

/// Solves many numbered deals on all cores.
#[pyfunction]
#[pyo3(signature = (game, deals, *, wins = "found", **settings))]
pub fn rate(
    py: Python<'_>,
    game: &str,
    deals: &Bound<'_, PyAny>,
    wins: &str,
    settings: Option<&Bound<'_, PyDict>>,
) -> PyResult<Rated> {
    let deals = settings::deals(deals)?;
    let ((search, rules), mut rating) = (Search::with_rules(game, &deals, settings)?, Rating::default());
    rating.wins = Some(length(wins)?);
    Rated::of(py, rating, &search, rules, deals)
}

/// Each deal's position, verdict and winning moves, in order: data to train on.
#[pyfunction]
#[pyo3(signature = (game, deals, *, wins = "tidy", **settings))]
pub fn examples(
    py: Python<'_>,
    game: &str,
    deals: &Bound<'_, PyAny>,
    wins: &str,
    settings: Option<&Bound<'_, PyDict>>,
) -> PyResult<Vec<(Position, &'static str, Vec<Move>)>> {
    let deals = settings::deals(deals)?;
    let ((search, rules), mut rating) = (Search::with_rules(game, &deals, settings)?, Rating::default());
    (rating.wins, rating.moves) = (Some(length(wins)?), true);
    let example = |row: &RatedDeal| {
        let position = Position(row.deal.deal(rules).map_err(mistake)?.into());
        Ok((position, row.verdict.name(), moves(row.moves.as_deref().unwrap_or_default())))
    };
    Rated::of(py, rating, &search, rules, deals)?.in_order().into_iter().map(example).collect()
}

/// Compares heuristics with the game's own on the same deals, and returns what `winnable bench --json` has as `configs`.
#[pyfunction]
#[pyo3(signature = (game, deals, heuristics, **settings))]
pub fn bench<'py>(
    game: &str,
    deals: &Bound<'py, PyAny>,
    heuristics: &Bound<'py, PyDict>,
    settings: Option<&Bound<'_, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, deals) = (deals.py(), settings::deals(deals)?);
    let (search, rules) = Search::with_rules(game, &deals, settings)?;
    let mut configs = vec!["default".parse::<Config>().map_err(of_batch)?];
    for (name, heuristic) in heuristics {
        let mut config = Config::default();
        (config.name, config.heuristic) = (name.to_string(), Some(search.guide(&heuristic)?));
        configs.push(config);
    }
    let comparison = search.run(py, |options| winnable::bench(rules, &deals, &configs, options).map_err(of_batch))?;
    py.import("json")?.call_method1("loads", (serde_json::to_string(&comparison.configs).expect("plain data"),))
}

/// Winnable deals, each graded by how often a casual player wins it.
#[pyfunction]
#[pyo3(signature = (game, count, difficulty = None, **settings))]
pub fn generate<'py>(
    py: Python<'py>,
    game: &str,
    count: u64,
    difficulty: Option<&str>,
    settings: Option<&Bound<'_, PyDict>>,
) -> PyResult<Vec<Bound<'py, PyDict>>> {
    let ((mut search, rules), mut found) = (Search::with_rules(game, &Deals::default(), settings)?, Vec::new());
    search.limit_nodes(GENERATING_NODES);
    let difficulty = difficulty.map(str::parse).transpose().map_err(of_batch)?;
    let keep = |graded| {
        found.push(graded);
        true
    };
    search.run(py, |options| winnable::batch::generate(rules, count, difficulty, options, keep).map_err(of_batch))?;
    let entry = |graded: winnable::batch::Graded| {
        let entry = PyDict::new(py);
        entry.set_item("deal", graded.deal.to_string())?;
        entry.set_item("position", Position(graded.position.into()))?;
        entry.set_item("difficulty", graded.difficulty.name())?;
        entry.set_item("win_rate", graded.win_rate)?;
        entry.set_item("moves", moves(&graded.moves))?;
        Ok(entry)
    };
    found.into_iter().map(entry).collect()
}
