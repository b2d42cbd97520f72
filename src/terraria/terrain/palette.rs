//! What a place is made of when no save says: the usual ground and wall of its biome and layer.

use super::edit::Edit;
use super::material::{Ground, Wall};
use super::tile::Tile;
use crate::terraria::game::{Biome, Layer, Player, Situation};

/// The two tiles that an undrawn place is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    pub rock: Tile,
    pub air: Tile,
}

impl Palette {
    /// What is not chosen follows the player's biome and layer.
    pub fn new(situation: Situation<'_>, ground: Option<Ground>, wall: Option<Wall>) -> Self {
        let (usual_ground, usual_wall) = usual(situation);
        let ground = ground.unwrap_or_else(|| usual_ground.parse().expect("a known block"));
        let wall = wall.unwrap_or_else(|| usual_wall.parse().expect("a known wall"));
        let air = Tile::AIR.with_wall(wall.0);
        Self { air, rock: air.with_block(ground.0, true) }
    }

    /// Itself, and each floor with what is above it that one of the edits can make of it.
    pub fn with_edits(self, edits: &[Edit]) -> Vec<Self> {
        let mut palettes = vec![self];
        for edit in edits {
            let rock = Some(edit.apply(self.rock)).filter(|tile| tile.is_solid());
            let air = Some(edit.apply(self.air)).filter(|tile| !tile.is_solid());
            let edited = Self { rock: rock.unwrap_or(self.rock), air: air.unwrap_or(self.air) };
            if !palettes.contains(&edited) {
                palettes.push(edited);
            }
        }
        palettes
    }
}

/// The names of the ground and the wall.
fn usual(Situation { world, player }: Situation<'_>) -> (&'static str, &'static str) {
    let layer = world.layer_of(player.y + Player::HEIGHT);
    let sandy = [Biome::Desert, Biome::Sandstorm, Biome::UndergroundDesert]
        .iter()
        .any(|&biome| player.is_in(biome));
    let spread = |[sand, ice, grass, stone]: [&'static str; 4]| match layer {
        _ if sandy => sand,
        _ if player.is_in(Biome::Snow) => ice,
        Layer::Surface => grass,
        _ => stone,
    };
    match layer {
        _ if player.is_in(Biome::Temple) => ("lihzahrd-brick", "lihzahrd"),
        _ if player.is_in(Biome::Dungeon) => ("dungeon-brick", "dungeon-brick"),
        _ if player.is_in(Biome::UndergroundDesert) => ("sandstone", "sandstone"),
        _ if player.is_in(Biome::Mushroom) => ("mushroom-grass", "none"),
        _ if player.is_in(Biome::Jungle) => ("jungle-grass", "none"),
        _ if player.is_in(Biome::Corruption) => {
            (spread(["ebonsand", "purple-ice", "corrupt-grass", "ebonstone"]), "none")
        }
        _ if player.is_in(Biome::Crimson) => {
            (spread(["crimsand", "red-ice", "crimson-grass", "crimstone"]), "none")
        }
        _ if player.is_in(Biome::Hallow) => {
            (spread(["pearlsand", "pink-ice", "hallowed-grass", "pearlstone"]), "none")
        }
        _ if player.is_in(Biome::Meteorite) => ("meteorite", "none"),
        _ if sandy => ("sand", "none"),
        Layer::Surface | Layer::Space if player.is_in(Biome::Snow) => ("snow", "none"),
        _ if player.is_in(Biome::Snow) => ("ice", "none"),
        Layer::Surface | Layer::Space if world.is_ocean(player.x) => ("sand", "none"),
        Layer::Surface | Layer::Space => ("grass", "none"),
        Layer::Underground => ("dirt", "none"),
        Layer::Cavern => ("stone", "none"),
        Layer::Underworld => ("ash", "none"),
    }
}
