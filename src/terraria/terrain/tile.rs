//! One tile in four bytes, which keeps a large world at 80 MB.

use super::ids;
use crate::input::words;

words! {
    /// What a tile holds, in any amount.
    pub enum Liquid {
        Water = "water" | "水",
        Lava = "lava" | "熔岩" | "岩浆" | "岩漿",
        Honey = "honey" | "蜂蜜",
        Shimmer = "shimmer" | "微光",
    }
}

words! {
    /// What a hammer has made of a block.
    pub enum Shape {
        Full = "full",
        Half = "half",
        /// Sloped on top, which makes stairs of a platform.
        Slope = "slope",
        /// Sloped underneath.
        CeilingSlope = "ceiling-slope",
    }
}

/// A block, a wall and a liquid, each of which may be absent. From the lowest bit: block id (11),
/// active (1), wall id (11), solid (1), platform (1), shape (2), liquid (3).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile(u32);

impl Tile {
    const ID_MASK: u32 = 0x7ff;
    const ACTIVE: u32 = 1 << 11;
    const WALL_SHIFT: u32 = 12;
    const SOLID: u32 = 1 << 23;
    const PLATFORM: u32 = 1 << 24;
    const SHAPE_SHIFT: u32 = 25;
    const SHAPE: u32 = 3 << Self::SHAPE_SHIFT;
    const LIQUID_SHIFT: u32 = 27;
    const ALL_OF_THE_BLOCK: u32 =
        Self::ID_MASK | Self::ACTIVE | Self::SOLID | Self::PLATFORM | Self::SHAPE;

    pub const AIR: Self = Self(Self::ID_MASK);
    /// Larger ids are stored as this one. No version of the game has any of them.
    pub const MAX_ID: u16 = Self::ID_MASK as u16 - 1;
    /// One more than the largest [`Self::census_index`].
    pub const CENSUS_SIZE: usize = 1 << Self::WALL_SHIFT;

    /// Replaces the block by one of full shape. An actuated block is not `solid`.
    pub fn with_block(self, block: u16, solid: bool) -> Self {
        let marks = match solid {
            true if ids::is_platform(block) => Self::SOLID | Self::PLATFORM,
            true => Self::SOLID,
            false => 0,
        };
        Self(self.0 & !Self::ALL_OF_THE_BLOCK | u32::from(block.min(Self::MAX_ID)) | marks)
    }

    pub fn with_shape(self, shape: Shape) -> Self {
        let bits = match shape {
            Shape::Full => 0,
            Shape::Half => 1,
            Shape::Slope => 2,
            Shape::CeilingSlope => 3,
        };
        Self(self.0 & !Self::SHAPE | bits << Self::SHAPE_SHIFT)
    }

    pub fn with_wall(self, wall: u16) -> Self {
        let wall = u32::from(wall.min(Self::MAX_ID)) << Self::WALL_SHIFT;
        Self(self.0 & !(Self::ID_MASK << Self::WALL_SHIFT) | wall)
    }

    pub fn with_liquid(self, liquid: Liquid) -> Self {
        let bits = match liquid {
            Liquid::Water => 1,
            Liquid::Lava => 2,
            Liquid::Honey => 3,
            Liquid::Shimmer => 4,
        };
        Self(self.0 & !(7 << Self::LIQUID_SHIFT) | bits << Self::LIQUID_SHIFT)
    }

    /// Marks a lit candle or a grown cattail.
    pub fn activated(self) -> Self {
        Self(self.0 | Self::ACTIVE)
    }

    /// The id of whatever is placed here, solid or not.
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

    pub fn shape(self) -> Shape {
        match (self.0 & Self::SHAPE) >> Self::SHAPE_SHIFT {
            0 => Shape::Full,
            1 => Shape::Half,
            2 => Shape::Slope,
            _ => Shape::CeilingSlope,
        }
    }

    pub fn is_active(self) -> bool {
        self.0 & Self::ACTIVE != 0
    }

    /// Solid for spawning: platforms and slopes are, actuated blocks are not.
    pub fn is_solid(self) -> bool {
        self.0 & Self::SOLID != 0
    }

    /// Solid, though a player can stand inside it.
    pub fn is_platform(self) -> bool {
        self.0 & Self::PLATFORM != 0
    }

    /// Solid, and no platform.
    pub fn is_block(self) -> bool {
        self.0 & (Self::SOLID | Self::PLATFORM) == Self::SOLID
    }

    /// A block that is neither sloped nor half.
    pub fn is_full_block(self) -> bool {
        self.0 & (Self::SOLID | Self::PLATFORM | Self::SHAPE) == Self::SOLID
    }

    /// Solid, and either of full shape or platform stairs: what a statue can stand on.
    pub fn is_full_or_stairs(self) -> bool {
        match self.shape() {
            Shape::Full => self.is_solid(),
            Shape::Slope => self.is_platform(),
            Shape::Half | Shape::CeilingSlope => false,
        }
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
