//! Result files: JSON Lines, or CSV. They are only ever appended to, so a crash can tear no more than the last line.

mod block;
mod csv;
mod header;
mod line;
mod reader;
mod replace;
mod rounding;
mod writer;

pub(super) use block::{PackedBlock, unpack};
pub(super) use csv::{FORMULA_MARKS, check_name, csv_row, is_csv};
pub(super) use header::{Header, MIXED_WINS};
pub(super) use line::{GameResult, ResultLine};
pub(super) use reader::{FileEnd, ResultReader};
pub(super) use replace::{Locked, NewFile, check_own_fields};
pub(super) use writer::ResultWriter;

/// The version of the layout.
const FORMAT: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Syntax {
    JsonLines,
    Csv(csv::MoreColumns),
}

fn check_format(format: Option<u32>) -> Result<(), String> {
    match format {
        Some(FORMAT) => Ok(()),
        Some(other) => Err(format!("this is format {other}, and this version of winnable reads format {FORMAT}")),
        None => Err("this is no result of winnable: it names no format".to_owned()),
    }
}

/// Whether a file that starts with these bytes holds results: a line near the top has the keys, or the column titles,
/// of a batch's header or of a result.
pub fn holds_results(start: &[u8]) -> bool {
    let names_fields = |line: &str| {
        let has = |name: &str| line.split(['"', ',', ';', '\t']).any(|word| word.trim().eq_ignore_ascii_case(name));
        (has("deal") && (has("verdict") || has("outcome"))) || (has("format") && has("limits"))
    };
    winnable_core::text::decode(start)
        .is_ok_and(|text| !text.trim_start().starts_with('<') && text.lines().take(8).any(names_fields))
}
