//! Leads a player who cannot undo: by the blind expert while a card is unseen, and then by the solver.

use super::{Found, Next, Route};
use crate::hint::lost_anyhow;
use crate::players::Expert;
use crate::{Conclusion, Deal, Move, Options, Played, SolveError, ask};

pub(super) fn route(game: &Played, expert: &mut Expert, options: &Options) -> Result<Found, SolveError> {
    let route = |moves: &[Move], chance| Route { moves: [game.moves(), moves].concat(), chance };
    Ok(match game.reached() {
        Deal::Known(_) => match ask(game.reached(), options)?.conclusion {
            Conclusion::Won { moves, .. } => Ok(route(&moves, Some(1.0))),
            Conclusion::Lost(reason) => Err(Next::Lost(reason)),
            Conclusion::Open(doubt) => Err(Next::Stuck(doubt.limit())),
        },
        Deal::Partial(now) if let Some(reason) = lost_anyhow(now, options) => Err(Next::Lost(reason)),
        deal @ Deal::Partial(_) => {
            let plan = expert.plan_for(deal);
            plan.map(|plan| route(&plan.moves, plan.chance)).ok_or(Next::Stuck(None))
        }
    })
}
