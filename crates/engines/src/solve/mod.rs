//! Picks an engine and a strategy, runs them, and has the plain rules check the answer.

mod catalogue;
mod error;
mod guided;
mod options;

use std::fmt;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

pub use catalogue::{cuts, heuristics, strategies};
pub use error::{Misuse, Setting, SolveError};
use guided::Guided;
pub use options::{Guide, Heuristic, Length, Options};

pub use crate::engine::Strategy;

use crate::engine::{Engine, Job, Tuning, best_first_then_dfs, with_engines};
use crate::search::{Budget, Limit, Outcome, SpareThreads, State, best_first, dfs, ida, shortest_within};
use winnable_core::moves::Move;
use winnable_core::position::Position;
use winnable_core::rules::Discard;

/// Small deals prove a win minimal within this many nodes, and are spared the engine's own shortening.
const QUICK_PROOF_NODES: u64 = 20_000;

/// Whether a position can be won. In serde it is `"winnable"`, `"unwinnable"` or, say, `{"unknown": "time"}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The plain rules have replayed the win.
    Winnable,
    /// A complete search found no win.
    Unwinnable,
    Unknown(Limit),
}

impl Verdict {
    /// `winnable`, `unwinnable` or `unknown`.
    pub const fn name(self) -> &'static str {
        match self {
            Verdict::Winnable => "winnable",
            Verdict::Unwinnable => "unwinnable",
            Verdict::Unknown(_) => "unknown",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What [`solve`] found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Solution {
    pub verdict: Verdict,
    /// The win; empty under any other verdict.
    pub moves: Vec<Move>,
    /// True only if no win has fewer moves.
    pub shortest: bool,
    /// Positions expanded.
    pub nodes: u64,
    pub elapsed: Duration,
}

/// Decides whether a position can be won.
pub fn solve(position: &Position, options: &Options) -> Result<Solution, SolveError> {
    solve_with_spare(position, options, &SpareThreads::new(options.threads.saturating_sub(1)))
}

/// Solves on the calling thread and on whichever of `spare_threads` come free, whatever `options.threads` says.
pub fn solve_with_spare(
    position: &Position,
    options: &Options,
    spare_threads: &SpareThreads,
) -> Result<Solution, SolveError> {
    options.check(position.game())?;
    let start = Instant::now();
    let nodes = AtomicU64::new(0);
    let budget = options.budget(start, &nodes, spare_threads);
    let (outcome, shortest) = with_engines(position.game(), &mut Solving { position, options, budget })
        .ok_or_else(|| too_large(position, options.strategy))?;
    let (verdict, moves) = match outcome {
        Outcome::Won(moves) => {
            position.check_win(&moves).map_err(|why| SolveError::Fault(format!("its win does not replay: {why}")))?;
            (Verdict::Winnable, moves)
        }
        Outcome::Lost => (Verdict::Unwinnable, Vec::new()),
        Outcome::Stopped(limit) => (Verdict::Unknown(limit), Vec::new()),
    };
    Ok(Solution { verdict, moves, shortest, nodes: budget.nodes_spent(), elapsed: start.elapsed() })
}

/// The strategy that would run on a position. `Auto` gives way to another where its searches take no heuristic.
pub fn strategy_for(position: &Position, options: &Options) -> Strategy {
    struct Asking<'a>(&'a Position, Tuning<'a>);
    impl Job for Asking<'_> {
        type Output = Strategy;

        fn run<E: Engine>(&mut self) -> Option<Strategy> {
            E::accepts(self.0.rules().variant()).then(|| E::pack(self.0, &self.1))?.map(|_| E::auto_means(&self.1))
        }
    }
    match options.strategy {
        Strategy::Auto if options.heuristic.suits_any_engine() => Strategy::BestFirst,
        Strategy::Auto => with_engines(position.game(), &mut Asking(position, options.tuning())).unwrap_or_default(),
        named => named,
    }
}

fn too_large(position: &Position, strategy: Strategy) -> Misuse {
    match position.rules() {
        rules if strategy == Strategy::Cdcl && rules.variant().between_foundations => {
            Misuse::StrategyLacksRule(strategy, "between-foundations=yes")
        }
        _ if Strategy::SPECIAL.contains(&strategy) => Misuse::TooLargeForStrategy(strategy),
        rules if rules.discard() == Discard::Cards => Misuse::TooLargeForRule("discard=cards"),
        rules if rules.variant().between_foundations => Misuse::TooLargeForRule("between-foundations=yes"),
        rules if rules.runs_keep_suit() => Misuse::TooLargeForRule("runs-onto=suit"),
        rules if rules.ranks() <= 13 && rules.columns() <= 13 && position.cards_left() <= 104 => {
            Misuse::NoEngine(rules.game())
        }
        rules => Misuse::TooLargeForEngine(rules.game()),
    }
}

struct Solving<'a> {
    position: &'a Position,
    options: &'a Options,
    budget: Budget<'a>,
}

impl Job for Solving<'_> {
    /// The outcome, and whether it is a win of the fewest moves.
    type Output = (Outcome<Move>, bool);

    fn run<E: Engine>(&mut self) -> Option<Self::Output> {
        let Solving { position, options, budget } = *self;
        let tuning = options.tuning();
        if E::accepts(position.rules().variant()) && !E::fits(position, budget.memory) {
            return Some((Outcome::Stopped(Limit::Memory), false));
        }
        let mut state = E::accepts(position.rules().variant()).then(|| E::pack(position, &tuning))??;
        let budget = state.take_share(budget);
        let outcome = match Guided::new(&state, position, options) {
            Some(guided) => state.in_moves(search(&guided, options.strategy, budget)),
            None if options.strategy == Strategy::Auto => state.auto(position, &tuning, budget),
            None if E::SPECIAL == Some(options.strategy) => state.special(&tuning, budget)?,
            None if Strategy::SPECIAL.contains(&options.strategy) => return None,
            None => state.in_moves(search(&state, options.strategy, budget)),
        };
        let Outcome::Won(win) = outcome else { return Some((outcome, false)) };
        let (win, shortest) = match options.length {
            _ if options.strategy == Strategy::Ida => (win, true),
            Length::Any => (win, false),
            Length::Tidy => (E::tidy(position, win, &tuning, budget), false),
            Length::Shortest => minimise::<E>(position, E::tidy(position, win, &tuning, budget), &tuning, budget),
        };
        Some((Outcome::Won(win), shortest))
    }
}

fn search<S: State>(root: &S, strategy: Strategy, budget: Budget<'_>) -> Outcome<S::Step> {
    match strategy {
        Strategy::Auto => best_first_then_dfs(root, budget),
        Strategy::Dfs => dfs(root, budget),
        Strategy::Ida => ida(root, budget),
        Strategy::BestFirst => best_first(root, budget),
        Strategy::Beam | Strategy::Nogoods | Strategy::Cdcl => unreachable!("only an engine has these searches"),
    }
}

/// The shortest win found within the budget, and whether it is proved minimal.
fn minimise<E: Engine>(
    position: &Position,
    mut win: Vec<Move>,
    tuning: &Tuning<'_>,
    budget: Budget<'_>,
) -> (Vec<Move>, bool) {
    let fewest = E::bound_length(position, &mut win, tuning, budget);
    let Some(mut state) = E::pack(position, &Tuning { shortest: true, ..*tuning }) else { return (win, false) };
    let budget = state.take_share(budget);
    let prove = |win: Vec<Move>, budget| match state.in_moves(shortest_within(&state, fewest..win.len() as u32, budget))
    {
        Outcome::Won(shorter) => (shorter, true),
        Outcome::Lost => (win, true),
        Outcome::Stopped(_) => (win, false),
    };
    match prove(win, budget.slice(QUICK_PROOF_NODES)) {
        (win, false) => prove(E::shorten(position, win, tuning, budget), budget),
        proved => proved,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::PLAIN;
    use winnable_core::formats::DealId;

    #[test]
    fn the_best_instructions_give_the_same_nodes_and_moves_as_the_plain_ones() {
        let options = Options { node_limit: Some(30_000), ..Options::repeatable() };
        for (rules, deals) in [("creepy-crawly", 300), ("calculation", 300), ("calculation piles=3", 30), ("spider", 4)]
        {
            for position in (1..=deals).map(|number| DealId::from(number).deal(rules.parse().unwrap()).unwrap()) {
                let [plain, best] = [true, false].map(|is_plain| {
                    PLAIN.set(is_plain);
                    solve(&position, &options).map(|found| (found.verdict, found.nodes, found.moves)).unwrap()
                });
                assert_eq!(plain, best, "{position:?}");
            }
        }
    }
}
