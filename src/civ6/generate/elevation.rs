//! How high a tile stands while the map is being made.

use crate::civ6::vocabulary::Relief;

/// The game's plot type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Elevation {
    Water,
    Flat,
    Hills,
    Mountain,
    /// The void's entry in a plane: neither land nor water.
    OffMap,
}

impl Elevation {
    pub fn is_water(self) -> bool {
        self == Self::Water
    }

    pub fn is_land(self) -> bool {
        matches!(self, Self::Flat | Self::Hills | Self::Mountain)
    }

    pub fn is_mountain(self) -> bool {
        self == Self::Mountain
    }

    /// Land that is not a mountain.
    pub fn is_passable(self) -> bool {
        matches!(self, Self::Flat | Self::Hills)
    }

    /// `None` where there is no land.
    pub fn relief(self) -> Option<Relief> {
        match self {
            Self::Flat => Some(Relief::Flat),
            Self::Hills => Some(Relief::Hills),
            Self::Mountain => Some(Relief::Mountain),
            Self::Water | Self::OffMap => None,
        }
    }

    /// The game's areas part mountains from other land, but not hills from flat land.
    pub fn area_kind(self) -> Self {
        if self == Self::Hills { Self::Flat } else { self }
    }
}

/// How many tiles of a plane pass a test.
pub fn count(elevation: &[Elevation], test: impl Fn(Elevation) -> bool) -> usize {
    elevation.iter().map(|&tile| u32::from(test(tile))).sum::<u32>() as usize
}
