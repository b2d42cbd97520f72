//! The built-in tables of both games, by name and as pages.

use super::draft::{self, Checkable, Draft};
use super::rule_sets::RuleSetName;
use super::terraria::Version;
use super::{civ6, terraria};
use crate::input::Loader;
use crate::output::Table;
use crate::study::{Error, Game};
use crate::tables::Language;

/// The versions of Terraria whose tables are always at hand, as `NAME@VERSION`. The older is the
/// default.
const VERSIONS: [&str; 2] = ["1.4.4", "1.4.5"];

/// The tables that go into one file.
pub struct Page {
    /// The file's name without the markup's extension, such as `terraria.zh-hans`.
    pub name: String,
    pub tables: Vec<Table>,
}

/// The built-in tables. Each is worked out when it is asked for.
pub struct BuiltIn {
    /// One for each of [`VERSIONS`].
    versions: [Version; 2],
    /// Terraria's rule set, if the user named one.
    chosen: Option<Version>,
    civ6: civ6::Tables,
}

impl BuiltIn {
    /// Each of `rules` replaces the default of the game that it is for.
    pub fn new(rules: &[String], loader: &Loader<'_>) -> Result<Self, Error> {
        let given: Vec<RuleSetName> =
            rules.iter().map(|name| RuleSetName::new(name, loader)).collect::<Result<_, _>>()?;
        let given_for = |game: Game| given.iter().rfind(|rules| rules.game == game).cloned();
        let [older, newer] = VERSIONS.map(|name| Version::load(RuleSetName::new(name, loader)?));
        let civ6 = match given_for(Game::Civ6) {
            Some(rules) => rules,
            None => RuleSetName::new(Game::Civ6.rule_sets()[0].0, loader)?,
        };
        Ok(Self {
            versions: [older?, newer?],
            chosen: given_for(Game::Terraria).map(Version::load).transpose()?,
            civ6: civ6::Tables::load(civ6, loader)?,
        })
    }

    /// The version of a table whose name gives none.
    fn terraria(&self) -> &Version {
        self.chosen.as_ref().unwrap_or(&self.versions[0])
    }

    pub fn terraria_rules(&self) -> &str {
        &self.terraria().name.name
    }

    /// What a page's markers may name, apart from single NPCs and versions.
    pub(super) fn names(&self) -> Vec<String> {
        let others = terraria::COMPARISONS.into_iter().chain(civ6::TABLES).map(str::to_owned);
        terraria::table_names().into_iter().chain(others).collect()
    }

    /// Nothing if there is no such table under these rules.
    pub(super) fn table(&self, name: &str, language: Language) -> Result<Option<Table>, Error> {
        let words = draft::words(language);
        let draft = if let Some((stem, wanted)) = name.split_once('@') {
            let Some(version) = self.versions.iter().find(|it| it.name.name == wanted) else {
                return Ok(None);
            };
            terraria::table(stem, version, words)?
        } else if terraria::COMPARISONS.contains(&name) {
            terraria::comparison(name, self.versions.each_ref(), words)?
        } else {
            terraria::table(name, self.terraria(), words)?
        };
        let finished = draft.map(Draft::finish).or_else(|| self.civ6.table(name, language));
        Ok(finished.map(|finished| Table { name: name.to_owned(), ..finished.table }))
    }

    /// A page for each game and, unless the user named Terraria's rules, one for its newer version.
    pub fn pages(&self, language: Language) -> Result<Vec<Page>, Error> {
        let names = terraria::table_names();
        let mut pages = Vec::new();
        if self.chosen.is_some() {
            pages.push(self.page("terraria", names, language)?);
        } else {
            let newer = names.iter().map(|name| in_newer_version(name)).collect();
            let comparisons = terraria::COMPARISONS.map(str::to_owned).into();
            pages.push(self.page("terraria", [names, comparisons].concat(), language)?);
            pages.push(self.page(&format!("terraria-{}", VERSIONS[1]), newer, language)?);
        }
        pages.push(self.page("civ6", civ6::TABLES.map(str::to_owned).into(), language)?);
        Ok(pages)
    }

    /// Where one NPC spawns, in the same versions as [`Self::pages`]. `npc` may be in any script.
    pub fn npc_page(&self, npc: &str, language: Language) -> Result<Page, Error> {
        let fail = |cause: String| Error::input(format!("--npc: {cause}"));
        let rules = self.terraria_rules();
        if !self.terraria().names_npcs() {
            return Err(fail(format!("the rules `{rules}` do not say which NPC spawns")));
        }
        let name = terraria::npc_table_name(npc, self.terraria()).map_err(fail)?;
        let mut names = vec![name.clone()];
        names.extend(self.chosen.is_none().then(|| in_newer_version(&name)));
        let page = self.page(&name, names, language)?;
        if page.tables.is_empty() {
            return Err(fail(format!(
                "`{npc}` leads no spawn in any place that the tables try; `spawnstat where` says \
                 what it needs"
            )));
        }
        Ok(page)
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
            let draft = terraria::table(name, self.terraria(), draft::words(Language::English))?;
            figures.extend(draft.into_iter().flat_map(|draft| draft.finish().checkable));
        }
        Ok(figures)
    }
}

fn in_newer_version(name: &str) -> String {
    format!("{name}@{}", VERSIONS[1])
}
