//! Line charts in SVG, side by side, with one legend.

use std::error::Error;
use std::ops::Range;

use plotters::coord::Shift;
use plotters::prelude::*;

/// Okabe and Ito's colours, which the colour-blind can tell apart. Later series reuse them with dashes.
const COLOURS: [u32; 7] = [0x00_00_00, 0xd5_5e_00, 0x00_72_b2, 0x00_9e_73, 0xe6_9f_00, 0xcc_79_a7, 0x56_b4_e9];
const FONT: (&str, u32) = ("sans-serif", 16);
const CHART: (u32, u32) = (560, 420);
const LINE_HEIGHT: u32 = 22;
/// A generous guess, since the viewer chooses the font.
const LETTER_WIDTH: u32 = 8;

pub(super) struct Axis<'a> {
    pub(super) title: &'a str,
    pub(super) range: Range<f64>,
    pub(super) most_ticks: usize,
    pub(super) label: &'a dyn Fn(&f64) -> String,
}

impl<'a> Axis<'a> {
    /// For values that are logarithms to base 10: a tick at each whole one.
    pub(super) fn of_logs(title: &'a str, logs: impl Iterator<Item = f64>, label: &'a dyn Fn(&f64) -> String) -> Self {
        let (least, most) = logs.map(|log| (log, log)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let range = least.floor()..most.ceil().max(least.floor() + 1.0);
        Axis { title, most_ticks: (range.end - range.start) as usize + 1, range, label }
    }
}

#[derive(Default)]
pub(super) struct Curve {
    pub(super) line: Vec<(f64, f64)>,
    pub(super) dots: Vec<(f64, f64)>,
    /// Each is an x, and the two ends of an interval.
    pub(super) bars: Vec<(f64, [f64; 2])>,
}

pub(super) struct Chart<'a> {
    pub(super) x: Axis<'a>,
    pub(super) y: Axis<'a>,
    pub(super) series: Vec<Curve>,
}

/// `legend` names the series of every chart, in order.
pub(super) fn svg(title: &str, charts: &[Chart<'_>], legend: &[String]) -> String {
    let longest = legend.iter().map(|name| name.chars().count() as u32).max();
    let width = CHART.0 * charts.len() as u32 + longest.map_or(0, |letters| 56 + LETTER_WIDTH * letters);
    let size = (width, (CHART.1 + 2 * LINE_HEIGHT).max(LINE_HEIGHT * (legend.len() as u32 + 4)));
    let mut svg = String::new();
    draw(&SVGBackend::with_string(&mut svg, size).into_drawing_area(), title, charts, legend)
        .expect("a string takes any drawing");
    svg.replace(['\u{FFFE}', '\u{FFFF}'], " ")
}

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;

fn draw(page: &Canvas<'_>, title: &str, charts: &[Chart<'_>], legend: &[String]) -> Result<(), Box<dyn Error>> {
    page.fill(&WHITE)?;
    page.draw(&Text::new(title, (90, 14), FONT))?;
    for (Chart { x, y, series }, place) in charts.iter().zip(0..) {
        let area = page.clone().shrink((CHART.0 * place, 2 * LINE_HEIGHT), CHART);
        let mut builder = ChartBuilder::on(&area);
        builder.margin(8).margin_right(24).x_label_area_size(48).y_label_area_size(88);
        let mut chart = builder.build_cartesian_2d(x.range.clone(), y.range.clone())?;
        (chart.configure_mesh().max_light_lines(0).label_style(FONT))
            .x_desc(x.title)
            .x_labels(x.most_ticks)
            .x_label_formatter(x.label)
            .y_desc(y.title)
            .y_labels(y.most_ticks)
            .y_label_formatter(y.label)
            .draw()?;
        for (index, Curve { line, dots, bars }) in series.iter().enumerate() {
            let pen = pen(index);
            match index / COLOURS.len() {
                0 => chart.draw_series(LineSeries::new(line.clone(), pen))?,
                round => chart.draw_series(DashedLineSeries::new(line.clone(), 8 / round.min(4) as u32, 4, pen))?,
            };
            chart.draw_series(dots.iter().map(|&dot| Circle::new(dot, 4, pen.filled())))?;
            chart.draw_series(bars.iter().map(|&(x, [low, high])| PathElement::new([(x, low), (x, high)], pen)))?;
        }
    }
    for (index, name) in legend.iter().enumerate() {
        let (x, y) = ((CHART.0 * charts.len() as u32) as i32, (LINE_HEIGHT * (index as u32 + 3)) as i32);
        let gap = if index < COLOURS.len() { 0 } else { 4 };
        for ends in [[(x, y), (x + 14 - gap, y)], [(x + 14, y), (x + 28, y)]] {
            page.draw(&PathElement::new(ends, pen(index)))?;
        }
        page.draw(&Text::new(name.as_str(), (x + 36, y - 6), FONT))?;
    }
    Ok(page.present()?)
}

/// The first is wider, so that it still shows where another series repeats it.
fn pen(index: usize) -> ShapeStyle {
    let [_, red, green, blue] = COLOURS[index % COLOURS.len()].to_be_bytes();
    RGBColor(red, green, blue).stroke_width(if index == 0 { 3 } else { 2 })
}
