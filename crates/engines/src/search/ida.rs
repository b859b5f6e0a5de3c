//! Iterative deepening A*. Its wins are minimal if each step is one move and every pruning rule keeps a shortest win.

use std::ops::Range;
use std::sync::atomic::AtomicU32;

use super::dfs::{Bound, dfs, search};
use super::{Budget, Limit, Outcome, State};

/// A shortest win.
///
/// Raising the bound is a slow way to find that there is no win at all. So until one is known to exist, each round is
/// followed by an unbounded search of as many nodes as have been spent.
pub(crate) fn ida<S: State>(root: &S, budget: Budget<'_>) -> Outcome<S::Step> {
    let (start, mut can_be_won, mut next_look) = (budget.nodes_spent(), false, 0);
    deepen(root, 0..u32::MAX, budget, || {
        let spent = budget.nodes_spent() - start;
        if can_be_won || spent < next_look {
            return false;
        }
        next_look = spent * 3;
        let outcome = dfs(root, budget.slice(spent));
        can_be_won = matches!(outcome, Outcome::Won(_));
        outcome == Outcome::Lost
    })
}

/// A shortest win, given that none is shorter than `lengths` starts. `Lost` means that none has such a length.
pub(crate) fn shortest_within<S: State>(root: &S, lengths: Range<u32>, budget: Budget<'_>) -> Outcome<S::Step> {
    deepen(root, lengths, budget, || false)
}

fn deepen<S: State>(
    root: &S,
    lengths: Range<u32>,
    budget: Budget<'_>,
    mut is_lost: impl FnMut() -> bool,
) -> Outcome<S::Step> {
    let (mut moves, below) = (root.lower_bound().max(lengths.start), lengths.end);
    while moves < below {
        let bound = Bound { moves, next: AtomicU32::new(u32::MAX) };
        match search(root, Some(&bound), budget) {
            Outcome::Lost if is_lost() => break,
            Outcome::Lost => moves = bound.next.into_inner(),
            outcome => return outcome,
        }
        // A round can be too short to reach a poll.
        if let (Err(limit @ (Limit::Time | Limit::Interrupted)), true) = (budget.check(), moves < below) {
            return Outcome::Stopped(limit);
        }
    }
    Outcome::Lost
}
