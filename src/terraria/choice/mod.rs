//! Which NPC a placed spawn gives: pools measured from the game, and a scenario's own.

mod built_in;
mod chooser;
mod custom;
mod facts;

use std::sync::Arc;

pub use chooser::Chooser;
pub use custom::{EnemySettings, PoolSettings};
pub use facts::Spot;

use crate::input::{same_word, unknown};
use crate::random::{Draw, Stream};
use crate::stats::Name;
use crate::terraria::game::{Lifetime, Slots};

/// An index into [`Catalogue::creatures`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct NpcTypeId(pub u16);

impl NpcTypeId {
    /// The one-slot NPC that stands in where no pool applies.
    pub const UNCLASSIFIED: Self = Self(0);

    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Debug)]
pub struct NpcType {
    pub name: Name,
    pub name_zh: &'static str,
    pub slots: Slots,
    pub critter: bool,
    /// Never spawns while one is alive.
    pub unique: bool,
    /// Left out under the no-worms rule.
    pub burrows: bool,
    /// In place of the scenario's.
    pub lifetime: Option<Lifetime>,
}

#[derive(Clone, Debug)]
pub struct Pool {
    pub name: String,
    when: facts::Conditions,
    pub entries: Vec<Entry>,
    /// Its weights are counts of samples, and so carry sampling error.
    pub measured: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// `None` spawns nothing.
    pub npc_type: Option<NpcTypeId>,
    pub weight: f64,
    pub mean_group: f64,
}

impl Entry {
    /// The two group sizes nearest the mean, with chances that give that mean.
    pub fn groups(&self) -> [(u32, f64); 2] {
        let (smaller, extra) = (self.mean_group as u32, self.mean_group.fract());
        [(smaller, 1.0 - extra), (smaller + 1, extra)]
    }
}

/// A pool as it applies at a spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mix {
    pool: u16,
    no_worms: bool,
}

impl Mix {
    pub const UNCLASSIFIED: Self = Self { pool: 0, no_worms: false };
}

/// NPCs of one kind that arrive together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Group {
    pub npc_type: NpcTypeId,
    pub size: u32,
}

#[derive(Clone, Debug)]
pub struct Catalogue {
    pub npc_types: Vec<NpcType>,
    /// The unclassified pool, then the others in the order they are tried.
    pools: Vec<Arc<Pool>>,
}

impl Catalogue {
    pub fn npc_type(&self, id: NpcTypeId) -> &NpcType {
        &self.npc_types[id.index()]
    }

    pub fn pool(&self, mix: Mix) -> &Pool {
        &self.pools[usize::from(mix.pool)]
    }

    /// By English or Chinese name.
    pub fn find(&self, name: &str) -> Result<NpcTypeId, String> {
        let index = self.npc_types.iter().position(|npc_type| {
            same_word(&npc_type.name, name) || (npc_type.name_zh == name && !name.is_empty())
        });
        index.map(|index| NpcTypeId(index as u16)).ok_or_else(|| {
            unknown("enemy", name, self.npc_types.iter().map(|npc_type| &*npc_type.name))
        })
    }

    pub fn is_pooled(&self, id: NpcTypeId) -> bool {
        self.pools.iter().flat_map(|pool| &pool.entries).any(|entry| entry.npc_type == Some(id))
    }

    /// What a mix can give.
    pub fn entries(&self, mix: Mix) -> impl Iterator<Item = &Entry> + Clone {
        let is_forbidden = move |id: NpcTypeId| mix.no_worms && self.npc_type(id).burrows;
        self.pool(mix)
            .entries
            .iter()
            .filter(move |entry| entry.weight > 0.0 && !entry.npc_type.is_some_and(is_forbidden))
    }

    /// Each entry with its share of the mix.
    pub fn shares(&self, mix: Mix) -> impl Iterator<Item = (&Entry, f64)> {
        let total: f64 = self.entries(mix).map(|entry| entry.weight).sum();
        self.entries(mix).map(move |entry| (entry, entry.weight / total))
    }

    /// Turns a draw from the whole mix into one from the creatures that are not `blocked`.
    pub fn redraw_if_blocked(
        &self,
        drawn: Group,
        mix: Mix,
        blocked: impl Fn(NpcTypeId) -> bool,
        stream: &mut Stream,
    ) -> Option<Group> {
        if blocked(drawn.npc_type) { self.draw(mix, blocked, stream) } else { Some(drawn) }
    }

    /// Draws from a mix, passing over the creatures that are `blocked`.
    pub fn draw(
        &self,
        mix: Mix,
        blocked: impl Fn(NpcTypeId) -> bool,
        stream: &mut Stream,
    ) -> Option<Group> {
        let open = || self.entries(mix).filter(|entry| !entry.npc_type.is_some_and(&blocked));
        let mut left = stream.unit() * open().map(|entry| entry.weight).sum::<f64>();
        let entry = open().find(|entry| {
            left -= entry.weight;
            left < 0.0
        })?;
        let [(smaller, _), (larger, chance)] = entry.groups();
        Some(Group {
            npc_type: entry.npc_type?,
            size: if stream.chance(chance) { larger } else { smaller },
        })
    }
}
