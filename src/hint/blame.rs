//! Finds the move that lost a game.
//!
//! Whatever comes before a winnable position is winnable, so a game's positions are some winnable ones and then some
//! lost ones, and bisection finds the border.

use super::after;
use super::shared_budget::{FIRST_ROUND, GROWTH, SharedBudget, may_yet_be_decided};
use winnable_core::moves::Move;
use winnable_core::position::Position;
use winnable_engines::solve::{Length, SolveError, Verdict};

/// Where a game was lost. Moves count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blame {
    /// It was lost before any move.
    Deal,
    /// It could be won before this move, by playing `instead`, and not after it.
    Move { number: usize, instead: Move },
    /// The limits came first. It was lost after move `last`, and winnable before move `first` if that is known.
    Between { first: Option<usize>, last: usize },
}

/// The position after `played` must be unwinnable.
pub(super) fn blame(start: &Position, played: &[Move], budget: &SharedBudget<'_>) -> Result<Blame, SolveError> {
    let (mut won, mut lost, mut nodes) = (None, played.len(), FIRST_ROUND);
    // How many moves lead to each position that is yet to be decided.
    let mut open: Vec<usize> = (0..lost).collect();
    while !open.is_empty() && budget.check().is_ok() {
        let mut untried = std::mem::take(&mut open);
        while !untried.is_empty() && budget.check().is_ok() {
            let made = untried.remove(untried.len() / 2);
            let solution = budget.attempt(&after(start, &played[..made]), nodes, Length::Tidy)?;
            match solution.verdict {
                Verdict::Winnable => won = Some((made, solution.moves[0])),
                Verdict::Unwinnable => lost = made,
                verdict => open.extend(may_yet_be_decided(verdict).then_some(made)),
            }
            for list in [&mut untried, &mut open] {
                list.retain(|&made| made < lost && won.is_none_or(|(won, _)| made > won));
            }
        }
        open.sort_unstable();
        nodes = nodes.saturating_mul(GROWTH);
    }
    Ok(match won {
        _ if lost == 0 => Blame::Deal,
        Some((made, instead)) if made + 1 == lost => Blame::Move { number: lost, instead },
        _ => Blame::Between { first: won.map(|(made, _)| made + 1), last: lost },
    })
}
