//! The default strategy: the hunt and the complete search take turns, each turn longer than the last.

use super::hunt::Hunt;
use super::state::Spider;
use crate::games::Engine;
use crate::moves::Move;
use crate::search::{Budget, Limit, Outcome, dfs};

/// The nodes of the hunt's first turn.
const FIRST_TURN: u64 = 1_000;
/// The complete search starts afresh at each turn, so turns must grow fast.
const GROWTH: u64 = 4;
/// The complete search's nodes for each 16 of the hunt's. With two decks and several rows to come it has little hope.
const SHARE: u64 = 4;
const SHARE_WITH_LITTLE_HOPE: u64 = 1;

pub(super) fn decide(root: &Spider, seed: u64, budget: Budget<'_>) -> Outcome<Move> {
    let deal = &root.shared.deal;
    let share = if deal.cards > 52 && deal.rows() > 2 { SHARE_WITH_LITTLE_HOPE } else { SHARE };
    let (hunt, mut turn) = (Hunt::new(root, seed), FIRST_TURN);
    loop {
        match hunt.run(turn, budget) {
            Ok(Some(win)) => return Outcome::Won(win),
            Ok(None) => {}
            Err(limit) => return Outcome::Stopped(limit),
        }
        match dfs(root, budget.slice((turn / 16).saturating_mul(share))) {
            Outcome::Stopped(Limit::Nodes) => turn = turn.saturating_mul(GROWTH),
            // The hunt can go on in any memory, but only a limit would ever end it on a lost position.
            Outcome::Stopped(Limit::Memory) if budget.deadline.is_some() => turn = turn.saturating_mul(GROWTH),
            outcome => return root.spelled(outcome),
        }
    }
}
