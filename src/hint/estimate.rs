//! A hint with unseen cards: the blind player's best plans, beside how each move fares with every card in view.

use std::cmp::Reverse;
use std::time::Duration;

use web_time::Instant;

use super::determinization::{Prospect, weigh};
use super::enumeration::Tally;
use super::progress::steady_line;
use super::shared_budget::SharedBudget;
use super::{Effort, MOST_CARDS_WEIGHED, MOST_COLUMNS_WEIGHED, lost_anyhow};
use crate::explain::Reason;
use winnable_core::moves::Move;
use winnable_core::played::Played;
use winnable_core::position::partial::PartialDeal;
use winnable_engines::players::{Expert, Plan, correct_chances};
use winnable_engines::solve::{Misuse, Options, SolveError};

const MOST_PLANS: usize = 3;
/// With more, the hint is the move that wins the most arrangements.
const MOST_COLUMNS_PLANNED: usize = 20;

/// What can be said of a deal with unseen cards.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// What [`Expert`] would do, as far as the next card that shows.
    pub plan: Option<Plan>,
    /// The next best plans, which lead to other cards.
    pub others: Vec<Plan>,
    /// Why the deal is lost however the unseen cards lie, if that was shown.
    pub lost: Option<Reason>,
    /// The legal moves, by their wins over some arrangements with every card in view. It may be empty if it is `lost`.
    pub prospects: Vec<Prospect>,
    /// The verdicts of those arrangements before any move.
    pub tally: Tally,
    /// Whether every arrangement was tried.
    pub is_complete: bool,
    pub nodes: u64,
}

impl Estimate {
    /// The move to make, unless the deal is lost.
    pub fn best(&self) -> Option<Move> {
        let planned = self.plan.as_ref().map(|plan| plan.moves[0]);
        planned.or(self.prospects.first().map(|prospect| prospect.first)).filter(|_| !self.is_lost())
    }

    /// Whether the deal is lost however the unseen cards lie.
    pub fn is_lost(&self) -> bool {
        self.lost.is_some()
    }
}

pub(super) fn estimate(
    game: &Played,
    deal: &PartialDeal,
    options: &Options,
    effort: Effort,
) -> Result<Estimate, SolveError> {
    if deal.stand_in().cards_left() > MOST_CARDS_WEIGHED {
        return Err(Misuse::TooLargeForHint { most: MOST_CARDS_WEIGHED, noun: "card" }.into());
    }
    if deal.rules().columns() > MOST_COLUMNS_WEIGHED {
        return Err(Misuse::TooLargeForHint { most: MOST_COLUMNS_WEIGHED, noun: deal.rules().column_noun() }.into());
    }
    let budget = SharedBudget::new(options, deal.stand_in());
    if let lost @ Some(_) = lost_anyhow(deal, options) {
        return Ok(Estimate { lost, ..Estimate::default() });
    }
    let (start, mut plans) = (Instant::now(), Vec::new());
    if deal.rules().columns() <= MOST_COLUMNS_PLANNED {
        // The arrangements get their share of any limit.
        let time = effort.time.or(options.time_limit).map(|time| if effort.samples > 0 { time / 2 } else { time });
        plans = self::plans(game, deal, &budget, time)?;
    }
    let time = effort.time.map(|time| time.saturating_sub(start.elapsed()).max(time / 2));
    let mut estimate = weigh(deal, budget, Effort { time, ..effort })?;
    let Tally { unwinnable, .. } = estimate.tally;
    if estimate.is_complete && unwinnable == estimate.tally.total() {
        estimate.lost = Some(Reason::EveryArrangement(unwinnable));
    }
    if !estimate.is_lost() {
        let mut plans = plans.into_iter();
        (estimate.plan, estimate.others) = (plans.next(), plans.collect());
    }
    let best = estimate.best();
    let rank = |&Prospect { first, tally, chosen }: &Prospect| {
        (Reverse(tally.winnable), Some(first) != best, tally.unwinnable, Reverse(chosen))
    };
    estimate.prospects.sort_by_key(rank);
    Ok(estimate)
}

/// The best first. Exact endings and games played out stop after `time`, and at the budget's limit.
fn plans(
    game: &Played,
    deal: &PartialDeal,
    budget: &SharedBudget<'_>,
    time: Option<Duration>,
) -> Result<Vec<Plan>, SolveError> {
    let (seed, start) = (budget.options.seed, Instant::now());
    let has_time = || budget.check_time().is_ok() && time.is_none_or(|time| start.elapsed() < time);
    let mut plans = Expert::advice(seed, game.reached(), MOST_PLANS, &has_time);
    if let Some(best) = plans.first_mut().filter(|_| !deal.rules().has_waste_piles()) {
        let line = steady_line(game, |other| {
            Ok(match other {
                _ if other == game.reached() => Some(best.moves.clone()),
                _ if budget.check_time().is_err() => None,
                _ => Expert::advice(seed, other, 1, &has_time).pop().map(|plan| plan.moves),
            })
        })?;
        if let Some(line) = line.filter(|line| *line != best.moves) {
            // The chance stands, as near as can be told, for the line that earlier hints have begun.
            (best.moves, best.is_exact) = (line, false);
            plans.truncate(1);
        }
    }
    correct_chances(&mut plans, deal, seed, &has_time);
    Ok(plans)
}
