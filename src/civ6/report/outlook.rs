//! What can be said of a case's rows before any map is made: which are certain, and how large a
//! step each can take. None of it affects a map or an estimate; it only sizes the intervals.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::civ6::case::{Case, MapSource};
use crate::civ6::generate::TerrainOptions;
use crate::civ6::place::{Plan, Sites};
use crate::civ6::vocabulary::{Abundance, Class, MapType, Realm};
use crate::input::embedded_csv;

/// A terrain statistic's mean over Standard maps from the game's own scripts.
fn scripts_figure(map_type: MapType, subject: &str) -> Option<f64> {
    #[derive(Deserialize)]
    struct Figure {
        map_type: MapType,
        subject: String,
        mean: f64,
    }
    static FIGURES: LazyLock<Vec<Figure>> =
        LazyLock::new(|| embedded_csv(include_str!("../data/script-figures.csv")).collect());
    let mut figures = FIGURES.iter();
    figures
        .find(|figure| figure.map_type == map_type && figure.subject == subject)
        .map(|figure| figure.mean)
}

/// A case, with the sites of its map if that is fixed.
#[derive(Clone, Copy)]
pub struct Outlook<'a> {
    pub case: &'a Case,
    pub plan: &'a Plan,
    pub sites: &'a Sites,
}

impl Outlook<'_> {
    pub fn is_fixed(&self) -> bool {
        self.case.source.file().is_some()
    }

    /// The game's own figure for a terrain statistic, if it was measured with this case's options.
    pub fn scripts_figure(&self, subject: &str) -> Option<f64> {
        match self.case.source {
            MapSource::Generated(options)
                if options == TerrainOptions::standard(options.map_type) =>
            {
                scripts_figure(options.map_type, subject).filter(|&mean| mean > 0.0)
            }
            _ => None,
        }
    }

    /// It takes part in no phase, or this terrain has no tile for it.
    pub fn is_impossible(&self, resource: usize) -> bool {
        let placed = self.plan.of_class(self.plan.class(resource));
        let possible = if self.is_fixed() { placed & self.sites.possible } else { placed };
        possible & 1 << resource == 0
    }

    /// Whether a land phase is asked for the same number of tiles on every map.
    pub fn has_fixed_quota(&self, class: Class) -> bool {
        let constants = &self.plan.constants;
        let is_by_size_alone = match class {
            Class::Luxury => constants.spend_unplaceable_luxuries,
            Class::Strategic => {
                let continents = self.sites.census.continents.len();
                self.plan.weighted_continents(continents).is_none_or(|weighted| {
                    weighted == 0 || (weighted >= continents && constants.weights_are_even())
                })
            }
            Class::Bonus => false,
        };
        self.is_fixed() && self.plan.options.abundance != Abundance::Random && is_by_size_alone
    }

    /// About how many tiles of some kind the map has: `counted` if it is fixed.
    fn tiles(&self, subject: &str, counted: u32) -> f64 {
        let MapSource::Generated(options) = self.case.source else { return counted.into() };
        let standard = TerrainOptions::standard(options.map_type);
        let scale =
            (options.width * options.height) as f64 / (standard.width * standard.height) as f64;
        scripts_figure(options.map_type, subject).unwrap_or_default() * scale
    }

    /// At least 1.
    pub fn land(&self) -> f64 {
        self.tiles("land_tiles", self.sites.census.land).max(1.0)
    }

    /// About how far a terrain statistic moves at one turn of chance: by a tile, or by a land mass
    /// that changes its continent.
    pub fn terrain_step(&self, subject: &str, unit: &str) -> f64 {
        match unit {
            "percent" if subject.ends_with("_continent_percent") => 20.0,
            "percent" => 100.0 / self.land(),
            _ => 1.0,
        }
    }

    /// About how many tiles a resource gains or loses at one turn of chance. A luxury is on a map
    /// with its whole quota or not at all.
    pub fn bunch(&self, resource: usize) -> f64 {
        let Self { case, plan, sites } = *self;
        if plan.class(resource) != Class::Luxury {
            return 1.0;
        }
        let t = plan.constants.abundance.0;
        let continent = match case.source {
            MapSource::Generated(options) => {
                // The largest continent is about half as large again as the average one.
                self.land() * (1.5 / options.continents as f64).min(1.0)
            }
            MapSource::File { .. } => {
                sites.census.continents.iter().max().map_or(0.0, |&tiles| tiles.into())
            }
        };
        let takes_part = |realm| plan.phase(Class::Luxury, realm) & 1 << resource != 0;
        let mut bunch: f64 = 1.0;
        if takes_part(Realm::Land) {
            bunch = bunch.max(plan.luxury_quota(t, continent as u32));
        }
        if takes_part(Realm::Sea) && plan.sea_kinds(Class::Luxury) > 0 {
            let coast = self.tiles("coast_tiles_not_near_ice", sites.census.ice_free_coast);
            bunch = bunch.max(plan.sea_quota(t, coast as u32, Class::Luxury));
        }
        bunch
    }
}
