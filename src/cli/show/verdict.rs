//! Verdicts and their reasons, in words.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::AnsiColor;
use winnable::explain::Reason;
use winnable::hint::Tally;
use winnable::{Conclusion, Doubt, Limit, Remedy, Verdict};

use super::words;
use crate::cli::exit::Exit;
use crate::cli::system::terminal::styled;

pub const LOST_ANYHOW: &str = "lost however the hidden cards lie";

/// A verdict without its reason: with unseen cards, `unknown` need not come from a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum VerdictWord {
    Winnable,
    Unwinnable,
    Unknown,
}

impl From<Verdict> for VerdictWord {
    fn from(verdict: Verdict) -> VerdictWord {
        match verdict {
            Verdict::Winnable => VerdictWord::Winnable,
            Verdict::Unwinnable => VerdictWord::Unwinnable,
            Verdict::Unknown(_) => VerdictWord::Unknown,
        }
    }
}

impl From<&Conclusion> for VerdictWord {
    fn from(conclusion: &Conclusion) -> VerdictWord {
        match conclusion {
            Conclusion::Won { .. } => VerdictWord::Winnable,
            Conclusion::Lost(_) => VerdictWord::Unwinnable,
            Conclusion::Open(_) => VerdictWord::Unknown,
        }
    }
}

impl From<VerdictWord> for Exit {
    fn from(answer: VerdictWord) -> Exit {
        [Exit::Done, Exit::No, Exit::Unknown][answer as usize]
    }
}

impl VerdictWord {
    pub fn name(self) -> &'static str {
        ["winnable", "unwinnable", "unknown"][self as usize]
    }

    /// `--played` passes over all that comes before the end of this line.
    pub fn write(self, out: &mut dyn Write, rest_of_line: impl Display) -> io::Result<()> {
        let colour = [AnsiColor::Green, AnsiColor::Red, AnsiColor::Yellow][self as usize];
        writeln!(out, "Verdict: {}{rest_of_line}", styled(colour.on_default().bold(), self.name()))
    }
}

/// Why a deal with every card known is lost or open.
pub fn reason(verdict: Verdict) -> Option<String> {
    match verdict {
        Verdict::Winnable => None,
        Verdict::Unwinnable => Some(Reason::CompleteSearch.to_string()),
        Verdict::Unknown(limit) => Some(limit_and_remedy(limit)),
    }
}

pub fn lost_anyhow(reason: &Reason) -> String {
    match reason {
        Reason::EveryArrangement(count) => format!("{LOST_ANYHOW}, in all {count} arrangements"),
        _ => format!("{LOST_ANYHOW}: {reason}"),
    }
}

/// A chance, to the two places that it deserves. Rounding never makes it a certainty.
pub fn hundredths(chance: f32) -> f64 {
    let percent = f64::from(chance) * 100.0;
    (if 0.0 < chance && chance < 1.0 { percent.clamp(1.0, 99.0) } else { percent }).round() / 100.0
}

/// An estimate is never told as a certainty.
pub fn percent(chance: f32) -> String {
    match (100.0 * chance).round() {
        ..1.0 => "under 1%".to_owned(),
        100.0.. => "over 99%".to_owned(),
        percent => format!("about {percent}%"),
    }
}

pub fn limit_and_remedy(limit: Limit) -> String {
    with_remedy(limit, Doubt::Stopped(limit).remedy())
}

pub fn with_remedy(words: impl Display, remedy: Option<Remedy>) -> String {
    match remedy {
        Some(Remedy::MoreTime) => format!("{words}; raise --time-limit"),
        Some(Remedy::MoreNodes) => format!("{words}; raise --node-limit"),
        Some(Remedy::MoreMemory) => format!("{words}; raise --memory"),
        Some(Remedy::Hint) => format!("{words}; `winnable hint` gives a move"),
        None => words.to_string(),
    }
}

/// `winnable in 5 of 6 arrangements`
pub fn share(tally: Tally, noun: &str) -> String {
    let undecided = if tally.unknown > 0 { format!(", with {} undecided", tally.unknown) } else { String::new() };
    format!("winnable in {} of {}{undecided}", words::grouped(tally.winnable), words::count(tally.total(), noun))
}

#[test]
fn only_a_certainty_is_rounded_to_one() {
    assert_eq!([0.0, 1.0 / 720.0, 0.504, 719.0 / 720.0, 1.0].map(hundredths), [0.0, 0.01, 0.5, 0.99, 1.0]);
}
