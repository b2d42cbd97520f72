//! A Civilization VI case ready to play: one map after another.

use std::borrow::Cow;

use super::case::{Case, Source};
use super::generate::{self, Generator};
use super::map::Map;
use super::metrics::Rows;
use super::outcome::Outcome;
use super::place::{Placement, Sites};
use super::plan::Plan;
use super::vocabulary::{SeaLevel, Size};
use crate::model::{Model, Sampler};
use crate::random::Stream;
use crate::stats::{Metric, Observation};

pub struct Survey<'a> {
    case: &'a Case,
    /// On a fixed map, these serve every replicate.
    sites: Sites,
    metrics: Vec<Metric>,
}

impl<'a> Survey<'a> {
    pub fn new(case: &'a Case) -> Self {
        let (mut maps, mut metrics) = (Maps::new(case), Vec::<Metric>::new());
        maps.draw(&mut crate::random::stream(0, 0));
        maps.rows().emit(&mut metrics);
        if let Source::Generated(recipe) = case.source
            && (recipe.width, recipe.height) == Size::Standard.dimensions()
            && (recipe.sea_level, recipe.continents, recipe.expansion_features)
                == (SeaLevel::Normal, Size::Standard.continents(), true)
        {
            metrics.iter_mut().filter(|metric| metric.name == "terrain").for_each(|metric| {
                metric.reference = generate::reference(recipe.kind, &metric.subject)
            });
        }
        Self { case, sites: maps.sites.into_owned(), metrics }
    }
}

impl Model for Survey<'_> {
    fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    fn sampler(&self) -> Box<dyn Sampler + '_> {
        Box::new(Maps::with_sites(self.case, Cow::Borrowed(&self.sites)))
    }
}

enum Terrain<'a> {
    Fixed(&'a Map),
    Fresh(Box<Generator>),
}

impl Terrain<'_> {
    fn map(&self) -> &Map {
        match self {
            Self::Fixed(map) => map,
            Self::Fresh(generator) => &generator.map,
        }
    }
}

/// The latest map with its resources.
pub struct Maps<'a> {
    plan: &'a Plan,
    terrain: Terrain<'a>,
    pub sites: Cow<'a, Sites>,
    pub placement: Placement,
    pub outcome: Outcome,
}

impl<'a> Maps<'a> {
    pub fn new(case: &'a Case) -> Self {
        let mut sites = Sites::default();
        if let Source::File(file) = &case.source {
            sites.survey(&case.plan, &file.map);
        }
        Self::with_sites(case, Cow::Owned(sites))
    }

    fn with_sites(case: &'a Case, sites: Cow<'a, Sites>) -> Self {
        let terrain = match &case.source {
            Source::File(file) => Terrain::Fixed(&file.map),
            Source::Generated(recipe) => Terrain::Fresh(Box::new(Generator::new(*recipe))),
        };
        Self {
            plan: &case.plan,
            terrain,
            sites,
            placement: Placement::default(),
            outcome: Outcome::default(),
        }
    }

    pub fn map(&self) -> &Map {
        self.terrain.map()
    }

    pub fn draw(&mut self, stream: &mut Stream) {
        if let Terrain::Fresh(generator) = &mut self.terrain {
            generator.generate(stream);
            self.sites.to_mut().survey(self.plan, &generator.map);
        }
        let map = self.terrain.map();
        self.placement.fill(self.plan, map, &self.sites, stream);
        self.outcome.count(self.plan, map, &self.sites, &self.placement);
    }

    fn rows(&self) -> Rows<'_> {
        let is_fixed = matches!(self.terrain, Terrain::Fixed(_));
        Rows {
            plan: self.plan,
            map: self.map(),
            sites: &self.sites,
            placement: &self.placement,
            outcome: &self.outcome,
            is_fixed,
        }
    }
}

impl Sampler for Maps<'_> {
    fn replicate(&mut self, stream: &mut Stream, observations: &mut [Observation]) {
        self.draw(stream);
        self.rows().emit(&mut observations.iter_mut());
    }
}
