//! Civilization VI's maps and resource placement.
//!
//! `scenario` turns settings and `rules` into a [`Case`]. [`MapSampler::play`] then takes each
//! replicate through the stages, one folder each.

mod case;
mod generate;
mod map;
mod place;
mod report;
mod rules;
mod scenario;
mod vocabulary;
mod warning;

use std::borrow::Cow;

pub use case::Case;
use case::MapSource;
use generate::Generator;
use map::Map;
pub use map::{MAX_MAP_BYTES, MapFile};
use place::{Placement, Plan, Sites};
use report::{Counts, FinishedMap};
pub use rules::{BUILT_IN, Rules};
pub use scenario::Settings;
use vocabulary::SeaLevel;
pub use vocabulary::{Abundance, Class, MapType, Size};
#[allow(unused_imports, reason = "the wiki's tables are about to use it")]
pub use {scenario::MapSettings, vocabulary::Starts};

use crate::input::same_word;
use crate::model::{Context, Key, Model, Raster, Sampler, Section, Setup, Unknown};
use crate::random::{self, Stream};
use crate::stats::{Metric, Observation};

/// One thread's memory: the latest map with its resources.
struct MapSampler<'a> {
    plan: &'a Plan,
    terrain: TerrainSource<'a>,
    sites: Cow<'a, Sites>,
    placement: Placement,
    counts: Counts,
}

enum TerrainSource<'a> {
    Fixed(&'a Map),
    Fresh(Box<Generator>),
}

impl<'a> MapSampler<'a> {
    /// One replicate: generate the terrain, place the resources, count them.
    fn play(&mut self, stream: &mut Stream) -> FinishedMap<'_> {
        let is_fixed = matches!(self.terrain, TerrainSource::Fixed(_));
        let map = match &mut self.terrain {
            TerrainSource::Fixed(map) => *map,
            TerrainSource::Fresh(generator) => {
                generator.generate(stream);
                self.sites.to_mut().survey(self.plan, &generator.map);
                &generator.map
            }
        };
        self.placement.fill(self.plan, map, &self.sites, stream);
        self.counts.count(self.plan, map, &self.sites, &self.placement);
        FinishedMap {
            plan: self.plan,
            map,
            sites: &self.sites,
            placement: &self.placement,
            counts: &self.counts,
            is_fixed,
        }
    }

    fn new(case: &'a Case) -> Self {
        let mut sites = Sites::default();
        if let MapSource::File(file) = &case.source {
            sites.survey(&case.plan, &file.map);
        }
        Self::with_sites(case, Cow::Owned(sites))
    }

    fn with_sites(case: &'a Case, sites: Cow<'a, Sites>) -> Self {
        let terrain = match &case.source {
            MapSource::File(file) => TerrainSource::Fixed(&file.map),
            MapSource::Generated(recipe) => TerrainSource::Fresh(Box::new(Generator::new(*recipe))),
        };
        Self {
            plan: &case.plan,
            terrain,
            sites,
            placement: Placement::default(),
            counts: Counts::default(),
        }
    }
}

impl Sampler for MapSampler<'_> {
    fn replicate(&mut self, stream: &mut Stream, observations: &mut [Observation]) {
        self.play(stream).emit(&mut observations.iter_mut());
    }
}

/// A case ready to play.
struct MapModel<'a> {
    case: &'a Case,
    /// On a fixed map, these serve every replicate.
    sites: Sites,
    metrics: Vec<Metric>,
}

impl<'a> MapModel<'a> {
    fn new(case: &'a Case) -> Self {
        let mut sampler = MapSampler::new(case);
        let mut metrics = Vec::<Metric>::new();
        sampler.play(&mut random::stream(0, 0)).emit(&mut metrics);
        if let MapSource::Generated(recipe) = case.source
            && (recipe.width, recipe.height) == Size::Standard.dimensions()
            && (recipe.sea_level, recipe.continents, recipe.expansion_features)
                == (SeaLevel::Normal, Size::Standard.continents(), true)
        {
            for metric in metrics.iter_mut().filter(|metric| metric.name == "terrain") {
                metric.reference = generate::reference(recipe.kind, &metric.subject);
            }
        }
        Self { case, sites: sampler.sites.into_owned(), metrics }
    }
}

impl Model for MapModel<'_> {
    fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    fn sampler(&self) -> Box<dyn Sampler + '_> {
        Box::new(MapSampler::with_sites(self.case, Cow::Borrowed(&self.sites)))
    }
}

impl Setup for Case {
    fn prepare(&self) -> Box<dyn Model + '_> {
        Box::new(MapModel::new(self))
    }

    fn cost(&self) -> u64 {
        match &self.source {
            MapSource::File(file) => 5 * file.map.grid.tiles() as u64,
            MapSource::Generated(recipe) => 120 * (recipe.width * recipe.height) as u64,
        }
    }

    fn context(&self) -> Context {
        report::context(self)
    }

    fn watch(&mut self, metric: &str, subject: &str) -> Result<Key, Unknown> {
        let metrics = MapModel::new(self).metrics;
        let subject = self
            .plan
            .resources
            .iter()
            .find(|(_, resource)| resource.name_zh == subject)
            .map_or(subject, |(name, _)| name);
        let rows: Vec<_> = metrics.iter().filter(|row| same_word(&row.name, metric)).collect();
        match rows.iter().find(|row| same_word(&row.subject, subject)) {
            Some(row) => Ok(Key::new(&row.name, &row.subject)),
            None if rows.is_empty() => {
                Err(Unknown::Metric(metrics.iter().map(|row| row.name.to_string()).collect()))
            }
            None => Err(Unknown::Subject(rows.iter().map(|row| row.subject.to_string()).collect())),
        }
    }

    fn explain(&self, stream: &mut Stream) -> Vec<Section> {
        report::explain(&MapSampler::new(self).play(stream))
    }

    fn picture(&self, stream: &mut Stream) -> Raster {
        report::picture(&MapSampler::new(self).play(stream))
    }

    fn tiles(&self, stream: &mut Stream) -> Section {
        report::tiles(&MapSampler::new(self).play(stream))
    }
}
