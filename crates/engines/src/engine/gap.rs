//! The two ends of a search for the fewest moves: the best win so far, and a length that no win is below.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use crate::search::Budget;
use winnable_core::moves::Move;

/// Where the two ends stood after one of them had moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Milestone {
    /// Of the best win.
    pub moves: u32,
    /// No win has fewer.
    pub lower_bound: u32,
    pub nodes: u64,
    pub elapsed: Duration,
}

/// All threads of a deal share one.
pub(crate) struct Gap<'a> {
    ends: Mutex<Ends>,
    start: Instant,
    budget: Budget<'a>,
}

struct Ends {
    win: Vec<Move>,
    lower_bound: u32,
    progress: Vec<Milestone>,
    attempts: u32,
}

impl<'a> Gap<'a> {
    pub(crate) fn new(win: Vec<Move>, lower_bound: u32, start: Instant, budget: Budget<'a>) -> Gap<'a> {
        let gap = Gap { ends: Mutex::new(Ends { win, lower_bound, progress: Vec::new(), attempts: 0 }), start, budget };
        gap.record(&mut gap.ends());
        gap
    }

    fn ends(&self) -> MutexGuard<'_, Ends> {
        self.ends.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn record(&self, ends: &mut Ends) {
        let (moves, lower_bound) = (ends.win.len() as u32, ends.lower_bound);
        if ends.progress.last().is_none_or(|last| (last.moves, last.lower_bound) != (moves, lower_bound)) {
            let (nodes, elapsed) = (self.budget.nodes_spent(), self.start.elapsed());
            ends.progress.push(Milestone { moves, lower_bound, nodes, elapsed });
            self.budget.monitor.show_lengths(lower_bound, moves);
        }
    }

    pub(crate) fn win(&self) -> Vec<Move> {
        self.ends().win.clone()
    }

    /// Those that a shorter win may have.
    pub(crate) fn lengths(&self) -> std::ops::Range<u32> {
        let ends = self.ends();
        ends.lower_bound..ends.win.len() as u32
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.lengths().is_empty()
    }

    /// A win as long as the best takes over too, and brings new places to start from.
    pub(crate) fn offer(&self, win: Vec<Move>) {
        let mut ends = self.ends();
        if win.len() <= ends.win.len() {
            ends.win = win;
            self.record(&mut ends);
        }
    }

    /// To be called only with a proof that no win has fewer moves.
    pub(crate) fn raise(&self, lower_bound: u32) {
        let mut ends = self.ends();
        ends.lower_bound = ends.lower_bound.max(lower_bound);
        self.record(&mut ends);
    }

    /// Numbers an engine's attempts at a shorter win, from one of its turns to the next.
    pub(crate) fn next_attempt(&self) -> u32 {
        let mut ends = self.ends();
        ends.attempts = ends.attempts.wrapping_add(1);
        ends.attempts.wrapping_sub(1)
    }

    pub(crate) fn finish(self) -> (Vec<Move>, Vec<Milestone>) {
        let Ends { win, progress, .. } = self.ends.into_inner().unwrap_or_else(PoisonError::into_inner);
        (win, progress)
    }
}
