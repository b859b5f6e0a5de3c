//! What `solve` found, as JSON and as text.

use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;
use winnable::explain::{Reason, best_line};
use winnable::hint::Tally;
use winnable::{Answer, BlindOdds, Conclusion, Deal, Doubt, Milestone, Move, Slot};

use super::proof;
use crate::cli::args::NamedDeal;
use crate::cli::show::verdict::{self, VerdictWord};
use crate::cli::show::{board, moves, words};

/// The fields are those of the JSON, in its order.
#[derive(Serialize)]
pub struct Report<'a> {
    format: u32,
    game: &'static str,
    #[serde(skip_serializing_if = "String::is_empty")]
    rules: String,
    deal: &'a str,
    pub verdict: VerdictWord,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    arrangements: Option<Tally>,
    #[serde(skip_serializing_if = "Option::is_none")]
    without_peeking: Option<WithoutPeeking>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [winnable::formats::Note],
    nodes: u64,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    shortest: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    progress: Vec<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<&'a [Move]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<proof::ProofOutcome>,

    #[serde(skip)]
    source: &'a NamedDeal,
    /// The cards that the board and the page point out.
    #[serde(skip)]
    pub marked: &'a [Slot],
}

#[derive(Clone, Copy, Serialize)]
struct WithoutPeeking {
    sure: Option<bool>,
    #[serde(flatten)]
    odds: BlindOdds,
}

impl<'a> Report<'a> {
    pub fn new(source: &'a NamedDeal, answer: &'a Answer) -> Report<'a> {
        let (moves, shortest, marked) = match &answer.conclusion {
            Conclusion::Won { moves, shortest } => (Some(&moves[..]), Some(*shortest), &[][..]),
            Conclusion::Lost(reason) => (None, None, reason.marked()),
            Conclusion::Open(_) => (None, None, &[][..]),
        };
        Report {
            format: 1,
            game: source.deal.rules().game().name(),
            rules: source.deal.rules().to_string(),
            deal: &source.name,
            verdict: (&answer.conclusion).into(),
            reason: reason(&source.deal, answer),
            arrangements: answer.arrangements,
            without_peeking: answer.without_peeking.map(|odds| WithoutPeeking { sure: odds.is_sure(), odds }),
            notes: &source.notes,
            nodes: answer.nodes,
            seconds: seconds(answer.elapsed),
            shortest,
            lower_bound: answer.lower_bound(),
            progress: answer.progress.iter().map(milestone).collect(),
            moves,
            proof: None,
            source,
            marked,
        }
    }

    pub fn moves(&self) -> &[Move] {
        self.moves.unwrap_or_default()
    }

    /// What follows the verdict's name.
    fn details(&self) -> String {
        let length = words::count(self.moves().len() as u64, "move");
        match (&self.reason, self.shortest) {
            (Some(reason), _) => format!(": {reason}"),
            (_, Some(true)) => format!(" in {length}, the shortest possible"),
            _ if let Some(fewest) = self.lower_bound => format!(" in {length}; no win has fewer than {fewest}"),
            _ => format!(" in {length}"),
        }
    }

    pub fn summary(&self) -> String {
        format!("Verdict: {}{}.", self.verdict.name(), self.details())
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        board::write_with_heading(out, self.source, &self.source.deal, self.marked)?;
        writeln!(out, "Searched {} in {:.3} s.", words::count(self.nodes, "position"), self.seconds)?;
        self.verdict.write(out, self.details() + ".")?;
        if let Some(WithoutPeeking { odds, .. }) = self.without_peeking {
            writeln!(out, "Without peeking or undo, {odds}.")?;
        }
        if !self.moves().is_empty() {
            writeln!(out)?;
        }
        moves::write_numbered(out, &self.source.deal, self.moves(), 0)
    }
}

fn seconds(elapsed: Duration) -> f64 {
    elapsed.as_micros() as f64 / 1e6
}

fn milestone(&Milestone { moves, lower_bound, nodes, elapsed, .. }: &Milestone) -> serde_json::Value {
    serde_json::json!({"moves": moves, "lower_bound": lower_bound, "nodes": nodes, "seconds": seconds(elapsed)})
}

fn reason(deal: &Deal, answer: &Answer) -> Option<String> {
    Some(match (&answer.conclusion, deal) {
        (Conclusion::Won { .. }, _) => return None,
        (Conclusion::Lost(reason), Deal::Partial(_)) => verdict::lost_anyhow(reason),
        (Conclusion::Lost(reason @ Reason::CompleteSearch), Deal::Known(position)) => {
            let best = best_line(position, answer.nodes).map(|best| format!("; {best}")).unwrap_or_default();
            format!("{reason} in {}{best}", words::count(answer.nodes, "position"))
        }
        (Conclusion::Lost(reason), Deal::Known(_)) => reason.to_string(),
        (Conclusion::Open(doubt), _) => match (answer.arrangements, doubt) {
            (Some(tally), &Doubt::Stopped(limit)) => {
                format!("{}; {}", verdict::share(tally, "arrangement"), verdict::limit_and_remedy(limit))
            }
            (Some(tally), _) => verdict::with_remedy(verdict::share(tally, "arrangement"), doubt.remedy()),
            (None, _) => verdict::with_remedy(doubt, doubt.remedy()),
        },
    })
}
