//! What people read: boards, moves and verdicts.

pub mod summary;
pub mod words;
