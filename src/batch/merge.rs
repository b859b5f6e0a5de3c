//! Joins result files into one account, and one file.

use std::collections::{BTreeSet, VecDeque};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::collate::{Collator, DealHistory, StoredRun};
use super::file::{FileEnd, Header, Locked, MIXED_WINS, NewFile, ResultWriter};
use super::source::FileNames;
use super::stats::Summary;
use super::{BatchError, Deals, Obstacle, Score, Shard, VerdictKind};
use crate::formats::DealId;
use winnable_engines::search::Monitor;

/// Gaps and overlaps are all counted, and this many of each are named, as of unfinished shards.
const MOST_NAMED: usize = 100;

/// What [`merge`] found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Merged {
    /// As the files name it; `None` for deal files of several games.
    pub game: Option<String>,
    /// Those that differ from the default; `None` for deal files under several.
    pub rules: Option<String>,
    /// Of the verdicts; empty if the files hold a blind player's games.
    #[serde(flatten)]
    pub summary: Summary,
    /// Of such games.
    #[serde(skip)]
    pub score: Option<Score>,
    /// Deals that were asked for, or that lie between two ranges, and have no result.
    pub gaps: Ranges,
    /// Deals with a result in more than one file.
    pub overlaps: Ranges,
    /// The shards that the gaps are in.
    pub unfinished_shards: Vec<String>,
    /// The files that end in half a line, which was left out.
    pub torn: Vec<String>,
}

/// Some deals, counted, and named as far as there is room.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Ranges {
    pub deals: u64,
    /// The first of them, as [`Deals`] reads them.
    pub ranges: Vec<String>,
    /// Whether `ranges` names them all.
    pub complete: bool,
}

/// Counts each deal of some result files once. `out` gets the results in order, whole or not at all.
///
/// The files must be of one game under the same rules. Verdicts that contradict are an error.
pub fn merge(paths: &[PathBuf], out: Option<&Path>, monitor: &Monitor) -> Result<Merged, BatchError> {
    let real_out = out.and_then(|out| fs::canonicalize(out).ok());
    let is_out = |path: &PathBuf| real_out.is_some() && fs::canonicalize(path).ok() == real_out;
    let old = out.map(|out| Locked::to_replace(out, paths.iter().any(is_out))).transpose()?.flatten();
    let (mut collator, mut torn) = (Collator::new(FileNames::default(), None, out.is_some(), monitor), Vec::new());
    for path in paths {
        let ending = match &old {
            Some((locked, _)) if is_out(path) => collator.read(path, locked)?,
            _ => collator.read(path, &open(path)?)?,
        };
        torn.extend(ending.is_torn.then(|| path.display().to_string()));
    }
    let (header, expected) = joint_header(&collator.runs)?;
    if let Some((out, (_, Some(old)))) = out.zip(old.as_ref())
        && old.subject() != header.subject()
    {
        return Err(Obstacle::OtherSubject(old.subject()).at(out));
    }
    let new = out.map(NewFile::create).transpose()?;
    let start = |new| -> Result<ResultWriter<'_>, _> {
        let NewFile { path, temporary, .. }: &NewFile<'_> = new;
        ResultWriter::new(path, temporary.as_file(), FileEnd::default(), &header, None, 1)
    };
    let mut writer = new.as_ref().map(start).transpose()?;

    let (mut gaps, mut overlaps) = (Listing::default(), Listing::default());
    let (mut ahead, mut unfinished) = (expected.ranges().iter().copied().collect(), Unfinished::new(&collator.runs));
    let mut add_gap = |(first, last): DealRange| {
        gaps.add((first, last), false);
        unfinished.add(first.number(), last);
    };
    let (mut tally, packed) = collator.tally(|collator, known| {
        let (best, file) = (known.best(), |run: u32| collator.runs[run as usize].path);
        advance_past(best.deal, &mut ahead, &mut add_gap);
        if known.0.iter().any(|claim| !std::ptr::eq(file(claim.run), file(best.run))) {
            overlaps.add((best.deal, best.deal.number()), collator.names.are_files());
        }
        match (&mut writer, known.line()) {
            (Some(writer), Some(line)) => writer.write(line)?,
            (Some(writer), None) => _ = writer.pack(best.deal, best.class, best.cost, &collator.names)?,
            (None, _) => {}
        }
        Ok(true)
    })?;
    ahead.into_iter().for_each(add_gap);
    if let Some(missing @ 1..) = header.files.map(|files| files.saturating_sub(tally.counts.deals())) {
        gaps.deals = missing;
        unfinished.add_absent();
    }
    tally.mixed = collator.counted_runs().next().map(|first| collator.differences(&first.header)).unwrap_or_default();
    tally.mixed.wins = header.wins.as_deref() == Some(MIXED_WINS);
    let names = &collator.names;
    if let Some(mut writer) = writer {
        // What the deals of the old blocks took cannot be split up again, so the last new blocks carry all of it.
        writer.add_efforts(&packed);
        writer.finish(names)?;
    }
    if let Some((new, (old, _))) = new.as_ref().zip(old.as_ref()).filter(|_| !paths.iter().any(is_out)) {
        check_nothing_is_lost(old, new, monitor)?;
    }
    new.map_or(Ok(()), |new| new.put_in_place(old.map(|(locked, _)| locked)))?;

    let unfinished_shards = unfinished.found.iter().take(MOST_NAMED).map(Shard::to_string).collect();
    let (summary, gaps, overlaps) = (
        tally.summary(names, header.wins.is_some() || header.blind.is_some()),
        gaps.named(names),
        overlaps.named(names),
    );
    let score = header.blind.map(|blind| Score::of(&blind.player, &summary));
    let summary = if score.is_some() { Summary::default() } else { summary };
    Ok(Merged { game: header.game, rules: header.rules, summary, score, gaps, overlaps, unfinished_shards, torn })
}

/// The files that an earlier merger was made of may be gone, so each of its results must be in the new one.
fn check_nothing_is_lost(old: &File, new: &NewFile<'_>, monitor: &Monitor) -> Result<(), BatchError> {
    let mut both = Collator::new(FileNames::default(), None, false, monitor);
    both.read(new.path, old)?;
    let old_runs = both.runs.len();
    both.read(new.path, new.temporary.as_file())?;
    let check = |both: &Collator<'_>, known: &DealHistory| {
        let is_decided = |in_old: bool| {
            let claims = known.0.iter().filter(|claim| ((claim.run as usize) < old_runs) == in_old);
            claims.map(|claim| claim.class != VerdictKind::Unknown).max()
        };
        match is_decided(true) > is_decided(false) {
            true => Err(Obstacle::WouldLose(both.names.name(known.best().deal)).at(new.path)),
            false => Ok(false),
        }
    };
    both.tally(check).map(drop)
}

pub(super) fn open(path: &Path) -> Result<File, BatchError> {
    File::open(path).map_err(|error| BatchError::unreadable(path, error))
}

/// The first deal, and the last number.
type DealRange = (DealId, u128);

/// Removes all up to `deal` from ranges that are in order. Those before it go to `passed`.
fn advance_past(deal: DealId, ahead: &mut VecDeque<DealRange>, mut passed: impl FnMut(DealRange)) {
    while let Some((first, last)) = ahead.pop_front_if(|(first, _)| *first <= deal) {
        let is_inside = deal <= first.with_number(last);
        if first < deal {
            passed((first, if is_inside { deal.number() - 1 } else { last }));
        }
        if is_inside && deal.number() < last {
            ahead.push_front((deal.with_number(deal.number() + 1), last));
        }
    }
}

/// The header for all the runs together, and the deals that they should cover.
fn joint_header(runs: &[StoredRun<'_>]) -> Result<(Header, Deals), BatchError> {
    let first = &runs.first().ok_or(BatchError::NoResults)?.header;
    let asked_for = runs.iter().filter_map(|run| {
        let damaged = |error| BatchError::BadLine {
            path: run.path.to_owned(),
            line: run.line,
            cause: format!("this header is damaged: {error}"),
        };
        Some(run.header.deals.as_ref()?.parse::<Deals>().map_err(damaged))
    });
    let asked_for: Vec<_> = asked_for.collect::<Result<_, _>>()?;
    // What lies between two ranges is a gap; what a list leaves out is not.
    let (ranges, lists): (Vec<_>, _) = asked_for.into_iter().partition(|deals| deals.ranges().len() == 1);
    let expected = Deals::union(lists.into_iter().chain([Deals::union(ranges).hull()]));
    let wins_are_alike = runs.iter().all(|run| run.header.wins == first.wins);
    let header = Header {
        deals: (expected.count() > 0).then(|| expected.to_string()),
        files: runs.iter().filter_map(|run| run.header.files).max(),
        shard: None,
        keep: runs.iter().find_map(|run| run.header.keep.clone()),
        wins: if wins_are_alike { first.wins.clone() } else { Some(MIXED_WINS.to_owned()) },
        merged: true,
        method: runs.iter().fold(first.method.clone(), |shared, run| shared.shared_with(&run.header.method)),
        is_implied: false,
        ..first.clone()
    };
    Ok((header, expected))
}

/// Finds the shards that have work left.
struct Unfinished {
    /// Those that some file holds.
    present: BTreeSet<Shard>,
    /// The numbers of shards that the runs were split into; normally one.
    splits: BTreeSet<u32>,
    found: BTreeSet<Shard>,
}

impl Unfinished {
    fn new(runs: &[StoredRun<'_>]) -> Unfinished {
        let present: BTreeSet<Shard> = runs.iter().filter_map(|run| run.header.shard.as_ref()?.parse().ok()).collect();
        Unfinished { splits: present.iter().map(|shard| shard.of).collect(), present, found: BTreeSet::new() }
    }

    fn add(&mut self, first: u128, last: u128) {
        if self.found.len() < MOST_NAMED {
            let owners =
                |&of: &u32| (first..=last).take(MOST_NAMED.min(of as usize)).map(move |it| Shard::owning(it, of));
            self.found.extend(self.splits.iter().flat_map(owners));
        }
    }

    /// Nothing tells which shard a missing deal file is in, unless a whole shard is absent.
    fn add_absent(&mut self) {
        let all = self.splits.iter().flat_map(|&of| (1..=of).map(move |index| Shard { index, of }));
        self.found.extend(all.filter(|shard| !self.present.contains(shard)).take(MOST_NAMED));
    }
}

/// Counts consecutive deals that come in order, and remembers the first ranges of them.
#[derive(Default)]
struct Listing {
    deals: u64,
    ranges: Vec<DealRange>,
}

impl Listing {
    fn add(&mut self, (first, last): DealRange, is_file: bool) {
        self.deals = self.deals.saturating_add((last - first.number() + 1).try_into().unwrap_or(u64::MAX));
        let has_room = self.ranges.len() < MOST_NAMED;
        match self.ranges.last_mut() {
            Some((earlier, end)) if earlier.with_number(*end + 1) == first && !is_file => *end = last,
            _ if has_room => self.ranges.push((first, last)),
            _ => {}
        }
    }

    fn named(&self, names: &FileNames) -> Ranges {
        let name = |&(first, last): &DealRange| match names.name(first) {
            name if last == first.number() => name,
            name => format!("{name}..{last}"),
        };
        let named: u128 = self.ranges.iter().map(|(first, last)| last - first.number() + 1).sum();
        Ranges {
            deals: self.deals,
            ranges: self.ranges.iter().map(name).collect(),
            complete: named >= self.deals.into(),
        }
    }
}
