//! Compares ways to search, on the same deals and under the same limits.

mod account;
mod comparison;
mod config;
mod ratio;
mod report;
mod rows;

use std::collections::BTreeMap;
use std::path::Path;

pub use comparison::{Comparison, Measure, Standing};
pub use config::Config;
pub use ratio::Ratio;

use super::allotment::Allotment;
use super::file::NewFile;
use super::workers::work_through;
use super::{BatchError, Deals, Source};
use crate::formats::DealId;
use account::{Account, ConfigTrial};
use rows::TrialRows;
use winnable_core::position::Position;
use winnable_core::random::Random;
use winnable_core::rules::Rules;
use winnable_engines::search::Limit;
use winnable_engines::solve::{Length, Options, SolveError, Strategy, Verdict, solve};

/// Solves every deal under every configuration, and compares each with the first.
///
/// If a heuristic would make `Strategy::Auto` turn to another search, all that name no strategy take that search.
///
/// `options` sets the limits for all, and whatever a configuration leaves open. Its threads take a deal each, unless
/// a configuration sets its own. If its length is `Shortest`, a win decides its deal only once it is proved shortest. If its
/// monitor is interrupted, the comparison is of the deals that every configuration has finished. Verdicts that
/// contradict are an error, and an error interrupts the monitor.
///
/// ```
/// use winnable::{Game, Options, Rules, bench};
/// let mut options = Options::default();
/// (options.node_limit, options.time_limit) = (Some(1000), None);
/// let configs = ["default".parse()?, "no-prune=all".parse()?];
/// let comparison = bench(Rules::new(Game::CreepyCrawly), &"1..50".parse()?, &configs, &options)?;
/// assert!(comparison.configs[0].decided > comparison.configs[1].decided);
/// # Ok::<(), winnable::BatchError>(())
/// ```
pub fn bench(rules: Rules, deals: &Deals, configs: &[Config], options: &Options) -> Result<Comparison, BatchError> {
    compare(&Source::numbered(rules, deals.clone())?, configs, options, None, |_, _| ())
}

/// [`bench()`] on any source. It tells `progress` how many deals are done, of how many.
///
/// `out` is replaced by a row for each deal and configuration: JSON Lines, or CSV if its name ends in `.csv`.
pub fn compare(
    source: &Source,
    configs: &[Config],
    options: &Options,
    out: Option<&Path>,
    mut progress: impl FnMut(u64, u128) + Send,
) -> Result<Comparison, BatchError> {
    if configs.is_empty() {
        return Err(BatchError::NoConfig);
    }
    let game = source.game().ok_or(BatchError::SeveralGames)?;
    let allotment = Allotment::new(options, source.count(), source.largest(), false);
    let length = if options.length == Length::Shortest { Length::Shortest } else { Length::Any };
    let shared = Options { threads: 1, memory: allotment.memory, length, ..options.clone() };
    let sample = source.position(source.deals.iter().next().unwrap_or(1.into()))?;
    let entrants = config::entrants(configs, &shared, &sample)?;
    let workers = entrants.iter().try_fold(allotment.workers, |workers, Entrant { name, options: own, .. }| {
        if own.memory > options.memory.max(allotment.memory) {
            return Err(BatchError::Syntax(format!("{name} asks for more memory than the whole run has")));
        }
        Ok(workers.min(options.threads / own.threads).min(options.memory / own.memory.max(1)).max(1))
    })?;
    out.map(Comparison::is_earlier).transpose()?;
    let file = out.map(NewFile::create).transpose()?;
    let mut rows = file.as_ref().map(TrialRows::new).transpose()?;

    let contest = |deal: DealId| {
        let random = Random::new(!(deal.number() as u64));
        let trials = try_all(&source.position(deal)?, &entrants, random);
        let Some(trials) = trials.map_err(|error| error.in_deal(source.name(deal)))? else { return Ok(None) };
        match disagreement(&entrants, &trials) {
            Some([won, lost]) => Err(BatchError::Contradiction { deal: source.name(deal), won, lost }),
            None if trials
                .iter()
                .any(|won| won.length().is_some() && trials.iter().any(|it| it.lower_bound > won.length())) =>
            {
                let fault = SolveError::Fault("one configuration's win is below another's lower bound".to_owned());
                Err(BatchError::from(fault).in_deal(source.name(deal)))
            }
            None => Ok(Some((deal, trials))),
        }
    };
    let (mut accounts, mut done) = (vec![Account::default(); entrants.len()], 0);
    let collect = |contests: Vec<Option<(DealId, Vec<ConfigTrial>)>>| {
        for (deal, trials) in contests.into_iter().flatten() {
            accounts.iter_mut().zip(&*trials).for_each(|(account, trial)| account.add(trial, &trials[0]));
            if let Some(rows) = &mut rows {
                entrants
                    .iter()
                    .zip(&trials)
                    .try_for_each(|(entrant, trial)| rows.add(&source.name(deal), entrant, trial))?;
            }
            done += 1;
        }
        progress(done, source.count());
        Ok(())
    };
    work_through(source.deals.iter().map(Ok), workers, &options.monitor, contest, collect)?;
    rows.map_or(Ok(()), TrialRows::finish)?;
    file.map_or(Ok(()), |file| file.put_in_place(None))?;

    let configs = entrants.iter().zip(&accounts).map(|(entrant, account)| account.standing(entrant)).collect();
    let Options { time_limit, node_limit, .. } = *options;
    Ok(Comparison {
        game,
        rules: source.rules(),
        deals: done,
        shortest: length == Length::Shortest,
        time_limit,
        node_limit,
        configs,
    })
}

/// A configuration, made whole.
struct Entrant {
    name: String,
    /// The search that its options come down to.
    strategy: Strategy,
    options: Options,
}

/// One deal's trials, in the order of the entrants; `None` if interrupted.
///
/// They run in a random order. A search leaves the caches warm or cold for the next, so even taking turns to go first
/// would make one of two equal configurations seem twice as fast.
fn try_all(
    position: &Position,
    entrants: &[Entrant],
    mut random: Random,
) -> Result<Option<Vec<ConfigTrial>>, BatchError> {
    let mut order: Vec<_> = (0..entrants.len()).collect();
    random.shuffle(&mut order);
    let mut trials = BTreeMap::new();
    for index in order {
        let options = &entrants[index].options;
        match ConfigTrial::new(solve(position, options)?, options) {
            ConfigTrial { stopped_by: Some(Limit::Interrupted), .. } => return Ok(None),
            trial => trials.insert(index, trial),
        };
    }
    Ok(Some(trials.into_values().collect()))
}

/// The names of an entrant that won the deal and of one that lost it.
fn disagreement(entrants: &[Entrant], trials: &[ConfigTrial]) -> Option<[String; 2]> {
    let finder = |verdict| Some(&entrants[trials.iter().position(|trial| trial.verdict == verdict)?].name);
    Some([finder(Verdict::Winnable)?, finder(Verdict::Unwinnable)?].map(|name| format!("the configuration {name}")))
}

/// The manual's example is a test.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/using/comparing-searches.md")]
struct Manual;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_and_a_loss_contradict_and_an_unknown_contradicts_nothing() {
        let entrants = ["a", "b", "c"].map(|name| Entrant {
            name: name.to_owned(),
            strategy: Strategy::Auto,
            options: Options::default(),
        });
        let check = |verdicts: [Verdict; 3]| {
            disagreement(
                &entrants,
                &verdicts.map(|verdict| ConfigTrial {
                    verdict,
                    stopped_by: None,
                    nodes: 1,
                    nanoseconds: 1,
                    moves: 0,
                    lower_bound: None,
                    work: Default::default(),
                }),
            )
        };
        let unknown = Verdict::Unknown(Limit::Nodes);
        assert_eq!(check([Verdict::Winnable, unknown, Verdict::Winnable]), None);
        assert_eq!(check([unknown, Verdict::Unwinnable, unknown]), None);
        let names = ["the configuration c", "the configuration b"].map(str::to_owned);
        assert_eq!(check([unknown, Verdict::Unwinnable, Verdict::Winnable]), Some(names));
    }
}
