//! Keyword arguments: the rules of a game, and how to search.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{panic, thread};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyRange, PyRangeMethods, PyString};
use winnable::{Deals, Guide, Options, Rules, machine};

use crate::errors::{mistake, of_batch};
use crate::position::Position;

/// How often a search looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(20);
const MOST_THREADS: usize = 1024;

/// A rule as `--rule` takes it: `deal_on_empty=True` is `deal-on-empty=yes`.
pub fn setting(key: &Bound<'_, PyAny>, value: &Bound<'_, PyAny>) -> (String, String) {
    let switch = value.cast::<PyBool>().map(|switch| if switch.is_true() { "yes" } else { "no" }.to_owned());
    (key.to_string().replace('_', "-"), switch.unwrap_or_else(|_| value.to_string()))
}

/// Those of the program that numbered the deals, but for the `settings`.
pub fn rules(game: &str, settings: impl IntoIterator<Item = (String, String)>, deals: &Deals) -> PyResult<Rules> {
    let (game, implied) = winnable::Game::named(game).map_err(mistake)?;
    deals.rules(game, &implied.into_iter().chain(settings).collect::<Vec<_>>()).map_err(of_batch)
}

/// A range, any other iterable of numbers or names, or text as `--deals` takes it.
pub fn deals(deals: &Bound<'_, PyAny>) -> PyResult<Deals> {
    let text = match deals.cast::<PyRange>() {
        Ok(range) if range.step()? == 1 && range.is_truthy()? => {
            format!("{}..{}", deals.get_item(0)?, deals.get_item(-1)?)
        }
        _ if deals.is_instance_of::<PyString>() => deals.to_string(),
        _ => deals.try_iter()?.map(|deal| Ok(format!("{} ", deal?))).collect::<PyResult<_>>()?,
    };
    text.parse().map_err(of_batch)
}

/// The options of one call, and the first exception that a callback raised under them.
pub struct Search {
    pub options: Options,
    /// The keywords that are no options.
    others: Vec<(String, String)>,
    has_time_limit: bool,
    /// As it was asked for.
    memory: Option<u64>,
    raised: Arc<Mutex<Option<PyErr>>>,
}

impl Search {
    /// For one position, which has its own rules.
    pub fn new(keywords: Option<&Bound<'_, PyDict>>) -> PyResult<Search> {
        let search = Search::read(keywords)?;
        match search.others.first() {
            Some((key, _)) => Err(PyTypeError::new_err(format!("no option is called {:?}", key.replace('-', "_")))),
            None => Ok(search),
        }
    }

    /// For many deals. A node limit lifts the default time limit, so that results do not depend on the machine.
    pub fn with_rules(game: &str, deals: &Deals, keywords: Option<&Bound<'_, PyDict>>) -> PyResult<(Search, Rules)> {
        let mut search = Search::read(keywords)?;
        if search.options.node_limit.is_some() {
            search.lift_time_limit();
        }
        let rules = rules(game, search.others.drain(..), deals)?;
        Ok((search, rules))
    }

    /// Unless the caller has set one.
    pub fn lift_time_limit(&mut self) {
        self.options.time_limit.take_if(|_| !self.has_time_limit);
    }

    /// Unless the caller has set a limit.
    pub fn limit_nodes(&mut self, nodes: u64) {
        if self.options.node_limit.is_none() && !self.has_time_limit {
            (self.options.node_limit, self.options.time_limit) = (Some(nodes), None);
        }
    }

    fn read(keywords: Option<&Bound<'_, PyDict>>) -> PyResult<Search> {
        let (options, others, raised) = Default::default();
        let mut search = Search { options, others, has_time_limit: false, memory: None, raised };
        for (key, value) in keywords.into_iter().flatten() {
            search.set(&key, &value).map_err(|error| mistake(format!("{key}: {}", error.value(key.py()))))?;
        }
        let options = &mut search.options;
        options.memory = machine::memory(search.memory).try_into().unwrap_or(usize::MAX);
        options.threads = machine::threads(options.threads);
        Ok(search)
    }

    fn set(&mut self, key: &Bound<'_, PyAny>, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let options = &mut self.options;
        match key.to_string().as_str() {
            "time_limit" => {
                let limit = value.extract::<Option<f64>>()?.map(Duration::try_from_secs_f64).transpose();
                (options.time_limit, self.has_time_limit) = (limit.map_err(mistake)?, true);
            }
            "node_limit" => options.node_limit = value.extract()?,
            "memory" => self.memory = Some(value.extract()?),
            "threads" => {
                let threads = Some(value.extract()?).filter(|threads| (1..=MOST_THREADS).contains(threads));
                options.threads = threads.ok_or_else(|| mistake(format!("it must be from 1 to {MOST_THREADS}")))?;
            }
            "seed" => options.seed = value.extract()?,
            "strategy" => options.strategy = value.extract::<String>()?.parse().map_err(mistake)?,
            "heuristic" => self.options.heuristic = self.guide(value)?,
            "weights" => options.weights = value.cast::<PyDict>()?.items().extract()?,
            "no_prune" => options.no_prune = value.extract()?,
            _ => self.others.push(setting(key, value)),
        }
        Ok(())
    }

    /// A heuristic by its name, or a function of a position. An exception in that stops the search.
    pub fn guide(&self, heuristic: &Bound<'_, PyAny>) -> PyResult<Guide> {
        if !heuristic.is_callable() {
            let name: String = heuristic.extract()?;
            return Ok(if name == "default" { Guide::Default } else { Guide::Named(name) });
        }
        let (function, raised) = (heuristic.clone().unbind(), self.raised.clone());
        let monitor = self.options.monitor.clone();
        let score = move |position: &winnable::Position| {
            let call = |py: Python<'_>| function.bind(py).call1((Position(position.clone().into()),))?.extract::<f32>();
            let score = if monitor.is_interrupted() { Ok(0.0) } else { Python::attach(call) };
            in_order(score.unwrap_or_else(|error| {
                raised.lock().expect("nothing panics under this lock").get_or_insert(error);
                monitor.interrupt();
                0.0
            }))
        };
        Ok(Guide::Custom(Arc::new(score)))
    }

    /// Runs a job on a thread of its own. This one lets go of the interpreter's lock, and watches for Ctrl-C.
    pub fn run<T: Send>(&self, py: Python<'_>, job: impl FnOnce(&Options) -> PyResult<T> + Send) -> PyResult<T> {
        let result = py.detach(|| {
            thread::scope(|scope| {
                let ((running, ended), mut signal) = (mpsc::channel::<()>(), Ok(()));
                let worker = thread::Builder::new().spawn_scoped(scope, || {
                    let _running = running;
                    job(&self.options)
                })?;
                while signal.is_ok() && ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                    signal = Python::attach(|py| py.check_signals()).inspect_err(|_| self.options.monitor.interrupt());
                }
                signal.and(worker.join().unwrap_or_else(|fault| panic::resume_unwind(fault)))
            })
        });
        self.raised.lock().expect("nothing panics under this lock").take().map_or(result, Err)
    }
}

/// The integers in the order of the floats, so that scores between 0 and 1 do not all become 0.
fn in_order(score: f32) -> i32 {
    let bits = score.to_bits() as i32;
    if bits < 0 { -(bits & i32::MAX) } else { bits }
}
