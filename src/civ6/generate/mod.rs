//! Fresh terrain for each replicate: a statistical stand-in for the game's map scripts.

mod climate;
mod continents;
mod features;
mod land;
mod noise;
mod outline;
mod relief;
mod style;

use std::sync::Arc;

use noise::Noise;
pub use style::{Style, reference};

use super::map::{Areas, Grid, Map, Plot, TileId};
use super::vocabulary::{MapType, SeaLevel, Size};
use crate::random::{Draw, Stream};

#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub kind: MapType,
    pub size: Size,
    pub sea_level: SeaLevel,
    pub width: usize,
    pub height: usize,
    pub continents: usize,
    pub expansion_features: bool,
}

/// The last map drawn, and the memory to draw the next without allocating.
pub struct Generator {
    pub map: Map,
    recipe: Recipe,
    style: &'static Style,
    noise: Noise,
    /// A value for each tile, from whichever step is at work.
    field: Vec<f32>,
    areas: Areas,
    land: Vec<TileId>,
    queue: Vec<TileId>,
    /// A small number for each tile and the void.
    marks: Vec<u8>,
    /// By row.
    latitudes: Vec<f32>,
}

impl Generator {
    pub fn new(recipe: Recipe) -> Self {
        let style = Style::of(recipe.kind);
        let grid = Arc::new(Grid::new(recipe.width, recipe.height, style.wraps));
        let continents =
            (1..=recipe.continents).map(|number| format!("continent-{number}")).collect();
        Self {
            recipe,
            style,
            noise: Noise::default(),
            field: vec![0.0; grid.tiles()],
            areas: Areas::default(),
            land: Vec::new(),
            queue: Vec::new(),
            marks: vec![0; grid.tiles() + 1],
            latitudes: (0..grid.height).map(|y| grid.latitude(y) as f32).collect(),
            map: Map { continents, ..Map::ocean(grid) },
        }
    }

    pub fn generate(&mut self, stream: &mut Stream) {
        self.raise_land(stream);
        self.dig_lakes(stream);
        self.map.trace_water(&mut self.areas);
        self.lay_coast(stream);
        self.cut_continents(stream);
        self.set_climate(stream);
        self.raise_relief(stream);
        self.add_features(stream);
        self.map.trace_features();
    }

    /// Fills the field with noise about the size of the game's own, some 5 by 7 tiles.
    fn patches(&mut self, stream: &mut Stream) {
        self.noise.fill(&mut self.field, self.recipe.width, 6.0, 2, 0.5, stream);
    }

    fn latitude(&self, tile: TileId) -> f32 {
        self.latitudes[(tile / self.recipe.width as TileId) as usize]
    }

    fn list_land(&mut self) {
        let plots = &self.map.plots;
        select(&mut self.land, 0..self.map.grid.tiles() as TileId, |tile| {
            plots[tile as usize].is_land()
        });
    }

    /// So many in a hundred land tiles, rounded at random so that small maps get their share.
    fn land_percent(&self, percent: f64, stream: &mut Stream) -> usize {
        (self.land.len() as f64 * percent / 100.0 + stream.unit()) as usize
    }

    /// Puts the land tiles that `fit` in the queue.
    fn queue_land(&mut self, fits: impl Fn(&Plot, f32) -> bool) {
        let mut queue = std::mem::take(&mut self.queue);
        select(&mut queue, self.land.iter().copied(), |tile| {
            fits(&self.map.plots[tile as usize], self.latitude(tile))
        });
        self.queue = queue;
    }

    /// Moves the `count` tiles where the field is highest to the front of the queue, and returns
    /// how many that is.
    fn bring_forward(&mut self, count: usize) -> usize {
        if count < self.queue.len() {
            self.queue.select_nth_unstable_by(count, |&a, &b| {
                self.field[b as usize].total_cmp(&self.field[a as usize])
            });
        }
        count.min(self.queue.len())
    }

    fn change_highest(&mut self, count: usize, change: impl Fn(&mut Plot)) {
        let count = self.bring_forward(count);
        self.queue[..count].iter().for_each(|&tile| change(&mut self.map.plots[tile as usize]));
    }

    /// Changes `count` queued tiles chosen at random.
    fn change_any(&mut self, count: usize, change: impl Fn(&mut Plot), stream: &mut Stream) {
        for _ in 0..count.min(self.queue.len()) {
            let tile = self.queue.swap_remove(stream.below(self.queue.len()));
            change(&mut self.map.plots[tile as usize]);
        }
    }
}

/// Bell-shaped about 0, with a standard deviation of 1.
fn scatter(stream: &mut Stream) -> f64 {
    2.0 * (stream.unit() + stream.unit() + stream.unit()) - 3.0
}

/// Fills `list` with the tiles that `fit`, without a branch to mispredict.
fn select(
    list: &mut Vec<TileId>,
    tiles: impl ExactSizeIterator<Item = TileId>,
    fits: impl Fn(TileId) -> bool,
) {
    list.resize(tiles.len(), 0);
    let mut kept = 0;
    for tile in tiles {
        list[kept] = tile;
        kept += usize::from(fits(tile));
    }
    list.truncate(kept);
}
