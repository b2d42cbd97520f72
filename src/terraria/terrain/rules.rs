//! The `[terrain]` table of a rule file: what tiles mean in one version of the game.

use serde::Deserialize;

use super::id_set::IdSet;
use super::tile::Tile;
use crate::input::{Whole, words};
use crate::terraria::game::Player;

words! {
    /// Which point of a player a rule goes by.
    pub enum Measured {
        /// The hitbox, to the pixel.
        Hitbox = "hitbox",
        /// The centre, or the tile that holds it.
        Centre = "centre" | "center",
    }
}

/// House walls, biomes and the reach of town NPCs. The default of every key is 1.4.4's.
#[derive(Clone, Debug, Deserialize)]
#[serde(default)]
pub struct TerrainRules {
    /// The walls that stop a try.
    pub house_walls: IdSet,
    /// The blocks that count towards each biome.
    pub biome_blocks: BiomeBlocks,
    /// How many of them it takes.
    pub biome_thresholds: BiomeThresholds,
    /// Whether evil and hallowed sandstone by the ocean counts for its biome. It never makes a desert.
    pub beach_sand_spreads_biomes: bool,
    pub sandstorm_reaches_ocean: bool,
    /// One of these behind the player makes a desert the underground desert.
    pub underground_desert_walls: IdSet,
    pub underground_desert_needs_depth: bool,
    /// For the jungle's lower end and the dungeon's upper end.
    pub depth_by: Measured,
    /// For whether a town NPC is near.
    pub town_by: Measured,
    /// How near, in pixels each way.
    pub town_reach_x: Whole<0, 100_000>,
    pub town_reach_y: Whole<0, 100_000>,
}

/// The blocks that a biome scan counts.
#[derive(Clone, Debug, Deserialize)]
#[serde(default)]
pub struct BiomeBlocks {
    pub corruption: IdSet,
    pub crimson: IdSet,
    pub hallow: IdSet,
    pub jungle: IdSet,
    pub snow: IdSet,
    pub desert: IdSet,
    pub dungeon: IdSet,
    pub meteorite: IdSet,
    pub mushroom: IdSet,
}

type Blocks = Whole<1, 100_000>;

/// The least count of blocks that makes each biome.
#[derive(Clone, Debug, Deserialize)]
#[serde(default)]
pub struct BiomeThresholds {
    pub corruption: Blocks,
    pub crimson: Blocks,
    pub hallow: Blocks,
    pub jungle: Blocks,
    pub snow: Blocks,
    pub desert: Blocks,
    pub dungeon: Blocks,
    pub meteorite: Blocks,
    pub mushroom: Blocks,
    pub graveyard: Blocks,
}

impl TerrainRules {
    #[inline]
    pub fn is_house_wall(&self, tile: Tile) -> bool {
        self.house_walls.contains(tile.wall())
    }

    /// Whether a town NPC whose centre is at this pixel counts for the player.
    pub fn counts_town_npc(&self, player: &Player, npc: (i32, i32)) -> bool {
        let reach = (self.town_reach_x.0, self.town_reach_y.0);
        let (x, y) = player.centre_pixel();
        match self.town_by {
            Measured::Hitbox => player.is_within(reach, npc),
            Measured::Centre => {
                (x - reach.0..x + reach.0).contains(&npc.0)
                    && (y - reach.1..y + reach.1).contains(&npc.1)
            }
        }
    }
}

fn ids(text: &str) -> IdSet {
    text.parse().expect("the built-in sets are well formed")
}

impl Default for TerrainRules {
    fn default() -> Self {
        Self {
            // Walls from 347 on came with 1.4.5, whose saves can be played under older rules.
            house_walls: ids(
                "1 4-6 10-12 16-27 29-39 41-47 60 66-68 72-78 82 84-85 88-93 100-169 172-177 179 \
                 181-184 186 223-243 245-348 351-366",
            ),
            biome_blocks: BiomeBlocks::default(),
            biome_thresholds: BiomeThresholds::default(),
            beach_sand_spreads_biomes: false,
            sandstorm_reaches_ocean: false,
            underground_desert_walls: ids("187 216-222 275 304-310"),
            underground_desert_needs_depth: false,
            depth_by: Measured::Hitbox,
            town_by: Measured::Hitbox,
            town_reach_x: Whole(1920),
            town_reach_y: Whole(1080),
        }
    }
}

impl Default for BiomeBlocks {
    fn default() -> Self {
        Self {
            corruption: ids("23-25 32 112 163 398 400 661"),
            crimson: ids("199-200 203 234 352 399 401 662"),
            hallow: ids("109-110 113 116-117 164 402-403 492"),
            jungle: ids("60-62 74 225-226"),
            snow: ids("147-148 161-164 200"),
            desert: ids("53 112 116 234 396-403"),
            dungeon: ids("41 43-44 481-483"),
            meteorite: ids("37"),
            mushroom: ids("70-72 528"),
        }
    }
}

impl Default for BiomeThresholds {
    fn default() -> Self {
        Self {
            corruption: Whole(300),
            crimson: Whole(300),
            hallow: Whole(125),
            jungle: Whole(140),
            snow: Whole(1500),
            desert: Whole(1500),
            dungeon: Whole(250),
            meteorite: Whole(75),
            mushroom: Whole(100),
            graveyard: Whole(28),
        }
    }
}
