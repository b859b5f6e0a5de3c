//! Reads result files, and gives each deal once, in order, with the best that any of them knows of it.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek, Write};
use std::iter;
use std::path::Path;

use smallvec::SmallVec;
use tempfile::SpooledTempFile;

use super::file::{FileEnd, GameResult, Header, PackedBlock, ResultLine, ResultReader, unpack};
use super::sorter::{Sorter, StoredVerdict};
use super::source::FileNames;
use super::stats::{Cost, CostHistograms, RunningTotal, VerdictCounts, VerdictKind};
use super::{BatchError, Differences};
use winnable_engines::search::Monitor;

/// One command's worth of a file's lines.
pub(super) struct StoredRun<'a> {
    pub(super) path: &'a Path,
    /// The number of the line that has its header.
    pub(super) line: u64,
    pub(super) header: Header,
    /// How many of its results the last [tally](Collator::tally) counted.
    pub(super) counted: VerdictCounts,
}

pub(super) struct Collator<'a> {
    pub(super) names: FileNames,
    pub(super) runs: Vec<StoredRun<'a>>,
    /// What every run must be about; if not given, what the first is.
    subject: Option<String>,
    keeps_lines: bool,
    monitor: &'a Monitor,
    sorter: Sorter,
    /// Of each block: how many deals it holds, and the mean of their nodes.
    blocks: Vec<(u64, u64)>,
    /// What the deals of each block took, as a line of JSON.
    efforts: SpooledTempFile,
}

/// All the claims about one deal, the best last.
pub(super) struct DealHistory(pub(super) SmallVec<[StoredVerdict; 2]>);

impl DealHistory {
    pub(super) fn best(&self) -> &StoredVerdict {
        self.0.last().expect("a deal is known by at least one claim")
    }

    /// The best claim's line, if it has one and lines are kept.
    pub(super) fn line(&self) -> Option<ResultLine> {
        let bytes = &self.best().bytes;
        (!bytes.is_empty()).then(|| serde_json::from_slice(bytes).expect("the collator wrote this line"))
    }
}

impl<'a> Collator<'a> {
    pub(super) fn new(names: FileNames, subject: Option<String>, keeps_lines: bool, monitor: &'a Monitor) -> Self {
        let (sorter, efforts) = (Sorter::new(), SpooledTempFile::new(1 << 20));
        Collator { names, runs: Vec::new(), subject, keeps_lines, monitor, sorter, blocks: Vec::new(), efforts }
    }

    /// Takes in a whole file.
    pub(super) fn read(&mut self, path: &'a Path, file: &File) -> Result<FileEnd, BatchError> {
        let (mut reader, mut claims, first_run) = (ResultReader::new(path, file), Vec::new(), self.runs.len());
        while let Some(mut line) = reader.next_line()? {
            self.check_interrupt()?;
            if let Some(header) = line.run.take() {
                let (found, subject) = (header.subject(), self.subject.get_or_insert_with(|| header.subject()));
                if found != *subject {
                    return Err(reader.error(format!("these results are for {found}, not for {subject}")));
                }
                let run = StoredRun { path, line: reader.number, header: *header, counted: VerdictCounts::default() };
                match &mut self.runs[first_run..] {
                    // Sorting a table moves the header away from the first row.
                    [only] if only.header.is_implied => *only = run,
                    _ => self.runs.push(run),
                }
            }
            if let Some(block) = line.block.take() {
                self.take_block(&block, &mut claims).map_err(|cause| reader.error(cause))?;
                let effort = serde_json::to_string(&block.effort).expect("results are plain data") + "\n";
                self.efforts.write_all(effort.as_bytes()).map_err(BatchError::no_room)?;
            } else {
                claims.extend(self.take_line(&line).map_err(|cause| reader.error(cause))?);
            }
            claims.drain(..).try_for_each(|claim| self.sorter.push(claim)).map_err(BatchError::no_room)?;
        }
        self.sorter.spill().map_err(BatchError::no_room)?;
        Ok(reader.ending())
    }

    fn take_line(&mut self, line: &ResultLine) -> Result<Option<StoredVerdict>, String> {
        let header = &self.runs[self.runs.len() - 1].header;
        let (class, nodes) = match (&header.blind, line.verdict, line.outcome) {
            (None, class, None) => (class, line.nodes),
            (Some(_), None, outcome) => (outcome.map(GameResult::class), outcome.map(|_| line.turned_up.unwrap_or(0))),
            _ => return Err("a blind player's games and verdicts cannot be counted together".to_owned()),
        };
        let (deal, class, nodes, seconds) = match (&line.deal, class, nodes, line.seconds) {
            (None, None, None, None) => return Ok(None),
            (.., Some(seconds)) if !(0.0..f64::INFINITY).contains(&seconds) => {
                return Err(format!("{seconds} is no number of seconds"));
            }
            (Some(deal), Some(class), Some(nodes), Some(seconds)) => (deal, class, nodes, seconds),
            _ => return Err("a result needs a deal, a verdict, nodes and seconds".to_owned()),
        };
        let differs = |ours: &Option<String>, its: Option<&str>| ours.as_deref().zip(its).is_some_and(|(a, b)| a != b);
        let rules = line.rules.as_deref().or(line.game.as_ref().map(|_| ""));
        if differs(&header.game, line.game.as_deref()) || differs(&header.rules, rules) {
            return Err(format!("this result is not for {}, as the others are", header.subject()));
        }
        let length = line.length.or(line.moves.as_ref().map(|moves| moves.len() as u32)).filter(|&it| it < u32::MAX);
        let length = line.moves_made.or(length).filter(|&it| it < u32::MAX && line.outcome != Some(GameResult::Lost));
        let lower_bound = length.filter(|_| line.shortest == Some(true)).or(line.lower_bound);
        if lower_bound > length {
            return Err("a lower bound needs a win that is no shorter".to_owned());
        }
        let cost = Cost { length, lower_bound, ..Cost::new(nodes, seconds) };
        let bytes =
            if self.keeps_lines { serde_json::to_vec(line).expect("results are plain data") } else { Vec::new() };
        Ok(Some(StoredVerdict { cost, bytes, ..self.claim(deal, line.fingerprint.as_deref(), class)? }))
    }

    fn take_block(&mut self, block: &PackedBlock, claims: &mut Vec<StoredVerdict>) -> Result<(), String> {
        let (mut counts, damaged) = (VerdictCounts::default(), || "this block is damaged".to_owned());
        let number = Some(self.blocks.len() as u32);
        for stretch in &block.stretches {
            let (bytes, step) = (stretch.packed.clone().into_bytes(), stretch.step);
            let first = unpack(&bytes, 0).flatten().filter(|_| step > 0).ok_or_else(damaged)?;
            let (claim, before) = (self.claim(&stretch.first, stretch.fingerprint.as_deref(), first)?, counts.deals());
            for position in 0..3 * bytes.len() {
                unpack(&bytes, position).ok_or_else(damaged)?.into_iter().for_each(|class| counts.add(class));
            }
            if self.names.are_files() && counts.deals() > before + 1 {
                return Err(damaged());
            }
            claims.push(StoredVerdict { block: number, bytes, step, ..claim });
        }
        if counts != block.counts {
            return Err(damaged());
        }
        self.blocks.push((counts.deals(), block.effort.total_nodes() / counts.deals().max(1)));
        for hard in &block.hardest {
            let stretch = block.stretches.iter().find(|stretch| stretch.first == hard.deal);
            let claim = self.claim(&hard.deal, stretch.and_then(|it| it.fingerprint.as_deref()), hard.verdict)?;
            claims.push(StoredVerdict { block: number, cost: Cost::new(hard.nodes, hard.seconds), ..claim });
        }
        Ok(())
    }

    fn claim(&mut self, deal: &str, fingerprint: Option<&str>, class: VerdictKind) -> Result<StoredVerdict, String> {
        let run = self.runs.len() - 1;
        let deal = match self.runs[run].header.files {
            Some(_) => self.names.add_file(deal, fingerprint.ok_or("a deal file's result needs its fingerprint")?)?,
            None => deal.parse().map_err(|error| format!("{error}"))?,
        };
        Ok(StoredVerdict {
            deal,
            run: run as u32,
            block: None,
            class,
            cost: Cost::default(),
            bytes: Vec::new(),
            step: 0,
        })
    }

    /// Every deal that was read. Two verdicts that contradict are an error.
    pub(super) fn deals(&self) -> Result<impl Iterator<Item = Result<DealHistory, BatchError>>, BatchError> {
        let mut sorted = self.sorter.sorted().map_err(BatchError::no_room)?;
        Ok(iter::from_fn(move || {
            let deal = sorted.next_deal()?;
            let claims: Result<_, _> = iter::from_fn(|| sorted.take(deal).transpose()).collect();
            Some(claims.map_err(BatchError::no_room).and_then(|claims| self.weigh(claims)))
        }))
    }

    /// A decided claim supersedes an undecided one; next, the fullest record wins, and then the longest search.
    fn weigh(&self, mut claims: SmallVec<[StoredVerdict; 2]>) -> Result<DealHistory, BatchError> {
        let path = |class| Some(self.runs[claims.iter().find(|it| it.class == class)?.run as usize].path.display());
        if let Some((won_in, lost_in)) = path(VerdictKind::Winnable).zip(path(VerdictKind::Unwinnable)) {
            let deal = self.names.name(claims[0].deal);
            return Err(BatchError::Contradiction { deal, won: won_in.to_string(), lost: lost_in.to_string() });
        }
        claims.sort_by_key(|&StoredVerdict { class, block, cost, ref bytes, .. }| {
            let block_nodes = block.map(|block| (self.blocks[block as usize].1, block));
            (class != VerdictKind::Unknown, block.is_none(), bytes.ends_with(b"]}"), block_nodes, cost)
        });
        Ok(DealHistory(claims))
    }

    /// Adds up the deals that `counts`, and apart from that what the decided and the undecided ones of blocks took.
    ///
    /// A block's effort is known only as a whole. It counts by the share of its deals that do.
    pub(super) fn tally(
        &mut self,
        mut counts: impl FnMut(&Collator<'a>, &DealHistory) -> Result<bool, BatchError>,
    ) -> Result<(RunningTotal, [CostHistograms; 2]), BatchError> {
        let (mut tally, mut shares) = (RunningTotal::default(), vec![[0; 2]; self.blocks.len()]);
        let mut counted = vec![VerdictCounts::default(); self.runs.len()];
        for known in self.deals()? {
            let known = self.check_interrupt().and(known)?;
            let &StoredVerdict { deal, run, block, class, cost, .. } = known.best();
            if !counts(self, &known)? {
                continue;
            }
            counted[run as usize].add(class);
            match block {
                Some(block) => {
                    tally.count(deal, class, cost);
                    shares[block as usize][usize::from(class == VerdictKind::Unknown)] += 1;
                }
                None => tally.add(deal, class, cost),
            }
        }
        self.runs.iter_mut().zip(counted).for_each(|(run, counted)| run.counted = counted);
        let mut packed = [CostHistograms::default(), CostHistograms::default()];
        self.efforts.rewind().map_err(BatchError::no_room)?;
        for ((line, shares), &(deals, _)) in BufReader::new(&mut self.efforts).lines().zip(shares).zip(&self.blocks) {
            let effort = serde_json::from_str(&line.map_err(BatchError::no_room)?).expect("the collator wrote this");
            packed.iter_mut().zip(shares).for_each(|(packed, share)| packed.absorb(&effort, share.min(deals), deals));
        }
        packed.iter().for_each(|packed| tally.effort.absorb(packed, 1, 1));
        Ok((tally, packed))
    }

    /// The runs of which the last tally counted a result.
    pub(super) fn counted_runs(&self) -> impl Iterator<Item = &StoredRun<'a>> {
        self.runs.iter().filter(|run| run.counted.deals() > 0)
    }

    /// How those runs differ from the one with this header.
    pub(super) fn differences(&self, other: &Header) -> Differences {
        self.counted_runs().fold(Differences::default(), |all, run| all | run.header.differences(other))
    }

    fn check_interrupt(&self) -> Result<(), BatchError> {
        match self.monitor.is_interrupted() {
            true => Err(BatchError::Interrupted),
            false => Ok(()),
        }
    }
}
