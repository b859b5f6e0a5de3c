//! Sets of cards, relations between two ranks, and counts by rank, each in a word or two.

use bytemuck::{Pod, Zeroable};
use wide::u8x16;

/// Some of the cards of one rank, a bit each. Twins have a bit each too.
pub(super) type Slots = u8;

/// A set of cards, by rank.
pub(super) type Cards = [Slots; 16];

/// A rank, and one card of it, or several when it is not known which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct OneOf {
    pub(super) rank: usize,
    pub(super) slots: Slots,
}

/// Each card of a set, as a set of one.
#[inline(always)]
pub(super) fn each(mut slots: Slots) -> impl Iterator<Item = Slots> {
    std::iter::from_fn(move || {
        let lowest = slots & slots.wrapping_neg();
        slots ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// Pairs of a *parent* and a *child*, one rank lower, that lies on it. Each parent has a byte, which is its children.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Links(pub(super) u64);

impl Links {
    pub(super) const NONE: Links = Links(0);
    const LOW_BITS: u64 = 0x0101_0101_0101_0101;

    /// Every link from these parents.
    #[inline(always)]
    pub(super) fn from(parents: Slots) -> Links {
        static BYTES: [u64; 256] = {
            let (mut bytes, mut set) = ([0; 256], 1usize);
            while set < 256 {
                bytes[set] = bytes[set & (set - 1)] | 255 << (8 * set.trailing_zeros());
                set += 1;
            }
            bytes
        };
        Links(BYTES[usize::from(parents)])
    }

    /// Every link to these children.
    #[inline(always)]
    pub(super) fn to(children: Slots) -> Links {
        Links(u64::from(children) * Links::LOW_BITS)
    }

    #[inline(always)]
    pub(super) fn between(parents: Slots, children: Slots) -> Links {
        Links::from(parents) & Links::to(children)
    }

    #[inline(always)]
    pub(super) fn parents(self) -> Slots {
        !bytemuck::must_cast::<_, u8x16>([self.0, 0]).simd_eq(u8x16::ZERO).to_bitmask() as u8
    }

    #[inline(always)]
    pub(super) fn children(self) -> Slots {
        let halves = self.0 | self.0 >> 32;
        let quarters = halves | halves >> 16;
        (quarters | quarters >> 8) as u8
    }

    #[inline(always)]
    pub(super) fn parents_of(self, children: Slots) -> Slots {
        (self & Links::to(children)).parents()
    }

    #[inline(always)]
    pub(super) fn children_of(self, parents: Slots) -> Slots {
        (self & Links::from(parents)).children()
    }
}

impl std::ops::BitAnd for Links {
    type Output = Links;

    #[inline(always)]
    fn bitand(self, other: Links) -> Links {
        Links(self.0 & other.0)
    }
}

impl std::ops::BitOr for Links {
    type Output = Links;

    #[inline(always)]
    fn bitor(self, other: Links) -> Links {
        Links(self.0 | other.0)
    }
}

impl std::ops::Not for Links {
    type Output = Links;

    #[inline(always)]
    fn not(self) -> Links {
        Links(!self.0)
    }
}

impl std::ops::BitAndAssign for Links {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Links) {
        self.0 &= other.0;
    }
}

impl std::ops::BitOrAssign for Links {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Links) {
        self.0 |= other.0;
    }
}

/// A number below 16 for each rank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Counts(u64);

impl Counts {
    #[inline(always)]
    pub(super) fn of(self, rank: usize) -> u32 {
        (self.0 >> (4 * rank) & 15) as u32
    }

    #[inline(always)]
    pub(super) fn has(self, rank: usize) -> bool {
        self.of(rank) > 0
    }

    #[inline(always)]
    pub(super) fn add(&mut self, rank: usize) {
        self.0 += 1 << (4 * rank);
    }

    #[inline(always)]
    pub(super) fn take(&mut self, rank: usize) {
        self.0 -= 1 << (4 * rank);
    }
}
