//! Spreads deals over the cores.

mod backlog;
mod crew;
mod plan;

pub(super) use backlog::{Backlog, BacklogWriter};
pub(crate) use crew::work_through;
pub use plan::Plan;
