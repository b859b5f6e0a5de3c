//! Takes needless moves out of a win.

pub(super) mod elimination;
mod numbered;
pub(super) mod shortcuts;
