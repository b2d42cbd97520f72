//! What a rule file or a scenario changes about the choice: its words, its NPCs and its rows.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::table::ChoiceTable;
use crate::input::{Loader, Node, Origin, Real, Result, Table, is_note, same_word};
use crate::terraria::conditions::TileTest;
use crate::terraria::game::{Lifetime, NpcKind, NpcTypes};

const MAX_ROWS: usize = 5_000;

/// The top-level keys that [`ChoiceTable::amend`] reads.
pub const CHOICE_KEYS: [&str; 4] = ["words", "enemy", "choice_table", "choice"];

/// Keys left out keep their built-in values.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct EnemySettings {
    /// A new enemy needs this.
    slots: Option<Real<0, 20>>,
    /// In place of `enemies.lifetime`.
    lifetime: Option<Lifetime>,
    critter: Option<bool>,
    /// Never spawns while one is alive.
    unique: Option<bool>,
    /// Left out under the no-worms rule.
    burrows: Option<bool>,
    /// The mean number that arrive together.
    group: Option<Real<1, 20>>,
}

impl ChoiceTable {
    /// The table with the changes that `file` makes, which is the same table if it makes none.
    pub fn amend(mut self: Arc<Self>, file: &Node, loader: &Loader<'_>) -> Result<Arc<Self>> {
        let words: IndexMap<String, TileTest> = file.read_key("words")?.unwrap_or_default();
        for (word, test) in words {
            let vocabulary = Arc::make_mut(&mut Arc::make_mut(&mut self).vocabulary);
            vocabulary
                .define(&word, test)
                .map_err(|cause| file.error_at(&format!("words.{word}"), cause))?;
        }
        let enemies: IndexMap<String, EnemySettings> = file.read_key("enemy")?.unwrap_or_default();
        for (name, settings) in &enemies {
            amend_enemy(&mut Arc::make_mut(&mut self).npcs, name, settings)
                .map_err(|cause| file.error_at(&format!("enemy.{name}"), cause))?;
        }
        let from_table = match file.child("choice_table") {
            Some(_) => loader.open_text(file, "choice_table", TableOfRows::parse)?,
            None => Arc::default(),
        };
        let rows: Vec<&Node> =
            from_table.0.iter().chain(file.child("choice").map_or(&[][..], Node::items)).collect();
        if let Some(row) = rows.get(MAX_ROWS) {
            return Err(row
                .origin
                .error(format!("a file may change at most {MAX_ROWS} rows"))
                .under("choice"));
        }
        for row in &rows {
            let changed = row
                .read()
                .and_then(|written| Arc::make_mut(&mut self).change(&written, Some(&row.origin)));
            changed.map_err(|error| error.or_at(&row.origin).under("choice"))?;
        }
        if !rows.is_empty() {
            self.check()?;
        }
        Ok(self)
    }
}

/// The rows of a `choice_table`, each as a table of its filled cells.
#[derive(Default)]
struct TableOfRows(Vec<Node>);

impl TableOfRows {
    fn parse(text: &str, file: &Origin) -> Result<Self> {
        const COLUMNS: [&str; 8] =
            ["id", "list", "when", "chance", "luck", "gives", "plus", "change"];
        let table = Table::from_text(text, file, |cell| {
            COLUMNS.iter().any(|column| same_word(column, cell))
        })?;
        table.rows.iter().map(|row| table.record(row, is_note)).collect::<Result<_>>().map(Self)
    }
}

fn amend_enemy(npcs: &mut NpcTypes, name: &str, settings: &EnemySettings) -> Result<(), String> {
    const RESERVED: [&str; 6] = ["all", "hostile", "friendly", "enemies", "critters", "nothing"];
    let is_reserved = name.trim().is_empty()
        || name.starts_with("player-")
        || RESERVED.iter().any(|word| same_word(word, name));
    let id = match npcs.lookup(name) {
        Some(id) => id,
        None if settings.slots.is_none() => {
            npcs.find(name).map_err(|cause| format!("{cause} (a new enemy needs `slots`)"))?
        }
        None if is_reserved => {
            return Err(format!(
                "`{name}` means something else in the results; choose another name"
            ));
        }
        None => npcs.add(name.to_owned().into()),
    };
    let enemy = npcs.enemy_mut(npcs.get(id).enemy);
    enemy.kind = match settings.critter {
        Some(true) => NpcKind::Critter,
        Some(false) => NpcKind::Enemy,
        None => enemy.kind,
    };
    enemy.slots = settings.slots.map(|slots| slots.0).or(enemy.slots);
    enemy.lifetime = settings.lifetime.or(enemy.lifetime);
    enemy.unique = settings.unique.or(enemy.unique);
    enemy.burrows = settings.burrows.or(enemy.burrows);
    enemy.mean_group = settings.group.map(|group| group.0).or(enemy.mean_group);
    Ok(())
}
