//! From `[terrain]` to the tiles of a case.

use super::settings::TerrainSettings;
use crate::input::{Fraction, Loader, Node, Result};
use crate::terraria::case::Terrain;
use crate::terraria::game::Preset;
use crate::terraria::terrain::{Grid, Legend, MAX_WORLD_BYTES, Recipe, SavedWorld};

pub fn resolve_terrain(
    settings: &TerrainSettings,
    document: &Node,
    loader: &Loader<'_>,
) -> Result<Terrain> {
    if settings.world.is_some() {
        return loader
            .open(document, "terrain.world", MAX_WORLD_BYTES, SavedWorld::parse)
            .map(Terrain::Saved);
    }
    if settings.grid.is_some() {
        let entry = |(symbol, &material): (&String, _)| match symbol.parse::<char>() {
            Ok(symbol) if symbol != '@' && !symbol.is_whitespace() => Ok((symbol, material)),
            _ => Err(document.error_at(
                &format!("terrain.legend.{symbol}"),
                "a legend's key is a single character other than `@`",
            )),
        };
        let legend: Legend = settings.legend.iter().map(entry).collect::<Result<_>>()?;
        let grid = loader.open_text(document, "terrain.grid", Grid::parse)?;
        grid.check(&legend)?;
        return Ok(Terrain::Grid(grid, legend));
    }
    let size = |default: i32| f64::from(settings.feature_size.map_or(default, |size| size.0));
    Ok(match settings.preset {
        None | Some(Preset::Flat) => Terrain::Flat,
        Some(Preset::Hills) => Terrain::Generated(Recipe::Hills {
            amplitude: settings.amplitude.map_or(12, |tiles| tiles.0).into(),
            size: size(40),
        }),
        Some(Preset::Caves) => Terrain::Generated(Recipe::Caves {
            openness: settings.openness.map_or(0.35, Fraction::value),
            size: size(14),
        }),
    })
}
