//! One way to search, as it differs from the options that all share.

use std::error::Error;
use std::fs::File;
use std::io::Read;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

use bytesize::ByteSize;

use super::Entrant;
use crate::batch::BatchError;
use crate::{Bound, WeightsFile};
use winnable_core::position::Position;
use winnable_engines::solve::{Guide, Heuristic, Options, Strategy, strategy_for};

const KEYS: &str = "strategy=NAME, heuristic=NAME, no-prune=NAME, seed=N, name=TEXT, threads=N, memory=SIZE, \
                    table=off, width=N, astar-weight=X, bound=NAME, weights=FILE, or WEIGHT=N";

/// One way to search, for [`bench`](super::bench). What it leaves open comes from the options that all share.
///
/// ```
/// let config: winnable::Config = "strategy=dfs,heuristic=scott,deal=10,no-prune=deadlock".parse()?;
/// assert_eq!(config.weights, [("deal".to_owned(), 10)]);
/// # Ok::<(), winnable::BatchError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Config {
    /// What reports call it.
    pub name: String,
    pub strategy: Option<Strategy>,
    /// If it is set, the shared options' weights do not apply.
    pub heuristic: Option<Guide>,
    pub weights: Vec<(String, i32)>,
    /// Pruning rules to switch off, beside those that the shared options do.
    pub no_prune: Vec<String>,
    pub seed: Option<u64>,
    /// For one deal. Unless it is set, a deal has one thread.
    pub threads: Option<usize>,
    /// Bytes for one deal.
    pub memory: Option<usize>,
    pub table: Option<bool>,
    pub beam_width: Option<usize>,
    /// It makes weighted A* of `auto` and of A*.
    pub astar_weight: Option<f64>,
    pub bound: Option<Bound>,
}

impl Config {
    /// A configuration that orders the search by a heuristic of your own.
    pub fn custom(name: &str, heuristic: impl Heuristic + 'static) -> Config {
        Config { name: name.to_owned(), heuristic: Some(Guide::Custom(Arc::new(heuristic))), ..Config::default() }
    }

    fn over(&self, shared: &Options) -> Options {
        let mut options = shared.clone();
        if let Some(heuristic) = &self.heuristic {
            (options.heuristic, options.weights) = (heuristic.clone(), Vec::new());
        }
        options.strategy = self.strategy.unwrap_or(shared.strategy);
        options.seed = self.seed.unwrap_or(shared.seed);
        options.threads = self.threads.unwrap_or(shared.threads);
        options.memory = self.memory.unwrap_or(shared.memory);
        options.table = self.table.unwrap_or(shared.table);
        options.beam_width = self.beam_width.or(shared.beam_width);
        options.astar_weight = self.astar_weight.unwrap_or(shared.astar_weight);
        options.bound = self.bound.unwrap_or(shared.bound);
        if self.astar_weight.is_some() && matches!(options.strategy, Strategy::Auto | Strategy::AStar) {
            options.strategy = Strategy::WeightedAStar;
        }
        options.weights.extend_from_slice(&self.weights);
        options.no_prune.extend_from_slice(&self.no_prune);
        options
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let is_repeated = match key {
            "strategy" => self.strategy.replace(value.parse().map_err(|error| format!("{error}"))?).is_some(),
            "heuristic" if value == "default" => self.heuristic.replace(Guide::Default).is_some(),
            "heuristic" => self.heuristic.replace(Guide::Named(value.to_owned())).is_some(),
            "seed" => self.seed.replace(value.parse().map_err(|_| "a seed is a whole number")?).is_some(),
            "name" => !std::mem::replace(&mut self.name, value.to_owned()).is_empty(),
            "threads" => self.threads.replace(within(value, 1..=1024).ok_or("threads are from 1 to 1024")?).is_some(),
            "width" => {
                self.beam_width.replace(within(value, 1..=1 << 16).ok_or("a width is from 1 to 65536")?).is_some()
            }
            "astar-weight" => {
                self.astar_weight.replace(value.parse().map_err(|_| "astar-weight is a number")?).is_some()
            }
            "bound" => self.bound.replace(value.parse().map_err(|error| format!("{error}"))?).is_some(),
            "memory" => {
                let bytes = value.parse::<ByteSize>().ok().and_then(|size| size.as_u64().try_into().ok());
                self.memory.replace(bytes.filter(|&bytes| bytes > 0).ok_or("write a size such as 16MiB")?).is_some()
            }
            "table" => {
                let is_on = ["off", "on"].iter().position(|&word| word == value).ok_or("table is on or off")? == 1;
                self.table.replace(is_on).is_some()
            }
            "weights" => {
                let file = weights_in(value).map_err(|why| format!("{value}: {why}"))?;
                self.weights.splice(..0, file.changes());
                if self.heuristic.replace(file.heuristic()).is_some() {
                    return Err("the heuristic is set twice: a file of weights names its own".to_owned());
                }
                false
            }
            "no-prune" => {
                self.no_prune.push(value.to_owned());
                false
            }
            _ => {
                let weight = value.parse().map_err(|_| format!("{key}={value} is not {KEYS}"))?;
                let is_repeated = self.weights.iter().any(|(name, _)| name == key);
                self.weights.push((key.to_owned(), weight));
                is_repeated
            }
        };
        if is_repeated { Err(format!("{key} is set twice")) } else { Ok(()) }
    }
}

fn within(value: &str, range: RangeInclusive<usize>) -> Option<usize> {
    value.parse().ok().filter(|number| range.contains(number))
}

fn weights_in(path: &str) -> Result<WeightsFile, Box<dyn Error>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(WeightsFile::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(WeightsFile::read(&bytes)?)
}

/// Reads `default`, or settings such as `strategy=dfs,heuristic=none,no-prune=deadlock,stubborn`.
impl FromStr for Config {
    type Err = BatchError;

    fn from_str(text: &str) -> Result<Config, BatchError> {
        let (mut config, mut last_key) = (Config::default(), "");
        for setting in text.split(',').map(str::trim) {
            let (key, value) = match setting.split_once('=') {
                Some((key, value)) => (key.trim(), value.trim()),
                None if last_key == "no-prune" => (last_key, setting),
                None if setting == "default" => continue,
                None => return Err(BatchError::Syntax(format!("{setting:?} is not default, {KEYS}"))),
            };
            config.set(key, value).map_err(BatchError::Syntax)?;
            last_key = key;
        }
        if config.name.is_empty() {
            text.trim().clone_into(&mut config.name);
        }
        Ok(config)
    }
}

/// Checks each configuration, and gives it a name that is its alone and fits on a line. `sample` is one of the deals.
///
/// Where `auto` would answer a choice of heuristic with another search, that search serves all that name no strategy.
/// Otherwise its doing would pass for the heuristic's.
pub(super) fn entrants(configs: &[Config], shared: &Options, sample: &Position) -> Result<Vec<Entrant>, BatchError> {
    let switched_to = |config: &Config| {
        let options = config.over(shared);
        let plain = Options { heuristic: Guide::Default, weights: Vec::new(), ..options.clone() };
        Some(strategy_for(sample, &options)).filter(|&strategy| strategy != strategy_for(sample, &plain))
    };
    let strategy = configs.iter().filter(|config| config.strategy.is_none()).find_map(switched_to);
    let (shared, game) = (&Options { strategy: strategy.unwrap_or(shared.strategy), ..shared.clone() }, sample.game());
    let entrant = |(index, config): (usize, &Config)| {
        let (mut name, options) = (winnable_core::text::printable(&config.name, 200), config.over(shared));
        match configs[..index].iter().filter(|earlier| earlier.name == config.name).count() {
            0 => {}
            namesakes => name = format!("{name} ({})", namesakes + 1),
        }
        options.check(game).map_err(|cause| BatchError::InConfig { name: name.clone(), cause })?;
        Ok(Entrant { name, strategy: strategy_for(sample, &options), options })
    };
    configs.iter().enumerate().map(entrant).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_configuration_adds_to_the_shared_options() {
        let weights = vec![("bury".to_owned(), 2)];
        let shared = Options { no_prune: vec!["a".to_owned()], weights, seed: 7, ..Options::default() };
        let over = |text: &str| text.parse::<Config>().unwrap().over(&shared);
        let options = over("strategy=dfs, no-prune=b,c, deal=-3");
        assert_eq!((options.strategy, options.seed, options.no_prune.concat()), (Strategy::Dfs, 7, "abc".to_owned()));
        assert_eq!(options.weights, [("bury".to_owned(), 2), ("deal".to_owned(), -3)]);
        assert_eq!(over("heuristic=random,seed=1").weights, []);
    }

    #[test]
    fn a_doubtful_configuration_is_refused_with_its_cause() {
        let cases = [
            ("", "is not default"),
            ("heurstic=none", "heuristic=NAME"),
            ("strategy=bfs", "best-first"),
            ("seed=1,seed=2", "twice"),
            ("threads=0", "from 1"),
            ("table=no", "on or off"),
            ("bound=runs", "deadlocks"),
            ("memory=lots", "16MiB"),
            ("heuristic=none,random", "\"random\" is not"),
        ];
        for (text, cause) in cases {
            assert!(text.parse::<Config>().unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
