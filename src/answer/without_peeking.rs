//! With few unseen cards: how many of the ways that they can lie are won by a player who cannot peek or undo.

use winnable_engines::players::endgame::{BlindOdds, Endgame, Means};
use winnable_engines::players::suggestion;
use winnable_engines::search::Outcome;

use crate::hint::shared_budget::SharedBudget;
use crate::{Deal, Length, Limit, Move, Options, PartialDeal, Position, SolveError, Verdict};

/// In a larger deal, the lines are too many to try.
const MOST_CARDS: usize = 104;
const MOST_COLUMNS: usize = 20;
/// The question comes on top of the one that was asked, so it has limits of its own: about a second's work.
const MOST_POSITIONS: usize = 60_000;
const MOST_NODES: u64 = 3_000_000;
const NODES_FOR_A_POSITION: u64 = 100_000;

struct Within<'a, 'b> {
    budget: &'a SharedBudget<'b>,
    positions: usize,
    failure: &'a mut Option<SolveError>,
}

impl Means for Within<'_, '_> {
    fn solve(&mut self, position: &Position) -> Outcome<Move> {
        if let Err(limit) = self.go_on() {
            return Outcome::Stopped(limit);
        }
        match self.budget.attempt(position, NODES_FOR_A_POSITION, Length::Any) {
            Ok(solution) => match solution.verdict {
                Verdict::Winnable => Outcome::Won(solution.moves),
                Verdict::Unwinnable => Outcome::Lost,
                Verdict::Unknown(limit) => Outcome::Stopped(limit),
            },
            Err(error) => {
                (*self.failure, self.positions) = (Some(error), 0);
                Outcome::Stopped(Limit::Interrupted)
            }
        }
    }

    fn go_on(&mut self) -> Result<(), Limit> {
        self.positions = self.positions.checked_sub(1).ok_or(Limit::Memory)?;
        self.budget.check()
    }

    fn suggest(&mut self, deal: &Deal) -> Option<Vec<Move>> {
        suggestion(deal)
    }
}

/// The odds, unless the deal is too large; and the nodes that they took.
pub(super) fn odds(deal: &PartialDeal, options: &Options) -> Result<(Option<BlindOdds>, u64), SolveError> {
    if deal.stand_in().cards_left() > MOST_CARDS || deal.rules().columns() > MOST_COLUMNS {
        return Ok((None, 0));
    }
    let options =
        Options { node_limit: Some(options.node_limit.unwrap_or(u64::MAX).min(MOST_NODES)), ..options.clone() };
    let (budget, mut failure) = (SharedBudget::new(&options, deal.stand_in()), None);
    let means = Within { budget: &budget, positions: MOST_POSITIONS.min(budget.most_waiting), failure: &mut failure };
    let odds = Endgame::new(means).odds(&deal.clone().into());
    failure.map_or(Ok((Some(odds), budget.nodes_spent())), Err)
}
