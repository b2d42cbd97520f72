//! Mountain ranges and volcanoes where two continents meet.

use super::elevation::{Elevation, count};
use crate::civ6::map::{Grid, tiles_where};
use crate::civ6::vocabulary::Feature;
use crate::random::{Draw, Stream};

/// What may become of a tile so far from another continent. Each is tried if the last one fails.
struct Odds {
    /// Scales the number of border tiles for each volcano, in percent.
    volcano_rarity: usize,
    mountain_percent: usize,
    hills_percent: usize,
}

/// For depths 1, 2 and 3.
const ODDS: [Odds; 3] = [
    Odds { volcano_rarity: 70, mountain_percent: 42, hills_percent: 50 },
    Odds { volcano_rarity: 100, mountain_percent: 24, hills_percent: 40 },
    Odds { volcano_rarity: 150, mountain_percent: 6, hills_percent: 30 },
];

/// No range rises this close to a volcano.
const VOLCANO_CLEARING: usize = 3;

/// For each land tile, the distance to the land of another continent if that is 1, 2 or 3, even
/// across water. Every other tile has 0.
pub fn depths(grid: &Grid, elevation: &[Elevation], continents: &[Option<u8>]) -> Vec<u8> {
    // Two continents lie within a distance when the lowest and highest numbers there differ.
    let numbers = |elsewhere: u8| -> Vec<u8> {
        let number = |(tile, continent): (&Elevation, &Option<u8>)| {
            if tile.is_land() { continent.unwrap_or(elsewhere) } else { elsewhere }
        };
        elevation.iter().zip(continents).map(number).collect()
    };
    let mut lowest = numbers(u8::MAX);
    let mut highest = numbers(0);
    let mut depths = grid.plane(0);
    for distance in 1..=ODDS.len() as u8 {
        widen(grid, &mut lowest, u8::min);
        widen(grid, &mut highest, u8::max);
        for (((depth, tile), lowest), highest) in
            depths.iter_mut().zip(elevation).zip(&lowest).zip(&highest)
        {
            *depth =
                if (*depth == 0) & tile.is_land() & (lowest < highest) { distance } else { *depth };
        }
    }
    depths
}

/// Combines each tile's value with its neighbours'.
fn widen(grid: &Grid, plane: &mut [u8], combine: impl Fn(u8, u8) -> u8 + Copy) {
    let neighbours = grid.combine_neighbours(plane, combine);
    for (value, neighbours) in plane.iter_mut().zip(neighbours) {
        *value = combine(*value, neighbours);
    }
}

/// Raises the ranges, with about two thirds of the volcanoes. The rest go on other mountains.
pub fn raise(
    grid: &Grid,
    depths: &[u8],
    land_per_volcano: usize,
    elevation: &mut [Elevation],
    features: &mut [Option<Feature>],
    stream: &mut Stream,
) {
    let wanted = count(elevation, Elevation::is_land) / land_per_volcano;
    let mut border = tiles_where(grid.tiles(), |tile| depths[tile] > 0);
    border.sort_by_cached_key(|&tile| grid.position(tile as usize).0 as u16);
    let mut near_volcano = grid.plane(false);
    let mut volcanoes = 0;
    for tile in border.iter().map(|&tile| tile as usize) {
        if near_volcano[tile]
            || grid.around(tile).iter().all(|&other| elevation[other].is_mountain())
        {
            continue;
        }
        let odds = &ODDS[usize::from(depths[tile]) - 1];
        let one_in = (3 * border.len() * odds.volcano_rarity).checked_div(200 * wanted);
        if one_in.is_some_and(|one_in| stream.below(one_in) == 0) {
            elevation[tile] = Elevation::Mountain;
            features[tile] = Some(Feature::Volcano);
            grid.mark_disc(&mut near_volcano, tile, VOLCANO_CLEARING);
            volcanoes += 1;
        } else if stream.below(100) < odds.mountain_percent {
            elevation[tile] = Elevation::Mountain;
        } else if stream.below(100) < odds.hills_percent {
            elevation[tile] = Elevation::Hills;
        }
    }

    let mut mountains =
        tiles_where(grid.tiles(), |tile| elevation[tile].is_mountain() & (depths[tile] == 0));
    let rest = wanted.saturating_sub(volcanoes).min(mountains.len());
    stream.shuffle_front(&mut mountains, rest);
    for &tile in &mountains[..rest] {
        features[tile as usize] = Some(Feature::Volcano);
    }
}
