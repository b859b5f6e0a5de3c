//! A line after the header: one deal's result, or a block.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{FORMAT, Header, PackedBlock};
use crate::batch::VerdictKind;
use winnable_core::moves::Move;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::batch) struct ResultLine {
    pub(in crate::batch) format: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::batch) game: Option<Cow<'static, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::batch) rules: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::batch) deal: Option<String>,
    /// Of a deal file's cards.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::batch) fingerprint: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::batch) verdict: Option<VerdictKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::batch) outcome: Option<GameResult>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::batch) reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::batch) nodes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::batch) seconds: Option<f64>,
    /// The number of moves in the win.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::batch) length: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::batch) shortest: Option<bool>,
    /// No win has fewer moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::batch) lower_bound: Option<u32>,
    /// In a blind player's game, won or lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::batch) moves_made: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::batch) turned_up: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::batch) moves: Option<Vec<Move>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::batch) block: Option<Box<PackedBlock>>,
    /// What was run from this line on. It rides on a result, so that a JSON Lines file has one header and CSV none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::batch) run: Option<Box<Header>>,
}

/// What a blind player's game has in place of a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::batch) enum GameResult {
    Won,
    Lost,
}

impl GameResult {
    pub(super) const ALL: [GameResult; 2] = [GameResult::Won, GameResult::Lost];

    pub(in crate::batch) const fn name(self) -> &'static str {
        ["won", "lost"][self as usize]
    }

    /// What it is counted as.
    pub(in crate::batch) const fn class(self) -> VerdictKind {
        VerdictKind::ALL[self as usize]
    }
}

impl ResultLine {
    pub(in crate::batch) fn new() -> ResultLine {
        ResultLine { format: Some(FORMAT), ..ResultLine::default() }
    }
}
