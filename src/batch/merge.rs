//! Joins result files into one account, and one file.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::collate::{Claim, Collator, Run};
use super::file::{Header, Method};
use super::keys::{Key, Names, Span, Spans};
use super::merged_file::{Copier, NewFile, hold};
use super::stats::{Summary, Tally};
use super::{BatchError, Deals, Shard};
use crate::search::Monitor;

/// Gaps and overlaps are all counted, and this many of each are named, as of unfinished shards.
const MOST_NAMED: usize = 100;

#[derive(Clone, Debug, Serialize)]
pub struct Merged {
    pub game: Option<String>,
    pub rules: Option<String>,
    #[serde(flatten)]
    pub summary: Summary,
    /// Deals that were asked for, or that lie between two ranges, and have no result.
    pub gaps: Ranges,
    /// Deals with a result in more than one file.
    pub overlaps: Ranges,
    /// The shards that the gaps are in.
    pub unfinished_shards: Vec<String>,
    /// The files that end in half a line, which was left out.
    pub torn: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Ranges {
    pub deals: u64,
    /// The first of them, as `--deals` takes them.
    pub ranges: Vec<String>,
    /// Whether `ranges` names them all.
    pub complete: bool,
}

/// Counts each deal once. `out` gets the results in order, whole or not at all.
pub fn merge(paths: &[PathBuf], out: Option<&Path>, monitor: &Monitor) -> Result<Merged, BatchError> {
    let (mut collator, mut torn) = (Collator::new(Names::default(), None, out.is_some(), monitor), Vec::new());
    let old_output = out.map(|out| hold(out, paths)).transpose()?.flatten();
    for path in paths {
        let unreadable = |error| BatchError::Input(format!("cannot read {}: {error}", path.display()));
        if collator.read(path, &File::open(path).map_err(unreadable)?, |_| true)?.is_torn {
            torn.push(path.display().to_string());
        }
    }
    let (header, expected) = joint_header(&collator.runs)?;
    if let Some((out, (_, Some(old)))) = out.zip(old_output.as_ref())
        && old.subject() != header.subject()
    {
        return Err(BatchError::Input(format!("{} holds results for {}", out.display(), old.subject())));
    }
    let mut expected: Spans = collator.names.add_deals(&expected).into_iter().collect();
    let new_file = out.map(NewFile::create).transpose()?;
    let mut copier = new_file.as_ref().map(|new| Copier::new(new, &header, &collator)).transpose()?;

    let (mut tally, mut gaps, mut overlaps) = (Tally::default(), Listing::default(), Listing::default());
    let mut unfinished = Unfinished::new(&collator.runs);
    let mut add_gap = |gap| {
        gaps.add(gap);
        unfinished.add(gap);
    };
    collator.for_each(|collator, known| {
        let best = known.best();
        best.add_to(&mut tally);
        expected.advance_to(best.key, &mut add_gap);
        let file = |claim: &Claim| collator.runs[claim.run].path;
        if known.0.iter().any(|claim| !std::ptr::eq(file(claim), file(best))) {
            overlaps.add(Span::of(best.key));
        }
        copier.as_mut().map_or(Ok(()), |copier| copier.copy(best, &collator.names))
    })?;
    expected.into_spans().for_each(add_gap);
    if let Some(missing @ 1..) = header.files.map(|files| files.saturating_sub(tally.counts.deals())) {
        gaps.deals = missing;
        unfinished.add_absent();
    }
    tally.effort.absorb(&collator.block_effort);
    copier.map_or(Ok(()), |copier| copier.finish(&collator.names))?;
    new_file.map_or(Ok(()), NewFile::put_in_place)?;

    let names = &collator.names;
    let unfinished_shards = unfinished.found.iter().take(MOST_NAMED).map(Shard::to_string).collect();
    let (summary, gaps, overlaps) = (tally.summary(names), gaps.named(names), overlaps.named(names));
    Ok(Merged { game: header.game, rules: header.rules, summary, gaps, overlaps, unfinished_shards, torn })
}

/// The header for all the runs together, and the deals that they should cover.
fn joint_header(runs: &[Run<'_>]) -> Result<(Header, Deals), BatchError> {
    let first = &runs.first().ok_or_else(|| BatchError::Input("there are no results to merge".to_owned()))?.header;
    let asked_for = runs.iter().filter_map(|run| {
        let damaged = |error| BatchError::Input(format!("{}: its header is damaged: {error}", run.path.display()));
        Some(run.header.deals.as_ref()?.parse::<Deals>().map_err(damaged))
    });
    let asked_for: Vec<_> = asked_for.collect::<Result<_, _>>()?;
    // What lies between two ranges is a gap; what a list leaves out is not.
    let (ranges, lists): (Vec<_>, _) = asked_for.into_iter().partition(|deals| deals.ranges().len() == 1);
    let expected = Deals::union(lists.into_iter().chain([Deals::union(ranges).hull()]));
    let is_alike = runs.iter().all(|run| run.header.method == first.method);
    let header = Header {
        deals: (expected.count() > 0).then(|| expected.to_string()),
        files: runs.iter().filter_map(|run| run.header.files).max(),
        shard: None,
        keep: runs.iter().find_map(|run| run.header.keep.clone()),
        merged: true,
        method: if is_alike { first.method.clone() } else { Method::default() },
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
    fn new(runs: &[Run<'_>]) -> Unfinished {
        let present: BTreeSet<Shard> = runs.iter().filter_map(|run| run.header.shard.as_ref()?.parse().ok()).collect();
        Unfinished { splits: present.iter().map(|shard| shard.of).collect(), present, found: BTreeSet::new() }
    }

    fn add(&mut self, gap: Span) {
        if self.found.len() < MOST_NAMED {
            let owners = |&of: &u32| gap.take(MOST_NAMED.min(of as usize)).map(move |key| Shard::owning(key, of));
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
    ranges: Vec<(Key, u128)>,
}

impl Listing {
    fn add(&mut self, span: Span) {
        self.deals = self.deals.saturating_add(span.count.try_into().unwrap_or(u64::MAX));
        let (has_room, Key { family, number }) = (self.ranges.len() < MOST_NAMED, span.first);
        match self.ranges.last_mut() {
            Some((first, last)) if first.family == family && *last + 1 == number && first.file_index().is_none() => {
                *last = span.last_key().number;
            }
            _ if has_room => self.ranges.push((span.first, span.last_key().number)),
            _ => {}
        }
    }

    fn named(&self, names: &Names) -> Ranges {
        let name = |&(first, last): &(Key, u128)| match names.name(first) {
            name if last == first.number => name,
            name => format!("{name}..{last}"),
        };
        let named: u128 = self.ranges.iter().map(|(first, last)| last - first.number + 1).sum();
        Ranges {
            deals: self.deals,
            ranges: self.ranges.iter().map(name).collect(),
            complete: named >= self.deals.into(),
        }
    }
}
