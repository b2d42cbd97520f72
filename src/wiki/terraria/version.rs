//! One version of Terraria, as the tables ask questions of it.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use rayon::prelude::*;

use super::circumstances::Factor;
use super::scene::Scene;
use crate::input::{FileCache, Loader, Result, Ticks};
use crate::model::Setup;
use crate::stats::Name;
use crate::terraria::{BuiltInChoice, Case, Engine, Meaning, Rules, Timing};
use crate::wiki::rule_sets::RuleSetName;

/// For each NPC that can spawn in a scene, the exact share of all spawns that it leads.
pub type Shares = BTreeMap<Name, f64>;

/// A rule set under its name, with the scenes worked out under it so far.
pub struct Version {
    pub name: RuleSetName,
    pub rules: Arc<Rules>,
    files: FileCache,
    /// Each scene is worked out once, however many tables and languages show it.
    known: RefCell<HashMap<Scene, Arc<Shares>>>,
}

impl Version {
    pub fn load(name: RuleSetName) -> Result<Self> {
        let files = FileCache::default();
        let rules = Rules::load(&name.document, &Loader::new(&files))?;
        Ok(Self { name, rules, files, known: RefCell::default() })
    }

    /// Whether it says which NPC spawns, as 1.3.5 does not.
    pub fn names_npcs(&self) -> bool {
        self.rules.built_in_choice != BuiltInChoice::None
    }

    /// The shares of each scene in turn. Nothing spawns in one that this version does not have.
    pub fn shares(&self, scenes: &[Scene]) -> Result<Vec<Arc<Shares>>> {
        let mut known = self.known.borrow_mut();
        let missing: Vec<&Scene> =
            scenes.iter().filter(|scene| !known.contains_key(scene) && self.has(scene)).collect();
        let loader = Loader::new(&self.files);
        let document = &self.name.document;
        // Nothing is played, so these do not matter.
        let timing =
            Timing { duration: Ticks::HOUR, warmup: None, engine: Engine::Fast, spots: false };
        let work_out = |&scene: &&Scene| {
            let case = Case::resolve(&scene.settings(), timing, document, &loader)?;
            Ok((scene.clone(), Arc::new(exact_shares(&case))))
        };
        known.extend(missing.par_iter().map(work_out).collect::<Result<Vec<_>>>()?);
        Ok(scenes.iter().map(|scene| known.get(scene).cloned().unwrap_or_default()).collect())
    }

    fn has(&self, scene: &Scene) -> bool {
        let factors = scene.factors.iter().filter_map(|factor| match *factor {
            Factor::Event(event) => Some(Meaning::Event(event)),
            Factor::Effect(effect) => Some(Meaning::Effect(effect)),
            _ => None,
        });
        let biomes = scene.place.biomes.iter().map(|&biome| Meaning::Biome(biome));
        !biomes.chain(factors).any(|meaning| self.rules.lacks(meaning))
    }
}

fn exact_shares(case: &Case) -> Shares {
    let model = case.prepare();
    let rows = model.metrics().iter().filter(|row| row.name == "enemy_share");
    let shares = rows.filter_map(|row| Some((row.subject.clone(), row.exact?)));
    shares.filter(|&(_, share)| share > 0.0).collect()
}
