//! Solves every deal of a source, and counts the verdicts.

use std::path::Path;
use std::sync::Mutex;

use super::file::{Header, Writer};
use super::keys::{Key, Names, Spans};
use super::record::{Finding, Recorder};
use super::resume::{self, Resumed, Resuming};
use super::stats::{Class, Cost, Counts, Summary, Tally};
use super::work::{Backlog, work_through};
use super::{BatchError, Checker, Shard, Source};
use crate::explain::in_cards;
use crate::search::{Limit, Monitor, SpareThreads};
use crate::solve::{Length, Options, Verdict, solve_with_spare};

pub struct Rating<'a> {
    pub source: &'a Source,
    pub shard: Shard,
    /// `threads` and `memory` are for the whole run, and the limits for each deal.
    pub options: &'a Options,
    pub output: Option<Output<'a>>,
    /// If every loss is to be proved.
    pub checker: Option<&'a Checker>,
}

/// A result file, to be made or gone on with.
#[derive(Clone, Copy)]
pub struct Output<'a> {
    pub path: &'a Path,
    /// The verdicts that get a line a deal; `None` is all.
    pub keep: Option<&'a [Class]>,
    pub moves: bool,
    pub retry_unknown: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// With the results that were in the file.
    pub counts: Counts,
    pub solved: u64,
    pub to_solve: u128,
}

#[derive(Clone, Debug)]
pub struct Rated {
    /// Of the deals that were asked for and have a result, from this run or from the file.
    pub summary: Summary,
    pub asked_for: u128,
    /// How many deals this run solved.
    pub solved: u64,
    /// What was wrong with each deal file that could not be solved.
    pub skipped: Vec<String>,
}

impl Rating<'_> {
    /// Runs until every deal has a result or the options' monitor is interrupted. An error interrupts it too.
    pub fn run(&self, progress: impl FnMut(Progress) + Send) -> Result<Rated, BatchError> {
        if let Some(game) = self.source.game() {
            self.options.check(game)?;
        }
        let (names, all) = self.source.keys()?;
        let wanted: Spans = all.iter().filter_map(|&span| self.shard.share(span)).collect();
        let asked_for = wanted.count();
        let rated =
            |tally: &Tally, (solved, skipped)| Rated { summary: tally.summary(&names), asked_for, solved, skipped };
        let Some(Output { path, keep, retry_unknown, .. }) = self.output else {
            let mut tally = Tally::default();
            let solved = self.solve_all(wanted.into(), &names, &mut tally, None, progress)?;
            return Ok(rated(&tally, solved));
        };

        let mut header = Header::new(self.source, all.iter().map(|span| span.count).sum(), self.shard, self.options);
        header.keep = keep.map(<[_]>::to_vec);
        let file = resume::open(path)?;
        let resuming = || Resuming { path, file: &file, header: &header, names: &names, wanted: &wanted };
        let Resumed { mut done, left, retries, ending, last_run } =
            resuming().survey(retry_unknown, &self.options.monitor)?;
        let writer = Writer::new(path, &file, ending, &header, last_run.as_ref())?;
        let mut recorder = Recorder::new(writer, &names, keep, self.shard.of.into());
        let solved = self.solve_all(left, &names, &mut done, Some(&mut recorder), progress);
        let finished = recorder.finish();
        let solved = solved?;
        finished?;
        if retries > 0 && u128::from(done.counts.deals()) < asked_for {
            // The undecided deals that were not reached must still count against the interval.
            done = resuming().survey(false, &Monitor::default())?.done;
        }
        Ok(rated(&done, solved))
    }

    fn solve_all(
        &self,
        deals: Backlog,
        names: &Names,
        tally: &mut Tally,
        mut recorder: Option<&mut Recorder<'_>>,
        mut progress: impl FnMut(Progress) + Send,
    ) -> Result<(u64, Vec<String>), BatchError> {
        let (to_solve, earlier) = (deals.count(), tally.counts.deals());
        let plan = self.source.plan(self.options, to_solve);
        let keeps = |class| self.output.is_some_and(|output| output.keep.is_none_or(|keep| keep.contains(&class)));
        let wants_moves = self.output.is_some_and(|output| output.moves) && keeps(Class::Winnable);
        let length = if wants_moves { Length::Tidy } else { Length::Any };
        let idle = if plan.is_repeatable { 0 } else { self.options.threads.saturating_sub(plan.workers) };
        let solver = Solver {
            source: self.source,
            names,
            options: Options { memory: plan.memory, length, ..self.options.clone() },
            spare_threads: SpareThreads::new(idle),
            skipped: Mutex::default(),
            wants_reasons: keeps(Class::Unwinnable),
            checker: self.checker,
        };
        let collect = |findings: &mut Vec<Finding>| {
            findings.iter().for_each(|finding| tally.add(finding.key, finding.verdict.into(), finding.cost));
            progress(Progress { counts: tally.counts, solved: tally.counts.deals() - earlier, to_solve });
            recorder.as_mut().map_or(Ok(()), |recorder| recorder.record(findings.drain(..)))
        };
        let retire = || {
            if !plan.is_repeatable {
                solver.spare_threads.add_one();
            }
        };
        work_through(deals, plan.workers, &self.options.monitor, |key| solver.rate_deal(key), collect, retire)?;
        Ok((tally.counts.deals() - earlier, solver.skipped.into_inner().expect("no worker panicked")))
    }
}

/// What the workers share.
struct Solver<'a> {
    source: &'a Source,
    names: &'a Names,
    options: Options,
    spare_threads: SpareThreads,
    skipped: Mutex<Vec<String>>,
    wants_reasons: bool,
    checker: Option<&'a Checker>,
}

impl Solver<'_> {
    /// All that is done for one deal. An interrupted deal has no result.
    fn rate_deal(&self, key: Key) -> Result<Option<Finding>, BatchError> {
        let position = match self.source.position(key, self.names) {
            Ok(position) => position,
            Err(cause) => return self.skip(key, BatchError::Input(cause)),
        };
        let solution = match solve_with_spare(&position, &self.options, &self.spare_threads) {
            Ok(solution) if solution.verdict == Verdict::Unknown(Limit::Interrupted) => return Ok(None),
            Ok(solution) => solution,
            Err(error) => return self.skip(key, BatchError::from(error).in_deal(self.names.name(key))),
        };
        let is_lost = solution.verdict == Verdict::Unwinnable;
        if let Some(checker) = self.checker.filter(|_| is_lost) {
            checker.check(&position, &solution, &self.options, || self.names.name(key))?;
            if self.options.monitor.is_interrupted() {
                return Ok(None);
            }
        }
        let reason = (is_lost && self.wants_reasons).then(|| in_cards(&position)).flatten().map(|reason| reason.words);
        let cost = Cost { nodes: solution.nodes, nanoseconds: solution.elapsed.as_nanos() as u64 };
        let has_moves = self.options.length != Length::Any && solution.verdict == Verdict::Winnable;
        let moves = has_moves.then_some(solution.moves);
        Ok(Some(Finding { key, rules: *position.rules(), verdict: solution.verdict, cost, moves, reason }))
    }

    /// One bad file does not stop the others. Anything else that goes wrong does.
    fn skip(&self, key: Key, error: BatchError) -> Result<Option<Finding>, BatchError> {
        match error {
            BatchError::Input(cause) if key.file_index().is_some() => {
                self.skipped.lock().expect("no worker panicked").push(cause);
                Ok(None)
            }
            error => Err(error),
        }
    }
}
