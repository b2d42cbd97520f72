//! The game's scan of the tiles round a player, which gives their biomes, candles and sunflowers.

use super::id_set::IdSet;
use super::ids;
use super::landscape::Landscape;
use super::rules::{Measured, TerrainRules};
use super::tile::Tile;
use crate::terraria::game::{Biome, Effect, Player, Weather, World};

/// The scan covers this many columns on either side of the player's centre.
const SCAN_REACH: i32 = 84;
/// Half of them lie above the centre.
const SCAN_ROWS: usize = 124;

/// The blocks of one scan, counted by id.
struct Census {
    counts: [u16; Tile::CENSUS_SIZE],
    /// The sand among them that lies in the ocean strip.
    beach_sand: Vec<u16>,
}

impl Census {
    fn take(land: &Landscape, world: &World, (x, y): (i32, i32)) -> Self {
        let mut census = Self { counts: [0; Tile::CENSUS_SIZE], beach_sand: Vec::new() };
        let mut tiles = [Tile::AIR; SCAN_ROWS];
        let top = y - SCAN_ROWS as i32 / 2;
        let beach_rows = (world.midline() as i32 + 41 - top).clamp(0, SCAN_ROWS as i32) as usize;
        for column in x - SCAN_REACH..=x + SCAN_REACH {
            land.read_column(column, top, &mut tiles);
            for tile in &tiles {
                census.counts[tile.census_index()] += 1;
            }
            if world.is_ocean(column) {
                let blocks = tiles[..beach_rows].iter().filter_map(|tile| tile.block());
                census.beach_sand.extend(blocks.filter(|&block| ids::is_beach_sand(block)));
            }
        }
        census
    }

    fn of_block(&self, block: u16) -> i32 {
        self.counts[usize::from(block)].into()
    }

    fn count(&self, blocks: &IdSet, with_beach_sand: bool) -> i32 {
        let all: i32 = blocks.ids().map(|block| self.of_block(block)).sum();
        if with_beach_sand {
            return all;
        }
        all - self.beach_sand.iter().filter(|&&block| blocks.contains(block)).count() as i32
    }

    fn is_lit(&self, candle: u16) -> bool {
        self.counts[Tile::AIR.with_block(candle, false).activated().census_index()] > 0
    }
}

/// The biomes and placed effects at the player's position.
pub fn detect_biomes(
    land: &Landscape,
    world: &World,
    player: &Player,
    rules: &TerrainRules,
) -> (Vec<Biome>, Vec<Effect>) {
    let TerrainRules { biome_blocks: blocks, biome_thresholds: least, .. } = rules;
    let (x, y) = player.centre_tile();
    let census = Census::take(land, world, (x, y));
    let count = |blocks: &IdSet| census.count(blocks, rules.beach_sand_spreads_biomes);
    let wall = land.at(x, y).wall();
    let sunflowers = census.of_block(ids::SUNFLOWER);
    let corrupt = (count(&blocks.corruption) - 10 * sunflowers).max(0);
    let crimson = (count(&blocks.crimson) - 10 * sunflowers).max(0);
    let hallowed = count(&blocks.hallow);
    let graves = census.of_block(ids::TOMBSTONE) - sunflowers / 2;
    let desert = census.count(&blocks.desert, false) >= least.desert.0;

    let below_surface = f64::from(y) > world.surface;
    let has_jungle_depth = match rules.depth_by {
        Measured::Hitbox => player.y < world.underworld(),
        Measured::Centre => y <= world.underworld(),
    };
    let has_dungeon_depth = match rules.depth_by {
        Measured::Hitbox => f64::from(player.centre_pixel().1) > 16.0 * world.surface,
        Measured::Centre => below_surface,
    };
    let sandstorm_blows = world.weather == Weather::Sandstorm
        && !below_surface
        && (rules.sandstorm_reaches_ocean || !world.is_ocean(x));
    let is_under_desert = rules.underground_desert_walls.contains(wall)
        && (below_surface || !rules.underground_desert_needs_depth);
    let is_in_dungeon = has_dungeon_depth && ids::is_dungeon_wall(wall);

    let biomes = [
        (Biome::Corruption, corrupt - hallowed >= least.corruption.0),
        (Biome::Crimson, crimson - hallowed >= least.crimson.0),
        (Biome::Hallow, hallowed - corrupt - crimson >= least.hallow.0),
        (Biome::Jungle, count(&blocks.jungle) >= least.jungle.0 && has_jungle_depth),
        (Biome::Snow, count(&blocks.snow) >= least.snow.0),
        (Biome::Desert, desert),
        (Biome::Sandstorm, desert && sandstorm_blows),
        (Biome::UndergroundDesert, desert && is_under_desert),
        (Biome::Dungeon, count(&blocks.dungeon) >= least.dungeon.0 && is_in_dungeon),
        (Biome::Meteorite, count(&blocks.meteorite) >= least.meteorite.0),
        (Biome::Mushroom, count(&blocks.mushroom) >= least.mushroom.0),
        (Biome::Graveyard, graves >= least.graveyard.0),
        (Biome::Temple, wall == ids::TEMPLE_WALL),
    ];
    let effects = [
        (Effect::Sunflower, sunflowers > 0 && graves <= 16),
        (Effect::WaterCandle, census.is_lit(ids::WATER_CANDLE)),
        (Effect::PeaceCandle, census.is_lit(ids::PEACE_CANDLE)),
        (Effect::ShadowCandle, census.is_lit(ids::SHADOW_CANDLE)),
    ];
    (present(&biomes), present(&effects))
}

fn present<T: Copy>(tests: &[(T, bool)]) -> Vec<T> {
    tests.iter().filter(|(_, holds)| *holds).map(|&(item, _)| item).collect()
}
