//! Makes proofs. Nothing here need be trusted: each proof has been through the checker before it is handed out.

mod closed_set;
mod learnt_clauses;
mod limits;
mod nogoods;
pub mod piles;
mod spider;
#[cfg(test)]
mod tests;

use bytesize::ByteSize;
use web_time::Instant;

pub use limits::{Unchecked, verify};

use crate::calculation::Tracer;
use crate::search::{Budget, Counters, Limit, SpareThreads};
use crate::solve::{Options, Solution, Verdict};
use winnable_check::spider::is_in_scope;
use winnable_check::{Evidence, StoredMove};
use winnable_check::{Flaw, MAX_FILE_BYTES, Proof, ProofFile};
use winnable_core::position::Position;
use winnable_core::rules::{Family, Variant};

/// Up to this many cards of Calculation, listing the positions is quicker than checking learnt clauses.
const FEW_CARDS: usize = 14;

/// Why there is no proof. The verdict stands, except after a `Fault`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoProof {
    #[error("there is no verdict to prove")]
    Unknown,
    #[error("the proof would be larger than {}", ByteSize(*.0))]
    TooLarge(u64),
    #[error("{0} before the proof was complete")]
    Stopped(Limit),
    #[error("a fault in the solver: {0}")]
    Fault(String),
}

impl From<Limit> for NoProof {
    fn from(limit: Limit) -> NoProof {
        NoProof::Stopped(limit)
    }
}

impl NoProof {
    fn found_a_win() -> NoProof {
        NoProof::Fault("the attempt to prove its loss came upon a win".to_owned())
    }

    fn failed_check(flaw: Flaw) -> NoProof {
        NoProof::Fault(format!("its proof fails the check: {flaw}"))
    }
}

/// A checked proof of the verdict, given up once it is sure to pass `most_bytes`.
///
/// The search and its proof keep the time limit together, so the proof has the time that the search left. It has all the
/// memory, one thread and no limit on nodes. A win is its own proof, and needs none of these.
pub fn prove(position: &Position, solution: &Solution, options: &Options, most_bytes: u64) -> Result<Proof, NoProof> {
    let (start, counters, spare_threads) = (Instant::now(), Counters::default(), SpareThreads::new(0));
    let deadline = options.time_limit.and_then(|limit| start.checked_add(limit.saturating_sub(solution.elapsed)));
    let budget = Budget { node_limit: u64::MAX, deadline, ..options.budget(start, &counters, &spare_threads) };
    let proof = Proof(match (solution.verdict, position.rules().family()) {
        (Verdict::Unknown(_), _) => return Err(NoProof::Unknown),
        (Verdict::Winnable, _) => {
            let moves = solution.moves.iter().map(|made| StoredMove(made.from, made.to, made.count));
            let proof = Proof(Evidence::Win(moves.collect()));
            return proof.check(position).map(|()| proof).map_err(NoProof::failed_check);
        }
        (_, Family::Crawly) if let Some(nogoods) = nogoods::find(position, budget)? => Evidence::Nogoods(nogoods),
        (_, Family::Spider) if is_in_scope(position) => return spider::find(position, budget).map(Proof),
        (_, Family::Calculation)
            if position.cards_left() > FEW_CARDS
                && position.rules().variant() == Variant::USUAL
                && let Some(tracer) = Tracer::new(position) =>
        {
            Evidence::LearntClauses(learnt_clauses::find(&tracer, budget)?.ok_or_else(NoProof::found_a_win)?)
        }
        (_, Family::Crawly | Family::Spider | Family::Calculation) => {
            Evidence::ClosedSet(closed_set::enumerate(position, budget, most_bytes, piles::choose)?)
        }
    });
    match limits::within(budget, |limits| proof.check_within(position, limits)) {
        Ok(_) => Ok(proof),
        Err(Unchecked::Stopped(limit)) => Err(limit.into()),
        Err(Unchecked::Flawed(flaw)) => Err(NoProof::failed_check(flaw)),
    }
}

/// The bytes of a proof file, which are no more than `most_bytes` or [`MAX_FILE_BYTES`].
pub fn prove_to_file(
    position: &Position,
    solution: &Solution,
    options: &Options,
    most_bytes: u64,
) -> Result<Vec<u8>, NoProof> {
    let most_bytes = most_bytes.min(MAX_FILE_BYTES);
    let bytes = ProofFile::new(position, prove(position, solution, options, most_bytes)?).to_bytes();
    if bytes.len() as u64 > most_bytes { Err(NoProof::TooLarge(most_bytes)) } else { Ok(bytes) }
}
