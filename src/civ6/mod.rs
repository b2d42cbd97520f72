//! Civilization VI's maps, resource placement and start positions.
//!
//! `scenario` turns settings and `rules` into a [`Case`]. [`MapSampler::play`] then takes each
//! replicate through the stages, a folder each: `generate`, `place`, `starts`, `report`.

mod case;
mod generate;
mod map;
mod place;
mod report;
mod rules;
mod scenario;
mod sqlite;
mod starts;
mod vocabulary;
mod warning;

use std::borrow::Cow;
use std::sync::Arc;

pub use case::Case;
use case::MapSource;
use generate::TerrainOptions;
use map::{Grid, Map};
use place::{Placement, Plan, Sites};
use report::{Counts, FinishedMap, Rows};
pub use report::{RowWords, inspect};
pub use rules::{BUILT_IN, Rules};
pub use scenario::{MapSettings, Settings};
use starts::PlacedStarts;
pub use vocabulary::{Abundance, Class, MapType, Size};

use crate::model::{Context, Key, Model, Raster, Sampler, Section, Setup, Unknown};
use crate::random::Stream;
use crate::stats::{Metric, Observation};

/// One thread's memory: the latest map with its resources and starts.
struct MapSampler<'a> {
    model: &'a MapModel<'a>,
    /// Borrowed from the model, unless each replicate has fresh terrain.
    map: Option<Cow<'a, Map>>,
    sites: Cow<'a, Sites>,
    placement: Placement,
    starts: PlacedStarts,
    counts: Counts,
}

impl MapSampler<'_> {
    /// One replicate.
    fn play(&mut self, stream: &mut Stream) -> FinishedMap<'_> {
        let MapModel { case, plan, terrain, .. } = self.model;
        if let Terrain::Fresh { options, grid } = terrain {
            let map = generate::generate(options, grid, stream);
            self.sites.to_mut().survey(plan, &map);
            self.counts.survey(&map, &self.sites);
            self.map = Some(Cow::Owned(map));
        }
        let map = self.map.as_deref().expect("the terrain is fixed or was just made");
        match terrain {
            Terrain::Fixed { kept: Some(kept), .. } => self.placement.keep(plan, &map.grid, kept),
            _ => self.placement.fill(plan, &map.grid, &self.sites, stream),
        }
        if let Some(options) = &case.starts {
            let authors = case.source.file().map_or(&[][..], |file| &file.starts);
            self.starts =
                starts::place(options, plan, map, authors, &mut self.placement.board, stream);
        }
        self.counts.take(plan, map, &self.placement.board, &self.starts);
        let Self { sites, placement, starts, counts, .. } = self;
        FinishedMap { case, plan, map, sites, placement, starts, counts }
    }
}

impl Sampler for MapSampler<'_> {
    fn replicate(&mut self, stream: &mut Stream, observations: &mut [Observation]) {
        Rows::of(&self.play(stream)).read(observations);
    }
}

/// What is known of the terrain before a replicate is played.
enum Terrain {
    Fresh {
        options: TerrainOptions,
        grid: Arc<Grid>,
    },
    /// `kept` are the author's resources, each by its tile and its index, if they are kept.
    Fixed {
        kept: Option<Vec<(usize, usize)>>,
    },
}

/// A case ready to play.
struct MapModel<'a> {
    case: &'a Case,
    plan: Plan,
    terrain: Terrain,
    /// On a fixed map, these serve every replicate.
    sites: Sites,
    metrics: Vec<Metric>,
}

impl<'a> MapModel<'a> {
    fn new(case: &'a Case) -> Self {
        let plan = case.plan();
        let mut sites = Sites::default();
        let terrain = match &case.source {
            MapSource::Generated(options) => {
                Terrain::Fresh { options: *options, grid: generate::grid(options) }
            }
            MapSource::File { file, keeps_resources } => {
                sites.survey(&plan, &file.map);
                Terrain::Fixed { kept: keeps_resources.then(|| plan.known_resources(file)) }
            }
        };
        let metrics = report::metrics(case, &plan, &sites);
        Self { case, plan, terrain, sites, metrics }
    }

    fn map_sampler(&self) -> MapSampler<'_> {
        let map = self.case.source.file().map(|file| &file.map);
        let mut counts = Counts::new(&self.plan, 0);
        if let Some(map) = map {
            counts.survey(map, &self.sites);
        }
        MapSampler {
            model: self,
            map: map.map(Cow::Borrowed),
            sites: Cow::Borrowed(&self.sites),
            placement: Placement::new(&self.plan),
            starts: PlacedStarts::default(),
            counts,
        }
    }
}

impl Model for MapModel<'_> {
    fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    fn why_never(&self, key: &Key) -> Option<String> {
        report::why_never(self.case, &self.plan, &self.sites, key)
    }

    fn sampler(&self) -> Box<dyn Sampler + '_> {
        Box::new(self.map_sampler())
    }
}

impl Setup for Case {
    fn prepare(&self) -> Box<dyn Model + '_> {
        Box::new(MapModel::new(self))
    }

    fn cost(&self) -> u64 {
        let starts = if self.starts.is_some() { 40 } else { 0 };
        let tiles = self.source.tiles() as u64;
        match self.source {
            MapSource::File { .. } => (6 + starts) * tiles,
            // The noise is the same size on every map.
            MapSource::Generated(_) => 500_000 + (200 + starts) * tiles,
        }
    }

    fn context(&self) -> Context {
        report::context(self)
    }

    fn watch(&mut self, metric: &str, subject: &str) -> Result<Key, Unknown> {
        report::find_row(self, metric, subject)
    }

    fn explain(&self, stream: &mut Stream) -> Vec<Section> {
        report::explain(&MapModel::new(self).map_sampler().play(stream))
    }

    fn picture(&self, stream: &mut Stream) -> Raster {
        report::picture(&MapModel::new(self).map_sampler().play(stream))
    }

    fn tiles(&self, stream: &mut Stream) -> Section {
        report::tiles(&MapModel::new(self).map_sampler().play(stream))
    }
}
