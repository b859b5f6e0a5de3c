//! Ways to an unseen card.
//!
//! Until an unseen card shows, all arrangements allow the same moves, so any one of them can stand for the rest. Every
//! win shows every card. So if no unseen card can be reached, the deal is lost however they lie.

use super::shared_budget::SharedBudget;
use winnable_core::cards::Card;
use winnable_core::moves::Move;
use winnable_core::position::Position;
use winnable_core::position::partial::{PartialDeal, Slot};
use winnable_engines::search::{Limit, Outcome, nearest};

/// Whether an unseen card is in view at `position`, which was reached from an arrangement of `deal`.
fn has_uncovered(deal: &PartialDeal, position: &Position) -> bool {
    // Calculation's next card is looked at before it is placed.
    let looked_at = usize::from(position.rules().draws_singly());
    let drawn = deal.stand_in().stock().len() - position.stock().len() + looked_at;
    deal.unseen().iter().any(|&slot| slot < Slot::Stock(drawn) || slot.is_exposed_in(position))
}

/// A win of one arrangement, up to where it first shows an unseen card.
pub(crate) fn cut_at_first_unseen(deal: &PartialDeal, mut win: Vec<Move>) -> Vec<Move> {
    let mut position = deal.stand_in().clone();
    let shows = |&played: &Move| position.play(played).is_ok() && has_uncovered(deal, &position);
    let last = win.iter().position(shows).expect("a win shows every card");
    win.truncate(last + 1);
    win
}

/// A short line that shows an unseen card, from a search of at most `nodes` positions.
pub(crate) fn nearest_unseen(deal: &PartialDeal, mut nodes: usize, budget: &SharedBudget<'_>) -> Outcome<Move> {
    let start = deal.stand_in();
    let room = budget.options.memory / (400 + 8 * start.cards_left() + 64 * start.columns().len());
    let go_on = |stored| {
        budget.check().and(if stored > room { Err(Limit::Memory) } else { Ok(()) })?;
        nodes = nodes.checked_sub(1).ok_or(Limit::Nodes)?;
        budget.spend(1);
        Ok(())
    };
    nearest(start, |position| if has_uncovered(deal, position) { 0 } else { distance(deal, position) }, go_on)
}

/// Mostly the runs that lie on the nearest unseen card. Fewer runs anywhere count too, as they leave room to dig.
fn distance(deal: &PartialDeal, position: &Position) -> usize {
    let runs = |cards: &[Card]| cards.chunk_by(|&under, &over| over.is_just_below(under)).count();
    let dealt = deal.stand_in().stock().len() - position.stock().len();
    let cover = deal.unseen().iter().map(|&slot| match slot {
        Slot::Stock(index) => 1 + (index - dealt) / position.columns().len(),
        Slot::Column { column, depth } => runs(&position.columns()[column].cards[depth + 1..]),
    });
    3 * cover.min().unwrap_or(1) + position.columns().iter().map(|column| runs(&column.cards)).sum::<usize>()
}
