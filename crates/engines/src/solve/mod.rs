//! Picks an engine and a strategy, runs them, and has the plain rules check the answer.

mod catalogue;
mod error;
mod guided;
mod options;
mod shortest;

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

pub use catalogue::{cuts, heuristics, strategies, weights};
pub use error::{Misuse, Setting, SolveError};
use guided::Guided;
pub use options::{Guide, Heuristic, Length, Options};

pub(crate) use shortest::minimise;

pub use crate::engine::{Milestone, Strategy};

use crate::calculation::setup as calculation;
use crate::engine::{Engine, Gap, Job, Tuning, best_first_then_dfs, with_engines};
use crate::search::{Budget, Counters, Limit, Outcome, SpareThreads, State, Work, astar, best_first, dfs, ida};
use crate::spider::packed::setup::{MAX_CARDS, MAX_COLUMNS, Setup};
use winnable_core::moves::Move;
use winnable_core::position::Position;
use winnable_core::rules::{Discard, Family};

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
    /// Of a search for the fewest moves: how the best win and the lower bound came to where they are.
    #[serde(default)]
    pub progress: Vec<Milestone>,
    #[serde(default)]
    pub work: Work,
}

impl Solution {
    /// After a search for the fewest moves that found a win: no win has fewer than this.
    pub fn lower_bound(&self) -> Option<u32> {
        self.progress.last().map(|last| last.lower_bound)
    }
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
    let counters = Counters::default();
    let budget = options.budget(start, &counters, spare_threads);
    let (outcome, progress) = with_engines(position.game(), &mut Solving { position, options, start, budget })
        .ok_or_else(|| too_large(position, options.strategy))?;
    let (verdict, moves) = match outcome {
        Outcome::Won(moves) => {
            position.check_win(&moves).map_err(|why| SolveError::Fault(format!("its win does not replay: {why}")))?;
            (Verdict::Winnable, moves)
        }
        Outcome::Lost => (Verdict::Unwinnable, Vec::new()),
        Outcome::Stopped(limit) => (Verdict::Unknown(limit), Vec::new()),
    };
    let lower_bound = progress.last().map(|last| last.lower_bound as usize);
    if lower_bound > Some(moves.len()) {
        return Err(SolveError::Fault("a win is shorter than its lower bound".to_owned()));
    }
    let (shortest, nodes, work) = (lower_bound == Some(moves.len()), budget.nodes_spent(), counters.work());
    Ok(Solution { verdict, moves, shortest, nodes, elapsed: start.elapsed(), progress, work })
}

/// Whether a deal of Spider is left to the engine for any size, which seldom finds a win in a shuffled deck.
pub fn is_beyond_strong_search(position: &Position) -> bool {
    position.rules().family() == Family::Spider && !Setup::has_room_for(position)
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
    let in_spider = |rule| Misuse::TooLargeForRule { rule, columns: MAX_COLUMNS, cards: MAX_CARDS };
    match position.rules() {
        rules if strategy == Strategy::Cdcl && rules.variant().between_foundations => {
            Misuse::StrategyLacksRule(strategy, "between-foundations=yes")
        }
        _ if Strategy::SPECIAL.contains(&strategy) => Misuse::TooLargeForStrategy(strategy),
        rules if rules.discard() == Discard::Cards => in_spider("discard=cards"),
        rules if rules.variant().between_foundations => Misuse::TooLargeForRule {
            rule: "between-foundations=yes",
            columns: calculation::MAX_PILES,
            cards: calculation::MAX_CARDS,
        },
        rules if rules.runs_keep_suit() => in_spider("runs-onto=suit"),
        rules if rules.ranks() <= 13 && rules.columns() <= 13 && position.cards_left() <= 104 => {
            Misuse::NoEngine(rules.game())
        }
        rules => Misuse::TooLargeForEngine(rules.game()),
    }
}

struct Solving<'a> {
    position: &'a Position,
    options: &'a Options,
    start: Instant,
    budget: Budget<'a>,
}

impl Job for Solving<'_> {
    /// The outcome, and the progress of any search for the fewest moves.
    type Output = (Outcome<Move>, Vec<Milestone>);

    fn run<E: Engine>(&mut self) -> Option<Self::Output> {
        let Solving { position, options, start, budget } = *self;
        let tuning = options.tuning();
        if E::accepts(position.rules().variant()) && !E::fits(position, budget.memory) {
            return Some((Outcome::Stopped(Limit::Memory), Vec::new()));
        }
        let mut state = E::accepts(position.rules().variant()).then(|| E::pack(position, &tuning))??;
        let budget = state.take_share(budget);
        let outcome = match Guided::new(&state, position, options) {
            Some(guided) => state.in_moves(search(&guided, options, budget)),
            None if options.strategy == Strategy::Auto => state.auto(position, &tuning, budget),
            None if E::SPECIAL == Some(options.strategy) => state.special(&tuning, budget)?,
            None if Strategy::SPECIAL.contains(&options.strategy) => return None,
            None => state.in_moves(search(&state, options, budget)),
        };
        let Outcome::Won(win) = outcome else { return Some((outcome, Vec::new())) };
        // The searches that follow have its memory.
        drop(state);
        let (length, tidy) = (win.len() as u32, |win| E::tidy(position, win, &tuning, budget));
        let (win, progress) = match options.length {
            _ if matches!(options.strategy, Strategy::Ida | Strategy::AStar) => {
                Gap::new(win, length, start, budget).finish()
            }
            Length::Any => (win, Vec::new()),
            Length::Tidy => (tidy(win), Vec::new()),
            Length::Shortest => minimise::<E>(position, tidy(win), &tuning, start, budget),
        };
        Some((Outcome::Won(win), progress))
    }
}

fn search<S: State>(root: &S, options: &Options, budget: Budget<'_>) -> Outcome<S::Step> {
    match options.strategy {
        Strategy::Auto => best_first_then_dfs(root, budget),
        Strategy::Dfs => dfs(root, budget),
        Strategy::Ida => ida(root, options.bound, budget),
        Strategy::AStar => astar(root, options.bound, 1.0, budget),
        Strategy::WeightedAStar => astar(root, options.bound, options.astar_weight, budget),
        Strategy::BestFirst => best_first(root, budget),
        Strategy::Beam | Strategy::Nogoods | Strategy::Cdcl => unreachable!("only an engine has these searches"),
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
