//! Calculation without peeking, for thirteen ranks and four foundations.

pub mod commitment;
mod planner;
pub mod value;

use super::{Plan, View};
use crate::odds::improved;
use commitment::{FOUNDATIONS, MOST_PILES, RANKS};
use planner::Planner;
use winnable_core::cards::Card;

/// The network gives the odds of a player who keeps every promise. Changing them makes the odds so much better.
const FLEXIBILITY: f32 = 1.8;

#[derive(Clone)]
pub(super) struct Calculator(Planner);

fn rank(card: &Card) -> usize {
    card.rank().number() as usize - 1
}

impl Calculator {
    /// It uses four piles at most, so any others must be empty.
    pub(super) fn knows(view: &View) -> bool {
        let is_usual = view.rules().ranks() as usize == RANKS && view.foundations().len() == FOUNDATIONS;
        is_usual && (MOST_PILES..view.rules().columns()).all(|pile| view.column(pile).1.is_empty())
    }

    pub(super) fn new(view: &View) -> Calculator {
        let piles =
            (0..view.rules().columns().min(MOST_PILES)).map(|pile| view.column(pile).1.iter().map(rank).collect());
        let height = |foundation: usize| {
            1 + view
                .rules()
                .foundation_ranks(foundation)
                .take_while(|&top| top != view.foundations()[foundation])
                .count()
        };
        Calculator(Planner::new(&piles.collect::<Vec<_>>(), std::array::from_fn(height)))
    }

    pub(super) fn plan(&mut self, view: &View) -> Option<Plan> {
        let (moves, chance) = self.0.plan(rank(&view.next_card()?))?;
        Some(Plan { moves, chance: (view.rules().columns() > 2).then_some(improved(chance, FLEXIBILITY)) })
    }
}
