//! Civilization VI's tables.

use super::{Chosen, Draft, Language};
use crate::civ6::{Abundance, Class, MapType, Rules, Size};
use crate::input::Word;
use crate::model::Key;
use crate::output::number::with_interval;
use crate::study::{Error, Results};

const MAPS: usize = 400;
/// The types whose terrain is calibrated to the game's.
const CALIBRATED: [MapType; 3] = [MapType::Pangaea, MapType::Lakes, MapType::Continents];

pub struct Evidence {
    by_type: Results,
    by_size: Results,
    by_abundance: Results,
    low_lakes: Results,
}

impl Evidence {
    pub fn gather(chosen: &Chosen<Rules>) -> Result<Self, Error> {
        fn sweep<W: Word>(key: &str) -> String {
            format!(
                "sweep.'map.{key}' = {:?}",
                W::ALL.iter().map(|word| word.name()).collect::<Vec<_>>()
            )
        }
        let simulate = |settings: &str| {
            chosen.simulate(&format!("game = 'civ6'\nrun.replicates = {MAPS}\n{settings}"))
        };
        Ok(Self {
            by_type: simulate(&sweep::<MapType>("type"))?,
            by_size: simulate(&sweep::<Size>("size"))?,
            by_abundance: simulate(&sweep::<Abundance>("abundance"))?,
            low_lakes: simulate("map = { type = 'lakes', sea_level = 'low' }")?,
        })
    }
}

struct Builder<'a> {
    chosen: &'a Chosen<Rules>,
    evidence: &'a Evidence,
    language: Language,
}

pub fn tables(chosen: &Chosen<Rules>, evidence: &Evidence, language: Language) -> Vec<Draft> {
    let builder = Builder { chosen, evidence, language };
    vec![
        builder.counts("resources-by-type", &evidence.by_type),
        builder.counts("resources-by-size", &evidence.by_size),
        builder.counts("resources-by-abundance", &evidence.by_abundance),
        builder.luxury_chances(),
        builder.sea_luxuries(),
        builder.headlines(),
    ]
}

impl Builder<'_> {
    fn draft(&self, name: &'static str) -> Draft {
        let mut draft =
            Draft::new(name, &self.chosen.name, self.language).noting(&["interval-note"]);
        draft.table.caption.notes.push(self.language.phrase("maps-note", &[&MAPS.to_string()]));
        draft
    }

    fn cell(&self, results: &Results, case: usize, metric: &str, subject: &str) -> String {
        let (scale, suffix) = if metric == "presence" { (100.0, "%") } else { (1.0, "") };
        results.get(case, &Key::new(metric, subject)).map_or_else(
            || self.language.label("n/a").to_owned(),
            |(_, estimate)| with_interval(estimate, scale, suffix),
        )
    }

    /// The key and the display name of each resource of a class that is in the game.
    fn resources(&self, class: Class) -> impl Iterator<Item = (&str, String)> {
        let resources = self.chosen.rules.set.resources.iter().filter(move |(_, resource)| {
            resource.class == class && resource.enabled && !resource.later_dlc
        });
        resources
            .map(|(name, resource)| (name.as_str(), self.language.name(name, &resource.name_zh)))
    }

    fn counts(&self, name: &'static str, results: &Results) -> Draft {
        let (outline, classes) = (&results.outline, ["luxury", "strategic", "bonus"]);
        let mut draft =
            self.draft(name).columns("", &[&outline.columns[0]]).columns("class", &classes);
        self.resources(Class::Strategic).for_each(|(_, label)| draft.column("strategics", label));
        for (index, case) in results.cases.iter().enumerate() {
            let rows = classes
                .into_iter()
                .map(|class| ("class_count", class))
                .chain(self.resources(Class::Strategic).map(|(resource, _)| ("count", resource)));
            draft.row(
                self.language.label(&case.outline.values[0]),
                rows.map(|(metric, subject)| self.cell(results, index, metric, subject)),
            );
        }
        draft
    }

    fn luxury_chances(&self) -> Draft {
        let mut draft = self
            .draft("luxury-chances")
            .columns("", &["resource"])
            .columns("map.type", &CALIBRATED.map(Word::name));
        for (resource, label) in self.resources(Class::Luxury) {
            draft.row(
                label,
                CALIBRATED.map(|kind| {
                    self.cell(&self.evidence.by_type, kind as usize, "presence", resource)
                }),
            );
        }
        draft
    }

    fn sea_luxuries(&self) -> Draft {
        let constants = &self.chosen.rules.set.constants;
        let mut draft = self
            .draft("sea-luxuries")
            .noting(if constants.rotate_sea_kinds { &["sea-note"] } else { &[] })
            .columns("", &["map.size"]);
        (1..=constants.sea_luxury_kinds.len())
            .for_each(|richness| draft.column("sea-richness", richness.to_string()));
        draft = draft.columns("", &["sea-placed"]);
        for &size in Size::ALL {
            let asked = constants
                .sea_luxury_kinds
                .iter()
                .map(|by_size| by_size[size as usize].0.to_string());
            draft.row(
                self.language.label(size.name()),
                asked.chain([self.cell(
                    &self.evidence.by_size,
                    size as usize,
                    "luxury_kinds",
                    "sea",
                )]),
            );
        }
        draft
    }

    fn headlines(&self) -> Draft {
        let (Evidence { by_type, low_lakes, .. }, three) =
            (self.evidence, ["published", "quota", "placed"]);
        let draft = self.draft("headlines").noting(&["headlines-note"]).columns("", &["resource"]);
        let mut draft = draft
            .columns("pangaea", &three)
            .columns("lakes", &three)
            .columns("lakes", &["low-sea"]);
        for row in csv::Reader::from_reader(&include_bytes!("data/published-civ6.csv")[..])
            .into_deserialize()
        {
            let (subject, placed_metric, pangaea, lakes): (String, String, String, String) =
                row.expect("the shipped figures are well formed");
            let label = match self.chosen.rules.set.resources.get(&subject) {
                Some(resource) => self.language.name(&subject, &resource.name_zh),
                None if placed_metric == "count" => continue,
                None => self.language.label(&subject).to_owned(),
            };
            let cells = |published, kind: MapType| {
                [
                    published,
                    self.cell(by_type, kind as usize, "quota", &subject),
                    self.cell(by_type, kind as usize, &placed_metric, &subject),
                ]
            };
            draft.row(
                label,
                [cells(pangaea, MapType::Pangaea), cells(lakes, MapType::Lakes)]
                    .concat()
                    .into_iter()
                    .chain([self.cell(low_lakes, 0, "quota", &subject)]),
            );
        }
        draft
    }
}
