//! Solves every deal of a source, and counts the verdicts.

use std::cell::Cell;
use std::path::PathBuf;
use std::time::Duration;

use super::allotment::{Allotment, CHECKING_MEMORY};
use super::file::{Header, Locked};
use super::record::RatingLog;
use super::resume::Resumed;
use super::stats::{Cost, RunningTotal, Summary, VerdictCounts, VerdictKind};
use super::workers::work_through;
use super::{BatchError, Shard, Source};
use crate::explain::in_cards;
use crate::formats::DealId;
use crate::proof::{NoProof, prove};
use winnable_core::moves::Move;
use winnable_core::position::Column;
use winnable_core::rules::Rules;
use winnable_engines::players::Contestant;
use winnable_engines::search::{Limit, SpareThreads};
use winnable_engines::solve::{Length, Options, Verdict, solve_with_spare};

thread_local! {
    /// Those of the deal that this thread rated last. Allocating them anew would take a tenth of an easy deal's time.
    static LAST_COLUMNS: Cell<Vec<Column>> = const { Cell::new(Vec::new()) };
}

const MOST_REFUSALS_NAMED: usize = 20;

/// How to rate deals. Start from [`Rating::default`] and set what you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Rating {
    /// `threads` and `memory` are for the whole run, and the limits for each deal. `length` gives way to `wins`.
    pub options: Options,
    pub shard: Shard,
    /// A result file, to be made or gone on with: JSON Lines, or CSV if its name ends in `.csv`. One that holds another
    /// kind of `wins` is refused, and so is one of another search unless `retry_unknown` is set.
    pub out: Option<PathBuf>,
    /// The verdicts that get a line a deal in the file; `None` is all.
    pub keep: Option<Vec<VerdictKind>>,
    /// Whether the file's undecided deals are solved again.
    pub retry_unknown: bool,
    /// How short to make each win; the summary then has their lengths. By default, tidy if `moves` are wanted.
    pub wins: Option<Length>,
    /// Whether each win comes with its moves.
    pub moves: bool,

    /// If set, each loss is proved in at most so many bytes, and the proof is checked.
    pub check: Option<u64>,
    /// Plays the deals, in place of the solver.
    pub(super) contestant: Option<Contestant>,
}

/// The result for one deal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// Deal files are numbered from 1; [`Source::name`] has their names.
    pub deal: DealId,
    pub rules: Rules,
    pub verdict: Verdict,
    pub nodes: u64,
    pub elapsed: Duration,
    /// The number of moves in the win.
    pub length: Option<u32>,
    /// True only if no win has fewer.
    pub shortest: bool,
    /// After a search for the fewest moves: no win has fewer than this.
    pub lower_bound: Option<u32>,
    pub moves: Option<Vec<Move>>,
    /// Of a loss that gets a line in the file, if it has a reason in cards.
    pub reason: Option<String>,
    /// How the proof of a loss went, under [`Rating::check`].
    pub proof: Option<Result<(), NoProof>>,
}

impl Finding {
    pub(super) fn cost(&self) -> Cost {
        let length = self.length.filter(|_| self.verdict == Verdict::Winnable);
        Cost { nodes: self.nodes, nanoseconds: self.elapsed.as_nanos() as u64, length, lower_bound: self.lower_bound }
    }
}

/// How far a rating has got.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The results since the last report, in no fixed order.
    pub latest: &'a [Finding],
    /// With the results that were in the file.
    pub counts: VerdictCounts,
    pub solved: u64,
    pub to_solve: u128,
}

/// What a rating found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Rated {
    /// Of the deals that were asked for and have a result, from this run or from the file.
    pub summary: Summary,
    pub asked_for: u128,
    /// How many deals this run solved.
    pub solved: u64,
    /// What was wrong with each deal file that could not be solved.
    pub skipped: Vec<BatchError>,
    /// Whether the file now has several lines for some deal. [`table`](super::table()) leaves out the superseded ones.
    pub has_superseded: bool,
    pub proofs: Proofs,
}

/// How [`Rating::check`] went, for the losses that this run found.
#[derive(Clone, Debug, Default, serde::Serialize)]
#[non_exhaustive]
pub struct Proofs {
    pub checked: u64,
    /// The losses whose proofs would pass a limit.
    pub refused: u64,
    /// By the deal's name.
    #[serde(skip)]
    pub first_refusals: Vec<(String, NoProof)>,
}

impl Rating {
    /// Runs until every deal has a result or the options' monitor is interrupted. An error interrupts it too.
    ///
    /// `watch` is called at least twenty times a second, from any thread, and sees each new result once.
    pub fn run(&self, source: &Source, mut watch: impl FnMut(Progress<'_>) + Send) -> Result<Rated, BatchError> {
        source.game().map_or(Ok(()), |game| self.options.check(game))?;
        let mut rated = Rated { asked_for: self.shard.count(&source.deals), ..Rated::default() };
        let mut tally = RunningTotal::default();
        if let Some(path) = &self.out {
            let (file, header) = (Locked::to_append(path)?, Header::new(source, self));
            let monitor = &self.options.monitor;
            let resumed;
            (resumed, tally) = Resumed::survey(path, &file, &header, source, self.shard, self.retry_unknown, monitor)?;
            let (mut recorder, mut retried) = (RatingLog::new(resumed.writer(path, &file)?, self, &source.names), 0);
            let watch = |progress: Progress<'_>| {
                retried += progress.latest.iter().filter(|finding| resumed.was_retry(finding.deal)).count() as u64;
                watch(progress);
            };
            let solved = self.solve_all(source, resumed.left()?, &mut tally, &mut rated, Some(&mut recorder), watch);
            solved.and(recorder.finish())?;
            rated.has_superseded = resumed.has_superseded || retried > 0;
            // The undecided deals that were not reached must still count against the interval.
            tally.counts.unknown += resumed.retries - retried;
        } else {
            self.solve_all(source, self.shard.share(&source.deals).map(Ok), &mut tally, &mut rated, None, watch)?;
        }
        Ok(Rated { summary: tally.summary(&source.names, self.wins.is_some() || self.contestant.is_some()), ..rated })
    }

    /// How many deals are solved side by side: fewer than the threads, if the memory has no room for them.
    pub fn workers(&self, source: &Source) -> usize {
        self.allotment(source, u128::MAX).workers
    }

    pub(super) fn allotment(&self, source: &Source, deals: u128) -> Allotment {
        Allotment::new(&self.options, deals, source.largest(), self.check.is_some() || self.contestant.is_some())
    }

    /// Whether such deals get a line, if there is a file.
    pub(super) fn keeps(&self, class: VerdictKind) -> bool {
        self.keep.as_ref().is_none_or(|keep| keep.contains(&class))
    }

    fn solve_all(
        &self,
        source: &Source,
        deals: impl Iterator<Item = Result<DealId, BatchError>> + Send,
        tally: &mut RunningTotal,
        rated: &mut Rated,
        mut recorder: Option<&mut RatingLog<'_>>,
        mut watch: impl FnMut(Progress<'_>) + Send,
    ) -> Result<(), BatchError> {
        let to_solve = rated.asked_for - u128::from(tally.counts.deals());
        let allotment = self.allotment(source, to_solve);
        let usual = if self.moves && self.keeps(VerdictKind::Winnable) { Length::Tidy } else { Length::Any };
        let options = Options { memory: allotment.memory, length: self.wins.unwrap_or(usual), ..self.options.clone() };
        let spare = SpareThreads::new(if allotment.is_repeatable {
            0
        } else {
            options.threads.saturating_sub(allotment.workers)
        });
        let solve = |deal| match self.rate_deal(source, deal, &options, &spare) {
            // One bad file does not stop the others. Anything else that goes wrong does.
            Err(cause) if cause.is_mistake() && source.names.are_files() => Ok(Err(cause)),
            found => found.map(Ok),
        };
        let (mut busy, mut left) = (allotment.workers as u128, to_solve);
        let collect = |results: Vec<Result<Option<Finding>, BatchError>>| {
            left = left.saturating_sub(results.len() as u128);
            // Workers with nothing left to take join the searches that are still going.
            while busy > left && !allotment.is_repeatable {
                spare.add_one();
                busy -= 1;
            }
            let found = |result: Result<_, _>| result.map_err(|cause| rated.skipped.push(cause)).ok()?;
            let latest: Vec<Finding> = results.into_iter().filter_map(found).collect();
            for finding in &latest {
                tally.add(finding.deal, finding.verdict.into(), finding.cost());
                rated.add(finding, source);
            }
            watch(Progress { latest: &latest, counts: tally.counts, solved: rated.solved, to_solve });
            recorder.as_mut().map_or(Ok(()), |recorder| recorder.record(latest))
        };
        let most = to_solve.try_into().unwrap_or(usize::MAX);
        work_through(deals.take(most), allotment.workers, &options.monitor, solve, collect)
    }

    /// All that is done for one deal. An interrupted deal has no result.
    fn rate_deal(
        &self,
        source: &Source,
        deal: DealId,
        options: &Options,
        spare: &SpareThreads,
    ) -> Result<Option<Finding>, BatchError> {
        if let Some(contestant) = &self.contestant {
            let game = super::blind::play(source, deal, contestant, options)?;
            return Ok(game.map(|game| Finding { moves: game.moves.filter(|_| self.moves), ..game }));
        }
        let position = source.position_over(deal, LAST_COLUMNS.take())?;
        let solution = solve_with_spare(&position, options, spare)
            .map_err(|error| BatchError::from(error).in_deal(source.name(deal)))?;
        let (is_won, is_lost) = (solution.verdict == Verdict::Winnable, solution.verdict == Verdict::Unwinnable);
        let proof = self.check.filter(|_| is_lost).map(|most| {
            let options = Options { memory: options.memory.saturating_add(CHECKING_MEMORY), ..options.clone() };
            prove(&position, &solution, &options, most).map(drop)
        });
        match &proof {
            Some(Err(fault @ NoProof::Fault(_))) => {
                return Err(BatchError::Proving(fault.clone()).in_deal(source.name(deal)));
            }
            Some(_) if options.monitor.is_interrupted() => return Ok(None),
            _ if solution.verdict == Verdict::Unknown(Limit::Interrupted) => return Ok(None),
            _ => {}
        }
        let wants_reason = is_lost && self.out.is_some() && self.keeps(VerdictKind::Unwinnable);
        let finding = Finding {
            deal,
            rules: *position.rules(),
            verdict: solution.verdict,
            nodes: solution.nodes,
            elapsed: solution.elapsed,
            length: is_won.then_some(solution.moves.len() as u32),
            shortest: solution.shortest,
            lower_bound: solution.lower_bound(),
            moves: (is_won && self.moves).then_some(solution.moves),
            reason: wants_reason.then(|| in_cards(&position)).flatten().map(|reason| reason.to_string()),
            proof,
        };
        // A file's deal is read afresh, and would then be held twice.
        if !source.names.are_files() {
            LAST_COLUMNS.set(position.columns);
        }
        Ok(Some(finding))
    }
}

impl Rated {
    fn add(&mut self, finding: &Finding, source: &Source) {
        self.solved += 1;
        match &finding.proof {
            Some(Ok(())) => self.proofs.checked += 1,
            Some(Err(why)) => {
                self.proofs.refused += 1;
                self.proofs.first_refusals.push((source.name(finding.deal), why.clone()));
                self.proofs.first_refusals.truncate(MOST_REFUSALS_NAMED);
            }
            None => {}
        }
    }
}
