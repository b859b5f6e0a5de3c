//! Seconds, on a log scale, against variables.

pub struct Series {
    pub label: String,
    pub colour: &'static str,
    pub dashed: bool,
    pub points: Vec<(usize, f64)>,
}

const DECADES: [&str; 7] = ["10 µs", "100 µs", "1 ms", "10 ms", "100 ms", "1 s", "10 s"];
pub const MOST_VARIABLES: usize = 30;

fn x(variables: usize) -> usize {
    70 + 15 * variables
}

fn y(seconds: f64) -> f64 {
    340.0 - 50.0 * (seconds.log10() + 5.0)
}

pub fn svg(series: &[Series]) -> String {
    let (left, right) = (x(0), x(MOST_VARIABLES));
    let mut parts = vec![
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 750 390" font-family="sans-serif" font-size="13">"#
            .into(),
        r#"<rect width="750" height="390" fill="white"/>"#.into(),
        format!(r#"<text x="{left}" y="22" font-size="15">Median CPU time to solve a reduced deal</text>"#),
        format!(r#"<text x="{}" y="380" text-anchor="middle">variables</text>"#, (left + right) / 2),
    ];
    for (power, label) in (-5..).zip(DECADES) {
        let y = y(10_f64.powi(power));
        parts.push(format!(r##"<path d="M{left} {y:.0}H{right}" stroke="#ddd"/>"##));
        parts.push(format!(r#"<text x="{}" y="{y:.0}" dy="4" text-anchor="end">{label}</text>"#, left - 8));
    }
    for variables in (0..=MOST_VARIABLES).step_by(2) {
        parts.push(format!(r#"<text x="{}" y="360" text-anchor="middle">{variables}</text>"#, x(variables)));
    }
    for (row, Series { label, colour, dashed, points }) in series.iter().enumerate() {
        let dashes = if *dashed { "6 4" } else { "none" };
        let pen = format!(r#"fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}""#);
        let corners: Vec<_> = points.iter().map(|&(at, seconds)| format!("{},{:.0}", x(at), y(seconds))).collect();
        let legend = 50 + 22 * row;
        parts.push(format!(r#"<polyline points="{}" {pen}/>"#, corners.join(" ")));
        parts.push(format!(r#"<path d="M{} {legend}h26" {pen}/>"#, right + 14));
        parts.push(format!(r#"<text x="{}" y="{legend}" dy="4">{label}</text>"#, right + 46));
    }
    parts.join("\n") + "\n</svg>\n"
}
