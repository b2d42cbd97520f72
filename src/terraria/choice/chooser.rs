//! The first pool that fits a spot, for one player and one kind of attempt.

use super::facts::{Facts, Spot, around_player};
use super::{Catalogue, Mix, NpcTypeId};
use crate::terraria::conditions::Fact;
use crate::terraria::game::{Biome, Effect, Event, Kind, Layer, Situation, World};
use crate::terraria::rule_set::Rules;
use crate::terraria::terrain::Landscape;

pub struct Chooser<'a> {
    catalogue: &'a Catalogue,
    world: &'a World,
    /// The pools that fit the player, in order.
    candidates: Vec<u16>,
    around_player: Facts,
    /// Whether the no-worms rule holds on the ground, and in the sky.
    no_worms: [bool; 2],
    /// The Pumpkin and Frost Moons, which were not measured, take over above ground.
    moon_event: bool,
}

impl<'a> Chooser<'a> {
    /// Without a `catalogue` in use, every spawn is unclassified.
    pub fn new(
        catalogue: &'a Catalogue,
        in_use: bool,
        rules: &Rules,
        situation: Situation<'a>,
        kind: Kind,
        land: &Landscape,
    ) -> Self {
        let Situation { world, player } = situation;
        let measured = Self::gap(rules, situation).is_none();
        let fits = |&index: &u16| {
            let pool = &catalogue.pools[usize::from(index)];
            (measured || !pool.measured) && pool.when.fit_player(situation, kind)
        };
        let candidates = if in_use {
            (1..catalogue.pools.len() as u16).filter(fits).collect()
        } else {
            Vec::new()
        };
        let (x, y) = player.centre_tile();
        let sheltered = land.at(x, y).has_house_wall() || rules.town_rule_is_on(situation);
        let no_worms = [sheltered || player.idle, sheltered]
            .map(|holds| holds && !player.has(Effect::ShadowCandle));
        Self {
            catalogue,
            world,
            candidates,
            around_player: around_player(land, player),
            no_worms,
            moon_event: situation.is(Fact::MoonEvent),
        }
    }

    /// Why the measured pools say nothing about this situation, if they do not.
    pub fn gap(rules: &Rules, situation: Situation<'_>) -> Option<&'static str> {
        let Situation { world, player } = situation;
        let is_named = |&event: &Event| event.is_invasion() && event != Event::Invasion;
        if !rules.version.measured_pools {
            Some("this rule set")
        } else if player.is_in(Biome::Pillar) {
            Some("the pillars")
        } else if world.has(Event::OldOnesArmy) {
            Some("the Old One's Army")
        } else if situation.is(Fact::Invaded) && !world.events.iter().any(is_named) {
            Some("a plain `invasion` (name it, such as `goblin-army`)")
        } else {
            None
        }
    }

    pub fn choose(&self, land: &Landscape, spot: Spot) -> Mix {
        if self.candidates.is_empty() {
            return Mix::UNCLASSIFIED;
        }
        let no_worms = self.no_worms[usize::from(spot.sky)];
        let facts = Facts::at(land, self.world, spot, self.around_player, no_worms);
        let unmeasured = self.moon_event && self.world.layer_of(spot.y) == Layer::Surface;
        let fits = |&&index: &&u16| {
            let pool = &self.catalogue.pools[usize::from(index)];
            pool.when.fit_spot(facts) && !(unmeasured && pool.measured)
        };
        self.candidates.iter().find(fits).map_or(Mix::UNCLASSIFIED, |&pool| Mix { pool, no_worms })
    }

    /// Whether any spot at all could give this creature.
    pub fn may_give(&self, npc_type: NpcTypeId) -> bool {
        self.candidates.iter().any(|&pool| {
            self.catalogue.pools[usize::from(pool)]
                .entries
                .iter()
                .any(|entry| entry.npc_type == Some(npc_type))
        })
    }
}
