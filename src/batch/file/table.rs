//! Lines as rows of CSV. What is not a word or a number is JSON within its cell.

use std::borrow::Cow;
use std::str::FromStr;

use csv_core::ReadRecordResult;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Line;

/// `format` comes last and is never empty, so a row that has it is whole.
pub(super) const TITLES: &str = "deal,verdict,nodes,seconds,reason,game,rules,fingerprint,moves,block,run,format";
const COLUMNS: usize = 12;
pub(in crate::batch) const FORMULA_MARKS: [char; 4] = ['=', '+', '-', '@'];

pub(super) fn write_row(line: &Line, out: &mut Vec<u8>) {
    fn json(value: &Option<impl Serialize>) -> Option<String> {
        value.as_ref().map(|value| serde_json::to_string(value).expect("results are plain data"))
    }
    let cells: [_; COLUMNS] = [
        line.deal.clone(),
        line.verdict.map(|class| class.name().to_owned()),
        json(&line.nodes),
        line.seconds.map(|seconds| seconds.to_string()),
        line.reason.clone(),
        line.game.as_deref().map(str::to_owned),
        line.rules.clone(),
        line.fingerprint.clone(),
        json(&line.moves),
        json(&line.block),
        json(&line.run),
        json(&line.format),
    ];
    for (cell, end) in cells.into_iter().zip([b','; COLUMNS - 1].into_iter().chain([b'\n'])) {
        out.extend(csv_cell(&cell.unwrap_or_default()).bytes());
        out.push(end);
    }
}

/// Any text as one cell on one line, which no spreadsheet takes for a formula.
pub(crate) fn csv_cell(text: &str) -> Cow<'_, str> {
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
pub(super) struct Table {
    parser: csv_core::Reader,
    /// For each of [`TITLES`], its column.
    columns: [Option<usize>; COLUMNS],
    text: Vec<u8>,
    ends: Vec<usize>,
}

impl Table {
    /// `None` unless these are the titles of a result file.
    pub(super) fn new(titles: &[u8]) -> Option<Table> {
        let delimiter = b",;\t|".iter().max_by_key(|&mark| titles.iter().filter(|&byte| byte == mark).count())?;
        let parser = csv_core::ReaderBuilder::new().delimiter(*delimiter).build();
        let mut table = Table { parser, columns: [None; COLUMNS], text: Vec::new(), ends: Vec::new() };
        let titles: Vec<_> = table.split(titles).ok()?.into_iter().map(str::to_ascii_lowercase).collect();
        for (column, title) in table.columns.iter_mut().zip(TITLES.split(',')) {
            *column = titles.iter().position(|other| other == title);
        }
        table.columns[..2].iter().all(Option::is_some).then_some(table)
    }

    /// `None` for a row of empty cells, and for the titles again.
    pub(super) fn read_row(&mut self, row: &[u8]) -> Result<Option<Line>, String> {
        let columns = self.columns;
        let cells = self.split(row)?;
        if cells.iter().all(|cell| cell.is_empty()) {
            return Ok(None);
        }
        let [deal, verdict, nodes, seconds, reason, game, rules, fingerprint, moves, block, run, format] =
            columns.map(|column| cells.get(column?).copied().filter(|cell| !cell.is_empty()));
        if verdict == Some("verdict") {
            return Ok(None);
        }
        Ok(Some(Line {
            format: word("format", format)?,
            game: game.map(|game| game.to_owned().into()),
            rules: rules.map(str::to_owned),
            deal: deal.map(str::to_owned),
            fingerprint: fingerprint.map(str::to_owned),
            verdict: word("verdict", verdict)?,
            reason: reason.map(str::to_owned),
            nodes: word("nodes", nodes)?,
            seconds: word("seconds", seconds.map(|cell| cell.replace(',', ".")).as_deref())?,
            moves: json("moves", moves)?,
            block: json("block", block)?,
            run: json("run", run)?,
        }))
    }

    fn split(&mut self, row: &[u8]) -> Result<Vec<&str>, String> {
        self.text.resize(row.len() + 1, 0);
        self.ends.resize(row.len().min(1 << 16) + 1, 0);
        self.parser.reset();
        let (_, _, written, cells) = self.parser.read_record(row, &mut self.text, &mut self.ends);
        let (result, _, _, last) = self.parser.read_record(b"\n", &mut self.text[written..], &mut self.ends[cells..]);
        if result != ReadRecordResult::Record {
            return Err("this is not one row of CSV: is a quotation mark missing?".to_owned());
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
