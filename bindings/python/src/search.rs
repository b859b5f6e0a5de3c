//! What can be asked of one position.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use winnable::hint::{Effort, advise};
use winnable::proof::{MAX_FILE_BYTES, ProofFile, prove_to_file, verify};
use winnable::{Answer, Conclusion, Length, Played, Remedy, Verdict, ask};

use crate::errors::{IllegalMove, ProofError, of_solving};
use crate::position::{Move, Position, moves};
use crate::settings::Search;

/// What `solve` found.
#[pyclass(frozen, module = "winnable")]
pub struct Solution(Answer);

#[pymethods]
impl Solution {
    #[getter]
    fn verdict(&self) -> &'static str {
        self.0.conclusion.name()
    }

    /// The win; empty under any other verdict.
    #[getter]
    fn moves(&self) -> Vec<Move> {
        moves(self.0.conclusion.moves())
    }

    /// True only if no win has fewer moves.
    #[getter]
    fn shortest(&self) -> bool {
        matches!(self.0.conclusion, Conclusion::Won { shortest: true, .. })
    }

    /// After a search for the fewest moves that found a win: no win has fewer than this.
    #[getter]
    fn lower_bound(&self) -> Option<u32> {
        self.0.lower_bound()
    }

    /// Why the deal is lost, or what leaves it open.
    #[getter]
    fn reason(&self) -> Option<String> {
        match &self.0.conclusion {
            Conclusion::Won { .. } => None,
            Conclusion::Lost(reason) => Some(reason.to_string()),
            Conclusion::Open(doubt) => Some(doubt.to_string()),
        }
    }

    /// What would help with an open deal: the keyword to raise, or the function `hint`.
    #[getter]
    fn remedy(&self) -> Option<&'static str> {
        let Conclusion::Open(doubt) = self.0.conclusion else { return None };
        doubt.remedy().map(|remedy| match remedy {
            Remedy::MoreTime => "time_limit",
            Remedy::MoreNodes => "node_limit",
            Remedy::MoreMemory => "memory",
            Remedy::Hint => "hint",
        })
    }

    /// With few unseen cards, how many of the ways that they can lie have each verdict.
    #[getter]
    fn arrangements(&self) -> Option<BTreeMap<&'static str, u64>> {
        let all = self.0.arrangements?;
        Some([("winnable", all.winnable), ("unwinnable", all.unwinnable), ("unknown", all.unknown)].into())
    }

    /// With few unseen cards, whether a player who cannot peek or undo is sure to win; `None` if that is not known.
    #[getter]
    fn sure_win(&self) -> Option<bool> {
        self.0.without_peeking?.is_sure()
    }

    #[getter]
    fn nodes(&self) -> u64 {
        self.0.nodes
    }

    #[getter]
    fn seconds(&self) -> f64 {
        self.0.elapsed.as_secs_f64()
    }

    fn __repr__(&self) -> String {
        match self.reason() {
            Some(reason) => format!("<Solution: {}: {reason}>", self.verdict()),
            None => format!("<Solution: winnable in {} moves>", self.0.conclusion.moves().len()),
        }
    }
}

/// Decides whether a position can be won. Cards may be unseen.
#[pyfunction]
#[pyo3(signature = (position, *, shortest = false, **options))]
pub fn solve(
    py: Python<'_>,
    position: &Position,
    shortest: bool,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Solution> {
    let mut search = Search::new(options)?;
    search.options.length = if shortest { Length::Shortest } else { Length::Tidy };
    search.run(py, |options| ask(&position.0, options).map(Solution).map_err(of_solving))
}

/// Solves a position, and returns the bytes of a proof file for its verdict.
#[pyfunction]
#[pyo3(signature = (position, **options))]
pub fn prove(py: Python<'_>, position: &Position, options: Option<&Bound<'_, PyDict>>) -> PyResult<Vec<u8>> {
    let position = position.known()?;
    Search::new(options)?.run(py, |options| {
        let solution = winnable::solve(position, options).map_err(of_solving)?;
        if let Verdict::Unknown(limit) = solution.verdict {
            return Err(ProofError::new_err(format!("there is no verdict to prove: {limit}")));
        }
        prove_to_file(position, &solution, options, MAX_FILE_BYTES).map_err(|why| ProofError::new_err(why.to_string()))
    })
}

/// The verdict that a proof shows of a position, by the plain rules and with no search.
#[pyfunction]
#[pyo3(signature = (position, proof, **options))]
pub fn check(
    py: Python<'_>,
    position: &Position,
    proof: &[u8],
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<&'static str> {
    let (position, mut search) = (position.known()?, Search::new(options)?);
    search.lift_time_limit();
    search.run(py, |options| {
        let file =
            ProofFile::from_bytes_within(proof, options.memory).map_err(|why| ProofError::new_err(why.to_string()))?;
        verify(&file, position, options).map_err(|why| ProofError::new_err(why.to_string()))?;
        Ok(if file.proof.claims_win() { Verdict::Winnable } else { Verdict::Unwinnable }.name())
    })
}

/// The move to make after those `played`, unless the game is won, lost or undecided. Cards may be unseen.
#[pyfunction]
#[pyo3(signature = (position, played = None, **options))]
pub fn hint(
    py: Python<'_>,
    position: &Position,
    played: Option<Vec<PyRef<'_, Move>>>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Option<Move>> {
    let mut game = Played::new(position.0.clone());
    for made in played.iter().flatten() {
        game.play(made.0).map_err(|why| IllegalMove::new_err(format!("{}: {why}", made.0)))?;
    }
    let mut effort = Effort::default();
    if position.0.known().is_some() {
        // Only the next move is wanted, and not the verdict after each other.
        effort.time = Some(std::time::Duration::ZERO);
    }
    Search::new(options)?
        .run(py, |options| Ok(advise(&game, options, effort).map_err(of_solving)?.next_move().map(Move)))
}
