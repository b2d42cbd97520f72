//! A player of a case, with every default filled in.

use super::vocabulary::{Biome, Effect, Scope};
use super::world::World;

/// A player who stands still, with what is round them.
#[derive(Clone, Debug)]
pub struct Player {
    /// The tile that holds the hitbox's top-left corner.
    pub x: i32,
    pub y: i32,
    pub biomes: Vec<Biome>,
    pub effects: Vec<Effect>,
    pub town_npcs: u32,
    pub scope: Scope,
    pub idle: bool,
    pub half_block: bool,
    /// From -1 to 1.
    pub luck: f64,
    pub max_life: i32,
}

impl Player {
    /// Rows from the hitbox's corner to the floor.
    pub const HEIGHT: i32 = 3;

    pub fn at(x: i32, y: i32) -> Self {
        Self {
            x,
            y,
            biomes: Vec::new(),
            effects: Vec::new(),
            town_npcs: 0,
            scope: Scope::None,
            idle: false,
            half_block: false,
            luck: 0.0,
            max_life: 400,
        }
    }

    pub fn is_in(&self, biome: Biome) -> bool {
        match biome {
            Biome::Forest => self.biomes.is_empty(),
            Biome::Pillar => {
                self.biomes.iter().any(|own| *own == biome || Biome::NAMED_PILLARS.contains(own))
            }
            _ => self.biomes.contains(&biome),
        }
    }

    pub fn has(&self, effect: Effect) -> bool {
        self.effects.contains(&effect)
    }

    /// The middle of the 20 by 42 pixel hitbox, whose corner is 6 pixels into its tile.
    pub fn centre_pixel(&self) -> (i32, i32) {
        (16 * self.x + 16, 16 * self.y + 27 + if self.half_block { 8 } else { 0 })
    }

    pub fn centre_tile(&self) -> (i32, i32) {
        let (x, y) = self.centre_pixel();
        (x / 16, y / 16)
    }

    /// Whether the hitbox overlaps the rectangle that reaches so many pixels each way from `centre`.
    pub fn is_within(&self, reach: (i32, i32), centre: (i32, i32)) -> bool {
        let (x, y) = self.centre_pixel();
        x.abs_diff(centre.0) < (reach.0 + 10) as u32 && y.abs_diff(centre.1) < (reach.1 + 21) as u32
    }
}

/// One player in the world: all that the rate chain looks at, apart from the occupied slots.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub world: &'a World,
    pub player: &'a Player,
}
