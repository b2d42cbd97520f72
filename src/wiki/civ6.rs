//! Civilization VI's built-in tables. All but the script's own numbers are sampled.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::Deserialize;

use super::draft::{self, Draft, Finished};
use super::rule_sets::RuleSetName;
use crate::civ6::{Abundance, Case, Class, MapSettings, MapType, Rules, Size};
use crate::input::{Loader, Result, Word, embedded_csv};
use crate::output::Cell;
use crate::stats::{Confidence, Estimate, Metric};
use crate::study;
use crate::tables::{Figure, Language, NumberFormat, Sample, Words};

/// Enough for most counts to be known to the nearest tile.
const MAPS: u64 = 100;
/// Enough for the chances near a start, of which each map has eight, to be known to a whole percent.
const MAPS_FOR_STARTS: u64 = 300;
/// Enough for any chance to be known to a whole percent.
const MAPS_FOR_CHANCES: u64 = 2600;
const WHOLE_PERCENT: NumberFormat = NumberFormat { places: Some(0), ..NumberFormat::PERCENT };
const SEED: u64 = 1;
const CONFIDENCE: Confidence = Confidence(0.95);

/// The names of the page's tables, in order.
pub const TABLES: [&str; 7] = [
    "resources-by-type",
    "resources-by-size",
    "resources-by-abundance",
    "near-a-start",
    "luxury-chances",
    "sea-luxuries",
    "headlines",
];

/// The options of a set of maps, and how many of them are made.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Maps {
    kind: MapType,
    size: Size,
    abundance: Abundance,
    has_starts: bool,
    count: u64,
}

impl Maps {
    const USUAL: Self = Self {
        kind: MapType::Pangaea,
        size: Size::Standard,
        abundance: Abundance::Standard,
        has_starts: false,
        count: MAPS,
    };
}

type Estimates = Rc<Vec<(Metric, Estimate)>>;

/// A rule set, with the maps made under it so far.
pub struct Tables {
    name: RuleSetName,
    rules: Arc<Rules>,
    simplified_names: IndexMap<String, String>,
    /// Each set of maps is made once, however many tables and languages show it.
    played: RefCell<HashMap<Maps, Estimates>>,
}

impl Tables {
    pub fn load(name: RuleSetName, loader: &Loader<'_>) -> Result<Self> {
        let rules = Rules::load(&name.document, loader)?;
        let names = rules.set.resources.iter().map(|(name, it)| (name.clone(), it.name_zh.clone()));
        Ok(Self { simplified_names: names.collect(), name, rules, played: RefCell::default() })
    }

    /// Nothing if there is no such table.
    pub fn table(&self, name: &str, language: Language) -> Option<Finished> {
        let words = draft::words(language).with_resources(&self.simplified_names);
        let mut table = Builder {
            tables: self,
            words,
            draft: Draft::new(name, &self.name, words),
            format: NumberFormat::PLAIN,
            sample: Sample::default(),
        };
        let starts =
            if name == "near-a-start" { "caveat:start-biases" } else { "caveat:before-starts" };
        table.draft.remarks(&["usual-map-note", "caveat:generated-maps", starts]);
        let usual = Maps::USUAL;
        match name {
            "resources-by-type" => table.counts("key:type", |kind| Maps { kind, ..usual }),
            "resources-by-size" => table.counts("key:size", |size| Maps { size, ..usual }),
            "resources-by-abundance" => {
                table.counts("key:abundance", |abundance| Maps { abundance, ..usual });
            }
            "near-a-start" => table.near_a_start(),
            "luxury-chances" => table.luxury_chances(),
            "sea-luxuries" => table.sea_luxuries(),
            "headlines" => table.headlines(),
            _ => return None,
        }
        let sample = table.sample.remark(table.format.style, None, &CONFIDENCE.percent(), &words);
        table.draft.line(sample);
        Some(table.draft.finish())
    }

    fn play(&self, maps: Maps) -> Estimates {
        if let Some(estimates) = self.played.borrow().get(&maps) {
            return Rc::clone(estimates);
        }
        let settings = MapSettings {
            kind: Some(maps.kind),
            size: Some(maps.size),
            abundance: Some(maps.abundance),
            place_starts: maps.has_starts,
            ..MapSettings::default()
        };
        let (case, _) = Case::generated(settings, &self.rules, &self.name.name);
        let estimates = Rc::new(study::estimate(Box::new(case), SEED, maps.count));
        self.played.borrow_mut().insert(maps, Rc::clone(&estimates));
        estimates
    }

    /// The resources of a class that are in the game.
    fn resources(&self, class: Class) -> impl Iterator<Item = &str> {
        let resources = self.rules.set.resources.iter().filter(move |(_, resource)| {
            resource.class == class && resource.enabled && !resource.later_dlc
        });
        resources.map(|(name, _)| name.as_str())
    }
}

/// A row of the published article's figures, which are quotas.
#[derive(Deserialize)]
struct Published {
    subject: String,
    placed_metric: String,
    pangaea: u32,
    lakes: u32,
}

/// One table in one language.
struct Builder<'a> {
    tables: &'a Tables,
    words: Words<'a>,
    draft: Draft<'a>,
    format: NumberFormat,
    sample: Sample,
}

impl Builder<'_> {
    fn cell(&mut self, maps: Maps, metric: &str, subject: &str) -> Cell {
        let estimates = self.tables.play(maps);
        let row = estimates.iter().find(|(row, _)| row.is(metric, subject));
        let figure = row.map_or(Figure::Unknown, |(row, estimate)| Figure::of(row, estimate));
        self.sample.add(figure);
        self.format.cell(figure, &self.words)
    }

    /// A row for each value of one map option.
    fn counts<W: Word>(&mut self, heading: &str, maps_with: impl Fn(W) -> Maps) {
        let classes = [Class::Luxury, Class::Strategic, Class::Bonus].map(Class::name);
        self.draft.row_headings(&[heading]);
        self.draft.columns(&["key:class"], &classes);
        let mut columns: Vec<_> = classes.map(|class| ("class_count", class)).into();
        for resource in self.tables.resources(Class::Strategic) {
            self.draft.column(&["subject:strategic"], self.words.name(resource));
            columns.push(("count", resource));
        }
        for &option in W::ALL {
            let cell = |&(metric, subject)| self.cell(maps_with(option), metric, subject);
            let cells: Vec<Cell> = columns.iter().map(cell).collect();
            self.draft.row(self.words.label(option.name()), cells);
        }
    }

    fn near_a_start(&mut self) {
        const METRIC: &str = "start_presence_3";
        self.format = WHOLE_PERCENT;
        let mut subjects: Vec<&str> = self.tables.resources(Class::Strategic).collect();
        subjects.extend(["horses_and_iron", "horses_or_iron", "luxury"]);
        self.draft.row_headings(&["key:type"]);
        for subject in &subjects {
            self.draft.column(&[], self.words.subject(METRIC, subject));
        }
        for &kind in MapType::ALL {
            let maps = Maps { kind, has_starts: true, count: MAPS_FOR_STARTS, ..Maps::USUAL };
            let cells: Vec<Cell> = subjects.iter().map(|it| self.cell(maps, METRIC, it)).collect();
            self.draft.row(self.words.label(kind.name()), cells);
        }
    }

    fn luxury_chances(&mut self) {
        self.format = WHOLE_PERCENT;
        self.draft.remarks(&["no-ranking-note"]);
        self.draft.row_headings(&["resource"]);
        self.draft.columns(&[], &["chance"]);
        for resource in self.tables.resources(Class::Luxury) {
            let maps = Maps { count: MAPS_FOR_CHANCES, ..Maps::USUAL };
            let chance = self.cell(maps, "presence", resource);
            self.draft.row(self.words.name(resource), [chance]);
        }
    }

    fn sea_luxuries(&mut self) {
        let constants = &self.tables.rules.set.constants;
        self.draft.row_headings(&["key:size"]);
        for richness in 1..=constants.sea_luxury_kinds.len() {
            self.draft.column(&["key:sea_richness"], richness.to_string());
        }
        let mut placed = Cell::from(self.words.label("sea-placed"));
        if constants.rotate_sea_kinds {
            placed = placed.noting(self.words.label("sea-note"));
        }
        self.draft.column(&[], placed);
        for (index, &size) in Size::ALL.iter().enumerate() {
            let asked = constants.sea_luxury_kinds.iter().map(|by_size| by_size[index].0);
            let asked = asked.map(|kinds| Cell::figure(kinds.to_string(), kinds.into()));
            let placed = self.cell(Maps { size, ..Maps::USUAL }, "luxury_kinds", "sea");
            self.draft.row(self.words.label(size.name()), asked.chain([placed]));
        }
    }

    fn headlines(&mut self) {
        self.draft.row_headings(&["resource"]);
        for kind in ["pangaea", "lakes"] {
            let published = Cell::from(self.words.label("published"));
            self.draft.column(&[kind], published.noting(self.words.label("headlines-note")));
            self.draft.columns(&[kind], &["quota", "placed"]);
        }
        for row in embedded_csv::<Published>(include_str!("data/published-civ6.csv")) {
            let is_resource = row.placed_metric == "count";
            if is_resource && !self.tables.rules.set.resources.contains_key(&row.subject) {
                continue;
            }
            let mut cells = Vec::new();
            for (kind, published) in [(MapType::Pangaea, row.pangaea), (MapType::Lakes, row.lakes)]
            {
                let maps = Maps { kind, ..Maps::USUAL };
                cells.push(Cell::figure(published.to_string(), published.into()));
                cells.push(self.cell(maps, "quota", &row.subject));
                cells.push(self.cell(maps, &row.placed_metric, &row.subject));
            }
            self.draft.row(self.words.subject(&row.placed_metric, &row.subject), cells);
        }
    }
}
