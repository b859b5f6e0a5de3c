//! Iterative deepening A*. Its wins are minimal if each step is one move and every pruning rule keeps a shortest win.
//!
//! One transposition table serves all iterations. It keeps for each position the most moves that were left when it was
//! searched in vain, which is a lower bound on its distance from a win of the length in question. The next iteration
//! searches it again only with more moves left, so only at the least depth at which it has been met. All orders of
//! independent moves end in one entry, and only the first is searched on from.

use std::sync::atomic::Ordering::Relaxed;

use super::dfs::{Iteration, dfs, search, table_for};
use super::table::{Revisit, TranspositionTable};
use super::{Budget, Limit, MemoryBudget, Outcome, State};

/// The admissible heuristic of IDA* and A*.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bound {
    /// Always 0.
    None,
    /// Counts the moves that each card needs.
    Count,
    /// Adds those that cycles of blocked cards force.
    #[default]
    Deadlocks,
}

impl Bound {
    pub const ALL: &[Bound] = &[Bound::None, Bound::Count, Bound::Deadlocks];

    pub const fn name(self) -> &'static str {
        ["none", "count", "deadlocks"][self as usize]
    }

    #[inline]
    pub(super) fn quick(self, state: &impl State) -> u32 {
        if self == Bound::None { 0 } else { state.lower_bound() }
    }

    #[inline]
    pub(super) fn is_above(self, moves: u32, state: &mut impl State) -> bool {
        self == Bound::Deadlocks && state.needs_more_than(moves)
    }

    /// No win from here has fewer moves.
    pub(crate) fn of(self, state: &mut impl State) -> u32 {
        (self.quick(state)..).find(|&moves| !self.is_above(moves, state)).expect("deadlocks force only so many moves")
    }
}

/// A search that can be left off at a limit on nodes, and taken up again.
pub(crate) struct Ida<'a, S: State> {
    root: &'a S,
    table: TranspositionTable<'a>,
    memory: &'a MemoryBudget,
    iteration: Iteration,
    /// What is left of the iteration; `None` before it begins.
    tasks: Option<Vec<Vec<S::Step>>>,
}

impl<'a, S: State> Ida<'a, S> {
    pub(crate) fn new(root: &'a S, bound: Bound, memory: &'a MemoryBudget, budget: Budget<'_>) -> Result<Self, Limit> {
        let iteration = Iteration { moves: bound.of(&mut root.clone()), bound, next: u32::MAX.into() };
        Ok(Ida {
            root,
            table: table_for(root, Revisit::WhenShallower, memory, budget)?,
            memory,
            iteration,
            tasks: None,
        })
    }

    /// No win has fewer moves. `u32::MAX` if there is none.
    pub(crate) fn fewest(&self) -> u32 {
        self.iteration.moves
    }

    /// Goes on with the iteration. `Lost` means that it has ended without a win, and that [`Ida::fewest`] has risen.
    pub(crate) fn advance(&mut self, budget: Budget<'_>) -> Outcome<S::Step> {
        let tasks = self.tasks.get_or_insert_with(|| {
            budget.counters.iterations.fetch_add(1, Relaxed);
            vec![Vec::new()]
        });
        let outcome = match tasks.is_empty() {
            true => Outcome::Lost,
            false => search(self.root, tasks, Some(&self.iteration), &self.table, self.memory, budget),
        };
        if outcome == Outcome::Lost {
            (self.iteration.moves, self.tasks) = (self.iteration.next.swap(u32::MAX, Relaxed), None);
        }
        outcome
    }
}

/// A shortest win.
///
/// Raising the bound is a slow way to find that there is no win at all. So until one is known to exist, each iteration is
/// followed by an unbounded search of as many nodes as have been spent.
pub(crate) fn ida<S: State>(root: &S, bound: Bound, budget: Budget<'_>) -> Outcome<S::Step> {
    let [own, others] = [3, 1].map(|quarters| Budget { memory: budget.memory / 4 * quarters, ..budget });
    let memory = MemoryBudget::new(own.memory);
    let mut ida = match Ida::new(root, bound, &memory, own) {
        Ok(ida) => ida,
        Err(limit) => return Outcome::Stopped(limit),
    };
    let (start, mut can_be_won, mut next_look) = (budget.nodes_spent(), false, 0);
    loop {
        match ida.advance(own) {
            Outcome::Lost if ida.fewest() < u32::MAX => {}
            outcome => return outcome,
        }
        let spent = budget.nodes_spent() - start;
        if !can_be_won && spent >= next_look {
            next_look = spent * 3;
            match dfs(root, others.slice(spent)) {
                Outcome::Lost => return Outcome::Lost,
                outcome => can_be_won = matches!(outcome, Outcome::Won(_)),
            }
        }
        // An iteration can be too short to reach a poll.
        if let Err(limit @ (Limit::Time | Limit::Interrupted)) = budget.check() {
            return Outcome::Stopped(limit);
        }
    }
}
