//! Appends lines to a result file.

use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use super::block::Packer;
use super::csv::{MoreColumns, is_csv, titles, write_row};
use super::header::MIXED_WINS;
use super::{FileEnd, Header, ResultLine, Syntax};
use crate::batch::source::FileNames;
use crate::batch::stats::{Cost, CostHistograms, VerdictKind};
use crate::batch::{BatchError, Obstacle};
use crate::formats::DealId;

const BUFFER: usize = 64 << 10;
/// The most work that a power cut can undo.
const SYNC_PERIOD: Duration = Duration::from_secs(30);

pub(in crate::batch) struct ResultWriter<'a> {
    path: &'a Path,
    file: &'a File,
    syntax: Syntax,
    buffer: Vec<u8>,
    /// For the next line to carry.
    run: Option<Box<Header>>,
    /// For the decided deals and for the undecided ones, which a retry may supersede with all that they took.
    packers: [Packer; 2],
    /// How far apart most deals are.
    step: u64,
    synced: Instant,
    /// After a failed write the last line may be torn, and nothing may follow it.
    failure: Option<BatchError>,
}

impl<'a> ResultWriter<'a> {
    /// Goes on after the last whole line. `header` is recorded unless it is the file's `last` already.
    pub(in crate::batch) fn new(
        path: &'a Path,
        file: &'a File,
        ending: FileEnd,
        header: &Header,
        last: Option<&Header>,
        step: u64,
    ) -> Result<ResultWriter<'a>, BatchError> {
        let more = match header {
            Header { blind: Some(_), .. } => MoreColumns::BlindGames,
            Header { wins: Some(wins), .. } if wins == "shortest" || wins == MIXED_WINS => MoreColumns::LowerBounds,
            Header { wins: Some(_), .. } => MoreColumns::Lengths,
            _ => MoreColumns::None,
        };
        let new = if is_csv(path) { Syntax::Csv(more) } else { Syntax::JsonLines };
        let syntax = ending.syntax.unwrap_or(new);

        if ending.has_other_columns {
            return Err(Obstacle::ChangedColumns.at(path));
        } else if syntax == Syntax::Csv(MoreColumns::None) && header.wins.is_some() {
            return Err(Obstacle::NoLengthColumns.at(path));
        }
        if ending.is_torn {
            let cut = file.set_len(ending.length).and_then(|()| (&*file).seek(SeekFrom::End(0)));
            cut.map_err(|error| BatchError::unwritable(path, error))?;
        }
        let mut run = (last != Some(header)).then(|| Box::new(header.clone()));
        let mut buffer = if ending.lacks_newline { b"\n".to_vec() } else { Vec::new() };
        if ending.syntax.is_none() {
            match syntax {
                Syntax::Csv(more) => buffer.extend(titles(more).bytes()),
                Syntax::JsonLines => serde_json::to_writer(&mut buffer, &run.take()).expect("a header is plain data"),
            }
            buffer.push(b'\n');
        }
        let packers = Default::default();
        let mut writer =
            ResultWriter { path, file, syntax, buffer, run, packers, step, synced: Instant::now(), failure: None };
        writer.flush()?;
        Ok(writer)
    }

    pub(in crate::batch) fn write(&mut self, mut line: ResultLine) -> Result<(), BatchError> {
        line.run = self.run.take();
        match self.syntax {
            Syntax::Csv(more) => write_row(&line, more, &mut self.buffer),
            Syntax::JsonLines => {
                serde_json::to_writer(&mut self.buffer, &line).expect("results are plain data");
                self.buffer.push(b'\n');
            }
        }
        if self.buffer.len() >= BUFFER { self.flush() } else { Ok(()) }
    }

    /// Puts a deal in a block, and returns that block's effort, to which it has not been added.
    pub(in crate::batch) fn pack(
        &mut self,
        deal: DealId,
        class: VerdictKind,
        cost: Cost,
        names: &FileNames,
    ) -> Result<&mut CostHistograms, BatchError> {
        let index = usize::from(class == VerdictKind::Unknown);
        if self.packers[index].is_full() {
            self.write_block(index, names)?;
        }
        self.packers[index].add(deal, class, cost);
        Ok(self.packers[index].effort())
    }

    /// Adds to what the decided and the undecided deals of the unwritten blocks took.
    pub(in crate::batch) fn add_efforts(&mut self, efforts: &[CostHistograms; 2]) {
        self.packers.iter_mut().zip(efforts).for_each(|(packer, effort)| packer.effort().absorb(effort, 1, 1));
    }

    pub(in crate::batch) fn write_blocks(&mut self, names: &FileNames) -> Result<(), BatchError> {
        (0..self.packers.len()).try_for_each(|index| self.write_block(index, names))
    }

    fn write_block(&mut self, index: usize, names: &FileNames) -> Result<(), BatchError> {
        self.packers[index].take_line(self.step, names).map_or(Ok(()), |line| self.write(line))
    }

    /// Hands the lines to the system, after which they outlive the process.
    pub(in crate::batch) fn flush(&mut self) -> Result<(), BatchError> {
        self.flush_and_sync(self.synced.elapsed() >= SYNC_PERIOD)
    }

    pub(in crate::batch) fn finish(mut self, names: &FileNames) -> Result<(), BatchError> {
        self.write_blocks(names)?;
        self.flush_and_sync(true)
    }

    fn flush_and_sync(&mut self, syncs: bool) -> Result<(), BatchError> {
        if self.failure.is_none() {
            let mut written = self.file.write_all(&self.buffer);
            if syncs && self.file.metadata().is_ok_and(|metadata| metadata.is_file()) {
                written = written.and_then(|()| self.file.sync_data());
                self.synced = Instant::now();
            }
            self.failure = written.err().map(|error| BatchError::unwritable(self.path, error));
        }
        self.buffer.clear();
        self.failure.clone().map_or(Ok(()), Err)
    }
}
