//! The default strategy: the hunt and the complete search take turns, each turn longer than the last.

use super::beam::BeamSearch;
use super::state::Spider;
use crate::engines::Engine;
use crate::model::moves::Move;
use crate::search::{Budget, Limit, Outcome, dfs};

/// The complete search starts afresh at each turn, so turns must grow fast.
const GROWTH: u64 = 4;

pub(super) fn decide(root: &Spider, seed: u64, budget: Budget<'_>) -> Outcome<Move> {
    let deal = &root.shared.deal;
    // With two decks and several rows to come, the complete search has little hope, and threads that wait for the end
    // of a turn are the greater loss. A node of that search takes about as long as four of the hunt's.
    let (mut turn, hunted_per_searched) =
        if deal.cards > 52 && deal.rows() > 2 { (1_000_000, 256) } else { (1_000, 4) };
    let hunt = BeamSearch::new(root, seed);
    loop {
        match hunt.run(turn, budget) {
            Ok(Some(win)) => return Outcome::Won(win),
            Ok(None) => {}
            Err(limit) => return Outcome::Stopped(limit),
        }
        match dfs(root, budget.slice(turn / hunted_per_searched)) {
            Outcome::Stopped(Limit::Nodes) => turn = turn.saturating_mul(GROWTH),
            // The hunt can go on in any memory, but only a limit would ever end it on a lost position.
            Outcome::Stopped(Limit::Memory) if budget.deadline.is_some() => turn = turn.saturating_mul(GROWTH),
            outcome => return root.spelled(outcome),
        }
    }
}
