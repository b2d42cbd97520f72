//! The game's drops, from 1.4.4.9 and 1.4.5.6. Rows that match a kill roll apart and add up.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use serde::Deserialize;

use super::amounts::Amounts;
use super::items::Item;
use super::kill::Kill;
use crate::input::embedded_csv;
use crate::terraria::choice::{BuiltInChoice, Chance, LuckRoll};
use crate::terraria::conditions::{Condition, Names, Vocabulary};
use crate::terraria::game::NpcTypes;

const SOUND: &str = "the shipped drop tables are well formed";
const ANY_ENEMY: &str = "any enemy";

/// How the outcome of a roll that luck bends enters a drop's chance.
#[derive(Clone, Copy, Debug)]
enum Roll {
    Hit(Chance),
    /// An earlier drop's, which must fail.
    Miss(Chance),
    /// Expert rolls again after a miss.
    Twice(Chance),
    /// Bad luck helps as good luck usually does, and good luck does nothing.
    Unlucky(Chance),
}

impl Roll {
    fn parse(text: &str) -> Self {
        let (kind, fraction) = text.split_once(' ').unwrap_or(("", text));
        let (hits, sides) = fraction.split_once('/').expect(SOUND);
        let chance = Chance::Lucky {
            hits: hits.parse().expect(SOUND),
            sides: sides.parse().expect(SOUND),
            roll: LuckRoll::Good,
        };
        match kind {
            "" => Self::Hit(chance),
            "miss" => Self::Miss(chance),
            "twice" => Self::Twice(chance),
            "unlucky" => Self::Unlucky(chance),
            _ => unreachable!("{SOUND}"),
        }
    }

    fn at(self, luck: f64) -> f64 {
        match self {
            Self::Hit(chance) => chance.at(luck),
            Self::Miss(chance) => 1.0 - chance.at(luck),
            Self::Twice(chance) => chance.at(luck) * (2.0 - chance.at(luck)),
            Self::Unlucky(chance) => chance.at((-luck).max(0.0)),
        }
    }
}

/// One way for an item to drop.
#[derive(Debug)]
pub struct DropRow {
    /// The enemies that it names. None means any enemy that is worth coins.
    pub enemies: Vec<String>,
    /// Those among them of which it takes only some ids.
    pub only_some_of: Vec<String>,
    /// The enemies that it leaves out.
    pub except: Vec<String>,
    /// The game's ids of the NPCs that drop it.
    ids: BTreeSet<i32>,
    pub when: Condition,
    /// For each kill, with no luck.
    chance: f64,
    rolls: Vec<Roll>,
    /// The least and the most items in a drop.
    pub stack: (usize, usize),
    /// `None` is both versions.
    version: Option<BuiltInChoice>,
}

#[derive(Deserialize)]
struct ShippedRow {
    item: String,
    npcs: String,
    except: String,
    when: String,
    chance: String,
    stack: f64,
    range: String,
    luck: String,
    rules: Option<BuiltInChoice>,
}

#[derive(Deserialize)]
struct ShippedEnemy {
    enemy: String,
    ids: String,
    any_enemy: bool,
}

/// The game's ids for each enemy's name, and for "any enemy".
static IDS: LazyLock<HashMap<String, Vec<i32>>> = LazyLock::new(|| {
    let mut by_name = HashMap::<String, Vec<i32>>::new();
    for row in embedded_csv::<ShippedEnemy>(include_str!("data/drop-npcs.csv")) {
        if row.any_enemy {
            by_name.entry(ANY_ENEMY.to_owned()).or_default().extend(numbers(&row.ids));
        }
        by_name.insert(row.enemy, numbers(&row.ids));
    }
    by_name
});

static ROWS_BY_ITEM: LazyLock<HashMap<String, Vec<DropRow>>> = LazyLock::new(|| {
    let mut by_item = HashMap::<_, Vec<_>>::new();
    for row in embedded_csv::<ShippedRow>(include_str!("data/drops.csv")) {
        by_item.entry(row.item.clone()).or_default().push(DropRow::read(&row));
    }
    by_item
});

fn numbers(text: &str) -> Vec<i32> {
    text.split_whitespace().map(|number| number.parse().expect(SOUND)).collect()
}

fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split(';').map(str::trim).filter(|part| !part.is_empty())
}

/// `Lamia[528]` is only that id of the Lamia's.
fn name_and_ids(part: &str) -> (&str, Vec<i32>) {
    match part.split_once('[') {
        Some((name, ids)) => (name, numbers(ids.trim_end_matches(']'))),
        None => (part, IDS[part].clone()),
    }
}

impl DropRow {
    /// A version with no table of its own takes that of 1.4.4.
    pub fn all_of(item: &Item, version: BuiltInChoice) -> Vec<&'static Self> {
        let version = if version == BuiltInChoice::None { BuiltInChoice::V144 } else { version };
        let rows = ROWS_BY_ITEM.get(&item.name).into_iter().flatten();
        rows.filter(|row| row.version.is_none_or(|only| only == version)).collect()
    }

    fn read(row: &ShippedRow) -> Self {
        let ids = |text| parts(text).flat_map(|part| name_and_ids(part).1).collect::<BTreeSet<_>>();
        let names = |text| {
            let named = parts(text).filter(|&part| part != ANY_ENEMY);
            named.map(|part| name_and_ids(part).0.to_owned()).collect()
        };
        let words = Names::Choice(Vocabulary::for_drops(), NpcTypes::built_in());
        let (hits, sides) = row.chance.split_once('/').unwrap_or((&row.chance, "1"));
        let stack = match row.range.split_once('-') {
            Some((least, most)) => (least.parse().expect(SOUND), most.parse().expect(SOUND)),
            None => (row.stack as usize, row.stack as usize),
        };
        Self {
            enemies: names(&row.npcs),
            only_some_of: parts(&row.npcs)
                .filter_map(|part| Some(part.split_once('[')?.0.to_owned()))
                .collect(),
            except: names(&row.except),
            ids: &ids(&row.npcs) - &ids(&row.except),
            when: Condition::parse(parts(&row.when), words).expect(SOUND),
            chance: hits.parse::<f64>().expect(SOUND) / sides.parse::<f64>().expect(SOUND),
            rolls: parts(&row.luck).map(Roll::parse).collect(),
            stack,
            version: row.rules,
        }
    }

    pub fn is_for_any_enemy(&self) -> bool {
        self.enemies.is_empty()
    }

    pub fn is_for(&self, game_id: i32) -> bool {
        self.ids.contains(&game_id)
    }

    /// The chance for each kill that meets its conditions.
    pub fn chance_at(&self, luck: f64) -> f64 {
        self.rolls.iter().fold(self.chance, |chance, roll| chance * (roll.at(luck) / roll.at(0.0)))
    }

    /// What it gives for a kill of one of its NPCs.
    pub fn amounts(&self, kill: Kill<'_>) -> Amounts {
        match kill.chance_of(&self.when) {
            0.0 => Amounts::none(),
            holds => {
                let chance = holds * self.chance_at(kill.player.player.luck);
                Amounts::of_roll(chance.min(1.0), self.stack.0, self.stack.1)
            }
        }
    }
}
