//! What stays fixed while a deal is searched: the cards in order of arrival, and the slots that wait for them.

use winnable_core::position::Position;

pub(super) const MAX_RANKS: usize = 13;
pub(crate) const MAX_PILES: usize = 13;
pub(crate) const MAX_CARDS: usize = 104;
pub(super) const MAX_FOUNDATIONS: usize = MAX_RANKS - 1;

/// A *slot* is a place on a foundation. It is named by `left`: how many cards the foundation lacks while that place is
/// the next to fill. So a king's slot is 1, and a foundation takes its slots in falling order.
pub struct Setup {
    /// Ranks: first those of the cards that start on piles, pile by pile from the bottom, and then the stock's.
    arrivals: [u8; MAX_CARDS],
    pub(super) cards: usize,
    /// How many cards start on piles, in all and on each.
    pub(super) laid: usize,
    pub(super) heights: [u8; MAX_PILES],
    pub(super) piles: usize,
    pub(super) foundations: usize,
    /// Each foundation's first slot.
    pub(super) left: [u8; MAX_FOUNDATIONS],
    /// By foundation and slot, the rank that fills it; 0 for slot 0.
    pub(super) wanted: [[u8; 16]; MAX_FOUNDATIONS],
    /// By rank and foundation, its slot; [`Setup::NO_SLOT`] if the foundation was past that rank from the start, or does
    /// not exist. Rank 0 has slot 0. A row is one vector.
    pub(super) slots: [[u8; 16]; 16],
}

impl Setup {
    /// Above every real slot, so that it counts as filled already.
    pub(super) const NO_SLOT: u8 = 15;

    /// `None` if the position is too large.
    pub fn new(position: &Position) -> Option<Setup> {
        let (ranks, piles, cards) = (position.rules().ranks(), position.columns().len(), position.cards_left());
        if ranks as usize > MAX_RANKS || piles > MAX_PILES || cards > MAX_CARDS {
            return None;
        }
        let mut deal = Setup {
            arrivals: [0; MAX_CARDS],
            cards,
            laid: cards - position.stock().len(),
            heights: [0; MAX_PILES],
            piles,
            foundations: position.foundations().len(),
            left: [0; MAX_FOUNDATIONS],
            wanted: [[0; 16]; MAX_FOUNDATIONS],
            slots: std::array::from_fn(|rank| [if rank == 0 { 0 } else { Setup::NO_SLOT }; 16]),
        };
        let mut arrivals = deal.arrivals.iter_mut();
        for cards in position.columns().iter().map(|pile| &pile.cards[..]).chain([position.stock()]) {
            cards.iter().zip(&mut arrivals).for_each(|(card, rank)| *rank = card.rank().number() as u8);
        }
        for (height, pile) in deal.heights.iter_mut().zip(position.columns()) {
            *height = pile.cards.len() as u8;
        }
        for (foundation, top) in position.foundations().iter().enumerate() {
            let (step, mut rank, mut left) = (foundation as u32 + 1, ranks, 0);
            while rank != top.number() {
                left += 1;
                deal.wanted[foundation][usize::from(left)] = rank as u8;
                deal.slots[rank as usize][foundation] = left;
                rank = if rank > step { rank - step } else { rank + ranks - step };
            }
            deal.left[foundation] = left;
        }
        Some(deal)
    }

    pub(super) fn arrivals(&self) -> &[u8] {
        &self.arrivals[..self.cards]
    }

    /// How many cards start on the piles to the left of this one.
    pub(super) fn laid_before(&self, pile: usize) -> usize {
        self.heights[..pile].iter().map(|&height| usize::from(height)).sum()
    }

    /// The pile of each card that starts on one, in order of arrival.
    pub(super) fn starting_piles(&self) -> impl Iterator<Item = usize> {
        (0..self.piles).flat_map(|pile| std::iter::repeat_n(pile, self.heights[pile].into()))
    }
}
