//! `.Civ6Map` files, as the game's World Builder saves them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::grid::{Grid, Side};
use super::plots::{MAX_CONTINENTS, MAX_SIDE, Map, Planes, RiverSides, lay_river};
use crate::civ6::sqlite::{self, Cells, Database, Read};
use crate::civ6::vocabulary::{Feature, Player, Size, Terrain};
use crate::civ6::warning::Warning;
use crate::input::{Origin, Result, Word, unknown};

/// The largest map file that is read.
pub const MAX_MAP_BYTES: u64 = 64 << 20;

/// A map, and what its author put on it.
#[derive(Debug)]
pub struct MapFile {
    pub map: Map,
    pub size: Size,
    /// The names of the author's resources, in lower case and without their prefix, by tile.
    pub resources: BTreeMap<usize, String>,
    /// In the order of their tiles.
    pub starts: Vec<AuthorsStart>,
    /// What was passed over in the tables of rivers, resources and starts.
    faults: Vec<Warning>,
}

/// A start position that the author chose.
#[derive(Debug)]
pub struct AuthorsStart {
    pub tile: usize,
    pub player: Player,
    /// Whose it is, such as `gandhi` or `geneva`.
    pub name: String,
}

impl MapFile {
    /// `log` is the file's write-ahead log, if one lies beside it.
    pub fn parse(bytes: &[u8], log: Option<&[u8]>, file: &Origin) -> Result<Self> {
        if !sqlite::is_database(bytes) {
            return Err(file.error("this is not a .Civ6Map: those are SQLite databases"));
        }
        Database::open(bytes, log)
            .and_then(|database| Self::read(&database))
            .map_err(|cause| file.error(format!("the map cannot be read: {cause}")))
    }

    fn read(database: &Database) -> Read<Self> {
        let (grid, size) = read_frame(database)?;
        let (terrain, labels) = read_plots(database, &grid)?;
        let (continents, names) = number_continents(&labels)?;
        let features = read_features(database, &grid)?;
        let mut extras = Extras { database, grid: &grid, faults: Vec::new() };
        let rivers = extras.rivers();
        let resources = extras.resources();
        let starts = extras.starts();
        let faults = extras.faults;
        let map =
            Map::new(Arc::new(grid), &Planes { terrain, features, continents, rivers }, names);
        Ok(Self { map, size, resources, starts, faults })
    }

    /// How many land tiles belong to no continent.
    pub fn land_without_continent(&self) -> usize {
        self.map.tiles().iter().filter(|plot| plot.is_land() && plot.continent.is_none()).count()
    }

    /// How many tiles are land and not mountain.
    pub fn passable_land(&self) -> usize {
        self.map.tiles().iter().filter(|plot| plot.is_land() && !plot.is_mountain()).count()
    }

    /// A warning of the author's resources that the rules do not know, if there are any.
    pub fn unknown_resources(&self, is_known: impl Fn(&str) -> bool) -> Option<Warning> {
        let mut tiles: BTreeMap<&str, usize> = BTreeMap::new();
        for name in self.resources.values() {
            *tiles.entry(name).or_default() += 1;
        }
        let unknown = tiles.into_iter().filter(|(name, _)| !is_known(name));
        let tiles: Vec<_> = unknown.map(|(name, tiles)| (name.to_owned(), tiles)).collect();
        (!tiles.is_empty()).then_some(Warning::UnknownResources { tiles })
    }

    /// How many of the author's starts are for this kind of player.
    pub fn starts_for(&self, player: Player) -> usize {
        self.starts.iter().filter(|start| start.player == player).count()
    }

    /// What is odd about the file, whatever the rules.
    pub fn warnings(&self) -> Vec<Warning> {
        let mut warnings = self.faults.clone();
        let tiles = self.land_without_continent();
        if tiles > 0 {
            warnings.push(Warning::LandWithoutContinent { tiles });
        }
        if !self.map.tiles().iter().any(|plot| plot.is_land()) {
            warnings.push(Warning::NoLand);
        }
        warnings
    }
}

/// The tile that a row's first cell names.
fn tile(cells: Cells<'_>, grid: &Grid, table: &str) -> Read<usize> {
    let id = cells.whole(0).ok_or_else(|| format!("an ID in {table} is not a whole number"))?;
    if id >= grid.tiles() {
        let Grid { width, height, .. } = grid;
        return Err(format!("ID {id} in {table} lies outside the {width} x {height} map").into());
    }
    Ok(id)
}

fn read_frame(database: &Database) -> Read<(Grid, Size)> {
    let mut frame = None;
    database.each_row("Map", &["Width", "Height", "WrapX", "MapSizeType"], |cells| {
        if frame.is_some() {
            return Err("the Map table has more than one row".into());
        }
        let [width, height] = [0, 1].map(|column| cells.whole(column).unwrap_or(0));
        if ![width, height].iter().all(|side| (1..=MAX_SIDE as usize).contains(side)) {
            let limit = format!("each side must be from 1 to {MAX_SIDE}");
            return Err(format!("it is {width} x {height} tiles, and {limit}").into());
        }
        let size =
            Size::from_word(&cells.word(3, "mapsize_")).unwrap_or(Size::nearest(width * height));
        frame = Some((Grid::new(width, height, cells.flag(2) && width >= 3), size));
        Ok(())
    })?;
    Ok(frame.ok_or("the Map table is empty")?)
}

/// The plane of terrain, and each tile's continent by name; that is empty for none.
fn read_plots(database: &Database, grid: &Grid) -> Read<(Vec<Terrain>, Vec<String>)> {
    let mut terrain = grid.plane(Terrain::Ocean);
    let mut labels: Vec<Option<String>> = vec![None; grid.tiles()];
    database.each_row("Plots", &["ID", "TerrainType", "ContinentType"], |cells| {
        let tile = tile(cells, grid, "Plots")?;
        let name = cells.word(1, "terrain_");
        terrain[tile] = Terrain::from_word(&name).ok_or_else(|| {
            format!(
                "plot {tile}: {}",
                unknown("terrain", &name, Terrain::SPELLINGS.iter().copied())
            )
        })?;
        if labels[tile].replace(cells.word(2, "continent_")).is_some() {
            return Err(format!("plot {tile} appears twice in Plots").into());
        }
        Ok(())
    })?;
    if let Some(missing) = labels.iter().position(Option::is_none) {
        return Err(format!("plot {missing} is missing from Plots").into());
    }
    Ok((terrain, labels.into_iter().flatten().collect()))
}

/// The plane of continents, and their names in the game's order.
fn number_continents(labels: &[String]) -> Read<(Vec<Option<u8>>, Vec<String>)> {
    let distinct: BTreeSet<&String> = labels.iter().filter(|label| !label.is_empty()).collect();
    if distinct.len() > MAX_CONTINENTS as usize {
        return Err(format!(
            "it has {} continents, and the limit is {MAX_CONTINENTS}",
            distinct.len()
        )
        .into());
    }
    let mut names: Vec<String> = distinct.into_iter().cloned().collect();
    // The game's names are in capitals, among which an underscore sorts last.
    names.sort_by_key(|name| name.to_uppercase());
    let number =
        |label: &String| names.iter().position(|name| name == label).map(|index| index as u8);
    Ok((labels.iter().map(number).chain([None]).collect(), names))
}

fn read_features(database: &Database, grid: &Grid) -> Read<Vec<Option<Feature>>> {
    let mut features = grid.plane(None);
    if database.has_table("PlotFeatures")? {
        database.each_row("PlotFeatures", &["ID", "FeatureType"], |cells| {
            let name = cells.word(1, "feature_");
            features[tile(cells, grid, "PlotFeatures")?] =
                (!name.is_empty()).then(|| Feature::from_word(&name).unwrap_or(Feature::Other));
            Ok(())
        })?;
    }
    Ok(features)
}

/// Reads the tables that a map can do without. A fault in one is a warning, not an error.
struct Extras<'a> {
    database: &'a Database,
    grid: &'a Grid,
    faults: Vec<Warning>,
}

impl Extras<'_> {
    /// Visits the rows whose first column names a tile of the map.
    fn each_row(
        &mut self,
        table: &'static str,
        columns: &[&str],
        mut visit: impl FnMut(usize, Cells<'_>),
    ) {
        let mut first_fault = None;
        if self.database.has_table(table).unwrap_or(true) {
            let read = self.database.each_row(table, columns, |cells| {
                match tile(cells, self.grid, table) {
                    Ok(tile) => visit(tile, cells),
                    Err(fault) => first_fault = first_fault.take().or(Some(fault)),
                }
                Ok(())
            });
            first_fault = read.err().or(first_fault);
        }
        if let Some(fault) = first_fault {
            self.faults.push(Warning::RowsPassedOver { table, cause: fault.to_string() });
        }
    }

    fn rivers(&mut self) -> Vec<RiverSides> {
        let grid = self.grid;
        let mut rivers = grid.plane(RiverSides::default());
        // A tile that is north-east of a river has it on its south-west side.
        self.each_row(
            "PlotRivers",
            &["ID", "IsNEOfRiver", "IsWOfRiver", "IsNWOfRiver"],
            |tile, cells| {
                for (column, side) in [(1, Side::SouthWest), (2, Side::East), (3, Side::SouthEast)]
                {
                    if cells.flag(column) {
                        lay_river(grid, &mut rivers, tile, side);
                    }
                }
            },
        );
        rivers
    }

    fn resources(&mut self) -> BTreeMap<usize, String> {
        let mut resources = BTreeMap::new();
        self.each_row("PlotResources", &["ID", "ResourceType"], |tile, cells| {
            let name = cells.word(1, "resource_");
            if !name.is_empty() {
                resources.insert(tile, name);
            }
        });
        resources
    }

    fn starts(&mut self) -> Vec<AuthorsStart> {
        let mut starts = Vec::new();
        self.each_row("StartPositions", &["Plot", "Type", "Value"], |tile, cells| {
            let kind = cells.word(1, "");
            let value = cells.word(2, &format!("{kind}_"));
            let city_state = value.strip_prefix("minor_civ_");
            let is_minor = city_state.is_some() || kind.contains("minor");
            let player = if is_minor { Player::CityState } else { Player::Civilization };
            let name = match city_state.unwrap_or(&value) {
                "" => kind,
                number if kind == "player" => format!("player {number}"),
                name => name.to_owned(),
            };
            starts.push(AuthorsStart { tile, player, name });
        });
        starts.sort_by(|a, b| (a.tile, &a.name).cmp(&(b.tile, &b.name)));
        starts
    }
}
