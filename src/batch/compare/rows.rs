//! A row for each deal and configuration, as CSV or JSON Lines.

use std::io::{BufWriter, Write};
use std::path::Path;

use serde_json::{Value, json};
use tempfile::NamedTempFile;

use super::account::ConfigTrial;
use super::{Comparison, Entrant};
use crate::batch::BatchError;
use crate::batch::file::{NewFile, check_own_fields, csv_row, is_csv};
use winnable_engines::search::Work;

const TITLES: [&str; 13] = [
    "deal",
    "configuration",
    "strategy",
    "verdict",
    "nodes",
    "seconds",
    "win_length",
    "format",
    "lower_bound",
    "generated",
    "table_hits",
    "iterations",
    "peak_memory",
];

impl Comparison {
    /// Whether `path` holds the rows of an earlier comparison. It is an error if they have a field that new ones lack.
    pub fn is_earlier(path: &Path) -> Result<bool, BatchError> {
        check_own_fields(path, &["deal,configuration,", r#"{"configuration":"#], &TITLES)
    }
}

pub(super) struct TrialRows<'a> {
    path: &'a Path,
    out: BufWriter<&'a NamedTempFile>,
}

impl<'a> TrialRows<'a> {
    pub(super) fn new(file: &'a NewFile<'_>) -> Result<TrialRows<'a>, BatchError> {
        let mut rows = TrialRows { path: file.path, out: BufWriter::new(&file.temporary) };
        is_csv(file.path).then(|| rows.write(&csv_row(TITLES))).transpose()?;
        Ok(rows)
    }

    pub(super) fn add(&mut self, deal: &str, entrant: &Entrant, trial: &ConfigTrial) -> Result<(), BatchError> {
        let (length, Work { generated, table_hits, iterations, peak_memory, .. }) = (trial.length(), trial.work);
        let (verdict, seconds) = (trial.verdict.name(), trial.nanoseconds as f64 / 1e9);
        let values = json!([
            deal,
            entrant.name,
            entrant.strategy,
            verdict,
            trial.nodes,
            seconds,
            length,
            1,
            trial.lower_bound,
            generated,
            table_hits,
            iterations,
            peak_memory
        ]);
        let values = values.as_array().into_iter().flatten();
        if is_csv(self.path) {
            return self.write(&csv_row(values.map(|value| match value {
                Value::Null => String::new(),
                Value::String(text) => text.clone(),
                number => number.to_string(),
            })));
        }
        self.write(&format!("{}\n", Value::from_iter(TITLES.into_iter().zip(values.cloned()))))
    }

    fn write(&mut self, row: &str) -> Result<(), BatchError> {
        self.out.write_all(row.as_bytes()).map_err(|error| BatchError::unwritable(self.path, error))
    }

    pub(super) fn finish(mut self) -> Result<(), BatchError> {
        let synced = self.out.flush().and_then(|()| self.out.get_ref().as_file().sync_data());
        synced.map_err(|error| BatchError::unwritable(self.path, error))
    }
}
