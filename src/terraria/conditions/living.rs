//! What the questions about living NPCs mean: each compares a weighted count with a bound.

use std::cmp::Ordering;

use super::condition::{Comparison, Quantity, Question};
use super::vocabulary::Fact;
use super::words::{AliveWord, Meaning};
use crate::terraria::game::{Biome, Event, NpcTypeId, NpcTypes, Player, Slots, World};

/// How many NPCs of a type are alive in the play.
pub type Alive<'a> = &'a dyn Fn(NpcTypeId) -> u32;

/// A question about the living, ready to be answered from their numbers.
#[derive(Clone, Debug)]
pub struct LivingTest {
    pub question: Question,
    /// Each type that counts, and what one of it adds.
    pub counted: Vec<(NpcTypeId, i64)>,
    ordering: Ordering,
    /// With what the NPCs held alive add already taken off.
    bound: i64,
}

impl LivingTest {
    pub fn holds(&self, alive: Alive<'_>) -> bool {
        let count: i64 =
            self.counted.iter().map(|&(npc, weight)| weight * i64::from(alive(npc))).sum();
        count.cmp(&self.bound) == self.ordering
    }

    /// The answer, if no number of further NPCs can change it.
    pub fn settled(&self) -> Option<bool> {
        let is_past = self.bound < 0 || (self.bound == 0 && self.ordering == Ordering::Less);
        (is_past || self.counted.is_empty()).then(|| self.holds(&|_| 0))
    }
}

/// What a case knows of the living before it is played.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LivingReader {
    /// Alive throughout, somewhere else, and taking no slots.
    held: Vec<NpcTypeId>,
    /// An event or a pillar is a danger whoever is alive.
    is_in_danger: bool,
    /// The slots that a Moon's bosses may take in all.
    boss_slots: Slots,
    /// Each of those bosses, with its slots.
    bosses: Vec<(NpcTypeId, Slots)>,
}

fn shipped<const N: usize>(npcs: &NpcTypes, names: [&str; N]) -> [NpcTypeId; N] {
    names.map(|name| npcs.lookup(name).expect("these NPCs are shipped"))
}

impl LivingReader {
    /// `crowd` is the cap of an invasion for the world's players.
    pub fn new(
        world: &World,
        players: &[Player],
        held: &[NpcTypeId],
        crowd: u32,
        npcs: &NpcTypes,
    ) -> Self {
        let bosses = [
            "Headless Horseman",
            "Mourning Wood",
            "Pumpking",
            "Everscream",
            "Ice Queen",
            "Santa-NK1",
        ];
        Self {
            held: held.to_vec(),
            is_in_danger: world.has(Event::Invasion)
                || world.has(Event::OldOnesArmy)
                || world.has(Event::WallOfFlesh)
                || world.has_moon_event()
                || players.iter().any(|player| player.is_in(Biome::Pillar)),
            boss_slots: Slots::nearest(world.players as f64 * f64::from(crowd)),
            bosses: shipped(npcs, bosses).map(|boss| (boss, npcs.slots(boss, world))).into(),
        }
    }

    /// `question` must be about what is alive.
    pub fn test(&self, question: Question, npcs: &NpcTypes) -> LivingTest {
        let (counted, ordering, bound) = match question {
            Question::Fact(Fact { meaning: Meaning::Alive(word), .. }) => self.word(word, npcs),
            Question::Comparison(Comparison {
                quantity: Quantity::Alive(npc),
                ordering,
                bound,
            }) => {
                // A scenario's `unique = false` lifts the limits that the rows set.
                let is_counted = npcs.enemy_of(npc).unique != Some(false);
                (each_once(is_counted.then_some(npc)), ordering, bound.into())
            }
            Question::Comparison(Comparison {
                quantity: Quantity::AliveAs(enemy),
                ordering,
                bound,
            }) => (each_once(npcs.types_of(enemy)), ordering, bound.into()),
            _ => unreachable!("{question:?} is not about what is alive"),
        };
        let held = |&(npc, weight): &(NpcTypeId, i64)| {
            weight * self.held.iter().filter(|&&held| held == npc).count() as i64
        };
        let bound = bound - counted.iter().map(held).sum::<i64>();
        LivingTest { question, counted, ordering, bound }
    }

    fn word(&self, word: AliveWord, npcs: &NpcTypes) -> (Vec<(NpcTypeId, i64)>, Ordering, i64) {
        let any_of = |names| (each_once(shipped::<3>(npcs, names)), Ordering::Greater, 0);
        match word {
            AliveWord::FewBirds => {
                (each_once(shipped(npcs, ["Bird", "Blue Jay", "Cardinal"])), Ordering::Less, 6)
            }
            AliveWord::GuidingFairy => any_of(["Pink Fairy", "Green Fairy", "Blue Fairy"]),
            // NPCs have no position here, so none is ever near a spot.
            AliveWord::NearSpikeBall => (Vec::new(), Ordering::Greater, 0),
            AliveWord::MoonBossesFull => {
                let slots = self.bosses.iter().map(|&(boss, slots)| (boss, slots.0.into()));
                (slots.collect(), Ordering::Greater, i64::from(self.boss_slots.0) - 1)
            }
            AliveWord::Danger if self.is_in_danger => (Vec::new(), Ordering::Equal, 0),
            AliveWord::Danger => any_of(["King Slime", "Martian Saucer", "Martian Probe"]),
        }
    }
}

fn each_once(npcs: impl IntoIterator<Item = NpcTypeId>) -> Vec<(NpcTypeId, i64)> {
    npcs.into_iter().map(|npc| (npc, 1)).collect()
}
