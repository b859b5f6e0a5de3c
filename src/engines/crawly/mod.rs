//! Creepy Crawly. A card other than a king moves at most once, to one known place, so a position is a bit a card.

mod bits;
mod board;
mod cuts;
mod facts;
mod key;
mod learning;
mod obstacles;
mod order;
mod state;
#[cfg(test)]
mod tests;

use cuts::{deadlock, equal_spaces, stubborn};
pub(crate) use learning::{Learned, learn};
use order::{CAREFUL, Order, SCOTT};
pub(crate) use state::Crawly;

use super::{Cut, Engine, NamedHeuristic, Tuning};
use crate::model::moves::Move;
use crate::model::position::Position;
use crate::search::{Budget, Outcome, dfs};

#[derive(Clone, Copy)]
struct Settings {
    deadlock: bool,
    stubborn: bool,
    equal_spaces: bool,
    order: Order,
}

impl Engine for Crawly {
    const CUTS: &[Cut] = &[learning::LEARNING, deadlock::CUT, stubborn::CUT, equal_spaces::CUT];
    const HEURISTICS: &[NamedHeuristic] = &[CAREFUL, SCOTT];

    fn pack(position: &Position, tuning: &Tuning<'_>) -> Option<Crawly> {
        let settings = Settings {
            deadlock: tuning.allows(&deadlock::CUT),
            stubborn: tuning.allows(&stubborn::CUT),
            equal_spaces: tuning.allows(&equal_spaces::CUT),
            order: Order::new(tuning),
        };
        Some(Crawly::new(position, settings))
    }

    fn spell(&self, step: Self::Step, moves: &mut Vec<Move>) {
        moves.push(self.to_move(step));
    }

    /// The learning search takes no heuristic, so a choice of one asks for depth-first search.
    fn auto(&self, _: &Position, tuning: &Tuning<'_>, budget: Budget<'_>) -> Outcome<Move> {
        if tuning.allows(&learning::LEARNING) && !tuning.uses(&SCOTT) && tuning.weights.is_empty() {
            learning::decide(self, budget)
        } else {
            self.spelled(dfs(self, budget))
        }
    }

    fn bound_length(position: &Position, win: &mut Vec<Move>, tuning: &Tuning<'_>, budget: Budget<'_>) -> u32 {
        let start = Crawly::pack(position, tuning).filter(|_| tuning.allows(&learning::LEARNING));
        start.and_then(|start| learning::fewest_moves(&start, win, budget).ok()).unwrap_or(0)
    }
}
