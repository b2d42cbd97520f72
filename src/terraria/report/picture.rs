//! The first player's surroundings, as a picture, a table of tiles or a grid file.

use crate::input::Word;
use crate::model::{Lattice, Mark, Raster, Section, Shape, Swatch};
use crate::stats::Spots;
use crate::terraria::case::Case;
use crate::terraria::game::Kind;
use crate::terraria::scenario::grid_defaults;
use crate::terraria::search::SearchTable;
use crate::terraria::spawner::Spawner;
use crate::terraria::terrain::{Liquid, Tile, write_grid};

/// Tiles shown beyond the area that tries pick from.
const MARGIN: i32 = 2;
/// No word about a spot reads a tile further from it than this.
const GRID_MARGIN: i32 = 81;

/// The terrain, with the outlines of the screen and the safe box, and the players.
pub fn surroundings(spawner: &Spawner<'_>) -> Raster {
    let case = spawner.case;
    let around = spawner.surroundings();
    let player = around.player.player;
    let (columns, rows) = case.window(player, MARGIN);
    let is_shown = |x, y| around.screens.show(x, y);
    let is_safe = |x, y| around.reach.in_safe_box(x, y, player, around.player.switches);
    let mut raster = Raster::new(Lattice::Square, (columns.start, rows.start), columns.len());
    for y in rows.clone() {
        for x in columns.clone() {
            // The outlines are dashed, so that the terrain shows through.
            let is_dash = (x + y) % 4 < 2;
            let cell = if is_dash && is_on_edge(is_shown, x, y) {
                Swatch::plain("edge of the screen", [40, 70, 160], Shape::Cell)
            } else if !is_dash && is_on_edge(is_safe, x, y) {
                Swatch::plain("edge of the safe box", [70, 170, 110], Shape::Cell)
            } else {
                swatch(around.land.at(x, y), case)
            };
            let index = raster.index_of(cell);
            raster.cells.push(index);
        }
    }
    let swatch = raster.index_of(Swatch::plain("player", [20, 110, 60], Shape::Circle));
    let in_view = case
        .players
        .iter()
        .filter(|player| columns.contains(&player.x) && rows.contains(&player.y));
    raster.marks.extend(in_view.map(|player| Mark { x: player.x, y: player.y + 1, swatch }));
    raster
}

fn is_on_edge(is_inside: impl Fn(i32, i32) -> bool, x: i32, y: i32) -> bool {
    let neighbours = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
    is_inside(x, y) && neighbours.into_iter().any(|(x, y)| !is_inside(x, y))
}

/// Where the player's attempts land while nothing is alive, in parts of a billion.
pub fn landings(spawner: &Spawner<'_>) -> Spots {
    let attempts = spawner.case.rates[0].bands[0].attempt;
    let all: f64 = attempts.iter().sum();
    let mut spots = Spots::default();
    for &kind in Kind::ALL.iter().filter(|&&kind| attempts[kind] > 0.0) {
        for (spot, _, chance) in SearchTable::new(&spawner.areas[kind]).placed_spots() {
            spots.add(spot.x, spot.y, (1e9 * chance * attempts[kind] / all).ceil() as u64);
        }
    }
    spots
}

pub fn tiles(spawner: &Spawner<'_>) -> Section {
    let case = spawner.case;
    let (columns, rows) = case.window(&case.players[0], MARGIN);
    let mut table = Section::new("Tiles", &["x", "y", "kind", "block", "wall"]);
    for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
        let tile = spawner.surroundings().land.at(x, y);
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

/// A grid file that holds every tile which bears on the player's spawns.
pub fn grid(spawner: &Spawner<'_>) -> String {
    let case = spawner.case;
    let player = &case.players[0];
    let (columns, rows) = case.window(player, GRID_MARGIN);
    // Under 1.3.5 a try can fall far below the area.
    let area = &spawner.areas[Kind::Hostile];
    let floors =
        area.columns.clone().map(|x| area.fall(x, area.rows.end - 1).unwrap_or(area.floor_limit));
    let end =
        floors.fold(rows.end, |end, floor| end.max(floor + GRID_MARGIN)).min(case.world.height);
    write_grid(area.land(), player, (columns, rows.start..end), &grid_defaults(case))
}

fn swatch(tile: Tile, case: &Case) -> Swatch {
    let (label, colour) = match tile.liquid() {
        _ if tile.is_platform() => ("platform", [160, 130, 95]),
        _ if tile.is_solid() => ("solid", [168, 172, 178]),
        Some(Liquid::Water) => ("water", [160, 200, 238]),
        Some(Liquid::Lava) => ("lava", [245, 175, 130]),
        Some(Liquid::Honey | Liquid::Shimmer) => ("honey or shimmer", [238, 220, 150]),
        None if case.rules.version.terrain.is_house_wall(tile) => ("house wall", [222, 212, 196]),
        None => ("open", [247, 249, 251]),
    };
    Swatch::plain(label, colour, Shape::Cell)
}
