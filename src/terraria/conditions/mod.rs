//! The closed list of things a rule can ask about.

use std::fmt;
use std::str::FromStr;

use crate::input::{Word, text_value, unknown, words};
use crate::terraria::game::{Biome, Difficulty, Effect, Event, Situation, Time};

words! {
    pub enum Fact {
        Hardmode = "hardmode",
        Expert = "expert",
        Master = "master",
        Journey = "journey",
        ForTheWorthy = "for-the-worthy",
        SkeletronUndefeated = "skeletron-undefeated",
        Day = "day",
        Night = "night",
        Space = "space",
        AboveGround = "above-ground",
        TopBand = "top-band",
        UndergroundDepth = "underground-depth",
        CavernDepth = "cavern-depth",
        Underworld = "underworld",
        TownUnderworld = "town-underworld",
        Evil = "evil",
        DeepOrEvil = "deep-or-evil",
        MoonEvent = "pumpkin-or-frost-moon",
        Invaded = "invaded",
        AnyWaterCandle = "any-water-candle",
        AnyPeaceCandle = "any-peace-candle",
        OneTownNpc = "one-town-npc",
        TwoTownNpcs = "two-town-npcs",
        ThreeTownNpcs = "three-or-more-town-npcs",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Fact(Fact),
    Biome(Biome),
    Event(Event),
    Effect(Effect),
}

impl Situation<'_> {
    pub fn meets(self, condition: Condition) -> bool {
        match condition {
            Condition::Fact(fact) => self.is(fact),
            Condition::Biome(biome) => self.player.is_in(biome),
            Condition::Event(event) => self.world.has(event),
            Condition::Effect(effect) => self.player.has(effect),
        }
    }

    pub fn meets_all(self, conditions: &[Condition]) -> bool {
        conditions.iter().all(|&condition| self.meets(condition))
    }

    pub fn is(self, fact: Fact) -> bool {
        /// The depth tests look one screen, 1080 pixels, above the player.
        const SCREEN_ROWS: f64 = 67.5;
        let Self { world, player } = self;
        let row = f64::from(player.y);
        match fact {
            Fact::Hardmode => world.hardmode,
            Fact::Expert => world.is_expert(),
            Fact::Master => world.difficulty == Difficulty::Master,
            Fact::Journey => world.difficulty == Difficulty::Journey,
            Fact::ForTheWorthy => world.for_the_worthy,
            Fact::SkeletronUndefeated => !world.skeletron_defeated,
            Fact::Day => world.time == Time::Day,
            Fact::Night => world.time == Time::Night,
            Fact::Space => row < world.space_line(),
            Fact::AboveGround => row < world.surface,
            Fact::TopBand => ![Fact::UndergroundDepth, Fact::CavernDepth, Fact::Underworld]
                .iter()
                .any(|&depth| self.is(depth)),
            Fact::UndergroundDepth => row > world.surface + SCREEN_ROWS,
            Fact::CavernDepth => row > world.rock + SCREEN_ROWS,
            Fact::Underworld => player.y > world.underworld(),
            Fact::TownUnderworld => 16 * player.y + 21 > 16 * world.underworld(),
            Fact::Evil => player.is_in(Biome::Corruption) || player.is_in(Biome::Crimson),
            Fact::DeepOrEvil => row > world.midline() || self.is(Fact::Evil),
            Fact::MoonEvent => world.has(Event::PumpkinMoon) || world.has(Event::FrostMoon),
            Fact::Invaded => {
                player.is_in(Biome::Pillar)
                    || (world.has(Event::Invasion) && row < world.surface + SCREEN_ROWS)
            }
            Fact::AnyWaterCandle => {
                player.has(Effect::WaterCandle) || player.has(Effect::WaterCandleHeld)
            }
            Fact::AnyPeaceCandle => {
                player.has(Effect::PeaceCandle) || player.has(Effect::PeaceCandleHeld)
            }
            Fact::OneTownNpc => player.town_npcs == 1,
            Fact::TwoTownNpcs => player.town_npcs == 2,
            Fact::ThreeTownNpcs => player.town_npcs >= 3,
        }
    }
}

impl FromStr for Condition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        (Fact::from_word(text).map(Self::Fact))
            .or_else(|| Biome::from_word(text).map(Self::Biome))
            .or_else(|| Event::from_word(text).map(Self::Event))
            .or_else(|| Effect::from_word(text).map(Self::Effect))
            .ok_or_else(|| {
                unknown(
                    "condition",
                    text,
                    [Fact::SPELLINGS, Biome::SPELLINGS, Event::SPELLINGS, Effect::SPELLINGS]
                        .concat(),
                )
            })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fact(fact) => fact.fmt(f),
            Self::Biome(biome) => biome.fmt(f),
            Self::Event(event) => event.fmt(f),
            Self::Effect(effect) => effect.fmt(f),
        }
    }
}
text_value!(Condition);
