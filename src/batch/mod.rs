//! Rates many deals, and keeps the results in files that can be resumed and merged.

mod checker;
mod collate;
pub(crate) mod compare;
mod deals;
pub mod figures;
mod file;
mod keys;
mod merge;
mod merged_file;
mod rate;
mod record;
mod resume;
mod shard;
mod sorter;
mod source;
mod stats;
mod work;

pub use checker::{Checked, Checker};
pub use deals::Deals;
pub(crate) use file::csv_cell;
pub(crate) use keys::{Key, Spans};
pub use merge::{Merged, Ranges, merge};
pub use rate::{Output, Progress, Rated, Rating};
pub use shard::Shard;
pub use source::{DealFiles, Source};
pub(crate) use stats::Histogram;
pub use stats::{Class, Counts, Spread, Summary, sample_size};
pub use work::Plan;
pub(crate) use work::work_through;

use crate::solve::SolveError;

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
    pub(crate) fn in_deal(self, deal: impl std::fmt::Display) -> BatchError {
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
            SolveError::Usage(cause) => BatchError::Input(cause),
            _ => BatchError::Failed(error.to_string()),
        }
    }
}
