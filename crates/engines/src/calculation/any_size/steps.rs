//! Lists a position's moves: those to a foundation first, the lowest foundation before the others.

use std::cmp::Reverse;

use super::misfit::MOST_FOUNDATIONS_WEIGHED;
use super::{AnySizeCalculation, Step, locked_piles, sure_play};
use crate::any_size::staged_moves::{LOOKED_AT, MOST_PROMISING, Page};
use crate::any_size::twin_piles;

/// A card that is free to move.
#[derive(Clone, Copy)]
struct Open {
    rank: u32,
    /// `None` for the stock.
    pile: Option<usize>,
}

/// A card, and a foundation that takes it.
type Play = (Open, u32);

impl AnySizeCalculation {
    pub(super) fn list_steps(&self, steps: &mut Vec<Step>) {
        if let Some(page) = self.page {
            return self.list_page(page, steps);
        }
        if self.cuts.locked_piles && locked_piles::is_lost(self) {
            return;
        }
        let (looked_at, kept) =
            if self.cuts.staged_moves { (LOOKED_AT, MOST_PROMISING) } else { (usize::MAX, usize::MAX) };
        let mut plays = self.best_first(self.plays().take(looked_at));
        let has_others = plays.len() > kept || self.next_card().is_some();
        plays.truncate(kept);
        let is_sure = |card: &Open| self.cuts.sure_play && sure_play::is_sure(&self.foundations, card.rank);
        if let Some(sure) = plays.iter().map(|play| play.0).find(is_sure) {
            return steps.extend(self.best_first(self.plays_of(sure)).into_iter().map(step_of));
        }
        steps.extend(plays.iter().copied().map(step_of));
        if !self.cuts.staged_moves {
            self.list_parks(self.places_to_park().collect(), steps);
        } else if plays.is_empty() {
            self.list_page(Page::FIRST, steps);
        } else if has_others {
            steps.push(Step::TurnTo(Page::FIRST));
        }
    }

    fn list_page(&self, page: Page, steps: &mut Vec<Step>) {
        let parks = self.places_to_park().map(|pile| Step::Park { pile: pile as u32 });
        let ((listed, next), mut piles) = (page.of(parks.chain(self.plays().map(step_of))), Vec::new());
        for step in listed {
            match step {
                Step::Park { pile } => piles.push(pile as usize),
                play => steps.push(play),
            }
        }
        self.list_parks(piles, steps);
        steps.extend(next.map(Step::TurnTo));
    }

    fn next_card(&self) -> Option<u32> {
        self.stock.get(self.dealt).copied()
    }

    fn plays(&self) -> impl Iterator<Item = Play> {
        let parked = self.piles.tops().map(|(pile, top)| Open { rank: top.rank, pile: Some(pile) });
        parked.chain(self.next_card().map(|rank| Open { rank, pile: None })).flat_map(|card| self.plays_of(card))
    }

    fn plays_of(&self, card: Open) -> impl Iterator<Item = Play> {
        self.foundations.wanting(card.rank).map(move |foundation| (card, foundation))
    }

    fn best_first(&self, plays: impl Iterator<Item = Play>) -> Vec<Play> {
        let mut plays: Vec<Play> = plays.collect();
        plays.sort_by_cached_key(|&(card, foundation)| {
            let uncovers = card.pile.map_or(u64::MAX, |pile| self.lowest_taker_of_second(pile).into());
            (self.foundations.height(foundation), Reverse(foundation), uncovers)
        });
        plays
    }

    /// The height of the lowest foundation that wants a pile's second card.
    fn lowest_taker_of_second(&self, pile: usize) -> u32 {
        let takers = self.piles.downwards(pile).nth(1).into_iter().flat_map(|card| self.foundations.wanting(card.rank));
        takers.take(MOST_FOUNDATIONS_WEIGHED).map(|taker| self.foundations.height(taker)).min().unwrap_or(u32::MAX)
    }

    fn places_to_park(&self) -> std::ops::Range<usize> {
        0..self.next_card().map_or(0, |_| self.piles.count())
    }

    fn list_parks(&self, mut piles: Vec<usize>, steps: &mut Vec<Step>) {
        if self.cuts.twin_piles {
            twin_piles::keep_distinct(&self.piles, &mut piles);
        }
        piles.sort_by_cached_key(|&pile| (self.misfit_on(pile, self.stock[self.dealt]), pile));
        steps.extend(piles.into_iter().map(|pile| Step::Park { pile: pile as u32 }));
    }
}

fn step_of((card, foundation): Play) -> Step {
    match card.pile {
        Some(pile) => Step::Unpark { pile: pile as u32, foundation },
        None => Step::Build { foundation },
    }
}
