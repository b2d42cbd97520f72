//! One map with its rivers, resources and starts, as something to draw or as a table of tiles.

use super::finished::FinishedMap;
use crate::civ6::map::{Plot, Side};
use crate::civ6::place::Plan;
use crate::civ6::vocabulary::{Class, Climate, Feature, Player, Relief, Terrain};
use crate::input::Word;
use crate::model::{Lattice, Mark, Raster, Section, Shape, Swatch};

pub fn picture(finished: &FinishedMap<'_>) -> Raster {
    let FinishedMap { plan, map, starts, .. } = finished;
    let mut raster = Raster::new(Lattice::Hexagonal, (0, 0), map.grid.width);
    raster.legend = map.tiles().iter().map(ground).collect();
    raster.legend.sort_by(|a, b| a.label.cmp(&b.label));
    raster.legend.dedup();
    raster.cells = map.tiles().iter().map(|plot| raster.index_of(ground(plot))).collect();
    let mut mark = |tile: usize, swatch: Swatch| {
        let (x, y) = map.grid.position(tile);
        let swatch = raster.index_of(swatch);
        raster.marks.push(Mark { x: x as i32, y: y as i32, swatch });
    };

    // Each edge is drawn once, by its western or northern bank.
    let edges = [
        (Side::East, Shape::EastEdge),
        (Side::SouthEast, Shape::SouthEastEdge),
        (Side::SouthWest, Shape::SouthWestEdge),
    ];
    for (side, shape) in edges {
        for tile in (0..map.grid.tiles()).filter(|&tile| map.plots[tile].rivers.has(side)) {
            mark(tile, Swatch::plain("river", [20, 70, 235], shape));
        }
    }

    let codes = codes(plan);
    let mut deposits: Vec<(usize, usize)> = (0..map.grid.tiles())
        .filter_map(|tile| Some((tile, resource_at(finished, tile)?)))
        .collect();
    deposits.sort_by_key(|&(_, resource)| (plan.class(resource).name(), plan.name(resource)));
    for (tile, resource) in deposits {
        let class = plan.class(resource);
        let (colour, shape) = match class {
            Class::Luxury => ([226, 160, 255], Shape::Diamond),
            Class::Strategic => ([255, 138, 112], Shape::Square),
            Class::Bonus => ([255, 250, 214], Shape::Circle),
        };
        let label = format!("{} ({class})", plan.name(resource));
        mark(tile, Swatch { label, colour, shape, code: codes[resource].clone() });
    }

    for (player, colour) in
        [(Player::Civilization, [225, 0, 30]), (Player::CityState, [20, 20, 20])]
    {
        for start in starts.of(player) {
            mark(
                start.tile,
                Swatch::plain(format!("{} start", player.name()), colour, Shape::Ring),
            );
        }
    }
    raster
}

fn resource_at(finished: &FinishedMap<'_>, tile: usize) -> Option<usize> {
    finished.placement.board.resource_at(finished.map.grid.cell(tile))
}

/// Two letters for each resource, different within its class where the name allows.
fn codes(plan: &Plan) -> Vec<String> {
    let mut codes: Vec<String> = Vec::new();
    for (name, resource) in &plan.resources {
        let first: String = name.chars().take(1).flat_map(char::to_uppercase).collect();
        let is_free = |code: &String| {
            let mut earlier = codes.iter().zip(&plan.resources);
            !earlier.any(|(taken, (_, other))| taken == code && other.class == resource.class)
        };
        let code = name.chars().skip(1).map(|second| format!("{first}{second}")).find(is_free);
        codes.push(code.unwrap_or(first));
    }
    codes
}

fn ground(plot: &Plot) -> Swatch {
    let (label, colour) = match (plot.feature, plot.terrain.climate()) {
        (Some(Feature::Volcano), _) => ("volcano", [110, 40, 36]),
        (Some(feature), _) if feature.is_wonder() => ("natural wonder", [255, 0, 200]),
        _ if plot.is_mountain() => ("mountain", [92, 86, 84]),
        (Some(Feature::Forest), _) => ("forest", [58, 118, 66]),
        (Some(Feature::Jungle), _) => ("jungle", [24, 140, 98]),
        (Some(Feature::Marsh), _) => ("marsh", [104, 156, 140]),
        (Some(Feature::Oasis), _) => ("oasis", [70, 214, 190]),
        (
            Some(Feature::Floodplains | Feature::FloodplainsGrassland | Feature::FloodplainsPlains),
            _,
        ) => ("floodplains", [168, 214, 110]),
        (Some(Feature::Reef), _) => ("reef", [86, 190, 200]),
        (Some(Feature::Ice), _) => ("ice", [205, 228, 242]),
        (Some(Feature::GeothermalFissure), _) => ("geothermal fissure", [200, 110, 60]),
        (Some(_), _) => ("other feature", [170, 96, 130]),
        (None, Some(Climate::Grass)) => ("grass", [122, 170, 78]),
        (None, Some(Climate::Plains)) => ("plains", [190, 182, 96]),
        (None, Some(Climate::Desert)) => ("desert", [234, 210, 150]),
        (None, Some(Climate::Tundra)) => ("tundra", [166, 162, 142]),
        (None, Some(Climate::Snow)) => ("snow", [246, 246, 246]),
        (None, None) if plot.terrain == Terrain::Ocean => ("ocean", [40, 78, 128]),
        (None, None) if plot.is_lake => ("lake", [104, 168, 224]),
        (None, None) => ("coast", [72, 126, 180]),
    };
    if plot.terrain.relief() == Relief::Hills && plot.feature.is_none() {
        Swatch::plain(
            format!("{label} hills"),
            colour.map(|channel: u8| channel - channel / 6),
            Shape::Cell,
        )
    } else {
        Swatch::plain(label, colour, Shape::Cell)
    }
}

/// A row for each tile.
pub fn tiles(finished: &FinishedMap<'_>) -> Section {
    let FinishedMap { plan, map, starts, .. } = finished;
    let columns = [
        "x",
        "y",
        "terrain",
        "feature",
        "lake",
        "continent",
        "resource",
        "class",
        "river",
        "start",
    ];
    let mut table = Section::new("Tiles", &columns);
    let mut players = map.grid.plane("");
    for start in &starts.starts {
        players[start.tile] = start.player.name();
    }
    for (tile, plot) in map.tiles().iter().enumerate() {
        let (x, y) = map.grid.position(tile);
        let feature = plot.feature.map_or("", Word::name);
        let continent =
            plot.continent.map_or("", |continent| &map.continents[usize::from(continent)]);
        let resource = resource_at(finished, tile);
        let name = resource.map_or("", |resource| plan.name(resource));
        let class = resource.map_or("", |resource| plan.class(resource).name());
        table.row(&[
            &x,
            &y,
            &plot.terrain,
            &feature,
            &plot.is_lake,
            &continent,
            &name,
            &class,
            &plot.is_river,
            &players[tile],
        ]);
    }
    table
}
