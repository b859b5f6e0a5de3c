//! What is known about many deals, in a fixed amount of memory.

mod counts;
mod histogram;
mod tally;

pub(super) use counts::Z;
pub use counts::{Class, Counts, sample_size};
pub(crate) use histogram::Histogram;
pub use histogram::Spread;
pub(super) use tally::{Cost, Effort, Tally};
pub use tally::{HardDeal, Summary};
