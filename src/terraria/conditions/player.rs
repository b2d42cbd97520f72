//! What the words about the world and the player mean.

use super::condition::{Condition, Question};
use super::words::{Meaning, PlayerWord, WorldWord};
use crate::terraria::game::{
    Biome, CavernMonster, Clock, Difficulty, Effect, Event, Player, Switches, Time, Weather, World,
};

/// One player in a world, under one version's switches: all that is known before an attempt.
#[derive(Clone, Copy)]
pub struct PlayerReader<'a> {
    pub world: &'a World,
    pub player: &'a Player,
    pub switches: &'a Switches,
}

impl PlayerReader<'_> {
    /// `None` for a question about the attempt, the spot or what is alive.
    pub fn answer(self, question: Question) -> Option<bool> {
        match question {
            Question::Fact(fact) => self.knows(fact.meaning),
            Question::Comparison(comparison) => {
                comparison.in_world(self.world.wave, self.world.players)
            }
        }
    }

    pub fn meets(self, condition: &Condition) -> bool {
        condition.holds(|question| self.answer(question) == Some(true))
    }

    fn knows(self, meaning: Meaning) -> Option<bool> {
        let Self { world, player, .. } = self;
        Some(match meaning {
            Meaning::World(word) => world_is(world, word),
            Meaning::Event(event) => world.has(event),
            Meaning::Progress(progress) => world.has_reached(progress),
            Meaning::Missing(rescue) => world.missing.contains(&rescue),
            Meaning::Player(word) => self.is(word),
            Meaning::Biome(biome) => player.is_in(biome),
            Meaning::Effect(effect) => self.has(effect),
            Meaning::InvadedBy(invasion) => world.has(invasion) && self.is(PlayerWord::Invaded),
            _ => return None,
        })
    }

    pub fn has(self, effect: Effect) -> bool {
        let held = effect.when_held().filter(|_| self.switches.held_candles_count_as_placed);
        self.player.has(effect) || held.is_some_and(|held| self.player.has(held))
    }

    pub fn is(self, word: PlayerWord) -> bool {
        let Self { world, player, switches } = self;
        let row = f64::from(player.y);
        // The tests of depth look one screen above the player.
        let screen_rows = f64::from(switches.screen_height()) / 16.0;
        match word {
            PlayerWord::InSpace => row < world.space_line(),
            PlayerWord::AboveGround => row < world.surface,
            PlayerWord::TopBand => {
                let depths = [
                    PlayerWord::UndergroundDepth,
                    PlayerWord::CavernDepth,
                    PlayerWord::InUnderworld,
                ];
                !depths.into_iter().any(|depth| self.is(depth))
            }
            PlayerWord::UndergroundDepth => row > world.surface + screen_rows,
            PlayerWord::CavernDepth => row > world.rock + screen_rows,
            PlayerWord::InUnderworld => player.y > world.underworld(),
            PlayerWord::TownUnderworld => 16 * player.y + 21 > 16 * world.underworld(),
            PlayerWord::Evil => player.is_in(Biome::Corruption) || player.is_in(Biome::Crimson),
            PlayerWord::DeepOrEvil => row > world.midline() || self.is(PlayerWord::Evil),
            PlayerWord::Invaded => {
                let is_reached = row < world.surface + screen_rows
                    || (switches.invasions_follow_a_buried_spawn && world.has_buried_spawn);
                player.is_in(Biome::Pillar) || (world.has(Event::Invasion) && is_reached)
            }
            PlayerWord::AnyWaterCandle => {
                player.has(Effect::WaterCandle) || player.has(Effect::WaterCandleHeld)
            }
            PlayerWord::AnyPeaceCandle => {
                player.has(Effect::PeaceCandle) || player.has(Effect::PeaceCandleHeld)
            }
            PlayerWord::OneTownNpc => player.town_npcs == 1,
            PlayerWord::TwoTownNpcs => player.town_npcs == 2,
            PlayerWord::ThreeTownNpcs => player.town_npcs >= 3,
            PlayerWord::Beach => world.is_ocean(player.x) && row <= world.midline() + 40.0,
            PlayerWord::StartingLife => player.max_life <= 100,
        }
    }
}

fn world_is(world: &World, word: WorldWord) -> bool {
    let clock = world.clock;
    match word {
        WorldWord::Hardmode => world.hardmode,
        WorldWord::Expert => world.is_expert(),
        WorldWord::Master => world.difficulty == Difficulty::Master,
        WorldWord::Journey => world.difficulty == Difficulty::Journey,
        WorldWord::ForTheWorthy => world.for_the_worthy,
        WorldWord::Day => world.time == Time::Day,
        WorldWord::Night => world.time == Time::Night,
        WorldWord::Morning => (Clock::DAWN..Clock::at(9, 30)).contains(&clock),
        WorldWord::LateAfternoon => Clock::at(16, 30) < clock && clock < Clock::DUSK,
        WorldWord::BeforeMidnight => clock >= Clock::DUSK,
        WorldWord::Rain => world.weather == Weather::Rain,
        WorldWord::RainClouds => world.weather == Weather::Rain || world.cloud_alpha > 0.0,
        WorldWord::SandstormOn => world.weather == Weather::Sandstorm,
        WorldWord::Windy => world.wind_mph.abs() >= 20.0,
        WorldWord::VeryWindy => world.wind_mph.abs() > 22.5,
        WorldWord::WindyDay => {
            world_is(world, WorldWord::Windy)
                && (Clock::at(7, 30)..=Clock::at(16, 30)).contains(&clock)
                && !world_is(world, WorldWord::RainClouds)
        }
        WorldWord::MoonEvent => world.has_moon_event(),
        WorldWord::FallenLog => world.has_fallen_log,
        WorldWord::Crawdads => world.cavern_monsters.contains(&CavernMonster::Crawdad),
        WorldWord::GiantShellies => world.cavern_monsters.contains(&CavernMonster::GiantShelly),
        WorldWord::Salamanders => world.cavern_monsters.contains(&CavernMonster::Salamander),
    }
}
