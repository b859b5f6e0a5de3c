//! Percentiles of any number of values, to within 1 part in 32.

use serde::{Deserialize, Serialize};

/// Values below 64 have a bucket each. Larger ones are filed by their first six binary digits:
///
/// ```text
/// 1000 = 111110 1000     bucket 32 * 4 + 0b111110 = 190, which holds 992..=1007
///        kept   4 dropped
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub(crate) struct Histogram {
    buckets: Vec<u64>,
    sum: u64,
    max: u64,
}

const KEPT_BITS: u32 = 6;
const PER_DOUBLING: usize = 1 << (KEPT_BITS - 1);

/// How a measure is spread over the deals. The percentiles are right to 1 part in 32.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Spread {
    pub mean: f64,
    pub p50: f64,
    pub p90: f64,
    pub p99: f64,
    pub p999: f64,
    pub max: f64,
}

fn bucket_of(value: u64) -> usize {
    let dropped = (u64::BITS - value.leading_zeros()).saturating_sub(KEPT_BITS);
    dropped as usize * PER_DOUBLING + (value >> dropped) as usize
}

fn middle_of(bucket: usize) -> u64 {
    let dropped = (bucket / PER_DOUBLING).saturating_sub(1);
    (((bucket - dropped * PER_DOUBLING) as u64) << dropped) + (1 << dropped) / 2
}

impl Histogram {
    pub(crate) fn add(&mut self, value: u64) {
        self.fill(bucket_of(value), 1);
        (self.sum, self.max) = (self.sum.saturating_add(value), self.max.max(value));
    }

    /// Takes in a share of the other's values, `part` of every `whole`, from large and small ones alike.
    pub(in crate::batch) fn absorb(&mut self, other: &Histogram, part: u64, whole: u64) {
        if part == 0 {
            return;
        }
        let share = |amount: u64| (u128::from(amount) * u128::from(part) / u128::from(whole)) as u64;
        let mut seen = 0_u64;
        for (bucket, &count) in other.buckets.iter().enumerate() {
            let below = share(seen);
            seen = seen.saturating_add(count);
            self.fill(bucket, share(seen) - below);
        }
        (self.sum, self.max) = (self.sum.saturating_add(share(other.sum)), self.max.max(other.max));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.buckets.is_empty()
    }

    fn fill(&mut self, bucket: usize, count: u64) {
        if bucket >= self.buckets.len() {
            self.buckets.resize(bucket + 1, 0);
        }
        self.buckets[bucket] = self.buckets[bucket].saturating_add(count);
    }

    pub(super) fn count(&self) -> u64 {
        self.buckets.iter().fold(0, |count, &more| count.saturating_add(more))
    }

    pub(crate) fn sum(&self) -> u64 {
        self.sum
    }

    /// For each bucket that holds something: how many values lie in it or below, and its own value.
    pub(crate) fn steps(&self) -> impl Iterator<Item = (u64, u64)> {
        self.buckets.iter().enumerate().filter(|&(_, &count)| count > 0).scan(0, |seen, (bucket, count)| {
            *seen += count;
            Some((*seen, self.value_of(bucket)))
        })
    }

    /// The top bucket stands for the maximum, so that deals that all stop at a limit show that very limit.
    fn value_of(&self, bucket: usize) -> u64 {
        if bucket == bucket_of(self.max) { self.max } else { middle_of(bucket) }
    }

    /// The figures, each divided by `unit`.
    pub(crate) fn spread(&self, unit: f64) -> Spread {
        let count: u128 = self.buckets.iter().copied().map(u128::from).sum();
        let at = |thousandths: u128| {
            let (rank, mut seen) = ((count * thousandths).div_ceil(1000), 0);
            let bucket = self.buckets.iter().position(|&here| {
                seen += u128::from(here);
                seen >= rank
            });
            bucket.map_or(self.max, |bucket| self.value_of(bucket)) as f64 / unit
        };
        let mean = self.sum as f64 / count.max(1) as f64 / unit;
        Spread { mean, p50: at(500), p90: at(900), p99: at(990), p999: at(999), max: self.max as f64 / unit }
    }
}

/// Only the buckets that hold something, each with its count.
#[derive(Serialize, Deserialize)]
struct Stored {
    sum: u64,
    max: u64,
    buckets: Vec<(usize, u64)>,
}

impl From<Histogram> for Stored {
    fn from(Histogram { buckets, sum, max }: Histogram) -> Stored {
        Stored { sum, max, buckets: buckets.into_iter().enumerate().filter(|&(_, count)| count > 0).collect() }
    }
}

impl TryFrom<Stored> for Histogram {
    type Error = &'static str;

    fn try_from(Stored { sum, max, buckets }: Stored) -> Result<Histogram, Self::Error> {
        let mut histogram = Histogram { buckets: Vec::new(), sum, max };
        for (bucket, count) in buckets {
            if bucket > bucket_of(max) {
                return Err("a histogram has a bucket above its maximum");
            }
            histogram.fill(bucket, count);
        }
        Ok(histogram)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use winnable_core::random::Random;

    #[test]
    fn percentiles_are_within_one_part_in_32_and_survive_storage() {
        let mut random = Random::new(3);
        let mut values: Vec<_> = (0..10_000).map(|_| random.next_u64() >> random.below(64)).collect();
        let mut histogram = Histogram::default();
        values.iter().for_each(|&value| histogram.add(value));
        values.sort_unstable();
        let spread = histogram.spread(1.0);
        for (found, rank) in [(spread.p50, 5000), (spread.p90, 9000), (spread.p999, 9990), (spread.max, 10_000)] {
            assert!((found / values[rank - 1] as f64 - 1.0).abs() <= 1.0 / 32.0);
        }
        let stored = serde_json::to_string(&histogram).unwrap();
        assert_eq!(serde_json::from_str::<Histogram>(&stored).unwrap(), histogram);
    }
}
