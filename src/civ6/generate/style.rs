//! What sets each map type apart, and the game's own terrain figures to hold it against.

use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::civ6::vocabulary::{MapType, SeaLevel};
use crate::input::Word;

/// Water is in percent of the map and `sea_richness` is the game's. The rest is calibrated to the
/// game's terrain where that was measured (Pangaea, Lakes, Continents), and is otherwise by eye.
#[derive(Debug, Deserialize)]
pub struct Style {
    name: String,
    water_low: f64,
    water_normal: f64,
    water_high: f64,
    /// The standard deviation of the water between maps.
    pub water_spread: f64,
    pub sea_richness: i32,
    pub wraps: bool,
    /// The size of the coastline's largest bends, in tiles of a Standard map.
    pub grain: f32,
    pub roughness: f32,
    /// How strongly the type's broad shape holds against the noise.
    pub outline: f32,
    /// How strongly land avoids the poles.
    pub poles: f32,
    /// Lake tiles dug for each 100 land tiles. The noise leaves a few more.
    pub lakes: f64,
    /// In percent of the lakes that are dug.
    pub one_tile_lakes: f64,
    /// These three are in percent of land.
    pub hills: f64,
    pub mountains: f64,
    pub forest: f64,
    /// The standard deviation of hills and mountains between maps, as a share of their mean.
    pub relief_spread: f64,
    /// The chance that polar water freezes although it touches land.
    pub shore_ice: f64,
}

fn rows<T: DeserializeOwned>(text: &str) -> Vec<T> {
    csv::Reader::from_reader(text.as_bytes())
        .deserialize()
        .map(|row| row.expect("the shipped tables are well formed"))
        .collect()
}

impl Style {
    pub fn of(kind: MapType) -> &'static Self {
        static STYLES: LazyLock<Vec<Style>> =
            LazyLock::new(|| rows(include_str!("../data/map-types.csv")));
        STYLES.iter().find(|style| style.name == kind.name()).expect("every map type has a style")
    }

    pub fn water(&self, level: SeaLevel) -> f64 {
        [self.water_low, self.water_normal, self.water_high][level as usize] / 100.0
    }
}

/// The mean of a terrain statistic over 100 Standard maps from the game's scripts, where known.
pub fn reference(kind: MapType, statistic: &str) -> Option<f64> {
    #[derive(Deserialize)]
    struct Row {
        map_type: String,
        metric: String,
        mean: f64,
    }
    static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| rows(include_str!("../data/terrain.csv")));
    ROWS.iter()
        .find(|row| row.map_type == kind.name() && row.metric == statistic)
        .map(|row| row.mean)
}
