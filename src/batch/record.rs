//! Writes a run's results as they come: a line a deal, or blocks for those that are not kept.

use std::time::{Duration, Instant};

use super::file::{GameResult, ResultLine, ResultWriter};
use super::source::FileNames;
use super::{BatchError, Finding, Rating};
use winnable_core::rules::Rules;
use winnable_engines::solve::Verdict;

/// The reason for a loss that has none in cards.
pub(super) const SEARCHED: &str = "a complete search found no win";
/// Blocks are written when they hold a twentieth of the work so far, within these bounds: a kill loses little, and a
/// long run writes few.
const BLOCK_TIME: (Duration, Duration) = (Duration::from_millis(100), Duration::from_secs(60));

pub(super) struct RatingLog<'a> {
    writer: ResultWriter<'a>,
    rating: &'a Rating,
    names: &'a FileNames,
    start: Instant,
    last_block: Instant,
    /// Spelling the rules takes longer than all the rest of a line.
    spelled: Option<(Rules, String)>,
}

impl<'a> RatingLog<'a> {
    pub(super) fn new(writer: ResultWriter<'a>, rating: &'a Rating, names: &'a FileNames) -> RatingLog<'a> {
        RatingLog { writer, rating, names, start: Instant::now(), last_block: Instant::now(), spelled: None }
    }

    pub(super) fn record(&mut self, findings: Vec<Finding>) -> Result<(), BatchError> {
        for finding in findings {
            if self.rating.keeps(finding.verdict.into()) {
                let line = self.line(finding);
                self.writer.write(line)?;
            } else {
                self.writer.pack(finding.deal, finding.verdict.into(), finding.cost(), self.names)?.add(finding.cost());
            }
        }
        if self.last_block.elapsed() >= (self.start.elapsed() / 20).clamp(BLOCK_TIME.0, BLOCK_TIME.1) {
            self.last_block = Instant::now();
            self.writer.write_blocks(self.names)?;
        }
        self.writer.flush()
    }

    pub(super) fn finish(self) -> Result<(), BatchError> {
        self.writer.finish(self.names)
    }

    fn line(&mut self, finding: Finding) -> ResultLine {
        let (cost, Finding { deal, rules, verdict, length, shortest, moves, reason, .. }) = (finding.cost(), finding);
        self.spelled.take_if(|(spelled, _)| *spelled != rules);
        let (_, spelled) = self.spelled.get_or_insert_with(|| (rules, rules.to_string()));
        let is_blind = self.rating.contestant.is_some();
        let reason = match verdict {
            _ if is_blind => None,
            Verdict::Winnable => None,
            Verdict::Unwinnable => reason.or_else(|| Some(SEARCHED.to_owned())),
            Verdict::Unknown(limit) => Some(limit.to_string()),
        };
        ResultLine {
            game: Some(rules.game().name().into()),
            rules: (!spelled.is_empty()).then(|| spelled.clone()),
            deal: Some(self.names.name(deal)),
            fingerprint: self.names.fingerprint(deal).map(str::to_owned),
            verdict: (!is_blind).then_some(verdict.into()),
            outcome: is_blind.then_some(if verdict == Verdict::Winnable { GameResult::Won } else { GameResult::Lost }),
            reason,
            nodes: (!is_blind).then_some(cost.nodes),
            seconds: Some(cost.seconds()),
            length: cost.length.filter(|_| !is_blind),
            moves_made: length.filter(|_| is_blind),
            turned_up: is_blind.then_some(cost.nodes),
            shortest: shortest.then_some(true),
            lower_bound: cost.lower_bound,
            moves,
            ..ResultLine::new()
        }
    }
}
