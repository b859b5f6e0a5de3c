//! Writes a run's results as they come: a line a deal, or blocks for those that are not kept.

use std::time::{Duration, Instant};

use super::BatchError;
use super::file::{Line, Packer, Writer};
use super::keys::{Key, Names};
use super::stats::{Class, Cost};
use crate::model::moves::Move;
use crate::model::rules::Rules;
use crate::solve::Verdict;

/// A block is written when it holds a twentieth of the work so far, within these bounds: a kill loses little, and a
/// long run writes few.
const BLOCK_TIME: (Duration, Duration) = (Duration::from_millis(100), Duration::from_secs(60));

/// The result for one deal.
pub(super) struct Finding {
    pub(super) key: Key,
    pub(super) rules: Rules,
    pub(super) verdict: Verdict,
    pub(super) cost: Cost,
    /// If there is a win, and it is to be written.
    pub(super) moves: Option<Vec<Move>>,
    /// If some cards show a loss, and that is to be written.
    pub(super) reason: Option<String>,
}

pub(super) struct Recorder<'a> {
    writer: Writer<'a>,
    names: &'a Names,
    keep: Option<&'a [Class]>,
    /// How far apart the deals of this shard are.
    step: u64,
    packer: Packer,
    start: Instant,
    last_block: Instant,
    /// Spelling the rules takes longer than all the rest of a line.
    spelled: Option<(Rules, String)>,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(writer: Writer<'a>, names: &'a Names, keep: Option<&'a [Class]>, step: u64) -> Recorder<'a> {
        let now = Instant::now();
        Recorder { writer, names, keep, step, packer: Packer::default(), start: now, last_block: now, spelled: None }
    }

    pub(super) fn record(&mut self, findings: impl Iterator<Item = Finding>) -> Result<(), BatchError> {
        for finding in findings {
            if self.keep.is_none_or(|keep| keep.contains(&finding.verdict.into())) {
                let line = self.line(finding);
                self.writer.write(line)?;
            } else {
                self.packer.add(finding.key, finding.verdict.into(), finding.cost);
                self.packer.effort().add(finding.cost);
                if self.packer.is_full() {
                    self.write_block()?;
                }
            }
        }
        if self.last_block.elapsed() >= (self.start.elapsed() / 20).clamp(BLOCK_TIME.0, BLOCK_TIME.1) {
            self.write_block()?;
        }
        self.writer.flush()
    }

    pub(super) fn finish(mut self) -> Result<(), BatchError> {
        self.write_block()?;
        self.writer.finish()
    }

    fn write_block(&mut self) -> Result<(), BatchError> {
        self.last_block = Instant::now();
        self.packer.take_line(self.step, self.names).map_or(Ok(()), |line| self.writer.write(line))
    }

    fn line(&mut self, Finding { key, rules, verdict, cost, moves, reason }: Finding) -> Line {
        self.spelled.take_if(|(spelled, _)| *spelled != rules);
        let (_, spelled) = self.spelled.get_or_insert_with(|| (rules, rules.to_string()));
        let reason = match verdict {
            Verdict::Winnable => None,
            Verdict::Unwinnable => reason.or_else(|| Some("a complete search found no win".to_owned())),
            Verdict::Unknown(limit) => Some(limit.to_string()),
        };
        Line {
            game: Some(rules.game().name().into()),
            rules: (!spelled.is_empty()).then(|| spelled.clone()),
            deal: Some(self.names.name(key)),
            fingerprint: self.names.fingerprint(key).map(str::to_owned),
            verdict: Some(verdict.into()),
            reason,
            nodes: Some(cost.nodes),
            seconds: Some(cost.seconds()),
            moves,
            ..Line::new()
        }
    }
}
