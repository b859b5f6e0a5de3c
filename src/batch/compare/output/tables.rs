//! The words and cells that plain text and Markdown share.

use crate::batch::compare::{Comparison, Measure, Standing};
use crate::batch::figures::{amount, time};

/// Rows of cells, the titles first.
pub(super) type Table = Vec<Vec<String>>;

pub(super) const KEY: &str = "PAR-2 is the mean with each undecided deal at twice the limit.\n\
                              The ratio is the geometric mean, deal by deal, against the first row.";
const ABSENT: &str = "-";

impl Comparison {
    /// `spider (suits=2): 100 deals, at most 5 s each`
    pub(super) fn heading(&self) -> String {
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
        format!("{}{}: {deals}, {limits}", self.game, rules.unwrap_or_default())
    }

    /// One for nodes, and one for time.
    pub(super) fn tables(&self, name: impl Fn(&str) -> String) -> [Table; 2] {
        let titles = |titles: &str| vec![titles.split(',').map(str::to_owned).collect()];
        let mut nodes = titles("configuration,decided,win length,median nodes,mean,PAR-2,ratio,95% interval");
        let mut seconds = titles("configuration,median time,mean,PAR-2,ratio,95% interval");
        for (index, config) in self.configs.iter().enumerate() {
            let Standing { decided, win_length, .. } = *config;
            let outcome = [name(&config.name), amount(decided as f64), or_absent(win_length.map(amount))];
            nodes.push(outcome.into_iter().chain(cells(&config.nodes, amount, index)).collect());
            seconds.push([name(&config.name)].into_iter().chain(cells(&config.seconds, time, index)).collect());
        }
        [nodes, seconds]
    }
}

fn cells(&Measure { median, mean, par2, ratio, .. }: &Measure, show: fn(f64) -> String, row: usize) -> [String; 5] {
    let interval = ratio.interval.filter(|_| row > 0).map(|ends| ends.map(amount).join(" to "));
    [show(median), show(mean), or_absent(par2.map(show)), amount(ratio.estimate), or_absent(interval)]
}

fn or_absent(cell: Option<String>) -> String {
    cell.unwrap_or_else(|| ABSENT.to_owned())
}

/// Pads each column to one width: the names to the left, and the figures to the right.
pub(super) fn align(table: &mut Table) {
    for column in 0..table[0].len() {
        let width = table.iter().map(|row| row[column].chars().count()).max().unwrap_or_default();
        for cell in table.iter_mut().map(|row| &mut row[column]) {
            *cell = if column == 0 { format!("{cell:<width$}") } else { format!("{cell:>width$}") };
        }
    }
}
