//! Enemies and pools that a scenario adds or changes.

use std::borrow::Cow;
use std::sync::Arc;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::facts::When;
use super::{Catalogue, Entry, NpcType, NpcTypeId, Pool};
use crate::input::{Node, Real, Result, same_word, unknown};
use crate::terraria::game::{Lifetime, Slots};

/// Keys left out keep their built-in values.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct EnemySettings {
    /// A new enemy needs this.
    slots: Option<Real<0, 20>>,
    /// In place of `enemies.lifetime`.
    pub lifetime: Option<Lifetime>,
    critter: Option<bool>,
    /// Never spawns while one is alive.
    unique: Option<bool>,
    /// Left out under the no-worms rule.
    burrows: Option<bool>,
    /// The mean number that arrive together.
    group: Option<Real<1, 20>>,
}

/// A built-in name changes that pool in its place; new pools are tried first, in the order written.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct PoolSettings {
    /// A new pool needs this; `{}` fits every hostile spawn.
    when: Option<When>,
    /// Enemies and their weights. "nothing" spawns nothing.
    mix: Option<IndexMap<String, Real<0, 1_000_000_000>>>,
}

impl Catalogue {
    /// The built-in catalogue with a scenario's changes. Errors point into `document`.
    pub fn amended(
        enemies: &IndexMap<String, EnemySettings>,
        pools: &IndexMap<String, PoolSettings>,
        document: &Node,
    ) -> Result<Cow<'static, Self>> {
        let mut catalogue = Cow::Borrowed(Self::built_in());
        let mut groups = Vec::new();
        for (name, settings) in enemies {
            let id = catalogue
                .to_mut()
                .amend_enemy(name, settings)
                .map_err(|cause| document.error_at(&format!("enemy.{name}"), cause))?;
            groups.extend(settings.group.map(|group| (id, group.0)));
        }
        let mut next_new = 1;
        for (name, settings) in pools {
            catalogue.to_mut().amend_pool(name, settings, &mut next_new, document)?;
        }
        for (id, mean_group) in groups {
            let has_it = |entry: &Entry| entry.npc_type == Some(id);
            for pool in
                catalogue.to_mut().pools.iter_mut().filter(|pool| pool.entries.iter().any(has_it))
            {
                Arc::make_mut(pool)
                    .entries
                    .iter_mut()
                    .filter(|entry| has_it(entry))
                    .for_each(|entry| entry.mean_group = mean_group);
            }
        }
        Ok(catalogue)
    }

    fn amend_enemy(&mut self, name: &str, settings: &EnemySettings) -> Result<NpcTypeId, String> {
        const RESERVED: [&str; 6] =
            ["all", "hostile", "friendly", "enemies", "critters", "nothing"];
        let id = match self.find(name) {
            Ok(id) => id,
            Err(cause) if settings.slots.is_none() => {
                return Err(format!("{cause} (a new enemy needs `slots`)"));
            }
            Err(_)
                if name.trim().is_empty()
                    || name.starts_with("player-")
                    || RESERVED.iter().any(|word| same_word(word, name)) =>
            {
                return Err(format!(
                    "`{name}` means something else in the results; choose another name"
                ));
            }
            Err(_) => {
                self.npc_types.push(NpcType::plain(name.to_owned()));
                NpcTypeId(self.npc_types.len() as u16 - 1)
            }
        };
        let npc_type = &mut self.npc_types[id.index()];
        npc_type.slots = settings.slots.map_or(npc_type.slots, |slots| Slots::nearest(slots.0));
        npc_type.critter = settings.critter.unwrap_or(npc_type.critter);
        npc_type.unique = settings.unique.unwrap_or(npc_type.unique);
        npc_type.burrows = settings.burrows.unwrap_or(npc_type.burrows);
        npc_type.lifetime = settings.lifetime;
        Ok(id)
    }

    fn amend_pool(
        &mut self,
        name: &str,
        settings: &PoolSettings,
        next_new: &mut usize,
        document: &Node,
    ) -> Result<()> {
        let index = match self.pools.iter().skip(1).position(|pool| same_word(&pool.name, name)) {
            Some(index) => index + 1,
            None if settings.when.is_none() || settings.mix.is_none() => {
                let cause =
                    unknown("pool", name, self.pools[1..].iter().map(|pool| pool.name.as_str()));
                return Err(document
                    .error_at(&format!("pool.{name}"), cause)
                    .noting("a new pool needs `when` and `mix`"));
            }
            None => {
                self.pools.insert(
                    *next_new,
                    Arc::new(Pool { name: name.to_owned(), ..Pool::clone(&self.pools[0]) }),
                );
                *next_new += 1;
                *next_new - 1
            }
        };
        let mut pool = Pool::clone(&self.pools[index]);
        if let Some(when) = &settings.when {
            pool.when = when.clone().into();
        }
        if let Some(mix) = &settings.mix {
            let entry = |(enemy, weight): (&String, &Real<0, 1_000_000_000>)| {
                let npc_type = if same_word(enemy.trim_matches(['(', ')']), "nothing") {
                    None
                } else {
                    Some(self.find(enemy))
                };
                let npc_type = npc_type.transpose().map_err(|cause| {
                    document.error_at(&format!("pool.{name}.mix.{enemy}"), cause)
                })?;
                Ok(Entry { npc_type, weight: weight.0, mean_group: 1.0 })
            };
            (pool.entries, pool.measured) = (mix.iter().map(entry).collect::<Result<_>>()?, false);
            if pool.entries.iter().all(|entry| entry.weight == 0.0) {
                return Err(
                    document.error_at(&format!("pool.{name}.mix"), "a mix needs a weight above 0")
                );
            }
        }
        self.pools[index] = Arc::new(pool);
        Ok(())
    }
}
