//! A comparison written out: as text, Markdown, CSV, JSON or a plot.

use std::fmt;

use bytesize::ByteSize;
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::{Comparison, Measure, Standing};
use crate::batch::Sheet;
use crate::batch::figure::{amount, time};
use crate::batch::file::csv_row;
use crate::batch::plot::{self, Axis, Chart, Curve};

const KEY: &str = "PAR-2 is the mean with each undecided deal at twice the limit.\n\
                              The ratio is the geometric mean, deal by deal, against the first row.\n\
                   There is none in time if a node limit stopped just one of the two on some deal, nor the other way round.";
const ABSENT: &str = "-";
const MEASURED: [&str; 7] = ["median", "mean", "total", "par2", "ratio", "ratio_low", "ratio_high"];
const REST: &str = "both_won,more_moves,lower_bound,generated,table_hits,iterations,peak_memory";

impl Standing {
    fn rest(&self) -> [Option<f64>; 7] {
        let Standing { both_won, more_moves, lower_bound, generated, table_hits, iterations, peak_memory, .. } = *self;
        [
            Some(both_won as f64),
            more_moves,
            lower_bound,
            generated,
            table_hits,
            iterations,
            peak_memory.map(|bytes| bytes as f64),
        ]
    }
}

impl Comparison {
    /// The comparison as Markdown: a table for nodes, one for time, and one for the rest.
    pub fn to_markdown(&self) -> String {
        let [nodes, seconds, rest] = self.sheets().map(|sheet| sheet.to_markdown());
        format!("{}\n\n{nodes}\n{seconds}\n{rest}\n{KEY}\n", self.heading())
    }

    /// The comparison as CSV, a row for each configuration.
    pub fn to_csv(&self) -> String {
        let figures = |&Measure { median, mean, total, par2, ratio, .. }: &Measure| {
            let end = |index: usize| ratio.interval.map(|ends| ends[index]);
            [Some(median), Some(mean), Some(total), par2, ratio.estimate, end(0), end(1)]
        };
        let row = |config: &Standing| {
            let counts = [self.deals, config.decided, config.winnable, config.unwinnable, config.unknown];
            let figures = [config.win_length].into_iter().chain(figures(&config.nodes)).chain(figures(&config.seconds));
            let cell = |figure: Option<f64>| figure.map(|figure| figure.to_string()).unwrap_or_default();
            let cells = [config.name.clone()].into_iter().chain(counts.map(|count| count.to_string()));
            csv_row(cells.chain(figures.map(cell)).chain([config.strategy.to_string()]).chain(config.rest().map(cell)))
        };
        let titles = ["nodes", "seconds"].map(|unit| MEASURED.map(|figure| format!(",{unit}_{figure}")).concat());
        let rows: String = self.configs.iter().map(row).collect();
        format!("name,deals,decided,winnable,unwinnable,unknown,win_length{},strategy,{REST}\n{rows}", titles.concat())
    }

    /// A cactus plot in SVG: of time if there was a time limit, and else of nodes.
    pub fn to_svg(&self) -> String {
        let (title, show, least): (_, fn(f64) -> String, _) = match self.time_limit {
            Some(_) => ("time allowed per deal", time, 1e-6),
            None => ("nodes allowed per deal", amount, 1.0),
        };
        let staircase = |config: &Standing| {
            let mut line: Vec<(f64, f64)> = Vec::new();
            for &(deals, cost) in &if self.time_limit.is_some() { &config.seconds } else { &config.nodes }.cactus {
                // A logarithmic scale has no place for a deal that was decided on sight.
                let height = cost.max(least).log10();
                line.extend([(line.last().map_or(0.0, |last| last.0), height), (deals as f64, height)]);
            }
            Curve { dots: line.last().copied().into_iter().collect(), line, bars: Vec::new() }
        };
        let series: Vec<_> = self.configs.iter().map(staircase).collect();
        let (range, most_ticks) = (0.0..self.deals.max(1) as f64, self.deals.clamp(1, 6) as usize + 1);
        let x = Axis { title: "deals decided", range, most_ticks, label: &|&deals| amount(deals) };
        let label = |&log: &f64| show(10_f64.powi(log.round() as i32));
        let y = Axis::of_logs(title, series.iter().flat_map(|one| &one.line).map(|point| point.1), &label);
        let name = |config: &Standing| format!("{} ({})", config.name, amount(config.decided as f64));
        plot::svg(&self.heading(), &[Chart { x, y, series }], &self.configs.iter().map(name).collect::<Vec<_>>())
    }

    /// `spider (suits=2): 100 deals, at most 5 s each`
    fn heading(&self) -> String {
        let rules = self
            .rules
            .map(|rules| rules.to_string())
            .filter(|rules| !rules.is_empty())
            .map(|rules| format!(" ({rules})"));
        let nodes = self.node_limit.map(|limit| format!("{} nodes", amount(limit as f64)));
        let limits: Vec<_> = self.time_limit.map(|limit| time(limit.as_secs_f64())).into_iter().chain(nodes).collect();
        let limits =
            if limits.is_empty() { "no limit".to_owned() } else { format!("at most {} each", limits.join(" and ")) };
        let deals = format!("{} deal{}", amount(self.deals as f64), if self.deals == 1 { "" } else { "s" });
        let aim = if self.shortest { ", for the fewest moves" } else { "" };
        format!("{}{}: {deals}{aim}, {limits}", self.game, rules.unwrap_or_default())
    }

    /// One for nodes, one for time, and one for the rest.
    fn sheets(&self) -> [Sheet; 3] {
        let titles = |titles: &str| vec![titles.split(',').map(str::to_owned).collect()];
        let mut nodes: Vec<Vec<String>> =
            titles("configuration,strategy,decided,win length,median nodes,mean,PAR-2,ratio,95% interval");
        let mut seconds = titles("configuration,strategy,median time,mean,PAR-2,ratio,95% interval");
        let mut rest = titles(
            "configuration,strategy,both won,more moves,lower bound,generated,table hits,iterations,peak memory",
        );
        for (index, config) in self.configs.iter().enumerate() {
            let Standing { decided, win_length, .. } = *config;
            let row = || [config.name.clone(), config.strategy.to_string()].into_iter();
            let outcome = [amount(decided as f64), or_absent(win_length.map(amount))];
            nodes.push(row().chain(outcome).chain(cells(&config.nodes, amount, index)).collect());
            seconds.push(row().chain(cells(&config.seconds, time, index)).collect());
            let mut others = config.rest().map(|figure| figure.map(amount));
            others[1] = config.more_moves.filter(|_| index > 0).map(|more| format!("{more:+.2}"));
            others[6] = config.peak_memory.map(|bytes| ByteSize(bytes as u64).to_string());
            rest.push(row().chain(others.map(or_absent)).collect());
        }
        [nodes, seconds, rest].map(|rows| Sheet { rows, labels: 2 })
    }
}

fn cells(&Measure { median, mean, par2, ratio, .. }: &Measure, show: fn(f64) -> String, row: usize) -> [String; 5] {
    let interval = ratio.interval.filter(|_| row > 0).map(|ends| ends.map(amount).join(" to "));
    [show(median), show(mean), or_absent(par2.map(show)), or_absent(ratio.estimate.map(amount)), or_absent(interval)]
}

fn or_absent(cell: Option<String>) -> String {
    cell.unwrap_or_else(|| ABSENT.to_owned())
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [nodes, seconds, rest] = self.sheets();
        write!(f, "{}\n\n{nodes}\n{seconds}\n{rest}\n{KEY}", self.heading())
    }
}

impl Serialize for Comparison {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let limits = json!({"seconds": self.time_limit.map(|limit| limit.as_secs_f64()), "nodes": self.node_limit});
        let mut object = serializer.serialize_struct("Comparison", 7)?;
        object.serialize_field("format", &1)?;
        object.serialize_field("game", self.game.name())?;
        object.serialize_field("rules", &self.rules.map(|rules| rules.to_string()))?;
        object.serialize_field("deals", &self.deals)?;
        object.serialize_field("shortest", &self.shortest)?;
        object.serialize_field("limits", &limits)?;
        object.serialize_field("configs", &self.configs)?;
        object.end()
    }
}
