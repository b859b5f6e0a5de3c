//! Win rates over a grid of rules, as one table and one plot.

use std::cmp::Reverse;
use std::fmt;
use std::path::{Path, PathBuf};

use indexmap::{IndexMap, IndexSet};

use super::figure::{amount, time};
use super::plot::{self, Axis, Chart, Curve};
use super::{BatchError, Differences, Figure, Score, Sheet, Summary};
use winnable_core::rules::Rules;

const MOST_CELLS: usize = 10_000;

/// What was found under each of several rules of one game. It displays as a table.
///
/// ```
/// use winnable::batch::{Rating, Source, Sweep};
/// let mut sweep = Sweep::default();
/// for rules in Sweep::grid("creepy-crawly".parse()?, &[("ranks", &["3", "5"]), ("columns", &["2", "4"])])? {
///     let rated = Rating::default().run(&Source::numbered(rules, (1..=100).into())?, |_| ())?;
///     sweep.rows.push((rules, rated.summary));
/// }
/// assert!(sweep.to_string().contains("win rate") && sweep.to_svg().starts_with("<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Sweep {
    pub rows: Vec<(Rules, Summary)>,
    /// A blind player's, in place of `rows`.
    pub scores: Vec<(Rules, Score)>,
}

/// What the plot shows of one row.
struct Plotted {
    rate: f64,
    interval: [f64; 2],
    nodes: f64,
}

impl Sweep {
    /// The rules with each mix of the values given for some options. The last option changes fastest.
    ///
    /// A value such as `5..9` stands for those numbers, with both ends.
    pub fn grid(rules: Rules, axes: &[(&str, &[impl AsRef<str>])]) -> Result<Vec<Rules>, BatchError> {
        let mut grid = IndexSet::from([rules]);
        for (index, &(key, values)) in axes.iter().enumerate() {
            let values = spelled_out(values)?;
            if axes[..index].iter().any(|&(earlier, _)| earlier == key) {
                return Err(BatchError::SweptTwice(key.to_owned()));
            } else if grid.len() * values.len() > MOST_CELLS {
                return Err(BatchError::TooManyMixes(MOST_CELLS));
            }
            let cells = grid.iter().flat_map(|rules| values.iter().map(|value| rules.with(key, value)));
            grid = cells.collect::<Result<_, _>>()?;
        }
        Ok(grid.into_iter().collect())
    }

    /// A result file is of one set of rules: `out.csv` becomes `out.ranks=5,columns=3.csv`, or `out.default.csv`.
    pub fn file_for(path: &Path, rules: Rules) -> PathBuf {
        let settings = Some(rules.to_string().replace(' ', ",")).filter(|settings| !settings.is_empty());
        let named = path.with_extension(settings.as_deref().unwrap_or("default"));
        named.with_added_extension(path.extension().unwrap_or_default())
    }

    /// The win rate with its intervals and, beside it, the solver's mean nodes per deal; against the option with most values.
    pub fn to_svg(&self) -> String {
        let mut keys = self.varied();
        keys.sort_by_key(|(_, values)| Reverse(values.len()));
        let (key, mut values) = keys.first().cloned().unwrap_or(("", vec![String::new()]));
        values.sort_by_key(|value| value.parse::<u64>().ok());
        // Numbers lie at their own places, and words side by side.
        let numbers: Option<Vec<f64>> = values.iter().map(|value| value.parse().ok()).collect();
        let places = numbers.clone().unwrap_or_else(|| (0..values.len()).map(|index| index as f64).collect());
        let label = |&x: &f64| match (&numbers, places.iter().position(|&place| place == x)) {
            (Some(_), _) if x.fract() == 0.0 => amount(x),
            (None, Some(index)) => values[index].clone(),
            _ => String::new(),
        };
        let range = places[0] - 0.5..places[places.len() - 1] + 0.5;
        let most_ticks = ((range.end - range.start) as usize + 1).min(values.len().max(14));
        let x = || Axis { title: key, range: range.clone(), most_ticks, label: &label };

        // Half of the undecided deals count as won, which keeps the point within its interval.
        let solved = self.rows.iter().map(|(rules, it)| {
            let won = it.counts.winnable as f64 + it.counts.unknown as f64 / 2.0;
            (rules, Plotted { rate: won / it.deals as f64, interval: it.interval, nodes: it.nodes_per_deal.mean })
        });
        let played = self.scores.iter().map(|(rules, it)| {
            (rules, Plotted { rate: it.won as f64 / it.deals as f64, interval: it.interval, nodes: 0.0 })
        });
        let mut lines = IndexMap::<String, Vec<_>>::new();
        for (rules, point) in solved.chain(played).filter(|(_, point)| point.rate.is_finite()) {
            let name: Vec<_> = keys.iter().skip(1).map(|(key, _)| format!("{key}={}", value(rules, key))).collect();
            let place = places[values.iter().position(|one| *one == value(rules, key)).unwrap_or_default()];
            lines.entry(name.join(" ")).or_default().push((place, point));
        }
        lines.values_mut().for_each(|points| points.sort_by(|a, b| a.0.total_cmp(&b.0)));
        let series = |y: fn(&Plotted) -> f64, with_bars: bool| -> Vec<Curve> {
            let one = |points: &Vec<(f64, Plotted)>| {
                let line: Vec<_> = points.iter().map(|(x, point)| (*x, y(point))).collect();
                let bars = points.iter().filter(|_| with_bars).map(|(x, point)| (*x, point.interval)).collect();
                Curve { dots: line.clone(), line, bars }
            };
            lines.values().map(one).collect()
        };
        let (rates, costs) = (series(|it| it.rate, true), series(|it| it.nodes.max(1.0).log10(), false));
        let (percent, nodes) = (|&y: &f64| format!("{:.0}%", 100.0 * y), |&y: &f64| amount(10_f64.powf(y.round())));
        let rate = Axis { title: "win rate, with its 95% interval", range: 0.0..1.0, most_ticks: 6, label: &percent };
        let cost = Axis::of_logs("mean nodes per deal", costs.iter().flat_map(|one| &one.line).map(|it| it.1), &nodes);
        let legend: Vec<_> = lines.keys().filter(|name| !name.is_empty()).cloned().collect();
        let charts = [Chart { x: x(), y: rate, series: rates }, Chart { x: x(), y: cost, series: costs }];
        plot::svg(&self.heading(), &charts[..if self.scores.is_empty() { 2 } else { 1 }], &legend)
    }

    fn rules(&self) -> impl Iterator<Item = &Rules> {
        self.rows.iter().map(|(rules, _)| rules).chain(self.scores.iter().map(|(rules, _)| rules))
    }

    fn table_of_scores(&self, keys: &[&str]) -> Vec<Vec<String>> {
        let titles = ["deals", "won", "lost", "win rate (95%)", "moves a win", "turned up", "mean time"];
        let row = |(rules, score): &(Rules, Score)| {
            let counts = [score.deals, score.won, score.lost].map(|count| amount(count as f64));
            let means = [score.moves_per_win, score.turned_up_per_game].map(|mean| mean.map_or("-".to_owned(), amount));
            let cells = keys.iter().map(|key| value(rules, key)).chain(counts);
            let cells = cells.chain([Figure::Interval(score.interval).to_string()]).chain(means);
            cells.chain([time(score.seconds_per_game)]).collect()
        };
        [keys.iter().copied().chain(titles).map(str::to_owned).collect()]
            .into_iter()
            .chain(self.scores.iter().map(row))
            .collect()
    }

    /// The options that differ between the rows, each with its values.
    fn varied(&self) -> Vec<(&'static str, Vec<String>)> {
        let keys = self.rules().next().map_or(&[][..], |rules| rules.game().rule_keys());
        let values = |key| self.rules().map(|rules| value(rules, key)).collect::<IndexSet<_>>();
        keys.iter().map(|&key| (key, Vec::from_iter(values(key)))).filter(|(_, values)| values.len() > 1).collect()
    }

    /// The game, and the rules that all rows share: `spider suits=2`.
    fn heading(&self) -> String {
        let (text, varied) = (self.rules().next().map(|rules| format!("{rules:#}")), self.varied());
        let is_shared = |word: &&str| varied.iter().all(|(key, _)| word.split('=').next() != Some(key));
        text.unwrap_or_default().split(' ').filter(is_shared).collect::<Vec<_>>().join(" ")
    }
}

/// Stops just past the most values that a sweep may have.
fn spelled_out(values: &[impl AsRef<str>]) -> Result<Vec<String>, BatchError> {
    let mut all = Vec::new();
    for value in values.iter().map(AsRef::as_ref) {
        match value.split_once("..").map(|(first, last)| [first, last].map(|end| end.trim().parse::<u64>())) {
            None => all.push(value.to_owned()),
            Some([Ok(first), Ok(last)]) if first <= last => {
                all.extend((first..=last).take((MOST_CELLS + 1).saturating_sub(all.len())).map(|it| it.to_string()));
            }
            Some(_) => return Err(BatchError::Syntax(format!("{value:?} is no range; write one such as 5..9"))),
        }
    }
    Ok(all)
}

fn value(rules: &Rules, key: &str) -> String {
    rules.value(key).unwrap_or_default()
}

impl fmt::Display for Sweep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let keys: Vec<_> = self.varied().into_iter().map(|(key, _)| key).collect();
        if let Some((_, Score { player, .. })) = self.scores.first() {
            let table = Sheet { rows: self.table_of_scores(&keys), labels: 0 }.to_string();
            return write!(f, "{}, played blind by {player}\n\n{}", self.heading(), table.trim_end());
        }
        let has_lengths = self.rows.iter().any(|(_, summary)| summary.moves_per_win.is_some());
        let titles = ["deals", "winnable", "unwinnable", "unknown", "win rate (95%)", "mean nodes", "mean time"];
        let titles = keys.iter().copied().chain(titles).chain(has_lengths.then_some("win length"));
        let mut table = vec![titles.map(str::to_owned).collect::<Vec<_>>()];
        for (rules, Summary { deals, counts, interval, nodes_per_deal, seconds_per_deal, moves_per_win, .. }) in
            &self.rows
        {
            let mut row: Vec<_> = keys.iter().map(|key| value(rules, key)).collect();
            row.extend([*deals, counts.winnable, counts.unwinnable, counts.unknown].map(|count| amount(count as f64)));
            row.extend([
                Figure::Interval(*interval).to_string(),
                amount(nodes_per_deal.mean),
                time(seconds_per_deal.mean),
            ]);
            row.extend(has_lengths.then(|| moves_per_win.map_or("-".to_owned(), |moves| amount(moves.mean))));
            table.push(row);
        }
        write!(f, "{}\n\n{}", self.heading(), Sheet { rows: table, labels: 0 }.to_string().trim_end())?;
        match self.rows.iter().fold(Differences::default(), |all, (_, summary)| all | summary.mixed) {
            mixed if mixed.is_empty() => Ok(()),
            mixed => write!(f, "\n\n{mixed}"),
        }
    }
}
