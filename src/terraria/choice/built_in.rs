//! The shipped tables: NPCs, pools and their mixes, measured on Terraria 1.4.4.9 in Classic.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::facts::When;
use super::{Catalogue, Entry, NpcType, NpcTypeId, Pool};
use crate::input::{Node, Origin, Table, Value};
use crate::terraria::game::Slots;

const SOUND: &str = "the shipped tables are well formed";

#[derive(Deserialize)]
struct NpcRow {
    enemy: String,
    slots: f64,
    critter: bool,
    unique: bool,
    name_zh: String,
    note: String,
}

#[derive(Deserialize)]
struct MixRow {
    pool: String,
    enemy: String,
    count: f64,
    mean_group: f64,
}

pub(super) fn rows<T: DeserializeOwned>(text: &'static str) -> impl Iterator<Item = T> {
    csv::Reader::from_reader(text.as_bytes()).into_deserialize().map(|row| row.expect(SOUND))
}

impl Catalogue {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Catalogue> = LazyLock::new(read);
        &BUILT_IN
    }
}

impl NpcType {
    pub(super) fn plain(name: impl Into<crate::stats::Name>) -> Self {
        Self {
            name: name.into(),
            name_zh: "",
            slots: Slots::ONE,
            critter: false,
            unique: false,
            burrows: false,
            lifetime: None,
        }
    }
}

fn read() -> Catalogue {
    let mut npc_types = vec![NpcType::plain("unclassified")];
    // These names last as long as the program, and every result row borrows one.
    npc_types.extend(rows(include_str!("../data/npcs.csv")).map(|row: NpcRow| NpcType {
        name_zh: row.name_zh.leak(),
        slots: Slots::nearest(row.slots),
        critter: row.critter,
        unique: row.unique,
        burrows: row.note.contains("never under the no-worms rule"),
        ..NpcType::plain(&*row.enemy.leak())
    }));
    let ids: HashMap<&str, NpcTypeId> =
        (0..).zip(&npc_types).map(|(id, npc_type)| (&*npc_type.name, NpcTypeId(id))).collect();
    let mut mixes: HashMap<String, Vec<Entry>> = HashMap::new();
    for MixRow { pool, enemy, count, mean_group } in rows(include_str!("../data/pool-mix.csv")) {
        let npc_type = (enemy != "(nothing)").then(|| ids[enemy.as_str()]);
        mixes.entry(pool).or_default().push(Entry { npc_type, weight: count, mean_group });
    }
    let stand_in = Entry { npc_type: Some(NpcTypeId::UNCLASSIFIED), weight: 1.0, mean_group: 1.0 };
    let mut pools = vec![Arc::new(Pool {
        name: "unclassified".to_owned(),
        when: When::default().into(),
        entries: vec![stand_in],
        measured: false,
    })];
    let table =
        Table::parse(include_bytes!("../data/pools.csv"), &Origin::file("pools.csv"), |heading| {
            heading == "pool"
        })
        .expect(SOUND);
    for row in &table.rows {
        let mut record =
            table.record(row, |heading| matches!(heading, "pool" | "samples")).expect(SOUND);
        if let Some(bare) =
            record.child("wall").filter(|wall| wall.as_text() == Some("none")).cloned()
        {
            // As plain text, "none" would be an empty list, which fits every wall.
            record
                .set(
                    "wall",
                    &row.origin,
                    &Node { value: Value::List(vec![bare]), origin: row.origin.clone() },
                )
                .expect(SOUND);
        }
        let when: When = record.read().expect(SOUND);
        let name = row.cell(0).to_owned();
        pools.push(Arc::new(Pool {
            entries: mixes.remove(&name).expect(SOUND),
            name,
            when: when.into(),
            measured: true,
        }));
    }
    Catalogue { npc_types, pools }
}
