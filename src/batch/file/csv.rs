//! Lines as rows of CSV. What is not a word or a number is JSON within its cell.

use std::borrow::Cow;
use std::path::Path;
use std::str::FromStr;

use csv_core::ReadRecordResult;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::rounding::{RoundingDoubts, in_digits};
use super::{GameResult, ResultLine};
use crate::batch::VerdictKind;

/// `format` comes last and is never empty, so a row that has it is whole.
const TITLES: [&str; 17] = [
    "deal",
    "verdict",
    "nodes",
    "seconds",
    "reason",
    "game",
    "rules",
    "fingerprint",
    "moves",
    "block",
    "run",
    "length",
    "shortest",
    "lower_bound",
    "moves_made",
    "turned_up",
    "format",
];
pub(in crate::batch) const FORMULA_MARKS: [char; 4] = ['=', '+', '-', '@'];

pub(in crate::batch) fn is_csv(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"))
}

/// The columns that a file has beside those of every file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::batch) enum MoreColumns {
    None,
    /// The lengths of wins were asked for.
    Lengths,
    /// So were the fewest moves.
    LowerBounds,
    BlindGames,
}

impl MoreColumns {
    pub(super) const ALL: [MoreColumns; 4] =
        [MoreColumns::None, MoreColumns::Lengths, MoreColumns::LowerBounds, MoreColumns::BlindGames];
}

fn written<T>(cells: [T; TITLES.len()], more: MoreColumns) -> impl Iterator<Item = T> {
    let is_written = move |title| match title {
        "length" | "shortest" => matches!(more, MoreColumns::Lengths | MoreColumns::LowerBounds),
        "lower_bound" => more == MoreColumns::LowerBounds,
        "moves_made" | "turned_up" => more == MoreColumns::BlindGames,
        _ => true,
    };
    cells.into_iter().zip(TITLES).filter(move |&(_, title)| is_written(title)).map(|(cell, _)| cell)
}

pub(super) fn titles(more: MoreColumns) -> String {
    written(TITLES, more).collect::<Vec<_>>().join(",")
}

pub(super) fn write_row(line: &ResultLine, more: MoreColumns, out: &mut Vec<u8>) {
    fn json(value: &Option<impl Serialize>) -> Option<String> {
        value.as_ref().map(|value| serde_json::to_string(value).expect("results are plain data"))
    }
    let cells = [
        line.deal.clone(),
        line.verdict.map(VerdictKind::name).or(line.outcome.map(GameResult::name)).map(str::to_owned),
        json(&line.nodes),
        line.seconds.map(|seconds| seconds.to_string()),
        line.reason.clone(),
        line.game.as_deref().map(str::to_owned),
        line.rules.clone(),
        line.fingerprint.clone(),
        json(&line.moves),
        json(&line.block),
        json(&line.run),
        json(&line.length),
        json(&line.shortest),
        json(&line.lower_bound),
        json(&line.moves_made),
        json(&line.turned_up),
        json(&line.format),
    ];
    out.extend(csv_row(written(cells, more).map(Option::unwrap_or_default)).bytes());
}

/// Cells on one line, with its line feed.
pub(in crate::batch) fn csv_row(cells: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut row = cells.into_iter().fold(String::with_capacity(128), |row, cell| row + &csv_cell(cell.as_ref()) + ",");
    row.pop();
    row + "\n"
}

/// Any text as one cell on one line, which no spreadsheet takes for a formula.
fn csv_cell(text: &str) -> Cow<'_, str> {
    let mut cell = Cow::from(text);
    if cell.contains(|c: char| c.is_ascii_control()) {
        cell = cell.replace(|c: char| c.is_ascii_control(), " ").into();
    }
    if cell.trim_start().starts_with(FORMULA_MARKS) {
        cell = format!("'{cell}").into();
    }
    if cell.contains([',', '"']) { format!("\"{}\"", cell.replace('"', "\"\"")).into() } else { cell }
}

/// Results are told apart by their names, so a name must read back from its cell unchanged. All that we write do.
pub(in crate::batch) fn check_name(what: &str, name: &str) -> Result<(), String> {
    let is_altered = name.trim() != name || name.starts_with(FORMULA_MARKS) || name.contains(char::is_control);
    if name.is_empty() || is_altered { Err(format!("{name:?} is no {what}")) } else { Ok(()) }
}

/// Reads rows by their titles, since a spreadsheet may have changed the order of the columns, and the delimiter.
pub(super) struct CsvRows {
    parser: csv_core::Reader,
    titles: Vec<String>,
    /// For each of [`TITLES`], its column.
    columns: [Option<usize>; TITLES.len()],
    /// The title of some other column that the last row has filled.
    pub(super) foreign: Option<String>,
    pub(super) doubts: RoundingDoubts,
    text: Vec<u8>,
    ends: Vec<usize>,
}

impl CsvRows {
    /// `None` unless these are the titles of a result file.
    pub(super) fn new(titles: &[u8]) -> Option<CsvRows> {
        let delimiter = b",;\t|".iter().max_by_key(|&mark| titles.iter().filter(|&byte| byte == mark).count())?;
        let parser = csv_core::ReaderBuilder::new().delimiter(*delimiter).build();
        let (columns, foreign, doubts, text, ends) = Default::default();
        let mut rows = CsvRows { parser, titles: Vec::new(), columns, foreign, doubts, text, ends };
        rows.titles = rows.split(titles).ok()?.into_iter().map(str::to_owned).collect();
        rows.columns = TITLES.map(|title| rows.titles.iter().position(|other| other.eq_ignore_ascii_case(title)));
        rows.columns[..2].iter().all(Option::is_some).then_some(rows)
    }

    /// `None` for a row of empty cells, and for the titles again.
    pub(super) fn read_row(&mut self, row: &[u8], number: u64) -> Result<Option<ResultLine>, String> {
        let columns = self.columns;
        let cells = self.split(row)?;
        // R writes NA in an empty cell.
        let cell = |column: usize| cells.get(column).copied().filter(|&cell| !cell.is_empty() && cell != "NA");
        let [
            _,
            verdict,
            nodes,
            seconds,
            reason,
            game,
            rules,
            fingerprint,
            moves,
            block,
            run,
            length,
            shortest,
            lower_bound,
            moves_made,
            turned_up,
            format,
        ] = columns.map(|column| cell(column?));
        if verdict == Some("verdict") || (0..cells.len()).all(|column| cell(column).is_none()) {
            return Ok(None);
        }
        let deal = match fingerprint {
            Some(_) => columns[0].and_then(|column| cells.get(column).copied()).map(Cow::from),
            None => columns[0].and_then(cell).map(in_digits),
        };
        let has_exponent = matches!(deal, Some(Cow::Owned(_)));
        let outcome =
            GameResult::ALL.into_iter().find(|one| verdict.is_some_and(|cell| cell.eq_ignore_ascii_case(one.name())));
        let line = ResultLine {
            format: word("format", format.map(in_digits).as_deref())?,
            game: game.map(|game| game.to_owned().into()),
            rules: rules.map(str::to_owned),
            deal: deal.map(Cow::into_owned),
            fingerprint: fingerprint.map(str::to_owned),
            verdict: word("verdict", verdict.filter(|_| outcome.is_none()))?,
            outcome,
            reason: reason.map(str::to_owned),
            nodes: word("nodes", nodes.map(in_digits).as_deref())?,
            seconds: word("seconds", seconds.map(|cell| cell.replace(',', ".")).as_deref())?,
            length: word("length", length.map(in_digits).as_deref())?,
            shortest: word("shortest", shortest.map(str::to_ascii_lowercase).as_deref())?,
            lower_bound: word("lower_bound", lower_bound.map(in_digits).as_deref())?,
            moves_made: word("moves_made", moves_made.map(in_digits).as_deref())?,
            turned_up: word("turned_up", turned_up.map(in_digits).as_deref())?,
            moves: json("moves", moves)?,
            block: json("block", block)?,
            run: json("run", run)?,
        };
        let foreign = (0..cells.len()).find(|&column| cell(column).is_some() && !columns.contains(&Some(column)));
        self.foreign = foreign.map(|column| self.titles.get(column).cloned().unwrap_or_default());
        self.doubts.add_header(line.run.as_ref().and_then(|header| header.deals.as_ref()));
        if let Some(deal) = line.deal.as_ref().filter(|_| line.fingerprint.is_none()) {
            let is_as_written = |more| {
                let mut ours = Vec::new();
                write_row(&line, more, &mut ours);
                ours.trim_ascii_end() == row
            };
            // R quotes a cell that it holds as text.
            let is_text = || row.split(|&byte| byte == b'"').any(|quoted| quoted == deal.as_bytes());
            self.doubts.add_deal(deal, number, has_exponent, || {
                !MoreColumns::ALL.into_iter().any(is_as_written) && !is_text()
            });
        }
        Ok(Some(line))
    }

    fn split(&mut self, row: &[u8]) -> Result<Vec<&str>, String> {
        self.text.resize(row.len() + 1, 0);
        self.ends.resize(row.len().min(1 << 16) + 1, 0);
        self.parser.reset();
        let (_, _, written, cells) = self.parser.read_record(row, &mut self.text, &mut self.ends);
        let (result, _, _, last) = self.parser.read_record(b"\n", &mut self.text[written..], &mut self.ends[cells..]);
        if result != ReadRecordResult::Record {
            return Err(
                "this is not one row of CSV: is a quotation mark missing, or a line break in a cell?".to_owned()
            );
        }
        let ends = &self.ends[..cells + last];
        let cells = [0].iter().chain(ends).zip(ends).map(|(&start, &end)| str::from_utf8(&self.text[start..end]));
        cells.map(|cell| cell.map(str::trim).map_err(|_| "this is not UTF-8".to_owned())).collect()
    }
}

fn word<T: FromStr>(title: &str, cell: Option<&str>) -> Result<Option<T>, String> {
    cell.map(|cell| cell.parse().map_err(|_| format!("the {title} column cannot hold {cell:?}"))).transpose()
}

fn json<T: DeserializeOwned>(title: &str, cell: Option<&str>) -> Result<Option<T>, String> {
    cell.map(serde_json::from_str).transpose().map_err(|error| format!("the {title} column is damaged: {error}"))
}
