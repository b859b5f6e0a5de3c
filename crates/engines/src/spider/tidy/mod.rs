//! Takes needless moves out of a win.

pub(super) mod elimination;
pub(super) mod shortcuts;
