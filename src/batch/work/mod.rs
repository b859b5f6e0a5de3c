//! Spreads deals over the cores.

mod crew;
mod plan;

pub(super) use crew::work_through;
pub use plan::Plan;
