//! What a backward move costs: the sum of one entry from each of a few tables. `fitting` finds the entries.

use winnable_core::random::Random;

/// Pages of 16 by 16 weights, among all those of a policy.
#[derive(Clone, Copy)]
pub struct WeightPages {
    pub(super) first_page: usize,
    pub(super) pages: usize,
}

/// How many cards the move shuts out of its pile, and for how long.
pub const WASTE: WeightPages = WeightPages { first_page: 0, pages: 1 };
/// By the pile's place in order of top cards: the waste, and how many cards arrive before this one.
pub(super) const DEPTH: WeightPages = WASTE.then(4);
/// By the pile's place: the waste, and how near the next pile's top card is.
pub(super) const HEADROOM: WeightPages = DEPTH.then(4);
/// By the pile's place: how many of the cards shut out could come off a foundation now, and soon.
pub(super) const SKIPPED: WeightPages = HEADROOM.then(4);
/// By foundation: the height, and how many cards arrive after this one.
pub(super) const SLOT: WeightPages = SKIPPED.then(4);
/// Which of the cards of its rank this is, and how many cards arrive after it.
pub(super) const TWINS: WeightPages = SLOT.then(1);
/// By whether another card of the rank arrives first: the rank's lowest other slot, and when its first other card
/// comes.
pub(super) const FIRST_TWIN: WeightPages = TWINS.then(2);
/// The foundation's height beside the lowest and the highest.
pub(super) const BALANCE: WeightPages = FIRST_TWIN.then(1);

pub const WEIGHTS: usize = 256 * (BALANCE.first_page + BALANCE.pages);
/// A move that costs this much more than another is `e` times less likely.
pub const UNIT: i32 = 8;

/// The index of a weight from each table.
pub type Features = [usize; 8];

impl WeightPages {
    const fn then(self, pages: usize) -> WeightPages {
        WeightPages { first_page: self.first_page + self.pages, pages }
    }

    #[inline(always)]
    pub fn at(self, page: usize, row: usize, column: usize) -> usize {
        debug_assert!(page < self.pages && row < 16 && column < 16);
        (self.first_page + page % self.pages) * 256 + (row * 16 + column) % 256
    }
}

/// A count of up to 63 cards on a scale of 16, which is finer at the low end.
#[inline(always)]
pub(super) fn bucket(count: u32) -> usize {
    const BUCKETS: [u8; 64] = {
        let starts = [1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 18, 22, 27, 33, 40, 64];
        let (mut buckets, mut count) = ([0; 64], 1);
        while count < 64 {
            buckets[count] = buckets[count - 1] + (count == starts[buckets[count - 1] as usize]) as u8;
            count += 1;
        }
        buckets
    };
    BUCKETS[count as usize % 64].into()
}

pub(super) struct Policy([i8; WEIGHTS]);

static FITTED: [Policy; 3] = [
    Policy::parse(include_bytes!("weights/2-piles.txt")),
    Policy::parse(include_bytes!("weights/3-piles.txt")),
    Policy::parse(include_bytes!("weights/4-piles.txt")),
];

impl Policy {
    pub(super) fn fitted(piles: usize) -> &'static Policy {
        &FITTED[piles - 2]
    }

    /// Runs while compiling. Each number is followed by white space.
    const fn parse(text: &[u8]) -> Policy {
        let (mut weights, mut count, mut at, mut sign) = ([0; WEIGHTS], 0, 0, 1);
        while at < text.len() {
            if text[at] == b'-' {
                sign = -1;
            } else if text[at].is_ascii_digit() {
                weights[count] = 10 * weights[count] + sign * (text[at] - b'0') as i8;
                if !text[at + 1].is_ascii_digit() {
                    (count, sign) = (count + 1, 1);
                }
            }
            at += 1;
        }
        assert!(count == WEIGHTS, "the weights do not match the tables");
        Policy(weights)
    }

    #[inline(always)]
    pub(super) fn cost(&self, features: &Features) -> i32 {
        features.iter().map(|&weight| i32::from(self.0[weight])).sum()
    }
}

/// Added to each cost, this makes the cheapest move a draw with roughly the odds that the costs give. It is the
/// logarithm of a uniform number, read off the bits of a float, so it is the same on every machine.
#[inline(always)]
pub(super) fn noise(random: &mut Random) -> i32 {
    let sixteenths_of_log_2 = ((random.next_u64() >> 40 | 1) as f32).to_bits() as i32 >> 19;
    sixteenths_of_log_2 * UNIT / 16
}
