//! The shipped choice tables. Each is read when a case first needs it.

use std::sync::{Arc, LazyLock};

use serde::Deserialize;

use super::luck::LuckRoll;
use super::rows::RowSettings;
use super::table::{ChoiceTable, Entry, Gives, Row};
use crate::input::{embedded_csv, words};
use crate::terraria::conditions::{Condition, TileTest};
use crate::terraria::game::NpcTypeId;

const SOUND: &str = "the shipped tables are well formed";

words! {
    /// A version of the game whose choice of NPC is known.
    pub enum BuiltInChoice {
        V144 = "1.4.4",
        V145 = "1.4.5",
        /// Every spawn is unclassified.
        None = "none",
    }
}

impl BuiltInChoice {
    pub fn table(self) -> Arc<ChoiceTable> {
        static V144: LazyLock<Arc<ChoiceTable>> = LazyLock::new(|| Arc::new(read_1_4_4()));
        static V145: LazyLock<Arc<ChoiceTable>> = LazyLock::new(|| Arc::new(read_1_4_5()));
        static NONE: LazyLock<Arc<ChoiceTable>> = LazyLock::new(|| Arc::new(unclassified()));
        Arc::clone(match self {
            Self::V144 => &V144,
            Self::V145 => &V145,
            Self::None => &NONE,
        })
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ShippedRow {
    id: String,
    list: String,
    when: String,
    chance: Option<String>,
    luck: Option<LuckRoll>,
    gives: String,
    plus: String,
    change: String,
}

fn apply(table: &mut ChoiceTable, rows: &'static str) {
    for ShippedRow { id, list, when, chance, luck, gives, plus, change } in embedded_csv(rows) {
        let row = RowSettings {
            id,
            list: Some(list),
            when: vec![when],
            chance,
            luck,
            gives,
            plus: vec![plus],
            change,
            note: None,
        };
        let applied =
            if row.change.is_empty() { table.append(&row, None) } else { table.change(&row, None) };
        applied.expect(SOUND);
    }
}

fn define(table: &mut ChoiceTable, words: &'static str) {
    for (word, test) in embedded_csv::<(String, TileTest)>(words) {
        Arc::make_mut(&mut table.vocabulary).define(&word, test).expect(SOUND);
    }
}

fn with_tile_words() -> ChoiceTable {
    let mut table = ChoiceTable::empty();
    define(&mut table, include_str!("../data/choice/words-1.4.4.csv"));
    table
}

fn read_1_4_4() -> ChoiceTable {
    let mut table = with_tile_words();
    apply(&mut table, include_str!("../data/choice/rows-1.4.4.csv"));
    apply(&mut table, include_str!("../data/choice/rows-not-modelled.csv"));
    table
}

fn read_1_4_5() -> ChoiceTable {
    let mut table = Arc::unwrap_or_clone(BuiltInChoice::V144.table());
    define(&mut table, include_str!("../data/choice/words-1.4.5.csv"));
    apply(&mut table, include_str!("../data/choice/rows-1.4.5.csv"));
    table
}

fn unclassified() -> ChoiceTable {
    let mut table = with_tile_words();
    for list in [ChoiceTable::SPAWN, ChoiceTable::SLIME_RAIN] {
        let id = format!("{}.unclassified", table.list(list).name);
        let mix = vec![Entry::plain(1.0, Gives::Npc(NpcTypeId::UNCLASSIFIED))];
        table.rows_mut(list).push(Arc::new(Row::certain(id, Condition::default(), mix)));
    }
    table
}
