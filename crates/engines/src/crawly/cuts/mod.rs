//! The pruning rules of the general searches.

pub(super) mod deadlock;
pub(super) mod equal_spaces;
pub(super) mod stubborn;
