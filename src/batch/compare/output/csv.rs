//! A row of CSV for each configuration.

use crate::batch::compare::{Comparison, Measure};
use crate::batch::csv_cell;

const MEASURED: [&str; 7] = ["median", "mean", "total", "par2", "ratio", "ratio_low", "ratio_high"];

impl Comparison {
    /// The comparison as CSV, a row for each configuration.
    pub fn to_csv(&self) -> String {
        let titles = ["nodes", "seconds"].map(|unit| MEASURED.map(|figure| format!(",{unit}_{figure}")).concat());
        let mut csv = format!("name,deals,decided,winnable,unwinnable,unknown,win_length{}\n", titles.concat());
        for config in &self.configs {
            csv += &csv_cell(&config.name);
            for count in [self.deals, config.decided, config.winnable, config.unwinnable, config.unknown] {
                csv += &format!(",{count}");
            }
            for figure in [config.win_length].into_iter().chain(figures(&config.nodes)).chain(figures(&config.seconds))
            {
                csv += &figure.map_or(",".to_owned(), |figure| format!(",{figure}"));
            }
            csv.push('\n');
        }
        csv
    }
}

fn figures(&Measure { median, mean, total, par2, ratio, .. }: &Measure) -> [Option<f64>; MEASURED.len()] {
    let end = |index: usize| ratio.interval.map(|ends| ends[index]);
    [Some(median), Some(mean), Some(total), par2, Some(ratio.estimate), end(0), end(1)]
}
