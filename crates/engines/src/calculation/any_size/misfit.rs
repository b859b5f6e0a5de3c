//! The heuristic: how badly a card fits on a pile. A position's score is the sum over its parked cards.

use super::AnySizeCalculation;

/// What any card costs for being parked.
pub(super) const LEAST: u32 = 4;
/// The cost of a gap as long as a whole foundation.
const WHOLE_GAP: u64 = 24;
/// The cost of covering a card that every foundation wants sooner.
const OUT_OF_ORDER: u32 = 40;
/// Ordering the moves looks at no more foundations than this for each.
pub(super) const MOST_FOUNDATIONS_WEIGHED: usize = 256;

impl AnySizeCalculation {
    pub(super) fn misfit_on(&self, pile: usize, rank: u32) -> u32 {
        let (top, foundations) = (self.piles.top(pile), &self.foundations);
        if rank == self.king() {
            let buried = self.piles.downwards(pile).len() as u32 - top.map_or(0, |top| top.kings);
            return LEAST + OUT_OF_ORDER * buried;
        }
        // An empty pile suits late cards best, as a king does.
        let beneath = top.map_or(self.king(), |top| top.rank);
        let gaps = foundations.wants().iter().take(MOST_FOUNDATIONS_WEIGHED).filter_map(|&(_, foundation)| {
            let turn = foundations.height_of(foundation, rank);
            let gap = foundations.height_of(foundation, beneath).checked_sub(turn)?;
            (turn > foundations.height(foundation) && gap > 0).then_some(gap)
        });
        LEAST + gaps.min().map_or(OUT_OF_ORDER, |gap| (WHOLE_GAP * u64::from(gap) / u64::from(self.king())) as u32)
    }
}
