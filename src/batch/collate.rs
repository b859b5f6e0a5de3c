//! Reads result files, and gives each deal once, in order, with the best that any of them knows of it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::fs::File;
use std::io;
use std::path::Path;

use super::BatchError;
use super::file::{Block, Ending, Header, Line, Reader, unpack};
use super::keys::{Key, Names};
use super::sorter::{Item, Kind, Sorted, Sorter};
use super::stats::{Class, Cost, Counts, Effort, Tally};
use crate::search::Monitor;

/// One command's worth of a file's lines.
pub(super) struct Run<'a> {
    pub(super) path: &'a Path,
    pub(super) header: Header,
}

pub(super) struct Collator<'a> {
    pub(super) names: Names,
    pub(super) runs: Vec<Run<'a>>,
    /// What the deals of the blocks took.
    pub(super) block_effort: Effort,
    /// What every run must be about; if not given, what the first is.
    subject: Option<String>,
    keeps_lines: bool,
    monitor: &'a Monitor,
    sorter: Sorter,
}

impl<'a> Collator<'a> {
    pub(super) fn new(names: Names, subject: Option<String>, keeps_lines: bool, monitor: &'a Monitor) -> Self {
        let (block_effort, sorter) = Default::default();
        Collator { names, runs: Vec::new(), block_effort, subject, keeps_lines, monitor, sorter }
    }

    /// Takes in a whole file. A block's effort is counted if its first deal `is_wanted`.
    pub(super) fn read(
        &mut self,
        path: &'a Path,
        file: &File,
        is_wanted: impl Fn(Key) -> bool,
    ) -> Result<Ending, BatchError> {
        let (mut reader, earlier_runs, mut items) = (Reader::new(path, file), self.runs.len(), Vec::new());
        while let Some(mut line) = reader.next_line()? {
            check_interrupt(self.monitor)?;
            // In a spreadsheet the row that says what was run is easily sorted away, or deleted.
            let is_headless_table = self.runs.len() == earlier_runs && reader.is_table();
            let implied = || Header::implied_by(&line).filter(|_| is_headless_table);
            if let Some(header) = line.run.as_deref().cloned().or_else(implied) {
                line.run = None;
                header.check_names().map_err(|cause| reader.error(cause))?;
                let (found, subject) = (header.subject(), self.subject.get_or_insert_with(|| header.subject()));
                if found != *subject {
                    return Err(reader.error(format!("these results are for {found}, not for {subject}")));
                }
                self.runs.push(Run { path, header });
            } else if self.runs.len() == earlier_runs {
                return Err(reader.error("a result comes before anything says what was run"));
            }
            let itemised = match line.block.take() {
                Some(block) => self.itemise_block(*block, &is_wanted, &mut items),
                None => self.itemise(&line).map(|item| items.extend(item)),
            };
            itemised.map_err(|cause| reader.error(cause))?;
            items.drain(..).try_for_each(|item| self.sorter.push(item)).map_err(BatchError::no_room)?;
        }
        Ok(reader.ending())
    }

    fn itemise(&mut self, line: &Line) -> Result<Option<Item>, String> {
        let (deal, class, nodes, seconds) = match (&line.deal, line.verdict, line.nodes, line.seconds) {
            (None, None, None, None) => return Ok(None),
            (.., Some(seconds)) if !(0.0..f64::INFINITY).contains(&seconds) => {
                return Err(format!("{seconds} is no number of seconds"));
            }
            (Some(deal), Some(class), Some(nodes), Some(seconds)) => (deal, class, nodes, seconds),
            _ => return Err("a result needs a deal, a verdict, nodes and seconds".to_owned()),
        };
        let header = &self.runs[self.runs.len() - 1].header;
        let differs = |ours: &Option<String>, its: Option<&str>| ours.as_deref().zip(its).is_some_and(|(a, b)| a != b);
        let rules = line.rules.as_deref().or(line.game.as_ref().map(|_| ""));
        if differs(&header.game, line.game.as_deref()) || differs(&header.rules, rules) {
            return Err(format!("this result is not for {}, as the others are", header.subject()));
        }
        let bytes =
            if self.keeps_lines { serde_json::to_vec(line).expect("results are plain data") } else { Vec::new() };
        self.item(deal, line.fingerprint.as_deref(), Kind::Listed(class, Cost::new(nodes, seconds)), bytes).map(Some)
    }

    fn itemise_block(
        &mut self,
        block: Block,
        is_wanted: impl Fn(Key) -> bool,
        items: &mut Vec<Item>,
    ) -> Result<(), String> {
        let (mut counts, damaged) = (Counts::default(), || "this block is damaged".to_owned());
        for stretch in &block.stretches {
            let kind = Kind::Stretch { step: stretch.step, position: 0 };
            let item =
                self.item(&stretch.first, stretch.fingerprint.as_deref(), kind, stretch.packed.clone().into())?;
            let mut last = 0;
            for position in 0..3 * item.bytes.len() {
                if let Some(class) = unpack(&item.bytes, position).ok_or_else(damaged)? {
                    counts.add(class);
                    last = position;
                }
            }

            let has_first = unpack(&item.bytes, 0).flatten().is_some();
            if !has_first || stretch.step == 0 || (last > 0 && item.key.file_index().is_some()) {
                return Err(damaged());
            }
            items.push(item);
        }
        if counts != block.counts {
            return Err(damaged());
        }
        if items.first().is_some_and(|first| is_wanted(first.key)) {
            self.block_effort.absorb(&block.effort);
        }
        for hard in block.hardest {
            let fingerprint =
                block.stretches.iter().find(|one| one.first == hard.deal).and_then(|one| one.fingerprint.as_deref());
            let kind = Kind::Noted(hard.verdict, Cost::new(hard.nodes, hard.seconds));
            items.push(self.item(&hard.deal, fingerprint, kind, Vec::new())?);
        }
        Ok(())
    }

    fn item(&mut self, deal: &str, fingerprint: Option<&str>, kind: Kind, bytes: Vec<u8>) -> Result<Item, String> {
        let run = self.runs.len() - 1;
        let key = match self.runs[run].header.files {
            Some(_) => self.names.add_file(deal, fingerprint.ok_or("a deal file's result needs its fingerprint")?)?,
            None => self.names.add_numbered(deal.parse().map_err(|error| format!("{error}"))?),
        };
        Ok(Item { key, run: run as u32, kind, bytes })
    }

    /// Visits every deal that was read. Two verdicts that contradict are an error.
    pub(super) fn for_each(
        &mut self,
        mut visit: impl FnMut(&Collator<'a>, &Known) -> Result<(), BatchError>,
    ) -> Result<(), BatchError> {
        let sorted = std::mem::take(&mut self.sorter).sorted().map_err(BatchError::no_room)?;
        let (mut stream, mut known) = (Stream { sorted, begun: BinaryHeap::new() }, Known(Vec::new()));
        while stream.next_deal(&mut known.0).map_err(BatchError::no_room)? {
            check_interrupt(self.monitor)?;
            let claim = |class| known.0.iter().find(|claim| claim.class == class);
            if let (Some(won), Some(lost)) = (claim(Class::Winnable), claim(Class::Unwinnable)) {
                let [won_in, lost_in] = [won, lost].map(|claim| self.runs[claim.run].path.display());
                return Err(BatchError::Failed(format!(
                    "two verdicts contradict: deal {} is winnable in {won_in} and unwinnable in {lost_in}",
                    self.names.name(won.key)
                )));
            }
            visit(self, &known)?;
        }
        Ok(())
    }
}

fn check_interrupt(monitor: &Monitor) -> Result<(), BatchError> {
    if monitor.is_interrupted() { Err(BatchError::Failed("stopped while reading results".to_owned())) } else { Ok(()) }
}

/// One run's word on one deal.
pub(super) struct Claim {
    pub(super) key: Key,
    pub(super) run: usize,
    pub(super) class: Class,
    /// Zero for most deals of a block.
    pub(super) cost: Cost,
    /// Unless the deal is in a block: its line as JSON, or nothing if lines are not kept.
    pub(super) line: Option<Vec<u8>>,
}

impl Claim {
    pub(super) fn add_to(&self, tally: &mut Tally) {
        if self.line.is_some() {
            tally.add(self.key, self.class, self.cost)
        } else {
            tally.count(self.key, self.class, self.cost)
        }
    }
}

/// All the claims about one deal.
pub(super) struct Known(pub(super) Vec<Claim>);

impl Known {
    /// A decided claim supersedes an undecided one; next, the fullest record wins, and then the longest search.
    pub(super) fn best(&self) -> &Claim {
        let has_moves = |claim: &Claim| claim.line.as_ref().map(|line| line.ends_with(b"]}"));
        let merit = |claim: &&Claim| (claim.class != Class::Unknown, has_moves(claim), claim.cost);
        self.0.iter().max_by_key(merit).expect("a deal is known by at least one claim")
    }
}

/// Unpacks the stretches as their deals come due.
struct Stream {
    sorted: Sorted,
    begun: BinaryHeap<Reverse<Item>>,
}

impl Stream {
    fn next_deal(&mut self, claims: &mut Vec<Claim>) -> io::Result<bool> {
        claims.clear();
        let begun = self.begun.peek().map(|Reverse(item)| item.key);
        let Some(key) = self.sorted.next_key().into_iter().chain(begun).min() else { return Ok(false) };
        while let Some(item) = self.sorted.take(key)? {
            let run = item.run as usize;
            match item.kind {
                Kind::Stretch { .. } => self.begun.push(Reverse(item)),
                Kind::Noted(class, cost) => claims.push(Claim { key, run, class, cost, line: None }),
                Kind::Listed(class, cost) => claims.push(Claim { key, run, class, cost, line: Some(item.bytes) }),
            }
        }
        while let Some(mut top) = self.begun.peek_mut().filter(|top| top.0.key == key) {
            let Item { key: due, run, kind: Kind::Stretch { step, position }, bytes } = &mut top.0 else {
                unreachable!("only stretches are begun")
            };
            let class = unpack(bytes, *position).flatten().expect("a begun stretch rests on a deal");
            claims.push(Claim { key, run: *run as usize, class, cost: Cost::default(), line: None });
            match (*position + 1..).map_while(|next| unpack(bytes, next)).position(|class| class.is_some()) {
                Some(skipped) => {
                    *position += skipped + 1;
                    due.number += (skipped as u128 + 1) * u128::from(*step);
                }
                None => drop(PeekMut::pop(top)),
            }
        }
        Ok(true)
    }
}
