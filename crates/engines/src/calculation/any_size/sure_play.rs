//! The dominance rule `sure-play` at any size. The packed engine's file of this name has the argument.

use super::foundations::Foundations;
pub(super) use crate::calculation::sure_play::CUT;

pub(super) fn is_sure(foundations: &Foundations, rank: u32) -> bool {
    foundations.wants().iter().all(|&(_, each)| foundations.height_of(each, rank) <= foundations.height(each) + 1)
}
