//! The first player's surroundings, as something to draw.

use crate::model::{Lattice, Mark, Raster, Section, Shape, Swatch};
use crate::terraria::case::Case;
use crate::terraria::terrain::{Landscape, Liquid, Tile, ids};

pub fn surroundings(case: &Case, land: &Landscape) -> Raster {
    let (columns, rows) = case.window(&case.players[0], 2);
    let mut raster = Raster::new(Lattice::Square, (columns.start, rows.start), columns.len());
    for (x, y) in rows.clone().flat_map(|y| columns.clone().map(move |x| (x, y))) {
        let swatch = raster.index_of(swatch(land.at(x, y), case));
        raster.cells.push(swatch);
    }
    let swatch = raster.index_of(Swatch::plain("player", [20, 110, 60], Shape::Circle));
    let in_view = case
        .players
        .iter()
        .filter(|player| columns.contains(&player.x) && rows.contains(&player.y));
    raster.marks.extend(in_view.map(|player| Mark { x: player.x, y: player.y + 1, swatch }));
    raster
}

pub fn tiles(case: &Case, land: &Landscape) -> Section {
    let (columns, rows) = case.window(&case.players[0], 2);
    let mut table = Section::new("Tiles", &["x", "y", "kind", "block", "wall"]);
    for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
        let tile = land.at(x, y);
        table.row(&[
            &x,
            &y,
            &swatch(tile, case).label,
            &tile.block().map(|id| id.to_string()).unwrap_or_default(),
            &tile.wall(),
        ]);
    }
    table
}

fn swatch(tile: Tile, case: &Case) -> Swatch {
    let (label, colour) = match tile.liquid() {
        _ if tile.is_solid() && tile.block().is_some_and(ids::is_platform) => {
            ("platform", [160, 130, 95])
        }
        _ if tile.is_solid() => ("solid", [168, 172, 178]),
        Some(Liquid::Water) => ("water", [160, 200, 238]),
        Some(Liquid::Lava) => ("lava", [245, 175, 130]),
        Some(Liquid::Honey | Liquid::Shimmer) => ("honey or shimmer", [238, 220, 150]),
        None if case.rules.version.terrain.is_house_wall(tile) => ("house wall", [222, 212, 196]),
        None => ("open", [247, 249, 251]),
    };
    Swatch::plain(label, colour, Shape::Cell)
}
