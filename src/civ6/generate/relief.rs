//! Hills and mountains, from two fields with plates of their own.

use super::elevation::{Elevation, count};
use super::fractal::{Edges, Field, Resolution};
use super::ridges::Ridges;
use crate::civ6::map::{Grid, Side, marks, tiles_where};
use crate::civ6::vocabulary::WorldAge;
use crate::random::{Draw, Stream};

/// How a map type raises its land.
#[derive(Clone, Copy, Debug)]
pub struct Tectonics {
    /// The game's world age: the percent of the fields that it adds to mountains and to each band
    /// of hills. It is a whole number of quarters, so sums are exact.
    pub youth: f64,
    /// More percent of mountains.
    pub extra_mountains: f64,
    pub plates: usize,
    /// The weights of the ridges and of the noise.
    pub blend: (u8, u8),
    /// Lone mountains are added until there is a mountain for every so many land tiles.
    pub land_per_mountain: Option<usize>,
    pub land_per_volcano: usize,
    /// Whether the highest ridges break through the sea.
    pub raises_islands: bool,
    pub allows_coastal_mountains: bool,
}

impl Tectonics {
    /// What most types use.
    pub fn usual(age: WorldAge) -> Self {
        Self {
            youth: age.new_standard_old(5.0, 3.0, 2.0),
            extra_mountains: 5.0,
            plates: age.new_standard_old(27, 18, 13),
            blend: (10, 1),
            land_per_mountain: Some(age.new_standard_old(23, 17, 14)),
            land_per_volcano: age.new_standard_old(150, 250, 300),
            raises_islands: false,
            allows_coastal_mountains: true,
        }
    }
}

/// The elevation of every tile.
pub fn raise(
    grid: &Grid,
    is_land: &[bool],
    tectonics: &Tectonics,
    stream: &mut Stream,
) -> Vec<Elevation> {
    let mut elevation = along_plates(grid, is_land, tectonics, stream);
    lower_coastal_mountains(grid, tectonics, &mut elevation, stream);
    if let Some(land_per_mountain) = tectonics.land_per_mountain {
        add_lone_mountains(grid, land_per_mountain, &mut elevation, stream);
    }
    elevation
}

fn ridged_field(grid: &Grid, tectonics: &Tectonics, stream: &mut Stream) -> Field {
    // The one type that does not wrap has smooth ridges too.
    let edges = if grid.wraps { Edges::Wrapped } else { Edges::Plain };
    let ridges = Ridges { plates: tectonics.plates, blend: tectonics.blend, is_rough: grid.wraps };
    let mut field = Field::new(Resolution::Fine, 3, edges, stream);
    ridges.raise(&mut field, stream);
    field
}

fn along_plates(
    grid: &Grid,
    is_land: &[bool],
    tectonics: &Tectonics,
    stream: &mut Stream,
) -> Vec<Elevation> {
    let Tectonics { youth, extra_mountains, .. } = *tectonics;
    let hill_field = ridged_field(grid, tectonics, stream);
    let peak_field = ridged_field(grid, tectonics, stream);
    let hill_levels = hill_field.levels();
    let peak_levels = peak_field.levels();

    let foothill_percent = (91.0 - 2.0 * youth - extra_mountains) as u32;
    let mountains_from = peak_levels.at((97.0 - youth - extra_mountains) as u32);
    let foothills_from = peak_levels.at(foothill_percent);
    let passes_from = hill_levels.at(foothill_percent);
    let [low_band, high_band] = [28.0, 72.0].map(|middle| {
        [middle - youth, middle + youth].map(|percent| hill_levels.at(percent as u32))
    });
    let is_in = |[lowest, highest]: [u8; 2], hill: u8| (lowest <= hill) & (hill <= highest);
    let on_land = |hill: u8, peak: u8| {
        if (peak >= mountains_from) & (hill < passes_from) {
            Elevation::Mountain
        } else if (peak >= foothills_from) | is_in(low_band, hill) | is_in(high_band, hill) {
            Elevation::Hills
        } else {
            Elevation::Flat
        }
    };

    let hills = hill_field.stretched(grid.width, grid.height);
    let peaks = peak_field.stretched(grid.width, grid.height);
    let mut elevation = grid.plane(Elevation::OffMap);
    for (((tile, &is_land), &hill), &peak) in
        elevation.iter_mut().zip(is_land).zip(&hills).zip(&peaks)
    {
        *tile = if is_land { on_land(hill, peak) } else { Elevation::Water };
    }
    if tectonics.raises_islands {
        let islands = [
            (100, Elevation::Mountain),
            (99, Elevation::Hills),
            (97, Elevation::Flat),
            (95, Elevation::Flat),
        ];
        for (percent, island) in islands {
            let level = peak_levels.at(percent);
            for (tile, &peak) in elevation.iter_mut().zip(&peaks) {
                *tile = if tile.is_water() & (peak == level) { island } else { *tile };
            }
        }
    }
    elevation
}

fn lower_coastal_mountains(
    grid: &Grid,
    tectonics: &Tectonics,
    elevation: &mut [Elevation],
    stream: &mut Stream,
) {
    let touches_water = grid.beside(&marks(elevation, Elevation::is_water));
    for (tile, elevation) in elevation.iter_mut().enumerate() {
        if !elevation.is_mountain() {
            continue;
        }
        // The game is one tile off, and looks round the western neighbour.
        let is_lowered = touches_water[grid.neighbour(tile, Side::West)] && stream.below(10) < 9;
        if is_lowered || (touches_water[tile] && !tectonics.allows_coastal_mountains) {
            *elevation = Elevation::Hills;
        }
    }
}

/// In random order, raises tiles that have only flat land and hills round them. Even a map with
/// enough mountains gets one.
fn add_lone_mountains(
    grid: &Grid,
    land_per_mountain: usize,
    elevation: &mut [Elevation],
    stream: &mut Stream,
) {
    let most = count(elevation, Elevation::is_land) / land_per_mountain;
    let mut mountains = count(elevation, Elevation::is_mountain);
    let is_barred = grid.within(&marks(elevation, |tile| !tile.is_passable()), 1);
    let mut candidates = tiles_where(grid.tiles(), |tile| !is_barred[tile]);
    while !candidates.is_empty() {
        let tile = candidates.swap_remove(stream.below(candidates.len())) as usize;
        if grid.around(tile).iter().all(|&other| elevation[other].is_passable()) {
            elevation[tile] = Elevation::Mountain;
            mountains += 1;
            if mountains > most {
                break;
            }
        }
    }
}
