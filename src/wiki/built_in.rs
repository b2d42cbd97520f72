//! The built-in tables of both games, by name and as pages.

use super::draft::{self, Checkable};
use super::rule_sets::RuleSetName;
use super::terraria::Version;
use super::{civ6, terraria};
use crate::input::Loader;
use crate::output::Table;
use crate::study::{Error, Game};
use crate::tables::Language;

/// The tables that go into one file.
pub struct Page {
    /// The file's name without the markup's extension, such as `terraria.zh-hans`.
    pub name: String,
    pub tables: Vec<Table>,
}

/// The built-in tables under one rule set for each game. A table is worked out when asked for.
pub struct BuiltIn {
    terraria: Version,
    civ6: civ6::Tables,
}

impl BuiltIn {
    /// Each of `rules` replaces the default of the game that it is for.
    pub fn new(rules: &[String], loader: &Loader<'_>) -> Result<Self, Error> {
        let given: Vec<RuleSetName> =
            rules.iter().map(|name| RuleSetName::new(name, loader)).collect::<Result<_, _>>()?;
        let chosen = |game: Game| match given.iter().rfind(|rules| rules.game == game) {
            Some(rules) => Ok(rules.clone()),
            None => RuleSetName::new(game.rule_sets()[0].0, loader),
        };
        Ok(Self {
            terraria: Version::load(chosen(Game::Terraria)?, loader)?,
            civ6: civ6::Tables::load(chosen(Game::Civ6)?, loader)?,
        })
    }

    pub fn terraria_rules(&self) -> &str {
        &self.terraria.name.name
    }

    /// What a page's markers may name.
    pub(super) fn names(&self) -> Vec<String> {
        terraria::table_names().into_iter().chain(civ6::TABLES.map(str::to_owned)).collect()
    }

    /// Nothing if there is no such table under these rules.
    pub(super) fn table(&self, name: &str, language: Language) -> Result<Option<Table>, Error> {
        let finished = match terraria::table(name, &self.terraria, draft::words(language))? {
            Some(draft) => Some(draft.finish()),
            None => self.civ6.table(name, language),
        };
        Ok(finished.map(|finished| finished.table))
    }

    /// A page for each game.
    pub fn pages(&self, language: Language) -> Result<Vec<Page>, Error> {
        Ok(vec![
            self.page("terraria", terraria::table_names(), language)?,
            self.page("civ6", civ6::TABLES.map(str::to_owned).into(), language)?,
        ])
    }

    fn page(&self, stem: &str, names: Vec<String>, language: Language) -> Result<Page, Error> {
        let mut tables = Vec::new();
        for name in names {
            tables.extend(self.table(&name, language)?);
        }
        Ok(Page { name: format!("{stem}.{language}"), tables })
    }

    /// The numbers that published figures can be held against.
    pub(super) fn checkable(&self) -> Result<Vec<Checkable>, Error> {
        let mut figures = Vec::new();
        for name in terraria::RATE_TABLES {
            let draft = terraria::table(name, &self.terraria, draft::words(Language::English))?;
            figures.extend(draft.into_iter().flat_map(|draft| draft.finish().checkable));
        }
        Ok(figures)
    }
}
