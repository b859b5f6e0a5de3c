//! Determinization: each move is tried in many arrangements.
//!
//! Every arrangement is solved with all its cards in view, so the shares flatter a player who cannot undo.

use super::enumeration::Tally;
use super::shared_budget::{GROWTH, SharedBudget, may_yet_be_decided};
use super::{Effort, Estimate, after, still_wins};
use winnable_core::moves::Move;
use winnable_core::position::partial::PartialDeal;
use winnable_core::position::{Deal, Position};
use winnable_core::random::Random;
use winnable_engines::search::Limit;
use winnable_engines::solve::{Length, SolveError, Verdict};

/// Many arrangements searched briefly say more than a few searched to the end.
const NODES_FOR_A_SAMPLE: u64 = 60_000;

/// How the arrangements fared after one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prospect {
    pub first: Move,
    pub tally: Tally,
    /// In how many arrangements the solver's own win began with this move.
    pub chosen: u64,
}

/// Tries up to `samples` arrangements, for `time` at most. If there are no more than that, it tries each once.
pub(super) fn weigh(
    deal: &PartialDeal,
    mut budget: SharedBudget<'_>,
    Effort { samples, time }: Effort,
) -> Result<Estimate, SolveError> {
    budget.hurry(time);
    let moves = Deal::Partial(deal.clone()).legal_moves();
    let few = deal.arrangement_count().filter(|&count| count <= samples.min(budget.most_waiting as u64));
    let trials =
        if few.is_some() { try_all(deal, &moves, &budget) } else { try_samples(deal, samples, &moves, &budget) }?;
    let is_complete = few == Some(trials.len() as u64);

    let mut tally = Tally::default();
    let mut prospects: Vec<_> = moves.iter().map(|&first| Prospect { first, tally, chosen: 0 }).collect();
    for trial in trials {
        tally.add(trial.before);
        for (prospect, verdict) in prospects.iter_mut().zip(trial.after) {
            prospect.tally.add(verdict);
            prospect.chosen += u64::from(trial.chosen == Some(prospect.first));
        }
    }
    Ok(Estimate { prospects, tally, is_complete, nodes: budget.nodes_spent(), ..Estimate::default() })
}

/// The verdicts of one arrangement, before any move and after each.
struct Trial {
    before: Verdict,
    after: Vec<Verdict>,
    chosen: Option<Move>,
}

impl Trial {
    /// `None` if the budget ran out first: half a trial would favour the moves that come early in the list.
    fn run(
        position: &Position,
        moves: &[Move],
        nodes: u64,
        budget: &SharedBudget<'_>,
    ) -> Result<Option<Trial>, SolveError> {
        if budget.check().is_err() {
            return Ok(None);
        }
        let solution = budget.attempt(position, nodes, Length::Any)?;
        let judge = |&first: &Move| match solution.verdict {
            Verdict::Winnable if budget.check_time().is_err() || !still_wins(position, first, &solution.moves) => {
                budget.verdict(|| after(position, &[first]), nodes)
            }
            verdict => Ok(verdict),
        };
        let after = moves.iter().map(judge).collect::<Result<_, _>>()?;
        let trial = Trial { before: solution.verdict, after, chosen: solution.moves.first().copied() };
        let is_open = |verdict| matches!(verdict, Verdict::Unknown(limit) if limit != Limit::Memory);
        let is_cut_short = budget.check().is_err() && trial.verdicts().any(is_open);
        Ok((!is_cut_short).then_some(trial))
    }

    fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        self.after.iter().copied().chain([self.before])
    }
}

fn try_samples(
    deal: &PartialDeal,
    most: u64,
    moves: &[Move],
    budget: &SharedBudget<'_>,
) -> Result<Vec<Trial>, SolveError> {
    let (mut samples, mut trials) =
        (deal.samples(budget.options.seed).take(most.try_into().unwrap_or(usize::MAX)), Vec::new());
    loop {
        let batch: Vec<_> = samples.by_ref().take(budget.most_waiting.min(16 * budget.workers)).collect();
        if batch.is_empty() || budget.check().is_err() {
            return Ok(trials);
        }
        trials.extend(
            budget.map(&batch, |sample| Trial::run(sample, moves, NODES_FOR_A_SAMPLE, budget))?.into_iter().flatten(),
        );
    }
}

/// With no more arrangements to draw, the time that is left goes to deeper searches.
fn try_all(deal: &PartialDeal, moves: &[Move], budget: &SharedBudget<'_>) -> Result<Vec<Trial>, SolveError> {
    let mut open: Vec<(Position, Option<Trial>)> = deal.arrangements().map(|position| (position, None)).collect();
    // If the time runs out, those that were tried are then still a fair sample.
    Random::new(budget.options.seed).shuffle(&mut open);
    let (mut trials, mut nodes) = (Vec::new(), NODES_FOR_A_SAMPLE);
    while !open.is_empty() && budget.check().is_ok() {
        let round = budget.map(&open, |(position, _)| Trial::run(position, moves, nodes, budget))?;
        for ((position, earlier), trial) in std::mem::take(&mut open).into_iter().zip(round) {
            match trial.or(earlier) {
                Some(trial) if !trial.verdicts().any(may_yet_be_decided) => trials.push(trial),
                trial => open.push((position, trial)),
            }
        }
        nodes = nodes.saturating_mul(GROWTH);
    }
    trials.extend(open.into_iter().filter_map(|(_, trial)| trial));
    Ok(trials)
}
