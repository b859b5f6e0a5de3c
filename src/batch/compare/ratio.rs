//! How one configuration's cost compares with another's, deal by deal.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

/// Logarithms are added up in fixed point, so that the order in which deals finish does not show in the last digit.
const ONE: f64 = (1_u64 << 32) as f64;

/// The geometric mean, over the deals, of this configuration's cost divided by the first's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ratio {
    /// `None` if there is no deal to compare, or if a limit on something else stopped just one of the two on some deal.
    /// Under a node limit, say, a search with cheap nodes gives up sooner than a better one decides.
    pub estimate: Option<f64>,
    /// Student's 95% interval on the logarithms. It takes two deals.
    pub interval: Option<[f64; 2]>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Pairs {
    count: u64,
    logs: i128,
    squares: i128,
    /// Whether giving up could pass for being cheap.
    is_spoilt: bool,
}

impl Pairs {
    /// A cost of 0 counts as 1.
    pub(super) fn add(&mut self, cost: u64, reference: u64) {
        let log = ((cost.max(1) as f64 / reference.max(1) as f64).ln() * ONE).round() as i128;
        *self = Pairs { count: self.count + 1, logs: self.logs + log, squares: self.squares + log * log, ..*self };
    }

    pub(super) fn spoil(&mut self) {
        self.is_spoilt = true;
    }

    pub(super) fn ratio(&self) -> Ratio {
        if self.is_spoilt || self.count == 0 {
            return Ratio { estimate: None, interval: None };
        }
        let count = self.count as f64;
        let mean = self.logs as f64 / ONE / count;
        let interval = (self.count > 1).then(|| {
            let variance = (self.squares as f64 / ONE / ONE - count * mean * mean).max(0.0) / (count - 1.0);
            let reach = quantile(count - 1.0) * (variance / count).sqrt();
            [(mean - reach).exp(), (mean + reach).exp()]
        });
        Ratio { estimate: Some(mean.exp()), interval }
    }
}

/// Beyond 10,000 degrees of freedom the quantile stays put to four digits, and its computation loses accuracy.
fn quantile(freedom: f64) -> f64 {
    StudentsT::new(0.0, 1.0, freedom.min(10_000.0)).expect("there are two deals").inverse_cdf(0.975)
}

#[cfg(test)]
mod tests {
    use super::*;
    use winnable_core::random::Random;

    #[test]
    fn the_interval_is_students_on_the_logarithms() {
        let mut pairs = Pairs::default();
        [(10, 5), (4, 1), (800, 100)].into_iter().for_each(|(cost, reference)| pairs.add(cost, reference));
        // To base 2 the logarithms are 1, 2 and 3; tables give t = 4.3027 for two degrees of freedom.
        let (Ratio { estimate, interval }, reach) = (pairs.ratio(), 4.3027 / 3_f64.sqrt());
        let [low, high] = interval.unwrap().map(f64::log2);
        assert!(
            [estimate.unwrap() - 4.0, low - (2.0 - reach), high - (2.0 + reach)].iter().all(|error| error.abs() < 1e-4)
        );
        assert!((quantile(1e9) - 1.96).abs() < 1e-3);
    }

    #[test]
    fn the_interval_holds_the_true_ratio_nineteen_times_in_twenty() {
        let mut random = Random::new(1);
        let holds = |_: &u32| {
            let mut pairs = Pairs::default();
            for _ in 0..30 {
                let hardness = 1 << random.below(30);
                pairs.add((3 * hardness) << random.below(6), hardness << random.below(6));
            }
            pairs.ratio().interval.is_some_and(|[low, high]| (low..high).contains(&3.0))
        };
        assert!((930..=970).contains(&(0..1000).filter(holds).count()));
    }
}
