//! A lock as a player would say it.

use std::collections::BTreeSet;
use std::fmt;

use super::{Buried, Late, LockedRanks, rank};
use crate::explain::list;

const NAMES: [&str; 13] =
    ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"];

/// `an ace`
fn one(rank: usize) -> String {
    format!("{} {}", if matches!(rank, 1 | 8) { "an" } else { "a" }, NAMES[rank - 1])
}

/// `a king or a five`
fn one_of(ranks: &BTreeSet<usize>) -> String {
    list(ranks.iter().rev().map(|&rank| one(rank)), "or")
}

impl Buried {
    fn words(&self, rows: usize) -> String {
        let (name, lids) = (NAMES[self.rank - 1], one_of(&self.lids));
        if self.stages.len() > rows {
            return format!("no {name} can be reached: each lies under {lids}");
        }
        let spans = self.stages.chunk_by(|stage, next| stage + 1 == *next).map(|span| {
            match (span[0], span[span.len() - 1] + 1) {
                (0, next) => format!("before row {next}"),
                (row, next) if next > rows => format!("after row {row}"),
                (row, next) => format!("between rows {row} and {next}"),
            }
        });
        let hidden = match (self.lids.is_empty(), self.in_stock) {
            (true, _) => "in the stock".to_owned(),
            (false, true) => format!("in the stock or under {lids}"),
            (false, false) => format!("under {lids}"),
        };
        format!("no {name} can be reached {}: each is then {hidden}", list(spans, "or"))
    }
}

impl Late {
    fn words(&self) -> String {
        let need = format!("{} in column {} needs {}", self.card, self.column + 1, one(rank(self.card) + 1));
        match self.cover {
            Some((row, cover)) => format!("{need}, but row {row} buries it under {cover} first"),
            None => format!("{need}, but is never in reach when one is"),
        }
    }
}

impl fmt::Display for LockedRanks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut clauses: Vec<String> = self.ranks.iter().map(|buried| buried.words(self.rows)).collect();
        let (cards, lids) = &self.suits;
        if !cards.is_empty() {
            clauses.push(format!("no suit can be completed: each {} lies under {}", list(cards, "and"), one_of(lids)));
        }
        write!(f, "{}, and no column can be emptied, as each holds {}", clauses.join("; "), one_of(&self.floors))?;
        self.late.iter().try_for_each(|late| write!(f, "; {}", late.words()))
    }
}
