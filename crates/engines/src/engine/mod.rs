//! What an engine is, and the list of them.

mod gap;
mod strategy;
mod tuning;

pub(crate) use gap::Gap;
pub use gap::Milestone;
pub use strategy::Strategy;
pub use tuning::Tuning;
pub use tuning::{Cut, NamedHeuristic, Weight};

use crate::search::{Budget, Outcome, State, best_first, dfs};
use crate::{calculation, crawly, spider};
use winnable_core::moves::Move;
use winnable_core::position::Position;
use winnable_core::rules::{Family, Game, Variant};

/// Something to do with whichever engine plays a game.
pub(crate) trait Job {
    type Output;

    /// `None` passes the job on to the game's next engine.
    fn run<E: Engine>(&mut self) -> Option<Self::Output>;
}

/// The list of engines. A game's are tried in order: the packed one, and then the one for any size.
pub(crate) fn with_engines<J: Job>(game: Game, job: &mut J) -> Option<J::Output> {
    match game.family() {
        Family::Crawly => job.run::<crawly::Crawly>(),

        Family::Spider => job.run::<spider::Spider>().or_else(|| job.run::<spider::AnySizeSpider>()),

        Family::Calculation => job
            .run::<calculation::Packed>()
            .or_else(|| job.run::<calculation::AnySizeCalculation>())
            .or_else(|| job.run::<calculation::WithTransfers>()),
    }
}

/// A game's state, with all else that solving a deal needs.
pub(crate) trait Engine: State {
    const CUTS: &[Cut];
    /// The default first. `none` and `random` are not listed: every engine has them.
    const HEURISTICS: &[NamedHeuristic];
    /// The strategy that this engine alone has.
    const SPECIAL: Option<Strategy> = None;
    /// The share of IDA* in a search for the fewest moves, while it may finish. [`Engine::shorten`] has the rest.
    const SIXTEENTHS_TO_PROVE: u64 = 15;

    /// Whether the engine's moves and cuts were argued for these rules. Name every field or compare with
    /// [`Variant::USUAL`], so that a new option is never accepted unawares.
    fn accepts(variant: Variant) -> bool;

    /// Whether the packed position and a search's copy of it fit in this memory.
    fn fits(_position: &Position, _memory: usize) -> bool {
        true
    }

    /// `None` if the position is too large for this engine, which must accept its rules.
    ///
    /// With every cut off, the steps are exactly the legal moves. With only cuts that keep a shortest win, each step is
    /// one move.
    fn pack(position: &Position, tuning: &Tuning<'_>) -> Option<Self>;

    /// Tells an engine that works outside the search's count about the limits. Returns what is left for the search.
    fn take_share<'a>(&mut self, budget: Budget<'a>) -> Budget<'a> {
        budget
    }

    /// Appends the moves that make up a step from here.
    fn push_moves(&self, step: Self::Step, moves: &mut Vec<Move>);

    /// The best way that is known to decide the position, of which `self` is the packed form. It must be complete.
    fn auto(&self, _position: &Position, _tuning: &Tuning<'_>, budget: Budget<'_>) -> Outcome<Move> {
        self.in_moves(dfs(self, budget))
    }

    /// The named strategy that [`Engine::auto`] comes down to under this tuning, if it is just one.
    fn auto_means(_tuning: &Tuning<'_>) -> Strategy {
        Strategy::Auto
    }

    /// Runs [`Engine::SPECIAL`]; `None` if the position is too large for it.
    fn special(&self, _tuning: &Tuning<'_>, _budget: Budget<'_>) -> Option<Outcome<Move>> {
        None
    }

    /// A win no longer than the one given, after some milliseconds' work.
    fn tidy(_position: &Position, win: Vec<Move>, _tuning: &Tuning<'_>, _budget: Budget<'_>) -> Vec<Move> {
        win
    }

    /// Learns what it can about the deal for [`State::needs_more_than`], before a search for the fewest moves.
    fn study(&mut self, _gap: &Gap<'_>, _tuning: &Tuning<'_>, _budget: Budget<'_>) {}

    /// Spends about `nodes` on the engine's own way to a shorter win. False if another turn would be of no
    /// use. `self` is packed for the fewest moves.
    fn shorten(&self, _gap: &Gap<'_>, _nodes: u64, _tuning: &Tuning<'_>, _budget: Budget<'_>) -> bool {
        false
    }

    /// The outcome of a search from here, with its steps turned into moves.
    fn in_moves(&self, outcome: Outcome<Self::Step>) -> Outcome<Move> {
        outcome.map(|line| {
            let (mut state, mut moves) = (self.clone(), Vec::with_capacity(line.len()));
            for step in line {
                state.push_moves(step, &mut moves);
                state.play(step);
            }
            moves
        })
    }
}

/// Best-first search while memory lasts, and then depth-first search, which can forget.
pub(crate) fn best_first_then_dfs<S: State>(root: &S, budget: Budget<'_>) -> Outcome<S::Step> {
    match best_first(root, budget) {
        Outcome::Stopped(crate::search::Limit::Memory) => dfs(root, budget),
        outcome => outcome,
    }
}
