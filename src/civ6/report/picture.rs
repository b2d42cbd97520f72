//! One map with its resources, as something to draw or as a table of tiles.

use super::finished::FinishedMap;
use crate::civ6::map::Plot;
use crate::civ6::place::Plan;
use crate::civ6::vocabulary::{Class, Feature, Relief, Terrain};
use crate::input::Word;
use crate::model::{Lattice, Mark, Raster, Section, Shape, Swatch};

pub fn picture(finished: &FinishedMap<'_>) -> Raster {
    let FinishedMap { plan, map, .. } = finished;
    let board = &finished.placement.board;
    let mut raster = Raster::new(Lattice::Hexagonal, (0, 0), map.grid.width);
    let mut legend: Vec<Swatch> = map.tiles().iter().map(ground).collect();
    legend.sort_by(|a, b| a.label.cmp(&b.label));
    legend.dedup();
    raster.legend = legend;
    raster.cells = map.tiles().iter().map(|plot| raster.index_of(ground(plot))).collect();
    let codes = codes(plan);
    let mut deposits = board.deposits.clone();
    deposits
        .sort_by_key(|deposit| (deposit.class, &plan.resources[usize::from(deposit.resource)].0));
    for deposit in deposits {
        let (resource, (x, y)) =
            (usize::from(deposit.resource), map.grid.position(deposit.tile as usize));
        let (colour, shape) = match deposit.class {
            Class::Luxury => ([226, 160, 255], Shape::Diamond),
            Class::Strategic => ([255, 138, 112], Shape::Square),
            Class::Bonus => ([255, 250, 214], Shape::Circle),
        };
        let swatch = raster.index_of(Swatch {
            label: format!("{} ({})", plan.resources[resource].0, deposit.class),
            colour,
            shape,
            code: codes[resource].clone(),
        });
        raster.marks.push(Mark { x: x as i32, y: y as i32, swatch });
    }
    raster
}

/// Two letters for each resource, different within its class where the name allows.
fn codes(plan: &Plan) -> Vec<String> {
    let mut codes: Vec<String> = Vec::new();
    for (name, resource) in &plan.resources {
        let first: String = name.chars().take(1).flat_map(char::to_uppercase).collect();
        let is_free = |code: &String| {
            !codes
                .iter()
                .zip(&plan.resources)
                .any(|(taken, (_, other))| taken == code && other.class == resource.class)
        };
        let code = name.chars().skip(1).map(|second| format!("{first}{second}")).find(is_free);
        codes.push(code.unwrap_or(first));
    }
    codes
}

fn ground(plot: &Plot) -> Swatch {
    let (label, colour) = match (plot.feature, plot.terrain.flattened()) {
        (Some(Feature::Volcano), _) => ("volcano", [110, 40, 36]),
        _ if plot.terrain.relief() == Relief::Mountain => ("mountain", [92, 86, 84]),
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
        (Some(_), _) => ("other feature", [170, 96, 130]),
        (None, Terrain::Grass) => ("grass", [122, 170, 78]),
        (None, Terrain::Plains) => ("plains", [190, 182, 96]),
        (None, Terrain::Desert) => ("desert", [234, 210, 150]),
        (None, Terrain::Tundra) => ("tundra", [166, 162, 142]),
        (None, Terrain::Snow) => ("snow", [246, 246, 246]),
        (None, Terrain::Ocean) => ("ocean", [40, 78, 128]),
        (None, _) if plot.is_lake => ("lake", [104, 168, 224]),
        (None, _) => ("coast", [72, 126, 180]),
    };
    match plot.terrain.relief() {
        Relief::Hills if plot.feature.is_none() => Swatch::plain(
            format!("{label} hills"),
            colour.map(|channel: u8| channel - channel / 6),
            Shape::Cell,
        ),
        _ => Swatch::plain(label, colour, Shape::Cell),
    }
}

pub fn tiles(finished: &FinishedMap<'_>) -> Section {
    let FinishedMap { plan, map, .. } = finished;
    let board = &finished.placement.board;
    let mut table = Section::new(
        "Tiles",
        &["x", "y", "terrain", "feature", "lake", "continent", "resource", "class"],
    );
    for (tile, plot) in map.tiles().iter().enumerate() {
        let (x, y) = map.grid.position(tile);
        let continent =
            plot.continent.map_or("", |continent| &map.continents[usize::from(continent)]);
        let (resource, class) = plan
            .resources
            .get(usize::from(board.cells[tile].label()).wrapping_sub(1))
            .map_or(("", ""), |(name, resource)| (name, resource.class.name()));
        table.row(&[
            &x,
            &y,
            &plot.terrain,
            &plot.feature.map_or("", Word::name),
            &plot.is_lake,
            &continent,
            &resource,
            &class,
        ]);
    }
    table
}
