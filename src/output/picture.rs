//! A raster as SVG with its legend, and optionally a heat map over it.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::number::significant;
use super::svg::{Canvas, Drawn, INK, draw, font, shortened};
use crate::model::{Colour, Lattice, Raster, Shape, Swatch};
use crate::stats::Spots;

const SQUARE: i32 = 5;
/// A hex's width, and the distance between rows.
const HEX: (i32, i32) = (18, 15);
const LEGEND_CELL: (i32, i32) = (200, 24);
const HEAT: [Colour; 5] =
    [[253, 212, 100], [250, 150, 60], [228, 70, 50], [165, 20, 75], [70, 10, 90]];

fn rgb([red, green, blue]: Colour) -> RGBColor {
    RGBColor(red, green, blue)
}

pub fn raster(raster: &Raster, spots: &Spots) -> String {
    let (columns, rows) = (raster.width as i32, raster.height() as i32);
    let (width, height) = match raster.lattice {
        Lattice::Square => (columns * SQUARE, rows * SQUARE),
        Lattice::Hexagonal => (columns * HEX.0 + HEX.0 / 2, rows * HEX.1 + HEX.1 / 3),
    };
    let (most, total) = spots
        .iter()
        .fold((0, 0), |(most, total), (_, _, events)| (events.max(most), total + events));
    let heat = (1..).zip(HEAT).filter(|_| total > 0).map(|(step, colour)| {
        let percent = 100.0 * most as f64 / total as f64 * f64::from(step) / HEAT.len() as f64;
        Swatch::plain(format!("up to {}% a tile", significant(percent, 2)), colour, Shape::Cell)
    });
    let mut legend: Vec<Swatch> = raster.legend.iter().cloned().chain(heat).collect();
    // A river has a swatch for each side that it runs along.
    legend.dedup_by(|a, b| a.label == b.label && a.colour == b.colour);
    let per_row = (width / LEGEND_CELL.0).max(1);
    let legend_height = 16 + LEGEND_CELL.1 * (legend.len() as u32).div_ceil(per_row as u32) as i32;
    draw((width.max(LEGEND_CELL.0) as u32, (height + legend_height) as u32), |canvas| {
        canvas.fill(&WHITE)?;
        draw_cells(canvas, raster)?;
        for (x, y, events) in spots.iter().filter(|&(x, y, _)| {
            (0..columns).contains(&(x - raster.corner.0))
                && (0..rows).contains(&(y - raster.corner.1))
        }) {
            let ((x, y), step) = (
                centre(raster, x, y),
                (events * HEAT.len() as u64).div_ceil(most).max(1) as usize - 1,
            );
            canvas.draw(&Rectangle::new(
                [(x - 2, y - 4), (x + 3, y + 3)],
                rgb(HEAT[step]).filled(),
            ))?;
        }
        raster.marks.iter().try_for_each(|mark| {
            draw_swatch(canvas, &raster.legend[mark.swatch], centre(raster, mark.x, mark.y))
        })?;
        for (index, swatch) in (0..).zip(&legend) {
            let (x, y) = (
                14 + index % per_row * LEGEND_CELL.0,
                height + 22 + index / per_row * LEGEND_CELL.1,
            );
            draw_swatch(canvas, swatch, (x, y))?;
            canvas.draw_text(&shortened(&swatch.label, 22), &font(19, HPos::Left), (x + 15, y))?;
        }
        Ok(())
    })
}

fn centre(raster: &Raster, x: i32, y: i32) -> (i32, i32) {
    let (column, row) = (x - raster.corner.0, y - raster.corner.1);
    match raster.lattice {
        Lattice::Square => (column * SQUARE + SQUARE / 2, row * SQUARE + SQUARE / 2),
        Lattice::Hexagonal => (
            column * HEX.0 + (1 + row % 2) * HEX.0 / 2,
            (raster.height() as i32 - 1 - row) * HEX.1 + 2 * HEX.1 / 3,
        ),
    }
}

/// Each run of like cells in a row is one shape, which keeps the file small.
fn draw_cells(canvas: &Canvas<'_>, raster: &Raster) -> Drawn {
    for (y, row) in (raster.corner.1..).zip(raster.cells.chunks(raster.width.max(1))) {
        let mut x = raster.corner.0;
        for run in row.chunk_by(|a, b| a == b) {
            let ((left, middle), length, fill) = (
                centre(raster, x, y),
                run.len() as i32,
                rgb(raster.legend[run[0]].colour).filled(),
            );
            if raster.lattice == Lattice::Square {
                // A pixel of overlap hides the seams when the picture is scaled.
                let corner = (left - SQUARE / 2, middle - SQUARE / 2);
                canvas.draw(&Rectangle::new(
                    [corner, (corner.0 + length * SQUARE + 1, corner.1 + SQUARE + 1)],
                    fill,
                ))?;
            } else {
                let zigzag = |sign: i32| {
                    (0..=2 * length).map(move |step| {
                        (left + (step - 1) * HEX.0 / 2, middle + sign * (1 + step % 2) * HEX.1 / 3)
                    })
                };
                canvas.draw(&Polygon::new(
                    zigzag(-1).chain(zigzag(1).rev()).collect::<Vec<_>>(),
                    fill,
                ))?;
            }
            x += length;
        }
    }
    Ok(())
}

fn draw_swatch(canvas: &Canvas<'_>, swatch: &Swatch, (x, y): (i32, i32)) -> Drawn {
    let fill = rgb(swatch.colour).filled();
    let stroke = rgb(swatch.colour).stroke_width(3);
    let edge = |from, to| canvas.draw(&PathElement::new([from, to], stroke));
    let east = x + HEX.0 / 2;
    let low = y + HEX.1 / 3;
    let south_tip = (x, y + 2 * HEX.1 / 3);
    match swatch.shape {
        Shape::Ring => canvas.draw(&Circle::new((x, y), 11, stroke))?,
        Shape::EastEdge => edge((east, y - HEX.1 / 3), (east, low))?,
        Shape::SouthEastEdge => edge((east, low), south_tip)?,
        Shape::SouthWestEdge => edge((east - HEX.0, low), south_tip)?,
        Shape::Cell => {
            canvas.draw(&Rectangle::new([(x - 8, y - 8), (x + 8, y + 8)], fill))?;
            canvas.draw(&Rectangle::new([(x - 8, y - 8), (x + 8, y + 8)], INK.mix(0.3)))?;
        }
        Shape::Circle => canvas.draw(&Circle::new((x, y), 7, fill))?,
        Shape::Square => canvas.draw(&Rectangle::new([(x - 7, y - 6), (x + 7, y + 6)], fill))?,
        Shape::Diamond => canvas
            .draw(&Polygon::new(vec![(x - 10, y), (x, y - 9), (x + 10, y), (x, y + 9)], fill))?,
    }
    if !swatch.code.is_empty() {
        canvas.draw_text(&super::printable(&swatch.code), &font(11, HPos::Center), (x, y))?;
    }
    Ok(())
}
