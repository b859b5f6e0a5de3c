//! Help for a player in the middle of a game, who may not have seen every card.
//!
//! ```
//! use winnable::hint::{Effort, advise};
//! use winnable::{DealId, Game, Options, Played, Rules};
//! let mut game = Played::new(DealId::from(2).deal(Rules::new(Game::CreepyCrawly))?);
//! while let Some(next) = advise(&game, &Options::default(), Effort::default())?.next_move() {
//!     game.play(next)?;
//! }
//! assert!(game.reached().stand_in().is_won());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod blame;
mod determinization;
mod enumeration;
mod estimate;
mod lost_anyhow;
mod progress;
pub(crate) mod shared_budget;
pub(crate) mod uncover;

use std::time::Duration;

pub use advice::Advice;
pub use blame::Blame;
pub use determinization::Prospect;
pub use enumeration::{Enumeration, Tally, enumerate};
pub use estimate::Estimate;
pub use lost_anyhow::lost_anyhow;

use winnable_core::moves::Move;
use winnable_core::played::Played;
use winnable_core::position::{Deal, Position};
use winnable_engines::solve::{Options, SolveError};

/// How much goes into the plans' chances and into weighing the legal moves, within the limits of [`Options`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// By default 0.6 s, so that an ordinary hint comes within a second.
    pub time: Option<Duration>,
    /// The most arrangements of the unseen cards to try; by default 200.
    pub samples: u64,
}

impl Default for Effort {
    fn default() -> Effort {
        Effort { time: Some(Duration::from_millis(600)), samples: 200 }
    }
}

/// What [`advise`] found.
#[derive(Clone, Debug, PartialEq)]
pub enum Hint {
    /// Every card is known.
    Exact(Advice),
    /// Some cards are unseen.
    Estimated(Estimate),
}

impl Hint {
    /// The move to make, unless the game is won, lost or undecided.
    pub fn next_move(&self) -> Option<Move> {
        match self {
            Hint::Exact(advice) => advice.win.first().copied(),
            Hint::Estimated(estimate) => estimate.best(),
        }
    }
}

/// The next move of a game, or the move that lost it.
pub fn advise(game: &Played, options: &Options, effort: Effort) -> Result<Hint, SolveError> {
    options.check(game.start().rules().game())?;
    match game.reached() {
        Deal::Partial(now) => estimate::estimate(game, now, options, effort).map(Hint::Estimated),
        Deal::Known(_) => advice::advise(game, options, effort.time).map(Hint::Exact),
    }
}

/// In a deal of more cards than this, the legal moves are too many to weigh one by one.
pub(crate) const MOST_CARDS_WEIGHED: usize = 1_000;
/// The same for columns: each empty one is a move, and each move takes a copy of them all.
const MOST_COLUMNS_WEIGHED: usize = 5_000;

/// For moves that are known to be legal.
pub(crate) fn after(position: &Position, moves: &[Move]) -> Position {
    let mut position = position.clone();
    moves.iter().for_each(|&played| position.play(played).expect("a legal move"));
    position
}

/// Whether, with no search, `win` shows that `first` keeps the position winnable: because the move can be taken back,
/// or is one that the win makes later anyway, or is not in the win's way.
fn still_wins(position: &Position, first: Move, win: &[Move]) -> bool {
    let next = after(position, &[first]);
    let wins_without = |skipped: usize| {
        let mut position = next.clone();
        let mut moves = win.iter().enumerate().filter(|&(index, _)| index != skipped);
        moves.all(|(_, &played)| position.play(played).is_ok()) && position.is_won()
    };
    let mut back = next.clone();
    (back.play(Move { from: first.to, to: first.from, ..first }).is_ok() && back == *position)
        || wins_without(win.iter().position(|&played| played == first).unwrap_or(win.len()))
}
