//! One tile in four bytes, which keeps a large world at 80 MB.

use super::ids;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Liquid {
    Water = 1,
    Lava,
    Honey,
    Shimmer,
}

/// From the lowest bit: block id (11), active (1), wall id (11), solid (1), house wall (1), liquid (3).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile(u32);

impl Tile {
    const ID_MASK: u32 = 0x7ff;
    const ACTIVE: u32 = 1 << 11;
    const WALL_SHIFT: u32 = 12;
    const SOLID: u32 = 1 << 23;
    const HOUSE_WALL: u32 = 1 << 24;
    const LIQUID_SHIFT: u32 = 25;

    pub const AIR: Self = Self(Self::ID_MASK);
    /// One more than the largest [`Self::census_index`].
    pub const CENSUS_SIZE: usize = 1 << Self::WALL_SHIFT;

    /// Ids too large to store are all unknown ones, so they can share a value.
    pub fn with_block(self, block: u16, solid: bool) -> Self {
        let id = u32::from(block).min(Self::ID_MASK - 1);
        Self(self.0 & !(Self::ID_MASK | Self::SOLID) | id | if solid { Self::SOLID } else { 0 })
    }

    pub fn with_wall(self, wall: u16) -> Self {
        let house = if ids::is_house_wall(wall) { Self::HOUSE_WALL } else { 0 };
        Self(
            self.0 & !(Self::ID_MASK << Self::WALL_SHIFT | Self::HOUSE_WALL)
                | u32::from(wall).min(Self::ID_MASK) << Self::WALL_SHIFT
                | house,
        )
    }

    pub fn with_liquid(self, liquid: Liquid) -> Self {
        Self(self.0 & !(7 << Self::LIQUID_SHIFT) | (liquid as u32) << Self::LIQUID_SHIFT)
    }

    /// Marks a lit candle or a grown cattail.
    pub fn activated(self) -> Self {
        Self(self.0 | Self::ACTIVE)
    }

    pub fn block(self) -> Option<u16> {
        Some(self.0 & Self::ID_MASK).filter(|&id| id != Self::ID_MASK).map(|id| id as u16)
    }

    /// The block and its active mark as one small number.
    pub fn census_index(self) -> usize {
        self.0 as usize % Self::CENSUS_SIZE
    }

    /// 0 for none.
    pub fn wall(self) -> u16 {
        (self.0 >> Self::WALL_SHIFT & Self::ID_MASK) as u16
    }

    pub fn is_active(self) -> bool {
        self.0 & Self::ACTIVE != 0
    }

    pub fn is_solid(self) -> bool {
        self.0 & Self::SOLID != 0
    }

    pub fn has_house_wall(self) -> bool {
        self.0 & Self::HOUSE_WALL != 0
    }

    pub fn liquid(self) -> Option<Liquid> {
        match self.0 >> Self::LIQUID_SHIFT {
            0 => None,
            1 => Some(Liquid::Water),
            2 => Some(Liquid::Lava),
            3 => Some(Liquid::Honey),
            _ => Some(Liquid::Shimmer),
        }
    }
}
