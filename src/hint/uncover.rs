//! Ways to an unseen card.
//!
//! Until an unseen card shows, all arrangements allow the same moves, so any one of them can stand for the rest. Every
//! win shows every card. So if no unseen card can be reached, the deal is lost however they lie.

use indexmap::IndexMap;

use super::shared_budget::SharedBudget;
use winnable_core::moves::Move;
use winnable_core::position::Position;
use winnable_core::position::partial::{PartialDeal, Slot};
use winnable_engines::search::{Limit, Outcome};

/// Whether an unseen card is in view at `position`, which was reached from an arrangement of `deal`.
fn has_uncovered(deal: &PartialDeal, position: &Position) -> bool {
    // Calculation's next card is looked at before it is placed.
    let looked_at = usize::from(position.rules().draws_singly());
    let drawn = deal.stand_in().stock().len() - position.stock().len() + looked_at;
    deal.unseen().iter().any(|&slot| slot < Slot::Stock(drawn) || slot.is_exposed_in(position))
}

/// A win of one arrangement, up to where it first shows an unseen card.
pub(super) fn cut_at_first_unseen(deal: &PartialDeal, mut win: Vec<Move>) -> Vec<Move> {
    let mut position = deal.stand_in().clone();
    let shows = |&played: &Move| position.play(played).is_ok() && has_uncovered(deal, &position);
    let last = win.iter().position(shows).expect("a win shows every card");
    win.truncate(last + 1);
    win
}

/// The fewest moves that show an unseen card, by breadth-first search of at most `nodes` positions.
pub(super) fn nearest_unseen(deal: &PartialDeal, nodes: usize, budget: &SharedBudget<'_>) -> Outcome<Move> {
    let start = deal.stand_in();
    let room = budget.options.memory / (400 + 8 * start.cards_left() + 64 * start.columns().len());
    // Each position has the index of the one before it, and the move from there.
    let mut seen = IndexMap::<Position, (usize, Move), ahash::RandomState>::default();
    seen.insert(start.clone(), (0, Move::DEAL));
    for index in 0..nodes {
        let Some((position, _)) = seen.get_index(index) else { return Outcome::Lost };
        if let Err(limit) = budget.check().and(if seen.len() > room { Err(Limit::Memory) } else { Ok(()) }) {
            return Outcome::Stopped(limit);
        }
        budget.spend(1);
        let position = position.clone();
        for played in position.legal_moves() {
            let next = super::after(&position, &[played]);
            if has_uncovered(deal, &next) {
                let back = std::iter::successors(Some((index, played)), |&(at, _)| (at > 0).then(|| seen[at]));
                let mut moves: Vec<Move> = back.map(|(_, played)| played).collect();
                moves.reverse();
                return Outcome::Won(moves);
            }
            seen.entry(next).or_insert((index, played));
        }
    }
    Outcome::Stopped(Limit::Nodes)
}
