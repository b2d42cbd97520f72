//! How a river moves: from corner to corner along the edges of tiles.
//!
//! Every corner is either the south tip or the south-east corner of exactly one tile, and the
//! game names it by that tile. Which of the two is meant follows from the heading that leaves it.

use super::elevation::Elevation;
use crate::civ6::map::{Grid, RiverSides, Side};

/// The direction of travel along an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    North,
    NorthEast,
    SouthEast,
    South,
    SouthWest,
    NorthWest,
}

impl Heading {
    pub const ALL: [Self; 6] = [
        Self::North,
        Self::NorthEast,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::NorthWest,
    ];

    /// The headings to the left and to the right at the next corner.
    pub fn turns(self) -> [Self; 2] {
        match self {
            Self::North => [Self::NorthWest, Self::NorthEast],
            Self::NorthEast => [Self::North, Self::SouthEast],
            Self::SouthEast => [Self::NorthEast, Self::South],
            Self::South => [Self::SouthEast, Self::SouthWest],
            Self::SouthWest => [Self::South, Self::NorthWest],
            Self::NorthWest => [Self::SouthWest, Self::North],
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::North => Self::South,
            Self::NorthEast => Self::SouthWest,
            Self::SouthEast => Self::NorthWest,
            Self::South => Self::North,
            Self::SouthWest => Self::NorthEast,
            Self::NorthWest => Self::SouthEast,
        }
    }

    /// The neighbour of the corner's tile whose height decides for or against this heading. It is
    /// not always the tile that the edge points at.
    pub fn judge(self) -> Side {
        match self {
            Self::North | Self::NorthWest => Side::NorthWest,
            Self::NorthEast => Side::NorthEast,
            Self::SouthEast => Side::East,
            Self::South => Side::SouthWest,
            Self::SouthWest => Side::West,
        }
    }
}

/// One edge, travelled from a corner of `tile`.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub tile: usize,
    pub heading: Heading,
}

impl Step {
    /// The edge's western or northern bank, and which of that tile's sides it is.
    pub fn edge(self, grid: &Grid) -> (usize, Side) {
        match self.heading {
            Heading::North => (self.tile, Side::East),
            Heading::NorthEast | Heading::SouthWest => (self.tile, Side::SouthEast),
            Heading::NorthWest => (self.tile, Side::SouthWest),
            Heading::SouthEast => (grid.neighbour(self.tile, Side::East), Side::SouthWest),
            Heading::South => (grid.neighbour(self.tile, Side::SouthWest), Side::East),
        }
    }

    /// The tiles on either side of the edge.
    pub fn banks(self, grid: &Grid) -> [usize; 2] {
        let (bank, side) = self.edge(grid);
        [bank, grid.neighbour(bank, side)]
    }

    /// The two ways on from the corner at the end of the edge.
    pub fn onward(self, grid: &Grid) -> [Self; 2] {
        let tile = match self.heading {
            Heading::North => grid.neighbour(self.tile, Side::NorthEast),
            Heading::NorthEast | Heading::SouthWest => self.tile,
            Heading::SouthEast => grid.neighbour(self.tile, Side::East),
            Heading::South => grid.neighbour(self.tile, Side::SouthWest),
            Heading::NorthWest => grid.neighbour(self.tile, Side::West),
        };
        self.heading.turns().map(|heading| Self { tile, heading })
    }

    /// Whether the edge has land on both sides and no river yet.
    pub fn is_open(self, grid: &Grid, elevation: &[Elevation], rivers: &[RiverSides]) -> bool {
        let (bank, side) = self.edge(grid);
        !rivers[bank].has(side) && self.banks(grid).iter().all(|&bank| elevation[bank].is_land())
    }

    /// The step that goes clockwise round `tile` along one of its sides.
    pub fn clockwise_along(grid: &Grid, tile: usize, side: Side) -> Self {
        let from =
            |corner_of: Side, heading| Self { tile: grid.neighbour(tile, corner_of), heading };
        match side {
            Side::SouthEast => Self { tile, heading: Heading::SouthWest },
            Side::SouthWest => Self { tile, heading: Heading::NorthWest },
            Side::West => from(Side::West, Heading::North),
            Side::NorthWest => from(Side::NorthWest, Heading::NorthEast),
            Side::NorthEast => from(Side::NorthWest, Heading::SouthEast),
            Side::East => from(Side::NorthEast, Heading::South),
        }
    }
}
