//! A hint with every card known.

use std::time::Duration;

use super::blame::{Blame, blame};
use super::progress::{progress, steady_line};
use super::shared_budget::SharedBudget;
use super::{MOST_CARDS_WEIGHED, MOST_COLUMNS_WEIGHED, after, still_wins};
use winnable_core::moves::Move;
use winnable_core::played::Played;
use winnable_core::position::Position;
use winnable_core::rules::Family;
use winnable_engines::solve::{Length, Options, SolveError, Verdict};

/// A search of this size runs on one thread, so that the next hint can find the same win again.
const REPEATABLE_NODES: u64 = 400_000;

/// What to do next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    pub verdict: Verdict,
    /// A win from here, if there is one. Its first move is the hint.
    pub win: Vec<Move>,
    /// How many moves of the win it takes to make progress: to turn up a card, to deal or to remove cards.
    pub stretch: usize,
    /// Each legal move of a winnable position, with the verdict after it.
    pub choices: Vec<(Move, Verdict)>,
    /// Where the game was lost, if it was and any moves have been played.
    pub blame: Option<Blame>,
    pub nodes: u64,
}

/// Once a win is found, the other moves get `time_to_weigh` at most.
pub(super) fn advise(game: &Played, options: &Options, time_to_weigh: Option<Duration>) -> Result<Advice, SolveError> {
    let (start, played) = (game.start().stand_in(), game.moves());
    let (position, mut budget) = (after(start, played), SharedBudget::new(options, start));
    let (verdict, win) = match steady_win(game, &budget)? {
        Some(win) => (Verdict::Winnable, win),
        None => budget.solve(&position, Length::Tidy).map(|solution| (solution.verdict, solution.moves))?,
    };
    let (mut choices, mut culprit) = (Vec::new(), None);
    if verdict == Verdict::Winnable
        && position.cards_left() <= MOST_CARDS_WEIGHED
        && position.columns().len() <= MOST_COLUMNS_WEIGHED
    {
        budget.hurry(time_to_weigh);
        choices = weigh(&position, &win, &budget)?;
    } else if verdict == Verdict::Unwinnable && !played.is_empty() {
        culprit = Some(blame(start, played, &budget)?);
    }
    let stretch = progress(&position, &win).next().unwrap_or(win.len());
    Ok(Advice { verdict, win, stretch, choices, blame: culprit, nodes: budget.nodes_spent() })
}

/// Where moves can be undone, a win that leads on from the earlier hints.
fn steady_win(game: &Played, budget: &SharedBudget<'_>) -> Result<Option<Vec<Move>>, SolveError> {
    let can_circle = match game.start().rules().family() {
        Family::Spider => true,
        Family::Calculation => game.start().rules().variant().between_foundations,
        Family::Crawly => false,
    };
    if !can_circle || game.start().stand_in().cards_left() > MOST_CARDS_WEIGHED {
        return Ok(None);
    }
    steady_line(game, |deal| {
        let solution = budget.attempt(deal.stand_in(), REPEATABLE_NODES, Length::Tidy)?;
        Ok((solution.verdict == Verdict::Winnable).then_some(solution.moves))
    })
}

fn weigh(position: &Position, win: &[Move], budget: &SharedBudget<'_>) -> Result<Vec<(Move, Verdict)>, SolveError> {
    // With thousands of piles, even the test that needs no search takes seconds in all.
    let at_a_glance = |first| match budget.check_time() {
        Ok(()) => still_wins(position, first, win).then_some(Verdict::Winnable),
        Err(_) if win.first() == Some(&first) => Some(Verdict::Winnable),
        Err(limit) => Some(Verdict::Unknown(limit)),
    };
    let glanced: Vec<_> = position.legal_moves().into_iter().map(|first| (first, at_a_glance(first))).collect();
    let doubtful: Vec<Move> =
        glanced.iter().filter(|(_, verdict)| verdict.is_none()).map(|&(first, _)| first).collect();
    let mut searched = budget.decide_all(&doubtful, |&first| after(position, &[first]))?.into_iter();
    let choices = glanced
        .into_iter()
        .filter_map(|(first, verdict)| Some((first, verdict.or_else(|| searched.next())?)))
        .collect();
    Ok(choices)
}
