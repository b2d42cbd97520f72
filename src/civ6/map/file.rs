//! `.Civ6Map` files, which are SQLite databases.

use std::collections::BTreeSet;
use std::error::Error;
use std::sync::Arc;

use rusqlite::limits::Limit;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, MAIN_DB, Row};
use serde_json::{Map as Object, Value, json};

use super::census::{Census, STATISTICS};
use super::grid::{Areas, Grid};
use super::plots::{MAX_CONTINENTS, MAX_SIDE, Map, Plot};
use crate::civ6::vocabulary::{Feature, Size, Terrain};
use crate::civ6::warning::Warning;
use crate::input::{Origin, Result, Word, unknown};

/// The game has strategic weights for no more than this.
pub const MOST_CONTINENTS_SERVED: usize = 7;
pub const MAX_MAP_BYTES: u64 = 64 << 20;

type Read<T> = Result<T, Box<dyn Error>>;

#[derive(Debug)]
pub struct MapFile {
    pub map: Map,
    pub size: Size,
    /// The author's own resources, which are set aside.
    resources: u32,
}

impl MapFile {
    pub fn parse(bytes: &[u8], file: &Origin) -> Result<Self> {
        if !bytes.starts_with(b"SQLite format 3\0") || bytes.len() < 100 {
            return Err(file.error("this is not a .Civ6Map: those are SQLite databases"));
        }
        open(bytes)
            .and_then(|database| Self::read(&database))
            .map_err(|cause| file.error(format!("the map cannot be read: {cause}")))
    }

    fn read(database: &Connection) -> Read<Self> {
        let (mut map, size) = read_frame(database)?;
        read_plots(database, &mut map)?;
        each_row(database, "PlotFeatures", "ID, FeatureType", |row| {
            let (tile, name) = (tile(row, &map, "PlotFeatures")?, word(row, 1, "feature_")?);
            map.plots[tile].feature =
                (!name.is_empty()).then(|| Feature::from_word(&name).unwrap_or(Feature::Other));
            Ok(())
        })?;
        let mut resources = 0;
        each_row(database, "PlotResources", "ID", |_| {
            resources += 1;
            Ok(())
        })?;
        map.trace_water(&mut Areas::default());
        map.trace_features();
        Ok(Self { map, size, resources })
    }

    fn land_without_continent(&self) -> usize {
        self.map.tiles().iter().filter(|plot| plot.is_land() && plot.continent.is_none()).count()
    }

    pub fn land_without_continent_warning(&self) -> Option<Warning> {
        let tiles = self.land_without_continent();
        (tiles > 0).then_some(Warning::LandWithoutContinent { tiles })
    }

    /// Under the game's own rules.
    pub fn warnings(&self) -> Vec<String> {
        let continents = self.map.continents.len();
        let too_many = (continents > MOST_CONTINENTS_SERVED)
            .then_some(Warning::TooManyContinents { continents });
        let warnings = self.land_without_continent_warning().into_iter().chain(too_many);
        warnings.map(|warning| warning.to_string()).collect()
    }

    pub fn facts(&self) -> Value {
        let (grid, mut census) = (&self.map.grid, Census::default());
        census.take(&self.map);
        let continents: Object<_, _> = self
            .map
            .continents
            .iter()
            .zip(&census.continents)
            .map(|(name, tiles)| (name.clone(), json!(tiles)))
            .collect();
        let mut facts = json!({
            "width": grid.width,
            "height": grid.height,
            "wrap_x": grid.wraps,
            "size": self.size,
            "continents": continents.len(),
            "continent_sizes": continents,
            "land_without_continent": self.land_without_continent(),
            "own_resources": self.resources,
        });
        for (name, unit, value) in STATISTICS {
            facts[name] = json!(value(&census).map(|value| if unit == "percent" {
                json!((value * 100.0).round() / 100.0)
            } else {
                json!(value as u64)
            }));
        }
        facts
    }
}

/// A read-only copy in memory: the file itself is never locked or written.
fn open(bytes: &[u8]) -> Read<Connection> {
    let mut database = Connection::open_in_memory()?;
    // Bytes 18 and 19 may ask for a write-ahead log, which a copy in memory cannot have.
    let header = [&bytes[..18], &[1, 1]].concat();
    database.deserialize_read_exact(
        MAIN_DB,
        std::io::Read::chain(&header[..], &bytes[20..]),
        bytes.len(),
        true,
    )?;
    database.set_limit(Limit::SQLITE_LIMIT_LENGTH, 100_000)?;
    // A damaged file can send a query round in circles; the largest map needs a tenth of this.
    let mut thousands_of_steps = 0;
    database.progress_handler(
        1_000,
        Some(move || {
            thousands_of_steps += 1;
            thousands_of_steps > 40_000
        }),
    )?;
    Ok(database)
}

/// Returns whether the table exists. A view does not count: it could compute anything.
fn each_row(
    database: &Connection,
    table: &str,
    columns: &str,
    mut visit: impl FnMut(&Row<'_>) -> Read<()>,
) -> Read<bool> {
    if !database
        .prepare("SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ? COLLATE NOCASE")?
        .exists([table])?
    {
        return Ok(false);
    }
    let mut query = database.prepare(&format!("SELECT {columns} FROM {table}"))?;
    let mut rows = query.query([])?;
    while let Some(row) = rows.next()? {
        visit(row)?;
    }
    Ok(true)
}

/// Some files store whole numbers as floats or as text.
fn whole(row: &Row<'_>, column: usize) -> Option<usize> {
    let number = match row.get_ref(column).ok()? {
        ValueRef::Integer(number) => number as f64,
        ValueRef::Real(number) => number,
        ValueRef::Text(text) => str::from_utf8(text).ok()?.trim().parse().ok()?,
        ValueRef::Null | ValueRef::Blob(_) => return None,
    };
    (number >= 0.0 && number.fract() == 0.0).then_some(number as usize)
}

/// In lower case and without its prefix; empty for NULL.
fn word(row: &Row<'_>, column: usize, prefix: &str) -> Read<String> {
    let text = row.get::<_, Option<String>>(column)?.unwrap_or_default().trim().to_lowercase();
    Ok(text.strip_prefix(prefix).unwrap_or(&text).chars().take(100).collect())
}

fn tile(row: &Row<'_>, map: &Map, table: &str) -> Read<usize> {
    let id = whole(row, 0).ok_or_else(|| format!("an ID in {table} is not a whole number"))?;
    if id < map.grid.tiles() {
        Ok(id)
    } else {
        Err(format!(
            "ID {id} in {table} lies outside the {} x {} map",
            map.grid.width, map.grid.height
        )
        .into())
    }
}

fn read_frame(database: &Connection) -> Read<(Map, Size)> {
    let mut frames = Vec::new();
    each_row(database, "Map", "Width, Height, WrapX, MapSizeType", |row| {
        let wraps = whole(row, 2)
            .map_or_else(|| word(row, 2, "").is_ok_and(|word| word == "true"), |flag| flag != 0);
        frames.push((
            whole(row, 0).unwrap_or(0),
            whole(row, 1).unwrap_or(0),
            wraps,
            word(row, 3, "mapsize_").ok().and_then(|name| Size::from_word(&name)),
        ));
        if frames.len() > 1 { Err("the Map table has more than one row".into()) } else { Ok(()) }
    })?;
    let (width, height, wraps, size) =
        frames.pop().ok_or("there is no Map table, or it is empty")?;
    if ![width, height].iter().all(|side| (1..=MAX_SIDE as usize).contains(side)) {
        return Err(format!(
            "it is {width} x {height} tiles, and each side must be from 1 to {MAX_SIDE}"
        )
        .into());
    }
    Ok((
        Map::ocean(Arc::new(Grid::new(width, height, wraps && width >= 3))),
        size.unwrap_or(Size::nearest(width * height)),
    ))
}

fn read_plots(database: &Connection, map: &mut Map) -> Read<()> {
    let mut labels: Vec<Option<String>> = vec![None; map.grid.tiles()];
    each_row(database, "Plots", "ID, TerrainType, ContinentType", |row| {
        let (tile, name) = (tile(row, map, "Plots")?, word(row, 1, "terrain_")?);
        let terrain = Terrain::from_word(&name).ok_or_else(|| {
            format!(
                "plot {tile}: {}",
                unknown("terrain", &name, Terrain::SPELLINGS.iter().copied())
            )
        })?;
        map.plots[tile] = Plot::bare(terrain);
        labels[tile]
            .replace(word(row, 2, "continent_")?)
            .map_or(Ok(()), |_| Err(format!("plot {tile} appears twice in Plots").into()))
    })?;
    if let Some(missing) = labels.iter().position(Option::is_none) {
        return Err(format!("plot {missing} is missing from Plots").into());
    }
    let mut names = Vec::from_iter(
        labels.iter().flatten().filter(|label| !label.is_empty()).collect::<BTreeSet<_>>(),
    );
    if names.len() > MAX_CONTINENTS as usize {
        return Err(format!(
            "it has {} continents, and the limit is {MAX_CONTINENTS}",
            names.len()
        )
        .into());
    }
    // The game's names are in capitals, among which an underscore sorts last.
    names.sort_by_key(|name| name.to_uppercase());
    for (plot, label) in map.plots.iter_mut().zip(labels.iter().flatten()) {
        plot.continent = names.iter().position(|name| *name == label).map(|index| index as u8);
    }
    map.continents = names.into_iter().cloned().collect();
    Ok(())
}
