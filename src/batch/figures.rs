//! Measurements as people read them.

/// Three digits, or all those before the point: `0.0312`, `4.50`, `1,234`.
pub fn amount(value: f64) -> String {
    if value < 99.95 && value.fract() != 0.0 {
        let places = (2.0 - (value * 1.0005).log10().floor()).clamp(1.0, 9.0) as usize;
        return format!("{value:.places$}");
    }
    let mut digits = format!("{value:.0}");
    (1..digits.len()).rev().skip(2).step_by(3).for_each(|at| digits.insert(at, ','));
    digits
}

/// `850 µs`, `12.5 ms`, `3.20 s`.
pub fn time(seconds: f64) -> String {
    match seconds {
        ..0.000_999_5 => format!("{} µs", amount(seconds * 1e6)),
        ..0.999_5 => format!("{} ms", amount(seconds * 1e3)),
        _ => format!("{} s", amount(seconds)),
    }
}

/// An interval of fractions as `47.6% to 49.7%`, rounded outwards; and the places that show two digits of its width.
pub fn percentages([low, high]: [f64; 2]) -> (String, usize) {
    let places = (1.0 - (100.0 * (high - low)).log10().floor()).clamp(1.0, 9.0) as usize;
    let scale = 10_f64.powi(places as i32);
    let (low, high) = ((100.0 * low * scale).floor() / scale, (100.0 * high * scale).ceil() / scale);
    (format!("{low:.places$}% to {high:.places$}%"), places)
}

/// Pads each column of a table to one width: the first `left` of them to the left, and the figures to the right.
pub fn align(table: &mut [Vec<String>], left: usize) {
    for column in 0..table.iter().map(Vec::len).min().unwrap_or(0) {
        let width = table.iter().map(|row| row[column].chars().count()).max().unwrap_or_default();
        for cell in table.iter_mut().map(|row| &mut row[column]) {
            *cell = if column < left { format!("{cell:<width$}") } else { format!("{cell:>width$}") };
        }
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
