//! What is known about many deals, in a fixed amount of memory.

mod counts;
mod histogram;
mod total;

pub(super) use counts::Z;
pub use counts::{VerdictCounts, VerdictKind, sample_size};
pub(crate) use histogram::Histogram;
pub use histogram::Spread;
pub(super) use total::{Cost, CostHistograms, RunningTotal};
pub use total::{HardDeal, Summary};
