//! Fresh terrain, step by step as Gathering Storm's map scripts make it.
//!
//! What sets each map type apart is in `recipes`; the steps that all types share have a file each.
//! The random numbers are not the game's, so a seed does not give the game's map for that seed.

mod border_ranges;
mod channel;
mod climate;
mod continents;
mod elevation;
mod features;
mod floodplains;
mod fractal;
mod ice;
mod lakes;
mod land;
mod landmarks;
mod options;
mod recipe;
mod recipes;
mod relief;
mod ridges;
mod river_course;
mod rivers;

use std::sync::Arc;

use elevation::Elevation;
pub use options::TerrainOptions;
use recipe::RiverRule;
pub use recipe::StartLimits;
pub use recipes::recipe;

use super::map::{Grid, Lakes, Map, Planes, marks};
use super::vocabulary::{Climate, Feature, Rainfall, Terrain};
use crate::random::Stream;

/// The grid that [`generate`] needs for these options.
pub fn grid(options: &TerrainOptions) -> Arc<Grid> {
    Arc::new(Grid::new(options.width, options.height, recipe(options.map_type).wraps))
}

/// One map, without resources.
pub fn generate(options: &TerrainOptions, grid: &Arc<Grid>, stream: &mut Stream) -> Map {
    let recipe = recipe(options.map_type);
    let rainfall = if recipe.has_rainfall { options.rainfall } else { Rainfall::Standard };
    let tectonics = (recipe.tectonics)(options.world_age);
    let mut features = grid.plane(None);

    let is_land = (recipe.land)(grid, options.sea_level, stream);
    let mut elevation = relief::raise(grid, &is_land, &tectonics, stream);
    let mut climate = climate::climates(grid, options.temperature, stream);
    let mut is_coast = climate::coast(grid, &elevation, stream);
    let natural_lakes = Lakes::find(grid, &marks(&elevation, Elevation::is_land)).is_lake;

    let continents =
        continents::divide(grid, &elevation, &natural_lakes, options.continents, stream);
    let depths = border_ranges::depths(grid, &elevation, &continents.labels);
    let per_volcano = tectonics.land_per_volcano;
    border_ranges::raise(grid, &depths, per_volcano, &mut elevation, &mut features, stream);

    let rivers = match recipe.rivers {
        RiverRule::FromSources => {
            rivers::from_sources(grid, &elevation, &climate, &natural_lakes, stream)
        }
        RiverRule::FromMouths => rivers::from_mouths(grid, &elevation, options.size, stream),
    };
    let is_sea = lakes::sea(&elevation, &natural_lakes);
    let dug = lakes::dig(
        grid,
        &recipe.lakes,
        options.continents,
        &rivers.sides,
        &mut features,
        &mut elevation,
        stream,
    );
    for tile in dug {
        is_coast[tile] = true;
    }

    floodplains::lay(&rivers.banks, &elevation, &climate, &mut features);
    if !options.expansion_features {
        remove_expansion_features(&mut features);
    }
    ice::freeze(grid, &elevation, &is_sea, &mut features, stream);
    let open_land =
        features::vegetation(grid, &elevation, rainfall, &mut climate, &mut features, stream);
    if options.expansion_features {
        features::reefs(grid, &is_coast, &is_sea, &rivers.sides, &mut features, stream);
    }
    let wonders = options.size.natural_wonders();
    landmarks::natural_wonders(grid, wonders, &mut elevation, &mut features, stream);
    let most_oases = landmarks::most_oases(rainfall, open_land);
    let desert = landmarks::flat_desert(&elevation, &climate);
    landmarks::oases(grid, &desert, &is_sea, &rivers.sides, most_oases, &mut features, stream);
    if options.expansion_features {
        landmarks::fissures(&elevation, &depths, open_land, &mut features, stream);
    }

    let terrain = terrain(&elevation, &climate, &is_coast);
    let planes = Planes { terrain, features, continents: continents.labels, rivers: rivers.sides };
    let names = (1..=continents.count).map(|number| format!("continent-{number}")).collect();
    Map::new(Arc::clone(grid), &planes, names)
}

fn terrain(elevation: &[Elevation], climate: &[Climate], is_coast: &[bool]) -> Vec<Terrain> {
    let mut terrain = vec![Terrain::Ocean; elevation.len()];
    for (tile, terrain) in terrain.iter_mut().enumerate() {
        if let Some(relief) = elevation[tile].relief() {
            *terrain = Terrain::land(climate[tile], relief);
        } else if is_coast[tile] {
            *terrain = Terrain::Coast;
        }
    }
    terrain
}

/// The base game has no volcanoes, and floodplains only in deserts.
fn remove_expansion_features(features: &mut [Option<Feature>]) {
    for feature in features {
        *feature = feature.filter(|&kind| kind == Feature::Floodplains);
    }
}
