//! Spider and Calculation at any size, for deals that the packed engines cannot hold.

mod calculation;
mod credit;
mod names;
mod piles;
mod put_off;
mod spider;
mod twin_piles;

pub(crate) use calculation::WideCalculation;
pub(crate) use spider::WideSpider;

use super::best_first_then_dfs;
use crate::search::{Budget, Limit, Outcome, State, dfs};

/// A first dive may expand this many positions for each card of the deal.
const DIVE_NODES_A_CARD: u64 = 4;

/// One dive, which wins an easy deal of any length without copying it, and then a broader search.
fn dive_then_spread<S: State>(root: &S, cards: usize, budget: Budget<'_>) -> Outcome<S::Step> {
    match dfs(root, budget.slice(DIVE_NODES_A_CARD * cards as u64)) {
        Outcome::Stopped(Limit::Nodes) if budget.check().is_ok() => best_first_then_dfs(root, budget),
        outcome => outcome,
    }
}
