//! What people read: boards, moves and verdicts.

pub mod board;
pub mod catalogue;
pub mod moves;
pub mod reading;
pub mod score;
pub mod summary;
pub mod sweep;
pub mod verdict;
pub mod words;
