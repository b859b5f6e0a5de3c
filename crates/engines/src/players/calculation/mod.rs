//! Calculation without peeking, for thirteen ranks and four foundations.

pub mod commitment;
mod planner;
pub mod value;

use super::{Plan, View};
use crate::odds::improved;
use commitment::{FOUNDATIONS, MOST_PILES, RANKS};
use planner::Planner;
use winnable_core::cards::Card;

/// The network gives the odds of a player who keeps every promise. Changing them makes the odds so much better,
/// and so much more for each card that is still to come.
const FLEXIBILITY: f32 = 1.8;
const FLEXIBILITY_PER_CARD: f32 = 0.018;

#[derive(Clone)]
pub(super) struct Calculator(Planner);

fn rank(card: &Card) -> usize {
    card.rank().number() as usize - 1
}

impl Calculator {
    /// It uses four piles at most, so any others must be empty.
    pub(super) fn knows(view: &View) -> bool {
        let is_usual = view.rules().ranks() as usize == RANKS && view.foundations().len() == FOUNDATIONS;
        is_usual
            && !view.foundations().contains(&winnable_core::Rank::EMPTY)
            && (MOST_PILES..view.rules().columns()).all(|pile| view.column(pile).1.is_empty())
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

    /// Up to `most` plans that put the next card in different places, the best first. It takes the first to be followed.
    pub(super) fn plans(&mut self, view: &View, most: usize) -> Vec<Plan> {
        let Some(rank) = view.next_card().as_ref().map(rank) else { return Vec::new() };
        let (mut plans, before) = (Vec::<Plan>::new(), self.0.clone());
        let flexibility = FLEXIBILITY + FLEXIBILITY_PER_CARD * view.unseen().len() as f32;
        for choice in before.choices(rank) {
            let moves =
                if plans.is_empty() { self.0.follow(choice, rank) } else { before.clone().follow(choice, rank) };
            if plans.iter().all(|plan| plan.moves.last() != moves.last()) {
                let chance = (view.rules().columns() > 2).then_some(improved(choice.chance, flexibility));
                plans.push(Plan::estimated(moves, chance));
            }
            if plans.len() >= most {
                break;
            }
        }
        plans
    }
}
