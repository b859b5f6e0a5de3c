//! A hint with unseen cards: the blind player's move, beside how each move fares with every card in view.

use std::cmp::Reverse;

use ahash::AHashSet;

use super::determinization::{Prospect, weigh};
use super::enumeration::Tally;
use super::shared_budget::SharedBudget;
use super::{Effort, MOST_CARDS_WEIGHED, MOST_COLUMNS_WEIGHED, lost_anyhow};
use crate::explain::Reason;
use winnable_core::moves::Move;
use winnable_core::position::partial::PartialDeal;
use winnable_core::rules::Family;
use winnable_engines::players::{Expert, Plan, View, hidden_cards, sampling, wins};
use winnable_engines::solve::{Misuse, Options, SolveError};

/// Hints that have led so far without showing a card are taken to go round in circles.
const LONGEST_PLAN: usize = 60;
/// With more, the hint is the move that wins the most arrangements.
const MOST_COLUMNS_PLANNED: usize = 20;
/// Where the player cannot tell its chance, it plays so many sampled games.
const PLAYOUTS: usize = 32;

/// What can be said of a deal with unseen cards.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// What [`Expert`] would do, as far as the next card that shows.
    pub plan: Option<Plan>,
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

pub(super) fn estimate(deal: &PartialDeal, options: &Options, effort: Effort) -> Result<Estimate, SolveError> {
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
    let can_plan = deal.shown_by(None).is_empty() && deal.rules().columns() <= MOST_COLUMNS_PLANNED;
    let plan = can_plan.then(|| steady_plan(deal, &budget)).flatten().map(|plan| with_chance(plan, deal, &budget));
    let mut estimate = weigh(deal, budget, effort)?;
    let Tally { unwinnable, .. } = estimate.tally;
    if estimate.is_complete && unwinnable == estimate.tally.total() {
        estimate.lost = Some(Reason::EveryArrangement(unwinnable));
    }
    estimate.plan = plan.filter(|_| !estimate.is_lost());
    let best = estimate.best();
    let rank = |&Prospect { first, tally, chosen }: &Prospect| {
        (Reverse(tally.winnable), Some(first) != best, tally.unwinnable, Reverse(chosen))
    };
    estimate.prospects.sort_by_key(rank);
    Ok(estimate)
}

/// In Creepy Crawly it also uses any hidden card that the deal names.
fn fresh_plan(deal: &PartialDeal, seed: u64) -> Option<Plan> {
    match deal.rules().family() {
        Family::Crawly if deal.unseen().len() < hidden_cards(deal.stand_in()) => {
            sampling::plan(deal.stand_in(), deal.samples(seed))
        }
        _ => Expert::new(seed).plan(&View::of(deal.stand_in())),
    }
}

/// Each hint comes from a new player, whose plan may differ from the last one's. So this follows their first moves. If
/// those reach a card, they will from every later position too. If not, it takes the shortest way to one, which gets
/// shorter with each hint. Either way, hints make progress.
fn steady_plan(deal: &PartialDeal, budget: &SharedBudget<'_>) -> Option<Plan> {
    let seed = budget.options.seed;
    let first = fresh_plan(deal, seed)?;
    if deal.rules().has_waste_piles() {
        return Some(first);
    }
    let (mut now, mut moves, mut seen) = (deal.clone(), vec![first.moves[0]], AHashSet::new());
    while seen.insert(now.stand_in().clone()) && moves.len() <= LONGEST_PLAN {
        if now.play(moves[moves.len() - 1]).is_err() || hidden_cards(now.stand_in()) < hidden_cards(deal.stand_in()) {
            return Some(Plan { moves, ..first });
        }
        if budget.check_time().is_err() {
            return Some(first);
        }
        let Some(plan) = fresh_plan(&now, seed) else { break };
        moves.push(plan.moves[0]);
    }
    Some(Plan { moves: sampling::shortest_way(deal.stand_in()).unwrap_or(first.moves), ..first })
}

fn with_chance(plan: Plan, deal: &PartialDeal, budget: &SharedBudget<'_>) -> Plan {
    let (seed, is_small) = (budget.options.seed, deal.stand_in().cards_left() <= 104);
    let play = |game| budget.check_time().ok().map(|()| u8::from(wins(&game, &mut Expert::hasty(seed)) == Ok(true)));
    let won = || deal.samples(seed).take(PLAYOUTS).map(play).sum::<Option<u8>>();
    Plan { chance: plan.chance.or_else(|| Some(f32::from(is_small.then(won)??) / PLAYOUTS as f32)), ..plan }
}
