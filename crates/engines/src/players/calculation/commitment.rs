//! Calculation as an expert plays it: each card that goes on a pile is promised to one *slot*, a place in one foundation.
//!
//! A card on a pile must go up before the one beneath it, and a slot must be filled before the next of its foundation.
//! The game can still be won so long as these demands make no cycle.

pub const FOUNDATIONS: usize = 4;
pub const RANKS: usize = 13;
pub(super) const MOST_PILES: usize = 4;

/// A bit for each slot: 16 to a foundation, of which the first 13 are used.
pub(super) type Slots = u64;
const ALL: Slots = 0x1fff_1fff_1fff_1fff;
const FIRSTS: Slots = 0x0001_0001_0001_0001;

/// By rank, from 0: the slots that take it.
pub const OF_RANK: [Slots; RANKS] = {
    let (mut slots, mut slot) = ([0; RANKS], 0);
    while slot < 64 {
        if slot % 16 < RANKS {
            slots[((slot / 16 + 1) * (slot % 16 + 1) - 1) % RANKS] |= 1 << slot;
        }
        slot += 1;
    }
    slots
};

pub(super) fn each(mut slots: Slots) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let slot = (slots != 0).then_some(slots.trailing_zeros() as usize);
        slots &= slots.wrapping_sub(1);
        slot
    })
}

/// Stands for the slot of an empty pile's top card.
const FLOOR: u8 = 15;

#[derive(Clone, Copy)]
pub struct Commitment {
    pub(super) piles: usize,
    /// The slots to which no card is promised yet.
    pub open: Slots,
    /// By slot: itself, and the slots that must wait for it.
    pub(super) waiting: [Slots; 64],
    /// The slot of each pile's top card, and by slot that of the card beneath.
    pub(super) tops: [u8; MOST_PILES],
    beneath: [u8; 64],
}

/// Where a card goes: to which slot, and by way of which pile.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Promise {
    pub(super) slot: usize,
    pub(super) pile: Option<usize>,
}

impl Commitment {
    /// Empty piles, and foundations of so many cards.
    pub fn new(piles: usize, heights: [usize; FOUNDATIONS]) -> Commitment {
        let from = |slot: usize| ALL & 0xffff << (slot & 48) & !0 << slot;
        let open = (0..FOUNDATIONS).fold(0, |open, foundation| open | from(16 * foundation + heights[foundation]));
        Commitment { piles, open, waiting: std::array::from_fn(from), tops: [FLOOR; MOST_PILES], beneath: [FLOOR; 64] }
    }

    /// The slots that must wait for a pile's top card. It can take a card for any other.
    pub(super) fn barred(&self, pile: usize) -> Slots {
        if pile < self.piles { self.waiting[usize::from(self.tops[pile] & 63)] } else { ALL }
    }

    /// The slots that must wait for an open one.
    fn blocked(&self) -> Slots {
        let firsts = self.open & !((self.open | FIRSTS << 15) - FIRSTS);
        each(firsts).fold(0, |blocked, slot| blocked | self.waiting[slot] ^ 1 << slot)
    }

    /// The open slots that can be filled now.
    pub(super) fn ready(&self) -> Slots {
        self.open & !self.blocked()
    }

    /// All that is worth doing with a card of this rank. Of piles that are alike, only the first is tried.
    pub(super) fn promises(&self, rank: usize, mut visit: impl FnMut(Promise)) {
        let (slots, ready) = (self.open & OF_RANK[rank], self.ready());
        each(slots & ready).for_each(|slot| visit(Promise { slot, pile: None }));
        for pile in (0..self.piles).filter(|&pile| !self.tops[..pile].contains(&self.tops[pile])) {
            each(slots & !ready & !self.barred(pile)).for_each(|slot| visit(Promise { slot, pile: Some(pile) }));
        }
    }

    #[inline]
    pub fn after(mut self, Promise { slot, pile }: Promise) -> Commitment {
        self.open ^= 1 << slot;
        if let Some(pile) = pile {
            let later = self.barred(pile) | self.waiting[slot];
            self.waiting.iter_mut().for_each(|waiting| *waiting |= later & (*waiting >> slot & 1).wrapping_neg());
            self.beneath[slot] = std::mem::replace(&mut self.tops[pile], slot as u8);
        }
        self
    }

    /// Takes a pile's top card off, if it is promised to this slot.
    pub(super) fn lift(&mut self, pile: usize, slot: usize) -> bool {
        let fits = usize::from(self.tops[pile]) == slot;
        self.tops[pile] = if fits { self.beneath[slot] } else { self.tops[pile] };
        fits
    }

    /// With every card gone up that can. `lifted` is told of each, a pile at a time.
    #[inline]
    pub fn cleared(mut self, mut lifted: impl FnMut(usize, usize)) -> Commitment {
        let staying = self.blocked() | 1 << FLOOR;
        for pile in 0..self.piles {
            while let slot = usize::from(self.tops[pile])
                && staying >> slot & 1 == 0
            {
                lifted(pile, slot);
                self.lift(pile, slot);
            }
        }
        self
    }
}
