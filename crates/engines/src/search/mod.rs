//! Complete searches over any game that implements `State`: DFS, IDA*, A* and best-first search, on a
//! transposition table, in parallel and within a budget. Nothing here knows a game, though [`nearest`] asks the plain rules.

mod astar;
mod best_first;
mod budget;
mod counters;
mod dfs;
mod feedback;
mod ida;
mod instructions;
mod luby;
mod memory;
mod parallel;
mod plain;
mod table;
#[cfg(test)]
mod tests;

use std::hash::Hash;

pub(crate) use astar::astar;
pub(crate) use best_first::best_first;
pub use budget::{Budget, Meter, SpareThreads};
pub use budget::{Limit, Monitor};
pub use counters::{Counters, Work};
pub(crate) use dfs::dfs;
pub(crate) use feedback::FeedbackGraph;
pub use ida::Bound;
pub(crate) use ida::{Ida, ida};
#[cfg(test)]
pub(crate) use instructions::PLAIN;
pub use instructions::with_best_instructions;
pub(crate) use luby::Luby;
pub(crate) use memory::{BLOCK_BYTES, MemoryBudget, prefetch};
pub use plain::nearest;

/// A position of a game, as the searches see it.
pub(crate) trait State: Clone + Send + Sync {
    /// One move or, where a pruning rule bundles them, several: a macro move.
    type Step: Copy + Ord + Send + Sync;
    type Undo;
    /// Of the same length for every position of one deal.
    type Key: AsRef<[u64]> + Eq + Hash;

    /// Exact: positions with equal keys are the same up to a symmetry of the game.
    fn key(&self) -> Self::Key;

    fn is_won(&self) -> bool;

    /// Appends the steps worth trying, the most promising first, and leaves the position as it was.
    ///
    /// If the position can be won, then it must be so by steps that this function gives at each position on the way,
    /// whichever path led there. A pruning rule that defers a move must therefore not defer it all round a cycle.
    fn steps(&mut self, steps: &mut Vec<Self::Step>);

    /// Like [`State::steps`], but may leave out a step to a position that is `seen`. Most steps lead to such a key, so
    /// a game that can tell the key without making the step saves most of its work.
    fn unseen_steps(&mut self, steps: &mut Vec<Self::Step>, _seen: &impl Seen) {
        self.steps(steps);
    }

    /// The nodes that a pruning rule's own search has spent on listing steps, since this was last asked.
    fn take_nodes(&mut self) -> u32 {
        0
    }

    fn play(&mut self, step: Self::Step) -> Self::Undo;

    fn undo(&mut self, step: Self::Step, undo: Self::Undo);

    /// Must be true if this position's key can be reached again after `step`. It may be true when in doubt.
    fn may_return_after(&self, step: Self::Step) -> bool;

    /// An admissible heuristic: no win from here has fewer moves than this.
    fn lower_bound(&self) -> u32;

    /// A costlier test than [`State::lower_bound`], by deadlocks. True only if every win has more moves than this.
    fn needs_more_than(&mut self, _moves: u32) -> bool {
        false
    }

    /// The evaluation: best-first search takes the lowest first.
    fn score(&self) -> i32;

    /// Best-first search keeps a queue for each stage and serves them in turn, so scores compete only within one.
    fn stage(&self) -> usize {
        0
    }

    /// Whether what the copies of a position share has outgrown its memory, so that the search must stop.
    fn is_out_of_memory(&self) -> bool {
        false
    }

    /// The memory that a copy takes.
    fn bytes(&self) -> usize {
        size_of::<Self>()
    }

    /// Moves what it holds on the heap to the end of `store`. It is then good only for [`State::unstowed`].
    ///
    /// Millions of small blocks would be slow to free, and the allocator would keep their memory from the next search.
    fn stow(&mut self, _store: &mut Vec<u32>) {}

    /// A whole copy of a position that was stowed in `store`.
    fn unstowed(&self, _store: &[u32]) -> Self {
        self.clone()
    }

    /// What a copy and its [`State::Undo`]s add on the heap as the stock is played, which every win does.
    fn bytes_to_grow(&self) -> usize {
        0
    }

    /// The memory that each [`State::Undo`] holds on the heap, if that adds up along a deep path.
    fn bytes_to_undo(&self) -> usize {
        0
    }
}

/// The positions that a search has no need to be led to again.
pub(crate) trait Seen {
    /// Starts to fetch what [`Seen::has`] will read, so that the waits for several keys overlap. Returns the key's
    /// hash.
    fn prefetch(&self, key: &[u64]) -> u64;

    fn has(&self, hash: u64, key: &[u64]) -> bool;
}

pub(crate) struct NothingSeen;

impl Seen for NothingSeen {
    fn prefetch(&self, _: &[u64]) -> u64 {
        0
    }

    fn has(&self, _: u64, _: &[u64]) -> bool {
        false
    }
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<Step> {
    Won(Vec<Step>),
    /// The search was complete.
    Lost,
    Stopped(Limit),
}

impl<Step> Outcome<Step> {
    pub(crate) fn map<Other>(self, convert: impl FnOnce(Vec<Step>) -> Vec<Other>) -> Outcome<Other> {
        match self {
            Outcome::Won(line) => Outcome::Won(convert(line)),
            Outcome::Lost => Outcome::Lost,
            Outcome::Stopped(limit) => Outcome::Stopped(limit),
        }
    }
}

/// The position that a line of steps leads to.
fn after<S: State>(root: &S, line: &[S::Step]) -> S {
    let mut state = root.clone();
    for &step in line {
        state.play(step);
    }
    state
}
