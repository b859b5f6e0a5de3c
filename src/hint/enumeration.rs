//! Enumeration: solves a deal with unseen cards in every way that they can lie.

use super::shared_budget::SharedBudget;
use winnable_core::position::partial::PartialDeal;
use winnable_engines::search::Limit;
use winnable_engines::solve::{Options, SolveError, Verdict};

/// The orders of six different cards.
const MOST_ARRANGEMENTS: u64 = 720;
/// A vast deal may have fewer.
const MOST_CARDS_IN_ALL: usize = 1 << 22;

/// How many arrangements had each verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Tally {
    pub winnable: u64,
    pub unwinnable: u64,
    pub unknown: u64,
}

impl Tally {
    pub fn total(&self) -> u64 {
        self.winnable + self.unwinnable + self.unknown
    }

    pub(super) fn add(&mut self, verdict: Verdict) {
        *match verdict {
            Verdict::Winnable => &mut self.winnable,
            Verdict::Unwinnable => &mut self.unwinnable,
            Verdict::Unknown(_) => &mut self.unknown,
        } += 1;
    }
}

/// The verdicts of all the arrangements, which are equally likely.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Enumeration {
    pub tally: Tally,
    /// What left an arrangement unknown.
    pub limit: Option<Limit>,
    pub nodes: u64,
}

impl Enumeration {
    /// The one verdict that holds without knowing the cards.
    pub fn is_lost(&self) -> bool {
        self.tally.unwinnable == self.tally.total()
    }
}

/// Solves every arrangement of the unseen cards.
///
/// `None`, at once, if there are more than 720. The limits are for all of them together.
pub fn enumerate(deal: &PartialDeal, options: &Options) -> Result<Option<Enumeration>, SolveError> {
    options.check(deal.rules().game())?;
    if !has_few_arrangements(deal) {
        return Ok(None);
    }
    let (budget, mut tally, mut limit) = (SharedBudget::new(options, deal.stand_in()), Tally::default(), None);
    let numbers: Vec<usize> = (0..deal.arrangement_count().unwrap_or(0) as usize).collect();
    let arrangement = |&number: &usize| deal.arrangement(number);
    for verdict in budget.decide_all(&numbers, arrangement)? {
        tally.add(verdict);
        if let Verdict::Unknown(reached) = verdict {
            limit = Some(reached);
        }
    }
    Ok(Some(Enumeration { tally, limit, nodes: budget.nodes_spent() }))
}

pub(super) fn has_few_arrangements(deal: &PartialDeal) -> bool {
    let room = (MOST_CARDS_IN_ALL / deal.stand_in().cards_left()).max(2) as u64;
    deal.arrangement_count().is_some_and(|count| count <= MOST_ARRANGEMENTS.min(room))
}
