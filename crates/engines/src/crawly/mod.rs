//! Creepy Crawly. A card other than a king moves at most once, to one known place, so a position is a bit a card.
//!
//! Under `discard=never` the cuts and nogood learning think of a win as going on, with each suit leaving by a move once
//! the stock is dealt and every other card is on its target. That loses nothing: from there, if there is a column for
//! each suit, a king that still lies on an ace has a space to go to. Those last discards are never steps or moves.

mod bits;
mod board;
mod cuts;
mod facts;
mod key;
mod nogood_learning;
mod obstacles;
mod order;
mod playouts;
mod recorder;
mod state;
#[cfg(test)]
mod tests;

use cuts::{deadlock, equal_spaces, stubborn};
pub(crate) use nogood_learning::{Nogood, learn};
use order::{CAREFUL, MoveOrder, SCOTT};
pub(crate) use state::Crawly;

use crate::engine::{Cut, Engine, Gap, NamedHeuristic, Strategy, Tuning};
use crate::search::{Budget, Limit, Outcome, dfs, with_best_instructions};
use winnable_core::moves::Move;
use winnable_core::position::Position;
use winnable_core::rules::{Discard, Variant};

#[derive(Clone, Copy)]
struct Settings {
    deadlock: bool,
    stubborn: bool,
    equal_spaces: bool,
    deal_when_stuck: bool,
    order: MoveOrder,
}

impl Crawly {
    /// Settles nine deals in ten.
    fn at_a_glance(&self, budget: Budget<'_>) -> Result<Option<Outcome<Move>>, Limit> {
        let meter = &mut budget.quick_meter();
        meter.tick()?;
        if self.settings.deadlock && deadlock::holds_at_a_glance(&self.board, self.node) {
            return Ok(Some(Outcome::Lost));
        }
        if self.settings.deal_when_stuck {
            return Ok(None);
        }
        Ok(with_best_instructions(
            #[inline(always)]
            || playouts::win(self, meter),
        )?
        .map(Outcome::Won))
    }

    /// That search deals whenever it likes. `deal-when=stuck` only takes moves away, so its losses stand, but not its wins.
    fn by_nogoods(&self, budget: Budget<'_>) -> Outcome<Move> {
        match nogood_learning::decide(self, budget) {
            Outcome::Won(_) if self.settings.deal_when_stuck => self.in_moves(dfs(self, budget)),
            outcome => outcome,
        }
    }
}

impl Engine for Crawly {
    const CUTS: &[Cut] = &[nogood_learning::CUT, deadlock::CUT, stubborn::CUT, equal_spaces::CUT];
    const HEURISTICS: &[NamedHeuristic] = &[CAREFUL, SCOTT];
    const SPECIAL: Option<Strategy> = Some(Strategy::Nogoods);

    fn accepts(variant: Variant) -> bool {
        // One row is dealt whether or not a column is empty, and every move is in suit anyway.
        let Variant { deal_on_empty: _, deal_when_stuck: _, discard, runs_keep_suit: _, between_foundations: _ } =
            variant;
        discard != Discard::Cards
    }

    fn pack(position: &Position, tuning: &Tuning<'_>) -> Option<Crawly> {
        let settings = Settings {
            deadlock: tuning.allows(&deadlock::CUT),
            stubborn: tuning.allows(&stubborn::CUT),
            equal_spaces: tuning.allows(&equal_spaces::CUT),
            deal_when_stuck: position.rules().variant().deal_when_stuck,
            order: MoveOrder::new(tuning),
        };
        Some(Crawly::new(position, settings))
    }

    fn push_moves(&self, step: Self::Step, moves: &mut Vec<Move>) {
        moves.push(self.to_move(step));
    }

    fn auto(&self, _: &Position, tuning: &Tuning<'_>, budget: Budget<'_>) -> Outcome<Move> {
        if Crawly::auto_means(tuning) == Strategy::Dfs {
            return self.in_moves(dfs(self, budget));
        }
        self.at_a_glance(budget).map_or_else(Outcome::Stopped, |seen| seen.unwrap_or_else(|| self.by_nogoods(budget)))
    }

    /// Nogood learning takes no heuristic, so a choice of one asks for depth-first search.
    fn auto_means(tuning: &Tuning<'_>) -> Strategy {
        let learns = tuning.allows(&nogood_learning::CUT) && !tuning.uses(&SCOTT) && tuning.weights.is_empty();
        if learns { Strategy::Auto } else { Strategy::Dfs }
    }

    fn special(&self, _: &Tuning<'_>, budget: Budget<'_>) -> Option<Outcome<Move>> {
        Some(self.by_nogoods(budget))
    }

    fn study(&mut self, gap: &Gap<'_>, tuning: &Tuning<'_>, budget: Budget<'_>) {
        if tuning.allows(&nogood_learning::CUT) && !self.settings.deal_when_stuck {
            self.savings = nogood_learning::Savings::find(self, gap, budget).map(Into::into);
        }
    }
}
