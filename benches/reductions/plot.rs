//! Seconds, on a log scale, against variables.

use std::error::Error;

use plotters::prelude::*;
use winnable::batch::Figure;

pub struct Series {
    pub label: String,
    pub colour: RGBColor,
    pub dashed: bool,
    pub points: Vec<(usize, f64)>,
}

pub const MOST_VARIABLES: usize = 30;

pub fn draw(series: &[Series], svg: &mut String) -> Result<(), Box<dyn Error>> {
    let (page, font) = (SVGBackend::with_string(svg, (750, 420)).into_drawing_area(), ("sans-serif", 16));
    page.fill(&WHITE)?;
    let mut builder = ChartBuilder::on(&page);
    builder.caption("Median CPU time to solve a reduced deal", font).margin(12);
    builder.x_label_area_size(44).y_label_area_size(72);
    let mut chart = builder.build_cartesian_2d(0..MOST_VARIABLES, (1e-5..10.0).log_scale())?;
    let time = |&seconds: &f64| Figure::Seconds(seconds).to_string();
    chart.configure_mesh().max_light_lines(0).label_style(font).x_desc("variables").y_label_formatter(&time).draw()?;
    for Series { label, colour, dashed, points } in series {
        let (pen, gap) = (colour.stroke_width(2), if *dashed { 4 } else { 0 });
        let drawn = match dashed {
            true => chart.draw_series(DashedLineSeries::new(points.clone(), 6, gap, pen))?,
            false => chart.draw_series(LineSeries::new(points.clone(), pen))?,
        };
        drawn
            .label(label)
            .legend(move |(x, y)| plotters::element::DashedPathElement::new([(x, y), (x + 24, y)], 6, gap, pen));
    }
    chart.configure_series_labels().position(SeriesLabelPosition::LowerRight).label_font(font).draw()?;
    Ok(page.present()?)
}
