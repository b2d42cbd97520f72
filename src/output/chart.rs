//! Charts as SVG, narrow enough to read on a phone.

use std::ops::Range;

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::number::significant;
use super::svg::{Canvas, INK, draw, font, shortened};
use super::text;
use crate::stats::Histogram;

const WIDTH: u32 = 440;
const TEXT: u32 = 18;
const GRID: RGBColor = RGBColor(228, 231, 236);
const TRACK: RGBColor = RGBColor(243, 245, 248);
const BAR: RGBColor = RGBColor(140, 182, 222);
/// Okabe and Ito's colours, which most colour-blind readers tell apart.
const COLOURS: [RGBColor; MOST_SERIES] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(110, 110, 110),
];
pub const MOST_SERIES: usize = 7;

/// An estimate with its interval, and the exact value where there is one.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub value: f64,
    pub low: f64,
    pub high: f64,
    pub exact: Option<f64>,
}

/// One row of a bar chart.
pub struct Bar {
    pub label: String,
    /// The value in words.
    pub text: String,
    pub point: Point,
}

/// One line of a chart: its points by their x.
pub struct Series {
    pub label: String,
    pub points: Vec<(f64, Point)>,
}

/// From the least to the greatest of the values, with a margin.
fn extent(values: impl Iterator<Item = f64>) -> Range<f64> {
    let (low, high) =
        values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
    if low > high {
        return 0.0..1.0;
    }
    let margin = if high - low > 1e-9 * high.abs() {
        0.04 * (high - low)
    } else {
        0.5 * high.abs().max(1.0)
    };
    (if low == 0.0 { 0.0 } else { low - margin })..high + margin
}

fn value_extent<'a>(points: impl Iterator<Item = &'a Point>) -> Range<f64> {
    extent(
        points
            .flat_map(|point| [point.low, point.high, point.exact.unwrap_or(point.value)])
            .chain([0.0]),
    )
}

fn diamond((x, y): (i32, i32), colour: RGBColor) -> PathElement<(i32, i32)> {
    PathElement::new(vec![(x - 6, y), (x, y - 6), (x + 6, y), (x, y + 6), (x - 6, y)], colour)
}

/// A bar's label in lines that leave room for its value. What tells cases apart is often at the end.
fn label_lines(bar: &Bar) -> Vec<String> {
    /// So many letters of a wide typeface fit across the chart.
    const LETTERS: usize = 49;
    const MOST_LINES: usize = 4;
    let room = LETTERS.saturating_sub(bar.text.chars().count()).max(LETTERS / 4);
    let mut lines = text::lines(&bar.label, room);
    if lines.len() > MOST_LINES {
        let rest = lines.split_off(MOST_LINES - 1).join(" ");
        lines.push(shortened(&rest, room - 1));
    }
    lines
}

/// A bar for each row, under its label, with a whisker for the interval.
pub fn bars(bars: &[Bar]) -> String {
    const LINE: i32 = 17;
    const BELOW_LABEL: i32 = 23;
    const LEFT: i32 = 7;
    const RIGHT: i32 = WIDTH as i32 - 2;
    let range = value_extent(bars.iter().map(|bar| &bar.point));
    let x = |value: f64| {
        let share = (value - range.start) / (range.end - range.start);
        LEFT + (share * f64::from(WIDTH - 14)).round() as i32
    };
    let labels: Vec<Vec<String>> = bars.iter().map(label_lines).collect();
    let height: i32 = labels.iter().map(|lines| LINE * lines.len() as i32 + BELOW_LABEL).sum();
    draw((WIDTH, height as u32 + 4), |canvas| {
        let mut top = 0;
        for (Bar { text, point, .. }, lines) in bars.iter().zip(&labels) {
            for line in lines {
                top += LINE;
                canvas.draw_text(line, &font(TEXT, HPos::Left), (LEFT, top - 7))?;
            }
            canvas.draw_text(text, &font(TEXT, HPos::Right), (RIGHT, top - 7))?;
            let middle = top + 10;
            let band = |from: i32, to: i32, colour: RGBColor| {
                Rectangle::new([(from, middle - 6), (to, middle + 6)], colour.filled())
            };
            canvas.draw(&band(LEFT, RIGHT, TRACK))?;
            canvas.draw(&band(x(point.value.min(0.0)), x(point.value.max(0.0)), BAR))?;
            canvas.draw(&whisker(x(point.low), x(point.high), middle))?;
            if let Some(exact) = point.exact {
                canvas.draw(&diamond((x(exact), middle), COLOURS[1]))?;
            }
            top += BELOW_LABEL;
        }
        Ok(())
    })
}

fn whisker(low: i32, high: i32, y: i32) -> PathElement<(i32, i32)> {
    let corners = [(low, y - 4), (low, y + 4), (low, y), (high, y), (high, y - 4), (high, y + 4)];
    PathElement::new(corners, INK)
}

type Axes<'a, 'b> = ChartContext<
    'a,
    SVGBackend<'b>,
    Cartesian2d<plotters::coord::types::RangedCoordf64, plotters::coord::types::RangedCoordf64>,
>;

fn axes<'a, 'b>(
    canvas: &'a Canvas<'b>,
    x: Range<f64>,
    y: Range<f64>,
    x_title: &str,
    whole_x: bool,
) -> Result<Axes<'a, 'b>, Box<dyn std::error::Error>> {
    let mut chart = ChartBuilder::on(canvas)
        .margin(8)
        .margin_right(16)
        .x_label_area_size(42)
        .y_label_area_size(52)
        .build_cartesian_2d(x, y)?;
    let x_label = |value: &f64| {
        if whole_x && (value - value.round()).abs() > 1e-9 {
            String::new()
        } else {
            significant(*value, 6)
        }
    };
    let mut mesh = chart.configure_mesh();
    mesh.x_labels(7)
        .y_labels(6)
        .max_light_lines(0)
        .disable_x_mesh()
        .bold_line_style(GRID)
        .axis_style(RGBColor(150, 155, 165))
        .set_all_tick_mark_size(3);
    mesh.label_style(("sans-serif", TEXT - 1).into_font().color(&INK))
        .x_desc(shortened(x_title, 50));
    mesh.x_label_formatter(&x_label).y_label_formatter(&|value| significant(*value, 4)).draw()?;
    Ok(chart)
}

/// Up to [`MOST_SERIES`] lines with error bars, over a numeric key.
pub fn lines(series: &[Series], x_title: &str) -> String {
    const PLOT: u32 = 280;
    let points = || series.iter().flat_map(|series| &series.points);
    let legend_rows = if series.len() > 1 { series.len() as u32 } else { 0 };
    draw((WIDTH, PLOT + 20 * legend_rows), |canvas| {
        let (plot, legend) = canvas.split_vertically(PLOT);
        let (xs, whole_x) =
            (extent(points().map(|(x, _)| *x)), points().all(|(x, _)| x.fract() == 0.0));
        let xs = xs.start.min(
            points().fold(f64::MAX, |least, (x, _)| least.min(*x)) - 0.03 * (xs.end - xs.start),
        )..xs.end;
        let mut chart =
            axes(&plot, xs, value_extent(points().map(|(_, point)| point)), x_title, whole_x)?;
        for ((series, colour), row) in series.iter().zip(COLOURS).zip(0..) {
            let is_dense = series.points.len() > 40;
            chart.draw_series(LineSeries::new(
                series.points.iter().map(|(x, point)| (*x, point.value)),
                colour.stroke_width(2),
            ))?;
            let error_bar = |(x, point): &(f64, Point)| {
                ErrorBar::new_vertical(
                    *x,
                    point.low,
                    point.value,
                    point.high,
                    colour.filled(),
                    if is_dense { 1 } else { 6 },
                )
            };
            chart.draw_series(series.points.iter().map(error_bar))?;
            for (x, point) in series.points.iter().step_by(if is_dense { 8 } else { 1 }) {
                if let Some(exact) = point.exact {
                    canvas.draw(&diamond(chart.backend_coord(&(*x, exact)), INK))?;
                }
            }
            if legend_rows > 0 {
                legend.draw(&Rectangle::new(
                    [(60, 20 * row + 7), (78, 20 * row + 11)],
                    colour.filled(),
                ))?;
                legend.draw_text(
                    &shortened(&series.label, 48),
                    &font(TEXT, HPos::Left),
                    (86, 20 * row + 9),
                )?;
            }
        }
        Ok(())
    })
}

/// The percent of replicates at each value.
pub fn histogram(histogram: &Histogram, x_title: &str) -> String {
    let total: u64 = histogram.bars().map(|(_, times)| times).sum();
    let bars: Vec<(f64, f64)> = histogram
        .bars()
        .map(|(value, times)| (value as f64, 100.0 * times as f64 / total as f64))
        .collect();
    draw((WIDTH, 200), |canvas| {
        let xs = extent(bars.iter().flat_map(|(value, _)| [value - 1.5, value + 1.5]));
        let mut chart = axes(
            canvas,
            xs,
            extent(bars.iter().map(|(_, percent)| *percent).chain([0.0])),
            x_title,
            true,
        )?;
        chart.draw_series(bars.iter().map(|&(value, percent)| {
            Rectangle::new([(value - 0.44, 0.0), (value + 0.44, percent)], BAR.filled())
        }))?;
        Ok(())
    })
}
