//! Solves a deal with unseen cards in every way that they can lie.

use super::purse::Purse;
use crate::formats::PartialDeal;
use crate::search::Limit;
use crate::solve::{Options, SolveError, Verdict};

/// The orders of six different cards.
pub const MOST_ARRANGEMENTS: u64 = 720;
/// All arrangements are in memory together, so a vast deal may have fewer.
const MOST_CARDS_IN_ALL: usize = 1 << 22;

/// How many arrangements had each verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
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
pub struct Census {
    pub tally: Tally,
    /// What left an arrangement unknown.
    pub limit: Option<Limit>,
    pub nodes: u64,
}

impl Census {
    /// The one verdict that holds without knowing the cards.
    pub fn is_lost(&self) -> bool {
        self.tally.unwinnable == self.tally.total()
    }
}

/// `None`, at once, if the arrangements are too many. The limits are for all of them together.
pub fn census(deal: &PartialDeal, options: &Options) -> Result<Option<Census>, SolveError> {
    options.check(deal.rules().game())?;
    if !has_few_arrangements(deal) {
        return Ok(None);
    }
    let (purse, mut tally, mut limit) = (Purse::new(options), Tally::default(), None);
    for verdict in purse.decide_all(&deal.arrangements().collect::<Vec<_>>())? {
        tally.add(verdict);
        if let Verdict::Unknown(reached) = verdict {
            limit = Some(reached);
        }
    }
    Ok(Some(Census { tally, limit, nodes: purse.nodes_spent() }))
}

pub(super) fn has_few_arrangements(deal: &PartialDeal) -> bool {
    let room = (MOST_CARDS_IN_ALL / deal.stand_in().cards_left()).max(2) as u64;
    deal.arrangement_count().is_some_and(|count| count <= MOST_ARRANGEMENTS.min(room))
}
