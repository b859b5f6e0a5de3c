//! Rates many deals, and keeps the results in files that can be resumed and merged.

mod collate;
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

pub use deals::Deals;
pub use merge::{Merged, Ranges, merge};
pub use rate::{Output, Progress, Rated, Rating};
pub use shard::Shard;
pub use source::{DealFiles, Source};
pub use stats::{Class, Counts, Spread, Summary, sample_size};
pub use work::Plan;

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
    pub(crate) fn in_deal(deal: impl std::fmt::Display, error: &SolveError) -> BatchError {
        let message = format!("deal {deal}: {error}");
        if matches!(error, SolveError::Usage(_)) { BatchError::Input(message) } else { BatchError::Failed(message) }
    }
}
