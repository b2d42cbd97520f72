//! What the tiles round a player make of them: biomes, candles, and room to stand.

use super::ids;
use super::landscape::Landscape;
use super::tile::Tile;
use crate::terraria::game::{Biome, Effect, Player, Weather, World};

/// Blocks by id in the 169 by 124 tiles round the player's centre.
struct Census([u16; Tile::CENSUS_SIZE]);

impl Census {
    fn take(land: &Landscape, world: &World, (x, y): (i32, i32)) -> Self {
        let mut counts = [0; Tile::CENSUS_SIZE];
        let mut tiles = [Tile::AIR; 124];
        let top = y - 62;
        for column in x - 84..=x + 84 {
            land.read_column(column, top, &mut tiles);
            if world.is_ocean(column) {
                let beach = (top..).zip(&mut tiles).filter(|(row, tile)| {
                    is_beach_row(world, *row) && tile.block().is_some_and(ids::is_beach_sand)
                });
                beach.for_each(|(_, tile)| *tile = Tile::AIR);
            }
            tiles.iter().for_each(|tile| counts[tile.census_index()] += 1);
        }
        Self(counts)
    }

    fn count(&self, blocks: &[u16]) -> i32 {
        blocks.iter().map(|&block| i32::from(self.0[usize::from(block)])).sum()
    }

    fn is_lit(&self, candle: u16) -> bool {
        self.0[Tile::AIR.with_block(candle, false).activated().census_index()] > 0
    }
}

fn is_beach_row(world: &World, row: i32) -> bool {
    f64::from(row) <= world.midline() + 40.0
}

/// The biomes and placed effects at the player's position.
pub fn survey(land: &Landscape, world: &World, player: &Player) -> (Vec<Biome>, Vec<Effect>) {
    let (x, y) = player.centre_tile();
    let census = Census::take(land, world, (x, y));
    let wall = land.at(x, y).wall();
    let sunflowers = census.count(&[ids::SUNFLOWER]);
    let corrupt =
        (census.count(&[23, 24, 25, 32, 112, 163, 398, 400, 661]) - 10 * sunflowers).max(0);
    let crimson =
        (census.count(&[199, 200, 203, 234, 352, 399, 401, 662]) - 10 * sunflowers).max(0);
    let hallowed = census.count(&[109, 110, 113, 116, 117, 164, 402, 403, 492]);
    let graves = census.count(&[ids::TOMBSTONE]) - sunflowers / 2;
    let desert = census.count(&[53, 112, 116, 234, 396, 397, 398, 399, 400, 401, 402, 403]) >= 1500;
    let below_surface = f64::from(y) > world.surface;
    let biomes = [
        (Biome::Corruption, corrupt - hallowed >= 300),
        (Biome::Crimson, crimson - hallowed >= 300),
        (Biome::Hallow, hallowed - corrupt - crimson >= 125),
        (
            Biome::Jungle,
            census.count(&[60, 61, 62, 74, 225, 226]) >= 140 && player.y < world.underworld(),
        ),
        (Biome::Snow, census.count(&[147, 148, 161, 162, 163, 164, 200]) >= 1500),
        (Biome::Desert, desert),
        (
            Biome::Sandstorm,
            desert && world.weather == Weather::Sandstorm && !below_surface && !world.is_ocean(x),
        ),
        (Biome::UndergroundDesert, desert && ids::is_underground_desert_wall(wall)),
        (
            Biome::Dungeon,
            census.count(&[41, 43, 44, 481, 482, 483]) >= 250
                && below_surface
                && ids::is_dungeon_wall(wall),
        ),
        (Biome::Meteorite, census.count(&[37]) >= 75),
        (Biome::Mushroom, census.count(&[70, 71, 72, 528]) >= 100),
        (Biome::Graveyard, graves >= 28),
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

/// Whether a block is in the way of a hitbox whose corner is at this tile.
pub fn is_buried(land: &Landscape, x: i32, y: i32) -> bool {
    let blocks = |tile: Tile| tile.is_solid() && !tile.block().is_some_and(ids::is_platform);
    (y..y + Player::HEIGHT).any(|row| blocks(land.at(x, row)) || blocks(land.at(x + 1, row)))
}

pub fn can_stand(land: &Landscape, x: i32, y: i32) -> bool {
    (x..=x + 1).any(|column| land.at(column, y + Player::HEIGHT).is_solid())
        && !is_buried(land, x, y)
}

/// The closest place to stand, if there is one within a few screens.
pub fn nearest_foothold(land: &Landscape, world: &World, x: i32, y: i32) -> Option<(i32, i32)> {
    [16, 64, 256].into_iter().find_map(|radius: i32| {
        let span =
            |centre: i32, end: i32| (centre - radius).max(0)..=(centre + radius).min(end - 2);
        let distance = |&(column, row): &(i32, i32)| (column - x).pow(2) + (row - y).pow(2);
        let places = span(x, world.width)
            .flat_map(|column| span(y, world.height).map(move |row| (column, row)));
        places
            .filter(|place| distance(place) <= radius * radius && can_stand(land, place.0, place.1))
            .min_by_key(distance)
    })
}
