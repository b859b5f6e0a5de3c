//! Works out from a result file what is done, and what is left.

use std::collections::HashSet;
use std::fs::File;
use std::path::Path;
use std::sync::{Mutex, MutexGuard};

use super::collate::{Collator, DealHistory, StoredRun};
use super::file::{FileEnd, Header, ResultWriter};
use super::stats::{RunningTotal, VerdictKind};
use super::{BatchError, Shard, Source};
use crate::formats::DealId;
use winnable_engines::search::Monitor;

/// A file, as a run that is about to go on with it finds it.
pub(super) struct Resumed<'a> {
    collator: Collator<'a>,
    ending: FileEnd,
    wanted: WantedDeals<'a>,
    monitor: &'a Monitor,
    /// How many of the deals that are left were undecided before.
    pub(super) retries: u64,
    /// Those of them that have been handed out, and have no new result yet.
    retries_begun: Mutex<HashSet<DealId>>,
    pub(super) has_superseded: bool,
}

#[derive(Clone, Copy)]
struct WantedDeals<'a> {
    header: &'a Header,
    source: &'a Source,
    shard: Shard,
    retries_unknown: bool,
}

impl WantedDeals<'_> {
    /// The same search would only stop at the same place; so a retry, too, resumes.
    fn is_retried(&self, collator: &Collator<'_>, known: &DealHistory) -> bool {
        let mut methods = known.0.iter().map(|claim| &collator.runs[claim.run as usize].header.method);
        self.retries_unknown
            && known.best().class == VerdictKind::Unknown
            && methods.all(|old| *old != self.header.method)
    }
}

impl<'a> Resumed<'a> {
    /// Comes with the total of the wanted deals that need no more work. It refuses a file whose results for them are
    /// not of the kind that `header` asks for.
    pub(super) fn survey(
        path: &'a Path,
        file: &File,
        header: &'a Header,
        source: &'a Source,
        shard: Shard,
        retries_unknown: bool,
        monitor: &'a Monitor,
    ) -> Result<(Resumed<'a>, RunningTotal), BatchError> {
        let mut collator = Collator::new(source.names.clone(), Some(header.subject()), false, monitor);
        let ending = if path.is_file() { collator.read(path, file)? } else { FileEnd::default() };
        let (wanted, mut retries, mut has_superseded) =
            (WantedDeals { header, source, shard, retries_unknown }, 0, false);
        let (mut done, _) = collator.tally(|collator, known| {
            let is_wanted = shard.has(known.best().deal) && source.deals.contains(known.best().deal);
            let is_retried = is_wanted && wanted.is_retried(collator, known);
            retries += u64::from(is_retried);
            has_superseded |= known.0.iter().any(|claim| claim.run != known.best().run);
            Ok(is_wanted && !is_retried)
        })?;
        let obstacle = |run: &StoredRun<'_>| run.header.obstacle_to(header, run.counted.winnable > 0, retries_unknown);
        if let Some(obstacle) = collator.counted_runs().find_map(obstacle) {
            return Err(obstacle.at(path));
        }
        done.mixed = collator.differences(header);
        Ok((
            Resumed { collator, ending, wanted, monitor, retries, retries_begun: Mutex::default(), has_superseded },
            done,
        ))
    }

    /// Takes note of a new result. True if it supersedes an undecided one.
    pub(super) fn was_retry(&self, deal: DealId) -> bool {
        self.retries > 0 && self.begun().remove(&deal)
    }

    fn begun(&self) -> MutexGuard<'_, HashSet<DealId>> {
        self.retries_begun.lock().expect("nothing panics under this lock")
    }

    pub(super) fn writer<'w>(&self, path: &'w Path, file: &'w File) -> Result<ResultWriter<'w>, BatchError> {
        let last = self.collator.runs.last().map(|run| &run.header);
        ResultWriter::new(path, file, self.ending, self.wanted.header, last, self.wanted.shard.of.into())
    }

    /// The deals to solve. They are found as they come due, so that millions of scattered ones take no room.
    pub(super) fn left(&self) -> Result<impl Iterator<Item = Result<DealId, BatchError>> + Send, BatchError> {
        let mut known = self.collator.deals()?.peekable();
        let wanted = self.wanted.shard.share(&self.wanted.source.deals);
        Ok(wanted.take_while(|_| !self.monitor.is_interrupted()).filter_map(move |deal| {
            while let Some(next) = known.next_if(|next| !next.as_ref().is_ok_and(|next| next.best().deal > deal)) {
                match next {
                    Ok(next) if next.best().deal == deal && !self.wanted.is_retried(&self.collator, &next) => {
                        return None;
                    }
                    Ok(next) if next.best().deal == deal => _ = self.begun().insert(deal),
                    Ok(_) => {}
                    Err(error) => return Some(Err(error)),
                }
            }
            Some(Ok(deal))
        }))
    }
}
