//! Moves as JSON: a result, an array of moves, or moves one after another.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{BadMove, MovesError};
use crate::formats::encoding::{decode, unfenced};
use crate::moves::Move;
use crate::plain::NotAWin;
use crate::position::Position;
use crate::rules::{Game, Rules};

/// What a result file says. Its other fields are no evidence, and are passed over.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Claim {
    format: Option<u64>,
    game: Option<String>,
    rules: Option<String>,
    verdict: Option<String>,
    moves: Option<Vec<Move>>,
    shortest: Option<bool>,
}

/// Why a result is no evidence that a deal can be won.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unverified {
    #[error("the result is for {claimed:?}, but the deal is of {actual}")]
    OtherGame { claimed: String, actual: Game },
    #[error("a result file holds no evidence that a deal is unwinnable")]
    Unwinnable,
    #[error("the verdict is unknown, so there is nothing to check")]
    Unknown,
    #[error("the result has no moves")]
    NoMoves,
    #[error(transparent)]
    NotAWin(#[from] NotAWin),
}

impl Claim {
    /// The moves that it lists, which nothing has checked.
    pub fn moves(&self) -> Option<&[Move]> {
        self.moves.as_deref()
    }

    /// The rules that it says it was played by. A result of ours that names none was played by the game's default.
    pub fn rules(&self) -> Option<Rules> {
        let rules = self.rules.as_deref().or(self.format.map(|_| ""))?;
        format!("{} {rules}", self.game.as_ref()?).parse().ok()
    }

    /// Whether it says that no win is shorter. [`Claim::check`] does not check that.
    pub fn claims_shortest(&self) -> bool {
        self.shortest == Some(true)
    }

    /// The win, once the plain rules have replayed it from this position.
    ///
    /// ```
    /// # use winnable_core as winnable;
    /// let position = "game: spider\nrules: ranks=2 columns=2\n1: AS\n2: 2S".parse()?;
    /// let claim = winnable::formats::read_claim(br#"{"verdict": "winnable", "moves": [{"from": "c1", "to": "c2"}]}"#)?;
    /// assert_eq!(claim.check(&position)?.len(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(&self, position: &Position) -> Result<&[Move], Unverified> {
        if let Some(game) = self.game.as_ref().filter(|&game| game != position.game().name()) {
            return Err(Unverified::OtherGame { claimed: game.clone(), actual: position.game() });
        }
        let moves = match self.verdict.as_deref() {
            Some("unwinnable") => Err(Unverified::Unwinnable),
            Some("unknown") => Err(Unverified::Unknown),
            _ => self.moves().ok_or(Unverified::NoMoves),
        }?;
        position.check_win(moves)?;
        Ok(moves)
    }
}

/// Reads a result in JSON, or a bare array of moves.
pub fn read_claim(bytes: &[u8]) -> Result<Claim, MovesError> {
    claim(unfenced(&decode(bytes)?))
}

fn claim(text: &str) -> Result<Claim, MovesError> {
    let claim = match text.trim_start().chars().next() {
        Some('[') => Claim { moves: Some(serde_json::from_str(text).map_err(malformed)?), ..Claim::default() },
        Some('{') => serde_json::from_str(text).map_err(malformed)?,
        _ => return Err(BadMove::NotAResult.into()),
    };
    let refusal = match (claim.format, claim.verdict.as_deref()) {
        (Some(format), _) if format != 1 => format!("this is format {format}, and this version reads only format 1"),
        (_, None) if claim.moves.is_none() => "there is neither a \"verdict\" nor a list of \"moves\"".to_owned(),
        (_, None | Some("winnable" | "unwinnable" | "unknown")) => return Ok(claim),
        (_, Some(other)) => format!("the verdict must be winnable, unwinnable or unknown, not {other:?}"),
    };
    Err(MovesError::malformed(refusal))
}

/// A typed move may also start with a bracket: `[QC, 3H] -> KC`.
pub(super) fn is_json(text: &str) -> bool {
    let mut characters = text.chars().filter(|c| !c.is_whitespace());
    matches!((characters.next(), characters.next()), (Some('{'), _) | (Some('['), Some('{' | ']')))
}

pub(super) fn read_moves(text: &str) -> Result<Vec<Move>, MovesError> {
    #[derive(Deserialize)]
    struct Probe {
        from: Option<IgnoredAny>,
    }
    let values = || serde_json::Deserializer::from_str(text);
    let is_object = text.trim_start().starts_with('{');
    if is_object && matches!(values().into_iter().next(), Some(Ok(Probe { from: Some(_) }))) {
        return values().into_iter().collect::<Result<_, _>>().map_err(malformed);
    }
    claim(text)?.moves.ok_or_else(|| MovesError::malformed("this result has no \"moves\""))
}

fn malformed(error: serde_json::Error) -> MovesError {
    let place = format!(" at line {} column {}", error.line(), error.column());
    let cause: String = error.to_string().trim_end_matches(&place).chars().take(200).collect();
    MovesError::malformed(format!("line {}, column {}: {cause}", error.line(), error.column()))
}
