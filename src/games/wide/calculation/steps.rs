//! Lists a position's moves: those to a foundation first, the lowest foundation before the others.

use std::cmp::Reverse;

use super::{Step, WideCalculation, locked_piles, ripe_card};
use crate::games::wide::twin_piles;

/// A card that can go to a foundation.
#[derive(Clone, Copy)]
pub(super) struct Play {
    pub(super) rank: u32,
    /// `None` for the stock.
    pub(super) pile: Option<usize>,
    foundation: u32,
}

impl WideCalculation {
    pub(super) fn list_steps(&self, steps: &mut Vec<Step>) {
        if self.others_only {
            return self.list_parks(steps);
        }
        if self.cuts.locked_piles && locked_piles::is_lost(self) {
            return;
        }
        let mut plays = self.plays();
        let forced = self.cuts.ripe_card && ripe_card::keep_only_ripe(&self.foundations, &mut plays);
        steps.extend(plays.iter().map(|&Play { pile, foundation, .. }| match pile {
            Some(pile) => Step::Unpark { pile: pile as u32, foundation },
            None => Step::Build { foundation },
        }));
        if forced || self.dealt == self.stock.len() {
            return;
        }
        if self.cuts.put_off && !plays.is_empty() { steps.push(Step::Others) } else { self.list_parks(steps) }
    }

    fn plays(&self) -> Vec<Play> {
        let parked = self.piles.tops().map(|(pile, top)| (Some(pile), top.rank));
        let mut plays = Vec::new();
        for (pile, rank) in parked.chain(self.stock.get(self.dealt).map(|&rank| (None, rank))) {
            plays.extend(self.foundations.wanting(rank).map(|foundation| Play { rank, pile, foundation }));
        }
        plays.sort_by_cached_key(|play| {
            let uncovers = play.pile.map_or(u64::MAX, |pile| self.lowest_taker_of_second(pile).into());
            (self.foundations.height(play.foundation), Reverse(play.foundation), uncovers)
        });
        plays
    }

    /// The height of the lowest foundation that wants a pile's second card.
    fn lowest_taker_of_second(&self, pile: usize) -> u32 {
        let takers = self.piles.downwards(pile).nth(1).into_iter().flat_map(|card| self.foundations.wanting(card.rank));
        takers.map(|foundation| self.foundations.height(foundation)).min().unwrap_or(u32::MAX)
    }

    fn list_parks(&self, steps: &mut Vec<Step>) {
        let mut piles =
            if self.cuts.twin_piles { twin_piles::distinct(&self.piles) } else { (0..self.piles.count()).collect() };
        piles.sort_by_cached_key(|&pile| (self.misfit_on(pile, self.stock[self.dealt]), pile));
        steps.extend(piles.into_iter().map(|pile| Step::Park { pile: pile as u32 }));
    }
}
