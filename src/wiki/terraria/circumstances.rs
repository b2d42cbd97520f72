//! The weather, events and progress under which the tables work out which NPC spawns.

use crate::input::Word;
use crate::tables::Words;
use crate::terraria::{Effect, Event, Progress, Time};

/// One thing about the world or the player that is not as usual.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Factor {
    Event(Event),
    /// Of a Pumpkin or Frost Moon.
    Wave(i32),
    After(Progress),
    Effect(Effect),
    /// Three town NPCs are nearby.
    Town,
    Rain,
    /// 25 mph, which makes a Windy Day.
    Wind,
    /// 7:00.
    Morning,
    Expert,
    /// Nobody has been rescued, though everyone can be.
    Unrescued,
    BeforeSkeletron,
    /// In hundredths.
    Luck(i32),
}

impl Factor {
    /// Whether `other` always holds along with this one.
    pub fn implies(self, other: Self) -> bool {
        match (self, other) {
            (Self::After(later), Self::After(earlier)) => later.implies(earlier),
            _ => self == other,
        }
    }

    pub fn label(self, words: &Words<'_>) -> String {
        match self {
            Self::Event(event) => words.label(event.name()),
            Self::Wave(wave) => words.phrase("wave", &[&wave.to_string()]),
            Self::After(progress) => words.label(progress.name()),
            Self::Effect(effect) => words.label(effect.name()),
            Self::Town => words.label("in-town"),
            Self::Rain => words.label("rain"),
            Self::Wind => words.label("windy"),
            Self::Morning => words.label("morning"),
            Self::Expert => words.label("expert"),
            Self::Unrescued => words.label("unrescued"),
            Self::BeforeSkeletron => words.label("skeletron-alive"),
            Self::Luck(luck) => {
                words.setting("player.luck", &(f64::from(luck) / 100.0).to_string())
            }
        }
    }
}

/// Where a circumstance is worth trying.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Everywhere,
    /// Every place on the surface or in space.
    Outdoors,
    /// The plain surface alone, since it is the same in any biome.
    ForestSurface,
}

/// Factors that occur together, and when they can.
pub struct Circumstance {
    pub factors: &'static [Factor],
    pub reach: Reach,
    pub time: Option<Time>,
    pub needs_hardmode: bool,
}

impl Circumstance {
    const fn new(reach: Reach, factors: &'static [Factor]) -> Self {
        Self { factors, reach, time: None, needs_hardmode: false }
    }

    const fn by(self, time: Time) -> Self {
        Self { time: Some(time), ..self }
    }

    const fn in_hardmode(self) -> Self {
        Self { needs_hardmode: true, ..self }
    }
}

pub const USUAL: Circumstance = Circumstance::new(Reach::Everywhere, &[]);

/// Every other circumstance that lets some NPC spawn, apart from the waves of the two Moons.
#[rustfmt::skip]
pub const UNUSUAL: &[Circumstance] = {
    use self::Effect::{GemRobe, WaterCandle};
    use self::Event::*;
    use Factor::{After, BeforeSkeletron, Effect, Event, Expert, Luck, Morning, Rain, Town, Unrescued, Wind};
    use Progress::*;
    use Reach::{Everywhere, ForestSurface, Outdoors};
    use Time::{Day, Night};
    &[
        Circumstance::new(Everywhere, &[Town]),
        Circumstance::new(Outdoors, &[Town, Rain]),
        Circumstance::new(ForestSurface, &[Town, Event(MeteorShower)]).by(Night),
        Circumstance::new(Outdoors, &[Rain]),
        Circumstance::new(ForestSurface, &[Wind]),
        Circumstance::new(ForestSurface, &[Morning]).by(Day),
        Circumstance::new(Outdoors, &[Event(BloodMoon)]).by(Night),
        Circumstance::new(ForestSurface, &[Event(FullMoon)]).by(Night),
        Circumstance::new(ForestSurface, &[Event(NewMoon)]).by(Night),
        Circumstance::new(ForestSurface, &[Event(Halloween)]),
        Circumstance::new(ForestSurface, &[Event(Christmas)]),
        Circumstance::new(ForestSurface, &[Event(Party)]),
        Circumstance::new(ForestSurface, &[Event(SlimeRain)]).by(Day),
        Circumstance::new(ForestSurface, &[Event(Eclipse)]).by(Day).in_hardmode(),
        Circumstance::new(ForestSurface, &[Event(Eclipse), After(PlanteraDefeated)]).by(Day).in_hardmode(),
        Circumstance::new(ForestSurface, &[Event(GoblinArmy)]),
        Circumstance::new(ForestSurface, &[Event(FrostLegion)]).in_hardmode(),
        Circumstance::new(ForestSurface, &[Event(PirateInvasion)]).in_hardmode(),
        Circumstance::new(ForestSurface, &[Event(PirateInvasion), After(InvasionLate)]).in_hardmode(),
        Circumstance::new(ForestSurface, &[Event(MartianMadness)]).in_hardmode(),
        Circumstance::new(ForestSurface, &[Event(MartianMadness), After(InvasionLate)]).in_hardmode(),
        Circumstance::new(Outdoors, &[After(EyeDefeated)]),
        Circumstance::new(Everywhere, &[After(MechDefeated)]).in_hardmode(),
        Circumstance::new(Everywhere, &[After(PlanteraDefeated)]).in_hardmode(),
        Circumstance::new(Outdoors, &[After(GolemDefeated)]).in_hardmode(),
        Circumstance::new(Everywhere, &[BeforeSkeletron]),
        Circumstance::new(Everywhere, &[Unrescued]),
        Circumstance::new(Everywhere, &[Expert]),
        Circumstance::new(Outdoors, &[Effect(WaterCandle)]),
        Circumstance::new(Everywhere, &[Effect(GemRobe)]),
        Circumstance::new(Outdoors, &[Luck(-50)]),
    ]
};
