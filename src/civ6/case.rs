//! A validated Civilization VI case.

use std::sync::Arc;

use indexmap::IndexSet;

use super::generate::{Recipe, Style};
use super::map::{MAX_MAP_BYTES, MOST_CONTINENTS_SERVED, MapFile};
use super::plan::{Plan, Realm};
use super::rules::{BUILT_IN, Rules, futile_changes};
use super::settings::{MapSettings, Settings};
use super::survey::{Maps, Survey};
use super::vocabulary::{Class, MapType, SeaLevel, Size};
use super::{explain, picture};
use crate::input::{Loader, Node, Result, Whole, rules_name, same_word};
use crate::model::{Context, Key, Model, Raster, Section, Setup, Unknown};
use crate::random::Stream;

pub enum Source {
    File(Arc<MapFile>),
    Generated(Recipe),
}

pub struct Case {
    pub plan: Plan,
    pub source: Source,
    rules_name: String,
    caveat: Option<String>,
    warnings: Vec<String>,
}

impl Case {
    /// Also returns the settings with their defaults filled in. `others` are the scenario's common keys.
    pub fn new(document: &Node, others: &[&str], loader: &Loader<'_>) -> Result<(Self, Settings)> {
        let rules = Rules::load(document, loader)?;
        let document = &rules.beneath(document, loader)?;
        let mut settings: Settings = document.read_beside(others)?;
        if settings.constants.bonus_percent() < 0.0 {
            return Err(document.error_at(
                "constants",
                "out of range: `luxury_percent` and `strategic_percent` add up to more than 100",
            ));
        }
        let mut warnings = Vec::new();
        let (source, size, sea_richness) = if settings.map.file.is_some() {
            let file = loader.open(document, "map.file", MAX_MAP_BYTES, MapFile::parse)?;
            let unused = ["type", "sea_level", "width", "height", "continents"]
                .into_iter()
                .filter(|key| document.get(&format!("map.{key}")).is_some());
            warnings.extend(
                unused
                    .map(|key| format!("`map.file` overrides `map.{key}`."))
                    .chain(file.stateless_warning()),
            );
            let size = *settings.map.size.get_or_insert(file.size);
            (Source::File(file), size, 3)
        } else {
            let (recipe, size) = recipe(&mut settings.map, settings.constants.expansion_features);
            if matches!(recipe.kind, MapType::InlandSea | MapType::SevenSeas)
                && recipe.sea_level != SeaLevel::Normal
            {
                warnings.push(format!(
                    "`map.sea_level` cannot affect the result: `{}` has no such option.",
                    recipe.kind
                ));
            }
            (Source::Generated(recipe), size, Style::of(recipe.kind).sea_richness)
        };
        let plan = Plan::new(&mut settings, size, sea_richness);
        if settings.map.dlc && !plan.resources.iter().any(|(_, resource)| resource.later_dlc) {
            warnings.push("`map.dlc` cannot affect the result: these rules have no resources from later packs.".to_owned());
        }
        warnings.extend(shortages(&plan, &source));
        let rules_name = rules_name(document, BUILT_IN);
        let mut futile: IndexSet<_> =
            futile_changes(&rules.set, &settings, &plan).into_iter().collect();
        if !BUILT_IN.iter().any(|(name, _)| same_word(name, &rules_name)) {
            futile.extend(futile_changes(&rules.nearest_built_in(loader)?.set, &settings, &plan));
        }
        warnings.extend(futile);
        Ok((
            Self { plan, source, rules_name, caveat: rules.set.caveat.clone(), warnings },
            settings,
        ))
    }

    /// The very map that a replicate with this stream plays.
    fn sample<T>(&self, stream: &mut Stream, show: impl FnOnce(&Maps<'_>) -> T) -> T {
        let mut maps = Maps::new(self);
        maps.draw(stream);
        show(&maps)
    }
}

/// Warnings of what runs out on a map with many continents.
fn shortages(plan: &Plan, source: &Source) -> Vec<String> {
    let continents = match source {
        Source::File(file) => file.map.continents.len(),
        Source::Generated(recipe) => recipe.continents,
    };
    let mut warnings = Vec::new();
    if let Some(weighted) = plan.weighted_continents(continents).filter(|&some| some < continents) {
        warnings.push(format!("The strategic weights run out: {} of the {continents} continents get just one tile of each strategic resource.", continents - weighted));
    }
    let kinds = plan.phase(Class::Luxury, Realm::Land).count_ones() as usize;
    let served = kinds.div_ceil(plan.constants.luxuries_per_continent.0.max(1) as usize);
    if continents > served.max(MOST_CONTINENTS_SERVED) {
        warnings.push(format!(
            "The land luxuries run out after {served} of the {continents} continents."
        ));
    }
    warnings
}

fn recipe(map: &mut MapSettings, expansion_features: bool) -> (Recipe, Size) {
    let (usual_width, usual_height) = map.size.unwrap_or(Size::Standard).dimensions();
    let width = map.width.get_or_insert(Whole(usual_width as i32)).0 as usize;
    let height = map.height.get_or_insert(Whole(usual_height as i32)).0 as usize;
    let size = *map.size.get_or_insert(Size::nearest(width * height));
    let continents = map.continents.get_or_insert(Whole(size.continents() as i32)).0 as usize;
    let (kind, sea_level) =
        (*map.kind.get_or_insert(MapType::Pangaea), *map.sea_level.get_or_insert(SeaLevel::Normal));
    (Recipe { kind, sea_level, width, height, continents, expansion_features }, size)
}

impl Setup for Case {
    fn prepare(&self) -> Box<dyn Model + '_> {
        Box::new(Survey::new(self))
    }

    fn cost(&self) -> u64 {
        match &self.source {
            Source::File(file) => 5 * file.map.grid.tiles() as u64,
            Source::Generated(recipe) => 120 * (recipe.width * recipe.height) as u64,
        }
    }

    fn context(&self) -> Context {
        let mut notes = vec!["Counts are taken before the game places starts, which clears those tiles and adds a few resources near them.".to_owned()];
        if matches!(self.source, Source::Generated(_)) {
            notes.push(
                "The terrain is a statistical stand-in for the game's, not a seed-for-seed copy, and the intervals do not include that difference. \
                 On Standard Pangaea, Lakes and Continents its land and continent tiles lie within 1% of the game's scripts and its ice-free coast within 5%; \
                 other types and sizes are matched on their share of water only."
                    .to_owned(),
            );
        }
        notes.extend(self.caveat.clone());
        let lead = ["luxury", "strategic", "bonus"].map(|class| Key::new("class_count", class));
        let assumes = "before starts are placed".to_owned();
        Context {
            rules: self.rules_name.clone(),
            assumes,
            headline: lead[0].clone(),
            lead: lead.into(),
            notes,
            warnings: self.warnings.clone(),
            hours: None,
            has_spots: false,
        }
    }

    fn watch(&mut self, metric: &str, subject: &str) -> Result<Key, Unknown> {
        let survey = Survey::new(self);
        let subject = self
            .plan
            .resources
            .iter()
            .find(|(_, resource)| resource.name_zh == subject)
            .map_or(subject, |(name, _)| name);
        let rows: Vec<_> =
            survey.metrics().iter().filter(|row| same_word(&row.name, metric)).collect();
        match rows.iter().find(|row| same_word(&row.subject, subject)) {
            Some(row) => Ok(Key::new(&row.name, &row.subject)),
            None if rows.is_empty() => Err(Unknown::Metric(
                survey.metrics().iter().map(|row| row.name.to_string()).collect(),
            )),
            None => Err(Unknown::Subject(rows.iter().map(|row| row.subject.to_string()).collect())),
        }
    }

    fn explain(&self, stream: &mut Stream) -> Vec<Section> {
        self.sample(stream, |maps| explain::sections(self, maps))
    }

    fn picture(&self, stream: &mut Stream) -> Raster {
        self.sample(stream, |maps| picture::raster(&self.plan, maps.map(), &maps.placement.board))
    }

    fn tiles(&self, stream: &mut Stream) -> Section {
        self.sample(stream, |maps| picture::tiles(&self.plan, maps.map(), &maps.placement.board))
    }
}
