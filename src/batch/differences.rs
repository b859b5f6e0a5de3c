//! Results of runs with different settings, in one summary.

use std::fmt;
use std::ops::BitOr;

use serde::Serialize;

/// The settings in which the stored results of a summary differ from each other, or from what was asked for.
///
/// None of them changes a verdict. It displays as a sentence that says which figures pool different kinds of run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Differences {
    /// The strategy, the heuristic and its weights, the pruning rules or the seed.
    pub search: bool,
    /// How short the wins were made. Such a summary gives no lengths.
    pub wins: bool,
    /// The limit on time or on nodes.
    pub limits: bool,
    pub version: bool,
}

impl Differences {
    pub fn is_empty(&self) -> bool {
        *self == Differences::default()
    }
}

impl BitOr for Differences {
    type Output = Differences;

    fn bitor(self, Differences { search, wins, limits, version }: Differences) -> Differences {
        Differences {
            search: self.search || search,
            wins: self.wins || wins,
            limits: self.limits || limits,
            version: self.version || version,
        }
    }
}

impl fmt::Display for Differences {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Differences { search, wins, limits, version } = *self;
        let all = [(search, "search"), (wins, "shortening of wins"), (limits, "limits"), (version, "version")];
        let names: Vec<_> = all.into_iter().filter_map(|(differs, name)| differs.then_some(name)).collect();
        write!(f, "These figures include stored results of runs with other settings: {}.", names.join(", "))
    }
}
