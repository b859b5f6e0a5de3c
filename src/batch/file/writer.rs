//! Appends lines to a result file.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use super::table::{TITLES, write_row};
use super::{Ending, Header, Line, Syntax};
use crate::batch::BatchError;

const BUFFER: usize = 64 << 10;
/// The most work that a power cut can undo.
const SYNC_PERIOD: Duration = Duration::from_secs(30);

pub(in crate::batch) struct Writer<'a> {
    path: &'a Path,
    file: &'a File,
    syntax: Syntax,
    buffer: Vec<u8>,
    /// For the next line to carry.
    run: Option<Box<Header>>,
    synced: Instant,
    /// After a failed write the last line may be torn, and nothing may follow it.
    failure: Option<BatchError>,
}

pub(in crate::batch) fn cannot_write(path: &Path, error: &io::Error) -> BatchError {
    BatchError::Failed(format!("cannot write {}: {error}", path.display()))
}

impl<'a> Writer<'a> {
    /// Goes on after the last whole line. `header` is recorded unless it is the file's `last` already.
    pub(in crate::batch) fn new(
        path: &'a Path,
        file: &'a File,
        ending: Ending,
        header: &Header,
        last: Option<&Header>,
    ) -> Result<Writer<'a>, BatchError> {
        if ending.has_other_columns {
            let path = path.display();
            return Err(BatchError::Input(format!(
                "the columns of {path} were changed; merge it into a new file first"
            )));
        }
        if ending.is_torn {
            file.set_len(ending.length).map_err(|error| cannot_write(path, &error))?;
        }
        let syntax = ending.syntax.unwrap_or_else(|| Syntax::for_new(path));
        let mut run = (last != Some(header)).then(|| Box::new(header.clone()));
        let mut buffer = if ending.lacks_newline { b"\n".to_vec() } else { Vec::new() };
        if ending.syntax.is_none() {
            match syntax {
                Syntax::Csv => buffer.extend(TITLES.bytes()),
                Syntax::JsonLines => serde_json::to_writer(&mut buffer, &run.take()).expect("a header is plain data"),
            }
            buffer.push(b'\n');
        }
        let mut writer = Writer { path, file, syntax, buffer, run, synced: Instant::now(), failure: None };
        writer.flush()?;
        Ok(writer)
    }

    pub(in crate::batch) fn write(&mut self, mut line: Line) -> Result<(), BatchError> {
        line.run = self.run.take();
        match self.syntax {
            Syntax::Csv => write_row(&line, &mut self.buffer),
            Syntax::JsonLines => {
                serde_json::to_writer(&mut self.buffer, &line).expect("results are plain data");
                self.buffer.push(b'\n');
            }
        }
        if self.buffer.len() >= BUFFER { self.flush() } else { Ok(()) }
    }

    /// Hands the lines to the system, after which they outlive the process.
    pub(in crate::batch) fn flush(&mut self) -> Result<(), BatchError> {
        self.flush_and_sync(self.synced.elapsed() >= SYNC_PERIOD)
    }

    pub(in crate::batch) fn finish(mut self) -> Result<(), BatchError> {
        self.flush_and_sync(true)
    }

    fn flush_and_sync(&mut self, syncs: bool) -> Result<(), BatchError> {
        if self.failure.is_none() {
            let mut written = self.file.write_all(&self.buffer);
            if syncs && self.file.metadata().is_ok_and(|metadata| metadata.is_file()) {
                written = written.and_then(|()| self.file.sync_data());
                self.synced = Instant::now();
            }
            self.failure = written.err().map(|error| cannot_write(self.path, &error));
        }
        self.buffer.clear();
        self.failure.clone().map_or(Ok(()), Err)
    }
}
