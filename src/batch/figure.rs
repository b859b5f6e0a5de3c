//! Measurements as people read them.

use std::fmt;

/// A measurement, which displays with the digits that it deserves.
///
/// ```
/// use winnable::batch::Figure;
/// assert_eq!(Figure::Amount(1234.5).to_string(), "1,234");
/// assert_eq!(Figure::Seconds(0.012_53).to_string(), "12.5 ms");
/// assert_eq!(Figure::Interval([0.476_6, 0.496_2]).to_string(), "47.6% to 49.7%");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    /// Three digits, or all those before the point.
    Amount(f64),
    /// The same, in microseconds, milliseconds or seconds.
    Seconds(f64),
    /// Two fractions as percentages, rounded outwards to two digits of the interval's width.
    Interval([f64; 2]),
    /// A fraction as a percentage, with as many places as the interval that it belongs to.
    Share(f64, [f64; 2]),
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = |[low, high]: [f64; 2]| (1.0 - (100.0 * (high - low)).log10().floor()).clamp(1.0, 9.0) as usize;
        f.pad(&match *self {
            Figure::Amount(value) => amount(value),
            Figure::Seconds(seconds) => time(seconds),
            Figure::Interval(ends @ [low, high]) => {
                let (places, scale) = (places(ends), 10_f64.powi(places(ends) as i32));
                let (low, high) = ((100.0 * low * scale).floor() / scale, (100.0 * high * scale).ceil() / scale);
                format!("{low:.places$}% to {high:.places$}%")
            }
            Figure::Share(share, ends) => format!("{:.*}%", places(ends), 100.0 * share),
        })
    }
}

pub(super) fn amount(value: f64) -> String {
    if value < 99.95 && value.fract() != 0.0 {
        let places = (2.0 - (value * 1.0005).log10().floor()).clamp(1.0, 9.0) as usize;
        return format!("{value:.places$}");
    }
    let mut digits = format!("{value:.0}");
    (1..digits.len()).rev().skip(2).step_by(3).for_each(|at| digits.insert(at, ','));
    digits
}

pub(super) fn time(seconds: f64) -> String {
    match seconds {
        ..0.000_999_5 => format!("{} µs", amount(seconds * 1e6)),
        ..0.999_5 => format!("{} ms", amount(seconds * 1e3)),
        _ => format!("{} s", amount(seconds)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_keep_three_digits() {
        let amounts = [0.0, 0.03123, 9.999, 55.0, 99.97, 1234.5, 1e6].map(amount);
        assert_eq!(amounts, ["0", "0.0312", "10.0", "55", "100", "1,234", "1,000,000"]);
        assert_eq!([8.504e-4, 9.999e-4, 0.012_53, 3.204].map(time), ["850 µs", "1.00 ms", "12.5 ms", "3.20 s"]);
    }
}
