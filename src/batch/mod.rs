//! Work on many deals: win rates, result files that can be resumed and merged, and comparisons of ways to search.
//!
//! ```
//! use winnable::batch::{Rating, Source, merge};
//! use winnable::{Game, Monitor, Rules};
//! # let folder = tempfile::tempdir()?;
//! let source = Source::numbered(Rules::new(Game::CreepyCrawly), (1..=1000).into())?;
//! let files = ["odd.jsonl", "even.jsonl"].map(|name| folder.path().join(name));
//!
//! let mut rating = Rating::default();
//! for (shard, file) in ["1/2", "2/2"].iter().zip(&files) {
//!     (rating.shard, rating.out) = (shard.parse()?, Some(file.clone()));
//!     assert_eq!(rating.run(&source, |_progress| ())?.solved, 500);
//! }
//! let summary = merge(&files, None, &Monitor::default())?.summary;
//! let [low, high] = summary.interval;
//! assert!(summary.deals == 1000 && low < 0.49 && 0.49 < high);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | start at |
//! |---|---|
//! | choose deals | [`Source`] |
//! | measure a win rate | [`Rating`] |
//! | measure or compare blind players | [`BlindRating`], [`compare_players`] |
//! | join result files | [`merge()`] |
//! | get them as one plain table | [`table()`] |
//! | rate a grid of rules | [`Sweep`] |
//! | make winnable deals of a difficulty | [`generate()`] |
//! | compare ways to search | [`compare()`], or [`bench()`] for numbered deals |

mod blind;
mod collate;
mod compare;
mod deals;
pub mod figures;
mod file;
mod generate;
mod merge;
mod plan;
mod plot;
mod rate;
mod record;
mod resume;
mod shard;
mod sorter;
mod source;
mod stats;
mod sweep;
mod table;
mod workers;

pub use blind::{BlindRating, Paired, Score, compare_players};
pub use compare::{Comparison, Config, Measure, Ratio, Standing, bench, compare};
pub use deals::Deals;
pub use generate::{Difficulty, Graded, generate};
pub use merge::{Merged, Ranges, merge};
pub use rate::{Finding, Progress, Proofs, Rated, Rating};
pub use shard::Shard;
pub use source::Source;
pub use stats::{Class, Counts, HardDeal, Spread, Summary, sample_size};
pub use sweep::Sweep;
pub use table::{Table, by_rules, table};

use winnable_engines::solve::SolveError;

/// Why work on many deals stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// What was asked for, or a file that was named, is wrong.
    #[error("{0}")]
    Input(String),
    /// Anything else: a full disk, verdicts that contradict, a fault in the solver.
    #[error("{0}")]
    Failed(String),
}

impl BatchError {
    fn in_deal(self, deal: impl std::fmt::Display) -> BatchError {
        match self {
            BatchError::Input(cause) => BatchError::Input(format!("deal {deal}: {cause}")),
            BatchError::Failed(cause) => BatchError::Failed(format!("deal {deal}: {cause}")),
        }
    }

    /// For an error in a temporary file.
    fn no_room(error: std::io::Error) -> BatchError {
        let folder = std::env::temp_dir();
        let folder = folder.display();
        BatchError::Failed(format!("cannot use a temporary file in {folder}: {error}; set TMPDIR to another folder"))
    }
}

impl From<SolveError> for BatchError {
    fn from(error: SolveError) -> BatchError {
        match error {
            SolveError::Usage(cause) => BatchError::Input(cause.to_string()),
            _ => BatchError::Failed(error.to_string()),
        }
    }
}
