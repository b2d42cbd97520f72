//! The wiki's tables, built from the rules and the simulation and never from stored answers.

mod check;
mod draft;
mod labels;
mod maps;
mod rates;
mod spawns;
mod update;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use draft::Draft;
pub use labels::Language;

use crate::input::{Assignment, FileCache, Loader, Node, Origin, Word, naming_rules};
use crate::output::{Markup, Table};
use crate::store::Output;
use crate::study::{Error, Game, Results, Scenario, Source, publish};
use crate::{civ6, terraria};

/// One game's rule set, as the user named it.
struct Chosen<R> {
    name: String,
    rules: Arc<R>,
}

impl<R> Chosen<R> {
    /// Runs a scenario under these rules.
    fn simulate(&self, scenario: &str) -> Result<Results, Error> {
        let source = Source::parse(scenario.as_bytes(), Path::new("wiki"), None)?;
        Ok(Scenario::new(
            &source,
            &[Assignment::from_flag("--rules", "rules", &self.name)],
            &Arc::default(),
        )?
        .run())
    }
}

pub struct Wiki {
    terraria: Chosen<terraria::Rules>,
    civ6: Chosen<civ6::Rules>,
    /// Simulated once, however many languages are written, and only if needed.
    spawns: OnceLock<spawns::Evidence>,
    maps: OnceLock<maps::Evidence>,
}

fn naming(rules: &str) -> Result<Node, Error> {
    Ok(naming_rules(rules, &Origin::file("--rules"))?)
}

fn once<T>(cell: &OnceLock<T>, gather: impl FnOnce() -> Result<T, Error>) -> Result<&T, Error> {
    cell.get().map_or_else(|| gather().map(|evidence| cell.get_or_init(|| evidence)), Ok)
}

impl Wiki {
    /// Each of `rules` replaces the default of the game that it is for.
    pub fn new(rules: &[String]) -> Result<Self, Error> {
        let cache = FileCache::default();
        let loader = Loader::new(&cache);
        let built_in = [terraria::BUILT_IN, civ6::BUILT_IN].concat();
        let mut names = [terraria::BUILT_IN, civ6::BUILT_IN].map(|sets| sets[0].0.to_owned());
        for name in rules {
            let game_of = |lineage: &[Arc<Node>]| {
                lineage[0].read_key::<Game>("rule_set")?.ok_or_else(|| {
                    lineage[0].error_at("extends", "a rule file needs this key, or else `rule_set`")
                })
            };
            names[*loader.rule_set(&naming(name)?, &built_in, game_of)? as usize].clone_from(name);
        }
        let [terraria, civ6] = names;
        Ok(Self {
            terraria: Chosen {
                rules: terraria::Rules::load(&naming(&terraria)?, &loader)?,
                name: terraria,
            },
            civ6: Chosen { rules: civ6::Rules::load(&naming(&civ6)?, &loader)?, name: civ6 },
            spawns: OnceLock::new(),
            maps: OnceLock::new(),
        })
    }

    pub fn terraria_rules(&self) -> &str {
        &self.terraria.name
    }

    fn drafts(&self, game: Game, language: Language) -> Result<Vec<Draft>, Error> {
        if game == Game::Civ6 {
            return Ok(maps::tables(
                &self.civ6,
                once(&self.maps, || maps::Evidence::gather(&self.civ6))?,
                language,
            ));
        }
        let mut drafts = rates::tables(&self.terraria, language)?;
        drafts.extend(spawns::tables(
            &self.terraria,
            once(&self.spawns, || spawns::Evidence::gather(&self.terraria))?,
            language,
        )?);
        Ok(drafts)
    }

    fn tables(&self, game: Game, language: Language) -> Result<Vec<Table>, Error> {
        Ok(self.drafts(game, language)?.into_iter().map(|draft| draft.table).collect())
    }

    /// Writes a page for each game, language and markup, and returns their paths.
    pub fn write(
        &self,
        output: &Path,
        languages: &[Language],
        markups: &[Markup],
        notice: impl FnOnce(&str),
    ) -> Result<Vec<PathBuf>, Error> {
        let mut outputs = Vec::new();
        for (&game, &language) in
            Game::ALL.iter().flat_map(|game| languages.iter().map(move |language| (game, language)))
        {
            let tables = self.tables(game, language)?;
            let page = |markup: &Markup| Output {
                name: format!("{game}.{}.{}", language.code(), markup.extension()),
                mark: Markup::MARK,
                parts: vec![markup.page(&tables)],
            };
            outputs.extend(markups.iter().map(page));
        }
        let folder = publish::lock(output, notice)?;
        folder.publish(&outputs)?;
        Ok(outputs.iter().map(|output| folder.path(&output.name)).collect())
    }
}
