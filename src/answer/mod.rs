//! The one question, for any deal: can it be won?

mod doubt;
mod without_peeking;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

pub use doubt::{Doubt, Remedy};
pub use winnable_engines::players::endgame::BlindOdds;

use winnable_engines::solve::is_beyond_strong_search;

use crate::explain::{Reason, why_lost};
use crate::hint::{Tally, enumerate, lost_anyhow};
use crate::{Deal, Limit, Milestone, Move, Options, PartialDeal, Position, Solution, SolveError, Verdict, solve};

/// What [`ask`] found, and what that took.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Answer {
    pub conclusion: Conclusion,
    /// With few unseen cards, the verdicts of all the ways that they can lie.
    pub arrangements: Option<Tally>,
    /// If some of those can be won: how many a player who cannot peek or undo wins, and so whether the game is
    /// [sure to be won](BlindOdds::is_sure).
    pub without_peeking: Option<BlindOdds>,
    /// Of a search for the fewest moves: how the best win and the lower bound came to where they are.
    #[serde(default)]
    pub progress: Vec<Milestone>,
    /// Positions expanded.
    pub nodes: u64,
    pub elapsed: Duration,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Conclusion {
    /// The plain rules have replayed these moves. They are called `shortest` only if no win has fewer.
    Won {
        moves: Vec<Move>,
        shortest: bool,
    },
    /// No way of playing wins, however any unseen cards lie.
    Lost(Reason),
    Open(Doubt),
}

impl Conclusion {
    /// The verdict: `winnable`, `unwinnable` or `unknown`.
    pub const fn name(&self) -> &'static str {
        match self {
            Conclusion::Won { .. } => "winnable",
            Conclusion::Lost(_) => "unwinnable",
            Conclusion::Open(_) => "unknown",
        }
    }

    /// The win, which is empty under any other conclusion.
    pub fn moves(&self) -> &[Move] {
        if let Conclusion::Won { moves, .. } = self { moves } else { &[] }
    }
}

impl Answer {
    /// The answer for a position that [`solve`] has searched.
    pub fn of(position: &Position, solution: Solution) -> Answer {
        let conclusion = match solution.verdict {
            Verdict::Winnable => Conclusion::Won { moves: solution.moves, shortest: solution.shortest },
            Verdict::Unwinnable => Conclusion::Lost(why_lost(position)),
            Verdict::Unknown(limit) if limit != Limit::Interrupted && is_beyond_strong_search(position) => {
                Conclusion::Open(Doubt::TooLarge(limit))
            }
            Verdict::Unknown(limit) => Conclusion::Open(Doubt::Stopped(limit)),
        };
        Answer {
            conclusion,
            arrangements: None,
            without_peeking: None,
            progress: solution.progress,
            nodes: solution.nodes,
            elapsed: solution.elapsed,
        }
    }

    /// The bare verdict, as [`prove`](crate::proof::prove) takes it. `None` if unseen cards leave the deal open.
    pub fn solution(&self) -> Option<Solution> {
        let (verdict, shortest) = match self.conclusion {
            Conclusion::Won { shortest, .. } => (Verdict::Winnable, shortest),
            Conclusion::Lost(_) => (Verdict::Unwinnable, false),
            Conclusion::Open(doubt) => (Verdict::Unknown(doubt.limit()?), false),
        };
        let (moves, progress, work) = (self.conclusion.moves().to_vec(), self.progress.clone(), Default::default());
        Some(Solution { verdict, moves, shortest, nodes: self.nodes, elapsed: self.elapsed, progress, work })
    }

    /// After a search for the fewest moves that found a win: no win has fewer than this.
    pub fn lower_bound(&self) -> Option<u32> {
        self.progress.last().map(|last| last.lower_bound)
    }
}

/// Whether a deal can be won, with the moves, the reason why not, or what leaves it open. Cards may be unseen.
///
/// ```
/// use winnable::explain::Reason;
/// use winnable::{Conclusion, Doubt, Options, Remedy, ask};
/// let crossed = "game: creepy-crawly\nrules: ranks=2 columns=3\ndiscarded: C\n1: ?? 2S AH\n2: ?? 2H AS\n3:";
/// let answer = ask(&crossed.parse()?, &Options::default())?;
/// assert!(matches!(answer.conclusion, Conclusion::Lost(Reason::Deadlock(_))));
///
/// let hard = winnable::DealId::from(1).deal("spider".parse()?)?;
/// let answer = ask(&hard.into(), &Options { node_limit: Some(1), ..Options::default() })?;
/// let Conclusion::Open(doubt) = answer.conclusion else { unreachable!() };
/// assert_eq!(doubt.remedy(), Some(Remedy::MoreNodes));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn ask(deal: &Deal, options: &Options) -> Result<Answer, SolveError> {
    match deal {
        Deal::Known(position) => Ok(Answer::of(position, solve(position, options)?)),
        Deal::Partial(deal) => with_unseen_cards(deal, options),
    }
}

/// Even a deal that every arrangement wins is not `Won`: there are no moves to show for it.
fn with_unseen_cards(deal: &PartialDeal, options: &Options) -> Result<Answer, SolveError> {
    let start = Instant::now();
    let lost = lost_anyhow(deal, options);
    let enumeration = enumerate(deal, &options.left_after(start, 0))?;
    let conclusion = match (lost, enumeration) {
        (Some(reason), Some(all)) if all.tally.winnable > 0 => {
            return Err(SolveError::Fault(format!("an arrangement is won, although {reason}")));
        }
        (Some(reason), _) => Conclusion::Lost(reason),
        (None, Some(all)) if all.is_lost() => Conclusion::Lost(Reason::EveryArrangement(all.tally.total())),
        (None, Some(all)) => Conclusion::Open(all.limit.map_or(Doubt::DependsOnUnseen, Doubt::Stopped)),
        (None, None) => Conclusion::Open(Doubt::TooManyArrangements { unseen: deal.unseen().len() }),
    };
    let (arrangements, nodes) = enumeration.map(|all| (all.tally, all.nodes)).unzip();
    let nodes = nodes.unwrap_or(0);
    let (without_peeking, more_nodes) = match conclusion {
        Conclusion::Open(Doubt::DependsOnUnseen) => without_peeking::odds(deal, &options.left_after(start, nodes))?,
        _ => (None, 0),
    };
    Ok(Answer {
        conclusion,
        arrangements,
        without_peeking,
        progress: Vec::new(),
        nodes: nodes + more_nodes,
        elapsed: start.elapsed(),
    })
}
