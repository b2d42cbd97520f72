//! A scenario's `[pool.NAME]`, turned into rows ahead of the choice table.
//!
//! The first pool that fits a spot decides it. A built-in name stands for the spots that its pool is
//! the first of the 299 to fit, so each unchanged pool before it becomes a row that leaves its own
//! spots to the table.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::table::{ChoiceTable, Entry, Gives, Row};
use crate::input::{
    Node, Origin, Real, Result, Table, Value, Word, embedded_csv, fold, same_word, unknown, words,
};
use crate::terraria::conditions::{Condition, GroundKind, NearRegion, Quantity, Test, WallKind};
use crate::terraria::game::{Biome, Event, Kind, Progress, Time, Weather};

const SOUND: &str = "the shipped pools are well formed";

/// Where the built-in pools were never sampled, and so stand for nothing.
const SAMPLED: [&str; 4] = [
    "not pillar",
    "not old-ones-army",
    "not invaded or goblin-army or frost-legion or pirate-invasion or martian-madness",
    "not pumpkin-or-frost-moon or not surface",
];

words! {
    /// The last four are parts of a layer.
    enum Stratum {
        Space = "space", Surface = "surface", Underground = "underground", Cavern = "cavern", Underworld = "underworld",
        LowSurface = "low-surface", HighUnderground = "high-underground", LowUnderground = "low-underground", DeepCavern = "deep-cavern",
    }
}

words! {
    enum Region {
        Spawn = "spawn", NearSpawn = "near-spawn", Outer = "outer", OffCentre = "off-centre",
        Ocean = "ocean", OceanClose = "ocean-close", InSpiderNest = "in-spider-nest",
        NearCattail = "near-cattail", NearMarble = "near-marble", NearGranite = "near-granite",
    }
}

/// A pool applies when every key given matches; a list matches when any of its words holds.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
struct When {
    /// Default hostile.
    kind: Option<Kind>,
    hardmode: Option<bool>,
    time: Option<Time>,
    weather: Option<Weather>,
    biome: Vec<Biome>,
    event: Vec<Event>,
    progress: Vec<Progress>,
    layer: Vec<Stratum>,
    region: Vec<Region>,
    ground: Vec<GroundKind>,
    /// `["none"]` is the lack of a wall.
    wall: Vec<WallKind>,
    water: Option<bool>,
    no_worms: Option<bool>,
}

fn any_of<T: Copy>(words: &[T], spell: impl Fn(T) -> String) -> String {
    words.iter().copied().map(spell).collect::<Vec<_>>().join(" or ")
}

impl When {
    /// The same in the condition language. A blank term asks nothing.
    fn terms(&self) -> Vec<String> {
        let flag = |word: &str, wanted: Option<bool>| match wanted {
            Some(true) => word.to_owned(),
            Some(false) => format!("not {word}"),
            None => String::new(),
        };
        let weather = match self.weather {
            Some(Weather::Sandstorm) => "sandstorm-on".to_owned(),
            weather => flag("rain", weather.map(|weather| weather == Weather::Rain)),
        };
        // Here the moon's phase counts only at night, and `space` excludes the other layers.
        let is_phase = |event: &Event| matches!(event, Event::FullMoon | Event::NewMoon);
        let phase_needs_night =
            |event: Event| if is_phase(&event) { "night".to_owned() } else { event.to_string() };
        let invaded = |event: Event| {
            if event == Event::Invasion { "invaded".to_owned() } else { event.to_string() }
        };
        let is_grounded = !self.layer.is_empty() && !self.layer.contains(&Stratum::Space);
        let region = |region: Region| match NearRegion::from_word(region.name()) {
            Some(near) => format!("pool:{near}"),
            None => region.to_string(),
        };
        vec![
            self.kind.unwrap_or(Kind::Hostile).to_string(),
            flag("hardmode", self.hardmode),
            any_of(self.time.as_slice(), |time| time.to_string()),
            weather,
            any_of(&self.biome, |biome| biome.to_string()),
            any_of(&self.event, |event| event.to_string()),
            any_of(&self.event, phase_needs_night),
            any_of(&self.event, invaded),
            any_of(&self.progress, |progress| progress.to_string()),
            flag("space", is_grounded.then_some(false)),
            any_of(&self.layer, |stratum| stratum.to_string()),
            any_of(&self.region, region),
            any_of(&self.ground, |kind| format!("pool-ground:{kind}")),
            any_of(&self.wall, |kind| format!("pool-wall:{kind}")),
            flag("water", self.water),
            flag("no-worms", self.no_worms),
        ]
    }
}

/// A built-in name changes that pool in its place; new pools are tried first, in the order written.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct PoolSettings {
    /// A new pool needs this; `{}` fits every hostile spawn.
    when: Option<When>,
    /// Enemies and their weights. "nothing" spawns nothing.
    mix: Option<IndexMap<String, Real<0, 1_000_000_000>>>,
}

/// The built-in pools in order, by folded name, each with its name and conditions.
static BUILT_IN: LazyLock<IndexMap<String, (String, When)>> = LazyLock::new(|| {
    let text = include_str!("../data/pools/pools.csv");
    let table = Table::from_text(text, &Origin::file("pools.csv"), |heading| heading == "pool")
        .expect(SOUND);
    let mut pools = IndexMap::new();
    for row in &table.rows {
        let mut record =
            table.record(row, |heading| matches!(heading, "pool" | "samples")).expect(SOUND);
        if let Some(bare) =
            record.child("wall").filter(|wall| wall.as_text() == Some("none")).cloned()
        {
            // As plain text, "none" would be an empty list, which fits every wall.
            let list = Node { value: Value::List(vec![bare]), origin: row.origin.clone() };
            record.set("wall", &row.origin, &list).expect(SOUND);
        }
        pools.insert(fold(row.cell(0)), (row.cell(0).to_owned(), record.read().expect(SOUND)));
    }
    pools
});

#[derive(Deserialize)]
struct SampledEntry {
    pool: String,
    enemy: String,
    count: f64,
    mean_group: f64,
}

/// What was sampled for each built-in pool, which a scenario keeps if it changes only `when`.
static SAMPLES: LazyLock<Vec<SampledEntry>> =
    LazyLock::new(|| embedded_csv(include_str!("../data/pools/pool-mix.csv")).collect());

/// For the enemies that are either: whether it is `unique` in a pool, and whether it `burrows`.
static LIMITED: LazyLock<HashMap<String, (bool, bool)>> = LazyLock::new(|| {
    let rows = embedded_csv(include_str!("../data/pools/npcs.csv"));
    rows.map(|(enemy, unique, burrows)| (enemy, (unique, burrows))).collect()
});

impl ChoiceTable {
    /// Puts the pools ahead of the table. Without `has_samples`, as under 1.3.5, only pools with a mix
    /// of the scenario's own apply. Errors point into `document`.
    pub fn put_pools_first(
        &mut self,
        pools: &IndexMap<String, PoolSettings>,
        has_samples: bool,
        document: &Node,
    ) -> Result<()> {
        let mut rows = Vec::new();
        let mut changed = HashMap::new();
        for (name, pool) in pools {
            match (BUILT_IN.get_index_of(&fold(name)), &pool.when, &pool.mix) {
                (Some(index), ..) => drop(changed.insert(index, (name, pool))),
                (None, Some(when), Some(mix)) => {
                    rows.extend(self.pool_rows(
                        name,
                        when.terms(),
                        self.own_mix(name, mix, document)?,
                        false,
                    ));
                }
                (None, ..) => {
                    let cause =
                        unknown("pool", name, BUILT_IN.values().map(|(name, _)| name.as_str()));
                    let error = document.error_at(&format!("pool.{name}"), cause);
                    return Err(error.noting("a new pool needs `when` and `mix`"));
                }
            }
        }
        let to_table = || vec![Entry::plain(1.0, Gives::List(Self::SPAWN))];
        let needed = changed.keys().max().map_or(0, |last| last + 1);
        for (index, (name, usual_when)) in BUILT_IN.values().enumerate().take(needed) {
            let change = changed.get(&index);
            let when = change.and_then(|(_, pool)| pool.when.as_ref());
            let mut terms = when.unwrap_or(usual_when).terms();
            if let Some((written, PoolSettings { mix: Some(mix), .. })) = change {
                rows.extend(self.pool_rows(
                    name,
                    terms,
                    self.own_mix(written, mix, document)?,
                    false,
                ));
            } else if has_samples {
                terms.extend(SAMPLED.map(str::to_owned));
                match when {
                    Some(_) => {
                        rows.extend(self.pool_rows(name, terms, self.sampled_mix(name), true))
                    }
                    None => rows.push(Row::certain(
                        format!("pool.{name}"),
                        self.pool_condition(terms),
                        to_table(),
                    )),
                }
            }
        }
        rows.push(Row::certain("pool.none".to_owned(), Condition::default(), to_table()));
        self.start = self.add_list("pool");
        self.rows_mut(self.start).extend(rows.into_iter().map(Arc::new));
        Ok(())
    }

    fn pool_condition(&self, terms: Vec<String>) -> Condition {
        Condition::parse(terms, self.names()).expect("a pool's words are all in the vocabulary")
    }

    /// The pool itself, and nothing for when every one of its entries is left out.
    fn pool_rows(
        &self,
        name: &str,
        terms: Vec<String>,
        mix: Vec<Entry>,
        is_sampled: bool,
    ) -> [Row; 2] {
        let id = format!("pool.{name}");
        let when = self.pool_condition(terms);
        let nothing =
            Row::certain(id.clone(), when.clone(), vec![Entry::plain(1.0, Gives::Nothing)]);
        [Row { is_sampled, ..Row::certain(id, when, mix) }, nothing]
    }

    fn own_mix(
        &self,
        pool: &str,
        mix: &IndexMap<String, Real<0, 1_000_000_000>>,
        document: &Node,
    ) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for (enemy, weight) in mix {
            let entry = self.pool_entry(enemy, weight.0);
            entries.push(
                entry.map_err(|cause| {
                    document.error_at(&format!("pool.{pool}.mix.{enemy}"), cause)
                })?,
            );
        }
        entries.retain(|entry| entry.weight > 0.0);
        if entries.is_empty() {
            return Err(
                document.error_at(&format!("pool.{pool}.mix"), "a mix needs a weight above 0")
            );
        }
        Ok(entries)
    }

    fn sampled_mix(&self, pool: &str) -> Vec<Entry> {
        let entry = |sample: &SampledEntry| Entry {
            mean_group: sample.mean_group,
            ..self.pool_entry(&sample.enemy, sample.count).expect(SOUND)
        };
        SAMPLES.iter().filter(|sample| sample.pool == pool).map(entry).collect()
    }

    fn pool_entry(&self, enemy: &str, weight: f64) -> Result<Entry, String> {
        if same_word(enemy.trim_matches(['(', ')']), "nothing") {
            return Ok(Entry::plain(weight, Gives::Nothing));
        }
        let id = self.npcs.find(enemy)?;
        let enemy = self.npcs.enemy_of(id);
        let (unique, burrows) = LIMITED.get(&*enemy.name).copied().unwrap_or_default();
        // A scenario's own `unique` and `burrows` hold in every row, and so need no test here.
        let only_if = [
            (burrows && enemy.burrows.is_none()).then(|| self.worms_allowed()),
            (unique && enemy.unique.is_none()).then(|| Test::fewer_than(1, Quantity::Alive(id))),
        ];
        Ok(Entry {
            only_if: only_if.into_iter().flatten().collect(),
            ..Entry::plain(weight, Gives::Npc(id))
        })
    }
}
