//! Reads a result file line by line.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek};
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Map;

use super::csv::{CsvRows, MoreColumns, titles};
use super::{Header, ResultLine, Syntax, check_format};
use crate::batch::BatchError;

/// Room for a win of millions of moves.
const LONGEST_LINE: usize = 256 << 20;
const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

pub(in crate::batch) struct ResultReader<'a> {
    path: &'a Path,
    input: BufReader<&'a File>,
    text: Vec<u8>,
    /// Of the line that was read last.
    pub(in crate::batch) number: u64,
    table: Option<CsvRows>,
    has_header: bool,
    ending: FileEnd,
}

/// What someone who would append to the file must know.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::batch) struct FileEnd {
    /// `None` if there is not even a whole first line.
    pub(in crate::batch) syntax: Option<Syntax>,
    /// The bytes before a torn last line, or all of them.
    pub(in crate::batch) length: u64,
    pub(in crate::batch) is_torn: bool,
    pub(in crate::batch) lacks_newline: bool,
    pub(in crate::batch) has_other_columns: bool,
}

impl<'a> ResultReader<'a> {
    /// Reads from the start of the file, or from wherever a pipe has got to.
    pub(in crate::batch) fn new(path: &'a Path, mut file: &'a File) -> ResultReader<'a> {
        let _ = file.rewind();
        let input = BufReader::with_capacity(64 << 10, file);
        ResultReader {
            path,
            input,
            text: Vec::new(),
            number: 0,
            table: None,
            has_header: false,
            ending: FileEnd::default(),
        }
    }

    pub(in crate::batch) fn ending(&self) -> FileEnd {
        self.ending
    }

    /// A field or column that the last line has filled and `line`, as it was read, has no place for.
    pub(super) fn foreign_field(&self, line: &ResultLine) -> Option<String> {
        if let Some(table) = &self.table {
            return table.foreign.clone();
        }
        let text = self.text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&self.text);
        let (fields, kept): (Map<_, _>, _) = (serde_json::from_slice(text).ok()?, serde_json::to_value(line).ok()?);
        let is_kept = |name: &str| kept.get(name).or(kept["run"].get(name)).is_some();
        fields.into_iter().find(|(name, value)| !value.is_null() && !is_kept(name)).map(|(name, _)| name)
    }

    /// An error in the line that was read last.
    pub(in crate::batch) fn error(&self, cause: impl Display) -> BatchError {
        BatchError::BadLine { path: self.path.to_owned(), line: self.number, cause: cause.to_string() }
    }

    /// The next line that says something. A header comes as a line with nothing but a `run`; the first line has one.
    pub(in crate::batch) fn next_line(&mut self) -> Result<Option<ResultLine>, BatchError> {
        loop {
            self.text.clear();
            let read = self.read_line();
            match read.map_err(|error| BatchError::unreadable(self.path, error))? {
                0 => {
                    let Some((line, cause)) = self.table.as_ref().and_then(|table| table.doubts.first()) else {
                        return Ok(None);
                    };
                    return Err(BatchError::BadLine { path: self.path.to_owned(), line, cause });
                }
                LONGEST_LINE.. => return Err(self.error("the next line is over 256 MiB")),
                _ => self.number += 1,
            }
            let is_ended = matches!(self.text.last(), Some(b'\n' | b'\r'));
            match self.parse(is_ended) {
                Err(_) if !is_ended && self.may_be_torn() => self.ending.is_torn = true,
                Err(cause) => return Err(self.error(cause)),
                Ok(line) => {
                    self.ending.length += self.text.len() as u64;
                    self.ending.lacks_newline = !is_ended;
                    if let Some(line) = line {
                        return self.with_header(line).map(Some).map_err(|cause| self.error(cause));
                    }
                }
            }
        }
    }

    /// Reads up to an LF, a CRLF or the bare CR of a Mac's spreadsheet, and returns the length.
    fn read_line(&mut self) -> io::Result<usize> {
        while self.text.len() < LONGEST_LINE && !self.text.ends_with(b"\n") {
            let ahead = self.input.fill_buf()?;
            if ahead.is_empty() || (self.text.ends_with(b"\r") && ahead[0] != b'\n') {
                break;
            }
            let length = ahead.iter().position(|byte| matches!(byte, b'\n' | b'\r')).map_or(ahead.len(), |end| end + 1);
            self.text.extend_from_slice(&ahead[..length]);
            self.input.consume(length);
        }
        Ok(self.text.len())
    }

    fn with_header(&mut self, mut line: ResultLine) -> Result<ResultLine, String> {
        if !std::mem::replace(&mut self.has_header, true) && line.run.is_none() {
            // In a spreadsheet the row that says what was run is easily sorted away, or deleted.
            let implied = Header::implied_by(&line).filter(|_| self.table.is_some());
            line.run = Some(Box::new(implied.ok_or("a result comes before anything says what was run")?));
        }
        line.run.as_ref().map_or(Ok(()), |header| header.check_names()).map(|()| line)
    }

    fn parse(&mut self, is_ended: bool) -> Result<Option<ResultLine>, String> {
        let text = self.text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&self.text).trim_ascii_end();
        let line = match (&mut self.table, self.ending.syntax) {
            _ if text.is_empty() => None,
            (Some(table), _) => table.read_row(text, self.number)?,
            (None, Some(_)) => Some(from_json(text)?),
            (None, None) if text.trim_ascii_start().starts_with(b"{") => {
                let line = from_json(text).map_err(|cause| format!("this is no header of a result file: {cause}"))?;
                self.ending.syntax = Some(Syntax::JsonLines);
                Some(line)
            }
            (None, None) if text.starts_with(b"\xFF\xFE") || text.starts_with(b"\xFE\xFF") => {
                return Err("this file is UTF-16; save it as UTF-8".to_owned());
            }
            (None, None) => {
                let table = CsvRows::new(text).filter(|_| is_ended);
                self.table = Some(table.ok_or("a result file starts with a JSON header, or with the titles of CSV")?);
                let more = MoreColumns::ALL.into_iter().find(|&more| text == titles(more).as_bytes());
                self.ending.has_other_columns = more.is_none();
                self.ending.syntax = Some(Syntax::Csv(more.unwrap_or(MoreColumns::None)));
                None
            }
        };
        if let Some(line) = &line {
            check_format(line.format)?;
            line.run.as_ref().map_or(Ok(()), |header| check_format(Some(header.format)))?;
        }
        Ok(line)
    }

    /// Someone's own file of one line must not pass for a torn header, and be overwritten.
    fn may_be_torn(&self) -> bool {
        const OPENING: &[u8] = b"{\"format\"";
        let is_cut_short = || IgnoredAny::deserialize(&mut serde_json::Deserializer::from_slice(&self.text)).is_err();
        match self.ending.syntax {
            Some(Syntax::Csv(_)) => true,
            Some(Syntax::JsonLines) => !self.text.starts_with(b"{") || is_cut_short(),
            None if self.text.starts_with(OPENING) => is_cut_short(),
            None => {
                OPENING.starts_with(&self.text)
                    || MoreColumns::ALL.iter().any(|&more| titles(more).as_bytes().starts_with(&self.text))
            }
        }
    }
}

fn from_json(text: &[u8]) -> Result<ResultLine, String> {
    let cause = |error: serde_json::Error| error.to_string().replace(" at line 1 column ", " at column ");
    let line: ResultLine = serde_json::from_slice(text).map_err(cause)?;
    check_format(line.format)?;
    if line.deal.is_some() || line.verdict.is_some() || line.block.is_some() {
        return Ok(line);
    }
    let header: Header = serde_json::from_slice(text).map_err(cause)?;
    Ok(ResultLine { run: Some(Box::new(header)), ..ResultLine::new() })
}
