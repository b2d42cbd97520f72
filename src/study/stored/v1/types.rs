//! The shape of format 1. It is frozen: it uses none of the working types, and never changes.

use serde::Deserialize;

/// `shard-I-of-N.json`.
#[derive(Deserialize)]
pub struct ShardFile {
    pub build: String,
    pub shard: Shard,
    pub record: Record,
}

/// `.spawnstat/*.done`, without the terminal's table.
#[derive(Deserialize)]
pub struct Stamp {
    pub build: String,
    pub fingerprint: String,
    pub files: Vec<(String, String)>,
    pub digest: Digest,
}

#[derive(Deserialize)]
pub struct Digest {
    pub name: String,
    pub title: String,
    pub sentence: String,
    pub legend: String,
    pub warnings: Vec<String>,
}

#[derive(Deserialize)]
pub struct Shard {
    pub number: u64,
    pub count: u64,
}

#[derive(Deserialize)]
pub struct Record {
    pub outline: Outline,
    pub progress: Vec<Progress>,
    pub pictures: Vec<(usize, Raster)>,
}

#[derive(Deserialize)]
pub struct Outline {
    pub name: String,
    pub title: String,
    pub game: Game,
    pub inputs: Vec<(String, String)>,
    pub overrides: Vec<String>,
    pub columns: Vec<String>,
    pub baseline: Option<usize>,
    pub tables: Vec<TableSpec>,
    pub cases: Vec<CaseOutline>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Game {
    Terraria,
    Civ6,
}

#[derive(Deserialize)]
pub struct TableSpec {
    pub name: String,
    pub caption: Option<String>,
    pub row: Axis,
    pub column: Option<Axis>,
    pub metric: String,
    pub subject: Option<String>,
    pub style: Style,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Axis {
    Case,
    Subject,
    Key(usize),
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Style {
    Plain,
    Percent,
    #[serde(rename = "1-in-N")]
    OneIn,
}

#[derive(Deserialize)]
pub struct CaseOutline {
    pub id: String,
    pub values: Vec<String>,
    pub seed: u64,
    pub engine: Option<String>,
    pub target: Target,
    pub context: Context,
    pub signature: String,
}

#[derive(Deserialize)]
pub struct Target {
    pub replicates: u64,
    pub precision: Option<f64>,
    pub max_replicates: u64,
    pub confidence: f64,
    pub headline: Key,
}

#[derive(Deserialize)]
pub struct Key {
    pub metric: String,
    pub subject: String,
}

#[derive(Deserialize)]
pub struct Context {
    pub rules: String,
    pub assumes: String,
    pub headline: Key,
    pub lead: Vec<Key>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    pub hours: Option<f64>,
    pub has_spots: bool,
}

#[derive(Deserialize)]
pub struct Progress {
    pub left: std::ops::Range<u64>,
    pub metrics: Vec<Metric>,
    pub warnings: Vec<String>,
    pub tally: Tally,
}

#[derive(Deserialize)]
pub struct Metric {
    pub name: String,
    pub subject: String,
    pub unit: String,
    pub estimator: Estimator,
    pub scale: f64,
    pub exact: Option<f64>,
    pub certain: bool,
    pub ceiling: Option<f64>,
    pub input_error: Option<f64>,
    pub reference: Option<f64>,
    pub has_histogram: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Estimator {
    Count { event_size: f64 },
    Mean,
    MeanShare,
    Share,
    Ratio,
    Proportion,
    Wait { chance: f64 },
}

#[derive(Deserialize)]
pub struct Tally {
    pub replicates: u64,
    /// The sums of amount, base, amount², base² and amount × base.
    pub moments: Vec<[i128; 5]>,
    /// A metric's index, and how often it took each value from 0.
    pub histograms: Vec<(usize, Vec<u64>)>,
    /// A metric's index here and in the baseline, and the sums of their products.
    pub pairs: Vec<(usize, usize, [i128; 4])>,
    /// Column, row and events.
    pub spots: Vec<(i32, i32, u64)>,
}

#[derive(Deserialize)]
pub struct Raster {
    pub lattice: Lattice,
    pub corner: (i32, i32),
    pub width: usize,
    pub cells: Vec<usize>,
    pub marks: Vec<Mark>,
    pub legend: Vec<Swatch>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Lattice {
    Square,
    Hexagonal,
}

#[derive(Deserialize)]
pub struct Mark {
    pub x: i32,
    pub y: i32,
    pub swatch: usize,
}

#[derive(Deserialize)]
pub struct Swatch {
    pub label: String,
    pub colour: [u8; 3],
    pub shape: Shape,
    pub code: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    Cell,
    Circle,
    Square,
    Diamond,
}
