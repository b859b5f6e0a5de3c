//! Deal numbers, ours and other programs'. A numbered deal never changes.

mod dealing;
mod kpat;
mod own;
mod pysol;
mod solvitaire;

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Note, Program};
use crate::position::{Column, Position};
use crate::rules::{Game, RuleError, Rules};
use crate::text::{listed, printable};

/// The name of a deal, such as `42`, `pysol:42`, `kpat:42` or `solvitaire:42`.
///
/// [`DealId::deal`] lays out its cards under any rules. [`DealId::home_rules`] gives those of the program that numbered it.
///
/// ```
/// # use winnable_core as winnable;
/// use winnable::{DealId, Game, Rules};
/// let position = DealId::from(42).deal(Rules::new(Game::Spider))?;
/// assert_eq!(position.stock().len(), 50);
/// assert_ne!("pysol:42".parse::<DealId>()?.deal(Rules::new(Game::Spider))?, position);
/// # Ok::<(), winnable::DealIdError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DealId {
    numbering: Numbering,
    number: u128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Numbering {
    Own,
    Pysol,
    /// PySolFC's numbers that start with `ms`.
    PysolMicrosoft,
    Kpat,
    Solvitaire,
}

impl Numbering {
    /// Each before any whose prefix starts its own.
    const ALL: [Numbering; 5] =
        [Numbering::PysolMicrosoft, Numbering::Pysol, Numbering::Kpat, Numbering::Solvitaire, Numbering::Own];

    const fn prefix(self) -> &'static str {
        match self {
            Numbering::Own => "",
            Numbering::Pysol => "pysol:",
            Numbering::PysolMicrosoft => "pysol:ms",
            Numbering::Kpat => "kpat:",
            Numbering::Solvitaire => "solvitaire:",
        }
    }

    const fn range(self) -> RangeInclusive<u128> {
        match self {
            Numbering::Own => 0..=u64::MAX as u128,
            Numbering::Pysol => 0..=10_u128.pow(20),
            Numbering::PysolMicrosoft => 1..=(1 << 33) - 1,
            Numbering::Kpat => 1..=i32::MAX as u128,
            Numbering::Solvitaire => 0..=i32::MAX as u128,
        }
    }

    const fn program(self) -> Option<Program> {
        match self {
            Numbering::Own => None,
            Numbering::Pysol | Numbering::PysolMicrosoft => Some(Program::Pysol),
            Numbering::Kpat => Some(Program::Kpat),
            Numbering::Solvitaire => Some(Program::Solvitaire),
        }
    }

    fn refusal(self, name: &str) -> DealIdError {
        let [first, last] =
            <[u128; 2]>::from(self.range().into_inner()).map(|number| DealId { numbering: self, number });
        DealIdError::NotANumber { name: printable(name, 60), first, last }
    }
}

/// A name that is no deal's, or no deal's under the given rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DealIdError {
    /// `first` and `last` are the ends of the numbering that the name is in.
    #[error(
        "{name:?} is not a deal number; they go from {first} to {last}{}",
        if first.program().is_none() { ", or start with pysol:, kpat: or solvitaire:" } else { "" }
    )]
    NotANumber { name: String, first: DealId, last: DealId },
    #[error("{0} names only a full-size deal; a plain number names one of any size")]
    NotFullSize(DealId),
    #[error("{deal} names no deal: {program} does not have {}", game.title())]
    NoSuchGame { deal: DealId, program: Program, game: Game },
    /// `suits` are the numbers of suits that the program has.
    #[error("{deal} names no deal: {program} deals {} only with {} suits", game.title(), listed(suits, " or "))]
    OtherSuits { deal: DealId, program: Program, game: Game, suits: &'static [usize] },
    #[error(transparent)]
    Rules(#[from] RuleError),
}

impl DealId {
    /// The number within its numbering. Most of PySolFC's need more than 64 bits.
    pub const fn number(self) -> u128 {
        self.number
    }

    /// The deal of another number in the same numbering. [`DealId::deal`] refuses one that is out of its range.
    pub const fn with_number(self, number: u128) -> DealId {
        DealId { number, ..self }
    }

    /// The opening position.
    pub fn deal(self, rules: Rules) -> Result<Position, DealIdError> {
        self.deal_over(rules, Vec::new())
    }

    /// As [`DealId::deal`], in the memory of columns that are no longer needed.
    pub fn deal_over(self, rules: Rules, spare: Vec<Column>) -> Result<Position, DealIdError> {
        let number = self.in_range()?.number;
        if let Some(program) = self.numbering.program() {
            if !rules.is_full_size() {
                return Err(DealIdError::NotFullSize(self));
            }
            program.check_has(self, &rules)?;
        }
        let layout = match self.numbering {
            Numbering::Own => own::deal(rules, number as u64, spare)?,
            Numbering::Pysol => pysol::deal(rules, number),
            Numbering::PysolMicrosoft => pysol::microsoft_deal(rules, number as u64),
            Numbering::Kpat => kpat::deal(rules, number as u32),
            Numbering::Solvitaire => solvitaire::deal(rules, number as u32),
        };
        Ok(layout.trust())
    }

    /// The program that numbered this deal, unless it is ours.
    pub const fn program(self) -> Option<Program> {
        self.numbering.program()
    }

    /// What a user should know of this deal under these rules: chiefly, that they are not its program's.
    pub fn notes(self, rules: &Rules) -> Vec<Note> {
        let is_missing = self.numbering == Numbering::Pysol && self.number == 0;
        let missing = is_missing.then_some(Note::NoSuchDeal(Program::Pysol));
        missing.into_iter().chain(self.program().and_then(|program| program.rules_note(rules))).collect()
    }

    /// These rules, changed to those of the program that numbered this deal.
    pub fn home_rules(self, rules: Rules) -> Rules {
        self.numbering.program().map_or(rules, |program| program.own_rules(rules))
    }

    fn in_range(self) -> Result<DealId, DealIdError> {
        let is_in_range = self.numbering.range().contains(&self.number);
        if is_in_range { Ok(self) } else { Err(self.numbering.refusal(&self.to_string())) }
    }
}

/// `rand() % bound`, as Microsoft's C library has it.
pub(super) fn microsoft_rand(seed: u32) -> impl FnMut(usize) -> usize {
    // The seed's top bit never reaches the result, and would choose FreeCell Pro's extension.
    dealing::microsoft((seed & i32::MAX as u32).into())
}

impl From<u64> for DealId {
    fn from(number: u64) -> DealId {
        DealId { numbering: Numbering::Own, number: number.into() }
    }
}

impl FromStr for DealId {
    type Err = DealIdError;

    fn from_str(name: &str) -> Result<DealId, DealIdError> {
        let lower = name.trim().to_ascii_lowercase().replacen(":#", ":", 1);
        let numbering = Numbering::ALL.into_iter().find(|numbering| lower.starts_with(numbering.prefix()));
        let numbering = numbering.unwrap_or(Numbering::Own);
        let number = ungrouped(&lower[numbering.prefix().len()..]).parse().map_err(|_| numbering.refusal(name))?;
        DealId { numbering, number }.in_range()
    }
}

/// `12,345` without its comma. Anything but groups of three is left as it is, to be refused: it may be a list.
fn ungrouped(digits: &str) -> String {
    let groups: Vec<&str> = digits.trim_start().split([',', '_', ' ']).collect();
    let is_grouped = (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3);
    if is_grouped { groups.concat() } else { digits.trim_start().to_owned() }
}

impl fmt::Display for DealId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.numbering.prefix(), self.number))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deal_owes_nothing_to_the_columns_that_it_overwrites() {
        let games = ["creepy-crawly", "spider", "simple-simon", "calculation", "spider ranks=3 columns=20"];
        let games = games.map(|rules| rules.parse::<Rules>().unwrap());
        for rules in games {
            for spare in games.map(|other| DealId::from(1).deal(other).unwrap().columns) {
                assert_eq!(DealId::from(2).deal_over(rules, spare), DealId::from(2).deal(rules));
            }
        }
    }
}
