//! The cactus plot: for each configuration, how many deals it decides within each cost a deal.

use crate::batch::compare::{Comparison, Standing};
use crate::batch::figures::{amount, time};

/// Okabe and Ito's colours, which the colour-blind can tell apart. Later curves reuse them with dashes.
const COLOURS: [&str; 7] = ["#000000", "#d55e00", "#0072b2", "#009e73", "#e69f00", "#cc79a7", "#56b4e9"];
const DASHES: [&str; 3] = ["none", "7 4", "2 3"];

/// The edges of the area that holds the curves. The legend lies to its right.
const LEFT: f64 = 104.0;
const RIGHT: f64 = 620.0;
const TOP: f64 = 48.0;
const BOTTOM: f64 = 388.0;
const LINE_HEIGHT: f64 = 22.0;
/// A generous guess, since the viewer chooses the font.
const LETTER_WIDTH: f64 = 8.0;

impl Comparison {
    /// A cactus plot in SVG: of time if there was a time limit, and else of nodes.
    pub fn to_svg(&self) -> String {
        let plot = Plot::new(self);
        let longest_name = self.configs.iter().map(|config| label(config).chars().count()).max().unwrap_or_default();
        let width = RIGHT + 72.0 + LETTER_WIDTH * longest_name as f64;
        let height = (BOTTOM + 56.0).max(TOP + LINE_HEIGHT * (self.configs.len() + 1) as f64);
        let mut parts = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13">"#
            ),
            format!("<title>{}</title>", escaped(&self.heading())),
            r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned(),
            text(LEFT, TOP - 20.0, "start", &self.heading()),
        ];
        parts.extend(plot.deals_axis());
        parts.extend(plot.cost_axis());
        parts.extend(self.configs.iter().enumerate().flat_map(|(index, config)| plot.curve(index, config)));
        parts.join("\n") + "\n</svg>\n"
    }
}

struct Plot {
    deals: u64,
    is_timed: bool,
    /// The powers of ten at the bottom and at the top.
    powers: (i32, i32),
}

impl Plot {
    fn new(comparison: &Comparison) -> Plot {
        let mut plot =
            Plot { deals: comparison.deals.max(1), is_timed: comparison.time_limit.is_some(), powers: (0, 1) };
        let logs = || comparison.configs.iter().flat_map(|config| plot.steps(config)).map(|(_, cost)| cost.log10());
        if let Some((least, most)) = logs().reduce(f64::min).zip(logs().reduce(f64::max)) {
            plot.powers = (least.floor() as i32, (most.ceil() as i32).max(least.floor() as i32 + 1));
        }
        plot
    }

    /// A logarithmic scale has no place for a deal that was decided on sight.
    fn steps<'a>(&self, config: &'a Standing) -> impl Iterator<Item = (u64, f64)> + use<'a> {
        let (measure, least) = if self.is_timed { (&config.seconds, 1e-6) } else { (&config.nodes, 1.0) };
        measure.cactus.iter().map(move |&(deals, cost)| (deals, cost.max(least)))
    }

    fn x(&self, deals: u64) -> f64 {
        LEFT + (RIGHT - LEFT) * deals as f64 / self.deals as f64
    }

    fn y(&self, cost: f64) -> f64 {
        let (low, high) = (f64::from(self.powers.0), f64::from(self.powers.1));
        BOTTOM - (BOTTOM - TOP) * (cost.log10() - low) / (high - low)
    }

    fn deals_axis(&self) -> Vec<String> {
        let round_steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
        let step = round_steps.into_iter().find(|step| self.deals / step <= 6).expect("the steps grow");
        let mut parts = vec![text((LEFT + RIGHT) / 2.0, BOTTOM + 42.0, "middle", "deals decided")];
        for deals in (0..=self.deals / step).map(|tick| tick * step) {
            let x = self.x(deals);
            parts.extend([grid_line(x, TOP, x, BOTTOM), text(x, BOTTOM + 20.0, "middle", &amount(deals as f64))]);
        }
        parts
    }

    fn cost_axis(&self) -> Vec<String> {
        let (title, show): (_, fn(f64) -> String) =
            if self.is_timed { ("time allowed a deal", time) } else { ("nodes allowed a deal", amount) };
        let mut parts =
            vec![format!(r#"<g transform="rotate(-90)">{}</g>"#, text(-(TOP + BOTTOM) / 2.0, 18.0, "middle", title))];
        for cost in (self.powers.0..=self.powers.1).map(|power| 10_f64.powi(power)) {
            let y = self.y(cost);
            parts.extend([grid_line(LEFT, y, RIGHT, y), text(LEFT - 8.0, y + 4.0, "end", &show(cost))]);
        }
        parts
    }

    /// A staircase that ends in a dot, and its line of the legend.
    fn curve(&self, index: usize, config: &Standing) -> Vec<String> {
        let (colour, dashes) = (COLOURS[index % COLOURS.len()], DASHES[index / COLOURS.len() % DASHES.len()]);
        // The first curve is wider, so that it still shows where another repeats it.
        let width = if index == 0 { 4 } else { 2 };
        let path = |course: &str| {
            format!(
                r#"<path d="{course}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}" stroke-linejoin="round"/>"#
            )
        };
        let y = TOP + LINE_HEIGHT * (index as f64 + 0.5);
        let mut parts =
            vec![path(&format!("M{} {y}h28", RIGHT + 24.0)), text(RIGHT + 60.0, y + 4.0, "start", &label(config))];
        let corners: Vec<_> = self.steps(config).map(|(deals, cost)| (self.x(deals), self.y(cost))).collect();
        if let Some(((_, start), (x, y))) = corners.first().zip(corners.last()) {
            let stairs: String = corners.iter().map(|(x, y)| format!("V{y:.1}H{x:.1}")).collect();
            parts.push(path(&format!("M{LEFT} {start:.1}{stairs}")));
            parts.push(format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{}" fill="{colour}"/>"#, width + 2));
        }
        parts
    }
}

fn label(config: &Standing) -> String {
    format!("{} ({})", config.name, amount(config.decided as f64))
}

fn grid_line(x1: f64, y1: f64, x2: f64, y2: f64) -> String {
    format!(r##"<path d="M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}" stroke="#ddd"/>"##)
}

fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{}</text>"#, escaped(words))
}

fn escaped(words: &str) -> String {
    words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(['\u{FFFE}', '\u{FFFF}'], " ")
}
