//! Numbers in a table that R, pandas or a spreadsheet has saved. A deal number that was rounded names another deal.

use std::borrow::Cow;

use crate::batch::Deals;

/// Every program keeps so many digits.
const SAFE_DIGITS: usize = 15;
/// A double holds every whole number below this.
const FIRST_UNSAFE: u64 = 1 << 53;

/// A whole number in plain digits. Any other cell is left as it is.
///
/// pandas writes 55 as `55.0` in a column that has an empty cell. R writes `3e+09`, where that is shorter and exact.
/// A spreadsheet's `1.23457E+11` has lost digits.
pub(super) fn in_digits(cell: &str) -> Cow<'_, str> {
    if let Some(whole) = cell.strip_suffix(".0").or_else(|| cell.strip_suffix(",0")) {
        return if whole.len() <= SAFE_DIGITS { whole } else { cell }.into();
    }
    let number = cell.contains("e+").then(|| cell.replace(',', ".").parse::<f64>().ok()).flatten();
    let digits = number.filter(|number| number.fract() == 0.0).map(|number| number.to_string());
    digits.filter(|digits| (cell.len() + 1..=SAFE_DIGITS).contains(&digits.len())).map_or(cell.into(), Cow::Owned)
}

/// The deal numbers of one table that may have been rounded, each with its line.
#[derive(Default)]
pub(super) struct RoundingDoubts {
    /// What the headers so far have asked for. In a sorted table, a row can come before its own.
    asked_for: Vec<String>,
    with_exponent: Vec<(u64, u64)>,
    /// Below [`FIRST_UNSAFE`], and from there on.
    long: [LongNumbers; 2],
}

#[derive(Clone, Copy, Default)]
enum LongNumbers {
    #[default]
    Unsuspected,
    /// The first that rounding would give, and its line.
    Suspect(u64, u64),
    /// Rounding would have changed one of them, so the program kept them all.
    Kept,
}

impl RoundingDoubts {
    pub(super) fn add_header(&mut self, deals: Option<&String>) {
        self.asked_for.extend(deals.cloned());
    }

    /// `was_converted` tells whether some other program has read the cell as a number and written it again.
    pub(super) fn add_deal(&mut self, deal: &str, line: u64, has_exponent: bool, was_converted: impl FnOnce() -> bool) {
        let Some(number) = (has_exponent || deal.len() > SAFE_DIGITS).then(|| deal.parse().ok()).flatten() else {
            return;
        };
        if has_exponent {
            return self.with_exponent.push((number, line));
        }
        let is_a_double = number >= FIRST_UNSAFE && number as f64 as u128 == u128::from(number);
        let is_round = is_a_double || deal.bytes().skip(SAFE_DIGITS).all(|digit| digit == b'0');
        match &mut self.long[usize::from(number >= FIRST_UNSAFE)] {
            long if !is_round => *long = LongNumbers::Kept,
            long @ LongNumbers::Unsuspected if was_converted() => *long = LongNumbers::Suspect(number, line),
            _ => {}
        }
    }

    /// At the end of the table: a line that cannot be trusted, and why.
    pub(super) fn first(&self) -> Option<(u64, String)> {
        let asked_for = Deals::union(self.asked_for.iter().filter_map(|deals| deals.parse().ok()));
        let is_stray = |number: u64| asked_for.count() > 0 && !asked_for.contains(number.into());
        let suspect = self.long.iter().find_map(|long| match *long {
            LongNumbers::Suspect(number, line) => Some((number, line)),
            _ => None,
        });
        let (number, line) = suspect.or_else(|| self.with_exponent.iter().copied().find(|it| is_stray(it.0)))?;
        let doubt = if is_stray(number) {
            "is not among those that the run's header names, and was probably"
        } else {
            "may have been"
        };
        let remedy = "use the file as winnable wrote it, or have that program read the deal column as text";
        Some((line, format!("deal {number} {doubt} rounded by the program that saved this table; {remedy}")))
    }
}

#[cfg(test)]
mod tests {
    use super::in_digits;

    #[test]
    fn only_an_exact_spelling_of_a_whole_number_becomes_digits() {
        let exact = [("55.0", "55"), ("1e+05", "100000"), ("1.25e+09", "1250000000"), ("1,5e+10", "15000000000")];
        assert!(exact.iter().all(|(cell, digits)| in_digits(cell) == *digits));
        for cell in ["1.23457E+11", "1.23457e+06", "1e+15", "1.5e+00", "1e+999", "9007199254740992.0", "pysol:1"] {
            assert_eq!(in_digits(cell), cell);
        }
    }
}
