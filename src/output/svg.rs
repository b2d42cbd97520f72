//! What charts and pictures share: a canvas, and text on it.

use std::error::Error;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use unicode_width::UnicodeWidthChar;

/// What charts and pictures are drawn on.
pub type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Drawn = Result<(), Box<dyn Error>>;

pub const INK: RGBColor = RGBColor(40, 44, 52);

/// An SVG of this size in pixels, with whatever `paint` puts on it.
pub fn draw(size: (u32, u32), paint: impl FnOnce(&Canvas<'_>) -> Drawn) -> String {
    let mut svg = String::new();
    {
        let canvas = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        paint(&canvas)
            .and_then(|()| Ok(canvas.present()?))
            .expect("drawing into memory cannot fail");
    }
    svg
}

pub fn font(size: u32, anchor: HPos) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&INK).pos(Pos::new(anchor, VPos::Center))
}

/// Cut to about so many letter widths.
pub fn shortened(text: &str, most: usize) -> String {
    let text = super::text::printable(text);
    let mut width = 0;
    let fits = |c: &char| {
        width += c.width().unwrap_or(1);
        width <= most
    };
    let kept: String = text.chars().take_while(fits).collect();
    if kept.len() < text.len() { kept + "…" } else { kept }
}
