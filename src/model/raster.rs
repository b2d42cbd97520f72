//! A grid of categories: the terrain that results are shown on.

use serde::{Deserialize, Serialize};

pub type Colour = [u8; 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Lattice {
    /// Rows run downwards.
    Square,
    /// Rows run upwards, and odd ones sit half a cell to the right.
    Hexagonal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    Cell,
    Circle,
    Square,
    Diamond,
    /// A circle's outline, wide enough to go round another shape.
    Ring,
    /// A line along that side of a hex.
    EastEdge,
    SouthEastEdge,
    SouthWestEdge,
}

/// One line of the legend.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Swatch {
    pub label: String,
    pub colour: Colour,
    pub shape: Shape,
    /// Letters written on the shape.
    pub code: String,
}

impl Swatch {
    pub fn plain(label: impl Into<String>, colour: Colour, shape: Shape) -> Self {
        Self { label: label.into(), colour, shape, code: String::new() }
    }
}

/// Something drawn on top of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    pub x: i32,
    pub y: i32,
    pub swatch: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Raster {
    pub lattice: Lattice,
    /// The column and row of the first cell.
    pub corner: (i32, i32),
    pub width: usize,
    /// Row by row, each an index into `legend`.
    pub cells: Vec<usize>,
    pub marks: Vec<Mark>,
    pub legend: Vec<Swatch>,
}

impl Raster {
    pub fn new(lattice: Lattice, corner: (i32, i32), width: usize) -> Self {
        Self { lattice, corner, width, cells: Vec::new(), marks: Vec::new(), legend: Vec::new() }
    }

    /// The index of `swatch` in the legend, which gains it if need be.
    pub fn index_of(&mut self, swatch: Swatch) -> usize {
        self.legend.iter().position(|known| *known == swatch).unwrap_or_else(|| {
            self.legend.push(swatch);
            self.legend.len() - 1
        })
    }

    pub fn height(&self) -> usize {
        self.cells.len().checked_div(self.width).unwrap_or(0)
    }
}
