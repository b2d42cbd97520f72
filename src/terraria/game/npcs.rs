//! The NPCs that can spawn, and the names that they are reported under.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use serde::Deserialize;

use super::units::{Lifetime, Slots};
use super::vocabulary::Event;
use super::world::World;
use crate::input::{embedded_csv, fold, unknown, words};
use crate::stats::Name;
use crate::terraria::names::{self, Named};

/// One size or look of an NPC, as an index into [`NpcTypes`]. The choice table gives these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NpcTypeId(u32);

impl NpcTypeId {
    /// The one-slot NPC that stands in where the choice is not modelled.
    pub const UNCLASSIFIED: Self = Self(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A name in the results, which all the sizes and looks of an NPC share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EnemyId(u32);

words! {
    /// Which total of the results an NPC counts towards.
    pub enum NpcKind {
        Enemy = "enemy",
        Critter = "critter",
        /// Waiting to be rescued.
        Town = "town",
    }
}

/// One size or look of an NPC, such as `Zombie (small)`.
#[derive(Clone, Debug)]
pub struct NpcType {
    pub name: Name,
    /// The game's own id. Sizes have negative ones, and a scenario's NPCs none.
    pub game_id: Option<i32>,
    pub enemy: EnemyId,
    slots: f64,
    /// For-the-worthy stretches the sizes further.
    worthy_slots: f64,
    /// A mix leaves it out while this many are alive.
    pub limit: Option<i32>,
}

/// An NPC as it is reported, with what a scenario has changed about it.
#[derive(Clone, Debug)]
pub struct Enemy {
    pub name: Name,
    pub kind: NpcKind,
    /// The look that bears its name, or else its first.
    pub usual_type: NpcTypeId,
    /// In place of the slots of each of its types.
    pub slots: Option<f64>,
    /// In place of the scenario's lifetime.
    pub lifetime: Option<Lifetime>,
    /// Whether one that is alive stops another, whatever the rows say.
    pub unique: Option<bool>,
    /// Whether the no-worms rule stops it, beyond what the rows say.
    pub burrows: Option<bool>,
    /// The mean number that arrive together, in place of the rows' companions.
    pub mean_group: Option<f64>,
}

/// Every NPC that a case knows.
#[derive(Clone, Debug, Default)]
pub struct NpcTypes {
    types: Vec<NpcType>,
    enemies: Vec<Enemy>,
    /// By [`lookup_key`]. An enemy's name leads to its usual type.
    by_name: Arc<HashMap<String, NpcTypeId>>,
}

/// `Diabolist (white)` and `diabolist-white` are one name.
fn lookup_key(name: &str) -> String {
    fold(&name.replace(['(', ')', '.'], ""))
}

#[derive(Deserialize)]
struct ShippedNpc {
    npc: String,
    id: i32,
    enemy: String,
    name_zh: String,
    kind: NpcKind,
    slots: f64,
    worthy_slots: Option<f64>,
    limit: Option<i32>,
}

impl NpcTypes {
    /// The NPCs of every version. One that a version lacks is simply in none of its rows.
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<NpcTypes> = LazyLock::new(NpcTypes::read_shipped);
        &BUILT_IN
    }

    fn read_shipped() -> Self {
        let mut shipped: Vec<ShippedNpc> =
            embedded_csv(include_str!("../data/choice/npcs.csv")).collect();
        // The look that bears the enemy's name comes first, and so becomes its usual type.
        shipped.sort_by_key(|row| row.npc != row.enemy);
        let mut npcs = Self::default();
        npcs.add("unclassified".into());
        for row in shipped {
            // These names last as long as the program, and every row of the results borrows one.
            let id = match npcs.lookup(&row.enemy) {
                Some(usual) => npcs.add_type(npcs.get(usual).enemy),
                None => npcs.add(Name::Borrowed(row.enemy.leak())),
            };
            let by_name = Arc::make_mut(&mut npcs.by_name);
            by_name.insert(lookup_key(&row.npc), id);
            by_name.entry(lookup_key(&row.name_zh)).or_insert(id);
            let enemy = npcs.get(id).enemy;
            npcs.enemy_mut(enemy).kind = row.kind;
            npcs.types[id.index()] = NpcType {
                name: Name::Borrowed(row.npc.leak()),
                game_id: Some(row.id),
                enemy,
                slots: row.slots,
                worthy_slots: row.worthy_slots.unwrap_or(row.slots),
                limit: row.limit,
            };
        }
        npcs
    }

    /// Adds a one-slot enemy with a single look.
    pub fn add(&mut self, name: Name) -> NpcTypeId {
        let usual_type = NpcTypeId(self.types.len() as u32);
        Arc::make_mut(&mut self.by_name).insert(lookup_key(&name), usual_type);
        self.enemies.push(Enemy {
            name,
            kind: NpcKind::Enemy,
            usual_type,
            slots: None,
            lifetime: None,
            unique: None,
            burrows: None,
            mean_group: None,
        });
        self.add_type(EnemyId(self.enemies.len() as u32 - 1))
    }

    fn add_type(&mut self, enemy: EnemyId) -> NpcTypeId {
        let name = self.enemy(enemy).name.clone();
        self.types.push(NpcType {
            name,
            game_id: None,
            enemy,
            slots: 1.0,
            worthy_slots: 1.0,
            limit: None,
        });
        NpcTypeId(self.types.len() as u32 - 1)
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = NpcTypeId> + use<> {
        (0..self.types.len() as u32).map(NpcTypeId)
    }

    pub fn get(&self, id: NpcTypeId) -> &NpcType {
        &self.types[id.index()]
    }

    pub fn enemies(&self) -> &[Enemy] {
        &self.enemies
    }

    pub fn enemy(&self, id: EnemyId) -> &Enemy {
        &self.enemies[id.0 as usize]
    }

    pub fn enemy_mut(&mut self, id: EnemyId) -> &mut Enemy {
        &mut self.enemies[id.0 as usize]
    }

    /// The enemy that a type is reported as.
    pub fn enemy_of(&self, id: NpcTypeId) -> &Enemy {
        self.enemy(self.get(id).enemy)
    }

    /// Every size and look of an enemy.
    pub fn types_of(&self, enemy: EnemyId) -> impl Iterator<Item = NpcTypeId> + '_ {
        self.ids().filter(move |&id| self.get(id).enemy == enemy)
    }

    /// The slots that one NPC of this type takes in this world.
    pub fn slots(&self, id: NpcTypeId, world: &World) -> Slots {
        const PLAIN_SLIME_IN_SLIME_RAIN: f64 = 0.65;
        let npc = self.get(id);
        let usual = if world.for_the_worthy { npc.worthy_slots } else { npc.slots };
        let slots = self.enemy(npc.enemy).slots.unwrap_or(usual);
        let is_plain_slime = matches!(npc.game_id, Some(1 | -10..=-3));
        if is_plain_slime && world.has(Event::SlimeRain) {
            Slots::nearest(slots * PLAIN_SLIME_IN_SLIME_RAIN)
        } else {
            Slots::nearest(slots)
        }
    }

    /// By the name of a type or an enemy, in English or either Chinese script.
    pub fn lookup(&self, name: &str) -> Option<NpcTypeId> {
        let known = |name: &str| self.by_name.get(&lookup_key(name)).copied();
        if name.is_ascii() {
            return known(name);
        }
        let mut translations = names::Name::matching(Named::Npc, name).iter();
        known(name).or_else(|| translations.find_map(|entry| known(&entry.english)))
    }

    /// The same, or a complaint that suggests the nearest name.
    pub fn find(&self, name: &str) -> Result<NpcTypeId, String> {
        let known = self.enemies.iter().map(|enemy| &*enemy.name);
        self.lookup(name).ok_or_else(|| unknown("enemy", name, known))
    }

    /// The enemy that this name, or the type of this name, is reported as.
    pub fn find_enemy(&self, name: &str) -> Result<EnemyId, String> {
        self.find(name).map(|id| self.get(id).enemy)
    }
}
