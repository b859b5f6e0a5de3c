//! One machine's share of the deals.

use std::fmt;
use std::str::FromStr;

use super::BatchError;
use super::keys::{Key, Span};

/// Shard `I/N` has deals I, I+N, I+2N and so on, whatever the range: a longer range moves no deal to another shard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    pub(super) index: u32,
    pub(super) of: u32,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 1, of: 1 };

    /// The one of so many shards that has the deal.
    pub(super) fn owning(key: Key, of: u32) -> Shard {
        Shard { index: ((key.number + u128::from(of) - 1) % u128::from(of)) as u32 + 1, of }
    }

    /// This shard's part of a span of consecutive deals.
    pub(super) fn share(self, span: Span) -> Option<Span> {
        let step = u128::from(self.of);
        let skipped = (u128::from(self.index) + step - span.first.number % step) % step;
        let count = span.count.checked_sub(skipped)?.div_ceil(step);
        (count > 0).then(|| Span { first: Key { number: span.first.number + skipped, ..span.first }, count, step })
    }
}

impl FromStr for Shard {
    type Err = BatchError;

    fn from_str(text: &str) -> Result<Shard, BatchError> {
        let numbers =
            text.split_once('/').and_then(|(index, of)| index.trim().parse().ok().zip(of.trim().parse().ok()));
        let shard = numbers.filter(|&(index, of)| (1..=of).contains(&index)).map(|(index, of)| Shard { index, of });
        shard.ok_or_else(|| BatchError::Input(format!("{text:?} is no shard; write I/N, with I from 1 to N")))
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
        for (first, count, of) in [(0, 10, 3), (7, 2, 5), (1 << 64, 7, 4), (1, 9, 1)] {
            let span = Span { first: Key { family: 0, number: first }, count, step: 1 };
            let shares = (1..=of).filter_map(|index| Shard { index, of }.share(span));
            let mut shared: Vec<_> = shares.flatten().collect();
            shared.sort();
            assert_eq!(shared, span.collect::<Vec<_>>());
        }
    }
}
