//! What people read: boards, moves and verdicts.

pub mod words;
