//! How a deal of any size is searched: the searches that cost least memory for each move come first.

use crate::engine::best_first_then_dfs;
use crate::search::{Budget, Limit, Outcome, State, dfs};

/// The greedy line and the dive may each expand this many positions for each card of the deal.
const NODES_A_CARD: u64 = 4;

/// The greedy line looks at its memory after so many steps, which a small deal never takes.
const STEPS_BETWEEN_LOOKS: usize = 1 << 14;

/// `is_last_resort` picks out the steps that end the greedy line.
pub(crate) fn search<S: State>(
    root: &S,
    cards: usize,
    is_last_resort: fn(S::Step) -> bool,
    budget: Budget<'_>,
) -> Outcome<S::Step> {
    let nodes = NODES_A_CARD * cards as u64;
    if let Some(outcome) = greedy(root.clone(), is_last_resort, budget.slice(nodes)) {
        return outcome;
    }
    if let Err(limit) = budget.check() {
        return Outcome::Stopped(limit);
    }
    match dfs(root, budget.slice(nodes)) {
        Outcome::Stopped(Limit::Nodes) if budget.check().is_ok() => best_first_then_dfs(root, budget),
        outcome => outcome,
    }
}

/// Always takes the first step, and keeps nothing but the steps. It decides only a deal that it wins, or one that has
/// no step at all.
fn greedy<S: State>(mut state: S, is_last_resort: fn(S::Step) -> bool, budget: Budget<'_>) -> Option<Outcome<S::Step>> {
    let (mut line, mut steps, mut meter) = (Vec::new(), Vec::new(), budget.meter());
    let most_bytes = budget.memory.saturating_add(state.bytes());
    while !state.is_won() {
        // One step of a vast deal takes so long that even the meter's first interval is too much.
        budget.check().and_then(|()| meter.tick()).ok()?;
        steps.clear();
        state.steps(&mut steps);
        if steps.is_empty() && line.is_empty() {
            return Some(Outcome::Lost);
        }
        let step = steps.first().copied().filter(|&step| !is_last_resort(step))?;
        state.play(step);
        line.push(step);
        if line.len().is_multiple_of(STEPS_BETWEEN_LOOKS) && state.bytes() + size_of_val(&*line) > most_bytes {
            return None;
        }
    }
    Some(Outcome::Won(line))
}
