//! Works out from a result file what is done, and what is left.

use std::fs::{File, OpenOptions};
use std::io::{self, Seek};
use std::path::Path;

use super::BatchError;
use super::collate::Collator;
use super::file::{Ending, Header, Locked, cannot_write};
use super::keys::{Names, Span, Spans};
use super::stats::{Class, Tally};
use super::work::{Backlog, BacklogWriter};
use crate::search::Monitor;

pub(super) struct Resumed {
    /// The wanted deals that need no more work.
    pub(super) done: Tally,
    pub(super) left: Backlog,
    /// How many of those left were undecided before.
    pub(super) retries: u64,
    pub(super) ending: Ending,
    pub(super) last_run: Option<Header>,
}

/// Opens a result file for one writer, changing nothing in it.
pub(super) fn open(path: &Path) -> Result<Locked, BatchError> {
    let is_device = path.exists() && !path.is_file();
    let file = OpenOptions::new().read(!is_device).append(true).create(true).open(path).map_err(|error| {
        match (error.kind(), cannot_write(path, &error)) {
            (io::ErrorKind::NotFound | io::ErrorKind::IsADirectory, error) => BatchError::Input(error.to_string()),
            (_, error) => error,
        }
    })?;
    Locked::new(path, file)
}

/// The run that is about to go on with a file.
pub(super) struct Resuming<'a> {
    pub(super) path: &'a Path,
    pub(super) file: &'a File,
    pub(super) header: &'a Header,
    pub(super) names: &'a Names,
    pub(super) wanted: &'a Spans,
}

impl Resuming<'_> {
    pub(super) fn survey(mut self, retries_unknown: bool, monitor: &Monitor) -> Result<Resumed, BatchError> {
        if !self.path.is_file() {
            let (done, ending) = Default::default();
            return Ok(Resumed { done, left: self.wanted.clone().into(), retries: 0, ending, last_run: None });
        }
        self.file.rewind().map_err(|error| cannot_write(self.path, &error))?;
        let mut collator = Collator::new(self.names.clone(), Some(self.header.subject()), false, monitor);
        let ending = collator.read(self.path, self.file, |key| self.wanted.surround(key))?;
        let (mut ahead, mut left, mut done, mut retries) =
            (self.wanted.clone(), BacklogWriter::new(), Tally::default(), 0);
        collator.for_each(|collator, known| {
            let best = known.best();
            if !ahead.advance_to(best.key, |passed| left.push(passed)) {
                return Ok(());
            }
            // The same search would only stop at the same place; so a retry, too, resumes.
            let is_new = || known.0.iter().all(|claim| collator.runs[claim.run].header.method != self.header.method);
            if retries_unknown && best.class == Class::Unknown && is_new() {
                left.push(Span::of(best.key));
                retries += 1;
            } else {
                best.add_to(&mut done);
            }
            Ok(())
        })?;
        ahead.into_spans().for_each(|span| left.push(span));
        done.effort.absorb(&collator.block_effort);
        let last_run = collator.runs.pop().map(|run| run.header);
        Ok(Resumed { done, left: left.finish().map_err(BatchError::no_room)?, retries, ending, last_run })
    }
}
