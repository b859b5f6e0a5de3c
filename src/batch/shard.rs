//! One machine's share of the deals.

use std::fmt;
use std::str::FromStr;

use super::{BatchError, Deals};
use crate::formats::DealId;

/// Shard `I/N` has deals I, I+N, I+2N and so on, whatever the range: a longer range moves no deal to another shard.
/// The default is `1/1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    pub(super) index: u32,
    pub(super) of: u32,
}

impl Default for Shard {
    fn default() -> Shard {
        Shard { index: 1, of: 1 }
    }
}

impl Shard {
    /// The one of so many shards that has the deal of this number.
    pub(super) fn owning(number: u128, of: u32) -> Shard {
        Shard { index: ((number + u128::from(of) - 1) % u128::from(of)) as u32 + 1, of }
    }

    pub(super) fn has(self, deal: DealId) -> bool {
        self == Shard::owning(deal.number(), self.of)
    }

    /// This shard's deals, in order.
    pub(super) fn share(self, deals: &Deals) -> impl Iterator<Item = DealId> {
        deals.ranges().iter().flat_map(move |&(first, last)| {
            (self.first_from(first)..=last).step_by(self.of as usize).map(move |number| first.with_number(number))
        })
    }

    pub(super) fn count(self, deals: &Deals) -> u128 {
        let count = |&(first, last): &(DealId, u128)| (last + 1).saturating_sub(self.first_from(first));
        deals.ranges().iter().map(|range| count(range).div_ceil(self.of.into())).sum()
    }

    fn first_from(self, deal: DealId) -> u128 {
        let step = u128::from(self.of);
        deal.number() + (u128::from(self.index) + step - deal.number() % step) % step
    }
}

impl FromStr for Shard {
    type Err = BatchError;

    fn from_str(text: &str) -> Result<Shard, BatchError> {
        let numbers =
            text.split_once('/').and_then(|(index, of)| index.trim().parse().ok().zip(of.trim().parse().ok()));
        let shard = numbers.filter(|&(index, of)| (1..=of).contains(&index)).map(|(index, of)| Shard { index, of });
        shard.ok_or_else(|| BatchError::Syntax(format!("{text:?} is no shard; write I/N, with I from 1 to N")))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shards_share_out_every_deal_once() {
        for (deals, of) in [("0..9", 3), ("7..8,20", 5), ("pysol:20000000000000000000..20000000000000000006", 4)] {
            let (deals, mut shared): (Deals, _) = (deals.parse().unwrap(), Vec::new());
            for shard in (1..=of).map(|index| Shard { index, of }) {
                assert!(shard.share(&deals).all(|deal| shard.has(deal) && deals.contains(deal)));
                assert_eq!(shard.share(&deals).count() as u128, shard.count(&deals));
                shared.extend(shard.share(&deals));
            }
            shared.sort();
            assert!(deals.iter().eq(shared));
        }
    }
}
