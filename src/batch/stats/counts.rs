//! Verdicts counted, and the interval of the win rate.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::batch::BatchError;
use winnable_engines::solve::Verdict;

/// The normal distribution has 95% of its weight within this many standard deviations.
pub(in crate::batch) const Z: f64 = 1.959_963_984_540_054;

/// A verdict without its reason. The numbers are stored in result files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum VerdictKind {
    Winnable = 1,
    Unwinnable = 2,
    Unknown = 3,
}

impl VerdictKind {
    pub(in crate::batch) const ALL: [VerdictKind; 3] =
        [VerdictKind::Winnable, VerdictKind::Unwinnable, VerdictKind::Unknown];

    pub const fn name(self) -> &'static str {
        match self {
            VerdictKind::Winnable => "winnable",
            VerdictKind::Unwinnable => "unwinnable",
            VerdictKind::Unknown => "unknown",
        }
    }

    pub(in crate::batch) fn from_code(code: u8) -> Option<VerdictKind> {
        VerdictKind::ALL.get(usize::from(code.checked_sub(1)?)).copied()
    }
}

impl From<Verdict> for VerdictKind {
    fn from(verdict: Verdict) -> VerdictKind {
        match verdict {
            Verdict::Winnable => VerdictKind::Winnable,
            Verdict::Unwinnable => VerdictKind::Unwinnable,
            Verdict::Unknown(_) => VerdictKind::Unknown,
        }
    }
}

impl FromStr for VerdictKind {
    type Err = BatchError;

    fn from_str(name: &str) -> Result<VerdictKind, BatchError> {
        let found = VerdictKind::ALL.into_iter().find(|class| class.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| BatchError::Syntax(format!("{name:?} is not winnable, unwinnable or unknown")))
    }
}

/// How many deals got each verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct VerdictCounts {
    pub winnable: u64,
    pub unwinnable: u64,
    pub unknown: u64,
}

impl VerdictCounts {
    pub(crate) fn add(&mut self, class: VerdictKind) {
        match class {
            VerdictKind::Winnable => self.winnable += 1,
            VerdictKind::Unwinnable => self.unwinnable += 1,
            VerdictKind::Unknown => self.unknown += 1,
        }
    }

    pub fn deals(&self) -> u64 {
        self.winnable + self.unwinnable + self.unknown
    }

    /// Wilson's 95% score interval, with the undecided deals lost for its lower end and won for its upper end.
    pub fn interval(&self) -> [f64; 2] {
        let lower_end = |successes: u64| {
            if successes == 0 {
                return 0.0;
            }
            let (x, n) = (successes as f64, self.deals() as f64);
            (x + Z * Z / 2.0 - Z * (x * (n - x) / n + Z * Z / 4.0).sqrt()) / (n + Z * Z)
        };
        [lower_end(self.winnable), 1.0 - lower_end(self.unwinnable)]
    }
}

/// The fewest decided deals whose interval reaches at most `half_width` from its middle, whatever the win rate.
pub fn sample_size(half_width: f64) -> u64 {
    ((Z / (2.0 * half_width)).powi(2) - Z * Z).ceil().max(1.0) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Blake and Gent, "The Winnability of Klondike Solitaire and Many Other Patience Games". With the ends rounded
    /// outwards, three rows agree in every digit and two differ in the last.
    #[test]
    fn the_interval_matches_the_published_ones() {
        // The counts; then in units of the last digit: the middle, the half-width, 100%, and our ends less theirs.
        let rows = [
            ([9_731, 0, 269], 98_487, 1_513, 1e5, [0, 0]),
            ([974_476, 25_467, 57], 97_450, 34, 1e5, [0, 0]),
            ([1_958_661, 38_969, 2_370], 97_992, 79, 1e5, [0, 0]),
            ([996_153, 3_751, 96], 99_620, 18, 1e5, [0, -1]),
            ([9_992_300, 7_487, 213], 999_240, 27, 1e6, [-1, 2]),
        ];
        for ([winnable, unwinnable, unknown], middle, half_width, whole, differences) in rows {
            let [low, high] = VerdictCounts { winnable, unwinnable, unknown }.interval().map(|end| whole * end);
            let (low, high) = (low.floor() as i64, high.ceil() as i64);
            assert_eq!([low - (middle - half_width), high - (middle + half_width)], differences, "{middle}");
        }
    }

    #[test]
    fn with_nothing_decided_the_rate_could_be_anything() {
        assert_eq!(VerdictCounts::default().interval(), [0.0, 1.0]);
        assert_eq!(VerdictCounts { unknown: 9, ..VerdictCounts::default() }.interval(), [0.0, 1.0]);
    }

    #[test]
    fn the_sample_is_just_large_enough_for_an_even_game() {
        let half_width = |deals: u64| {
            let [low, high] =
                VerdictCounts { winnable: deals / 2, unwinnable: deals - deals / 2, unknown: 0 }.interval();
            (high - low) / 2.0
        };
        for wanted in [0.05, 0.01, 0.0001] {
            assert!(half_width(sample_size(wanted)) <= wanted && half_width(sample_size(wanted) - 2) > wanted);
        }
    }
}
