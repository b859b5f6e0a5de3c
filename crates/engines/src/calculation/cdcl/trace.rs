//! Hands over the clauses that the search learns, as the raw material of a proof.

use super::fact::Fact;
use super::sharing::Sharing;
use super::{Search, given};
use crate::calculation::setup::Setup;
use crate::calculation::slots::Slots;
use crate::search::{Budget, Limit};
use winnable_core::position::Position;

/// A position that is small enough for CDCL.
pub(crate) struct Tracer {
    deal: Setup,
    slots: Slots,
}

impl Tracer {
    pub(crate) fn new(position: &Position) -> Option<Tracer> {
        let deal = Setup::new(position)?;
        Some(Tracer { slots: Slots::new(&deal)?, deal })
    }

    /// Slots, in the order that gives the empty piles their names.
    pub(crate) fn naming(&self) -> Vec<u8> {
        match Sharing::of(&self.deal) {
            Sharing::UnnamedPair => Vec::new(),
            Sharing::Named(_) => given::naming(&self.deal, &self.slots).into_iter().map(|slot| slot as u8).collect(),
        }
    }

    /// Whether there is a win. `note` is told each learnt clause, and says how many bytes it holds.
    pub(crate) fn wins(&self, budget: Budget<'_>, note: impl FnMut(&[Fact]) -> usize) -> Result<bool, Limit> {
        Search::new(&self.deal, &self.slots, true).map_or(Ok(false), |mut search| search.run(budget, note))
    }
}
