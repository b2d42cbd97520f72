//! One situation in which the odds of each NPC are worked out, and the list of all of them.

use super::circumstances::{Circumstance, Factor, Reach, UNUSUAL, USUAL};
use super::places::{BIOMES, CORNERS, FOREST, Place};
use crate::input::{Real, Whole, Word};
use crate::tables::Words;
use crate::terraria::{
    Area, Clock, Difficulty, Edit, Event, Layer, Player, PlayerSettings, Progress, Rescue,
    Settings, Time, Weather, World,
};

/// A place, a time and a state of the world, with one player and no NPC alive.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scene {
    pub place: Place,
    pub layer: Layer,
    pub time: Time,
    pub hardmode: bool,
    pub factors: Vec<Factor>,
}

/// The last wave of a Pumpkin or Frost Moon.
pub const LAST_WAVE: i32 = 20;
pub const MOONS: [Event; 2] = [Event::PumpkinMoon, Event::FrostMoon];

impl Scene {
    /// By day, before Hardmode.
    pub fn at(place: Place, layer: Layer) -> Self {
        Self { place, layer, time: Time::Day, hardmode: false, factors: Vec::new() }
    }

    pub fn moon(moon: Event, wave: i32) -> Self {
        let factors = vec![Factor::Event(moon), Factor::Wave(wave)];
        Self { time: Time::Night, hardmode: true, factors, ..Self::at(FOREST, Layer::Surface) }
    }

    /// Every place by day and by night, before Hardmode and in it, in every circumstance.
    pub fn survey() -> Vec<Self> {
        let mut scenes = Vec::new();
        for &place in BIOMES.iter().chain(CORNERS) {
            for &layer in place.layers {
                for circumstance in [&USUAL].into_iter().chain(UNUSUAL) {
                    scenes.extend(Self::at(place, layer).in_circumstance(circumstance));
                }
                if place == FOREST && layer == Layer::Surface {
                    for moon in MOONS {
                        scenes.extend((1..=LAST_WAVE).map(|wave| Self::moon(moon, wave)));
                    }
                }
            }
        }
        scenes
    }

    /// This place at each time and stage at which the circumstance can arise there.
    fn in_circumstance(&self, circumstance: &Circumstance) -> Vec<Self> {
        let is_reached = match circumstance.reach {
            Reach::Everywhere => true,
            Reach::Outdoors => matches!(self.layer, Layer::Space | Layer::Surface),
            Reach::ForestSurface => self.place == FOREST && self.layer == Layer::Surface,
        };
        let needs_hardmode = circumstance.needs_hardmode || self.place.needs_hardmode;
        let mut scenes = Vec::new();
        for hardmode in [false, true].into_iter().filter(|&hardmode| hardmode || !needs_hardmode) {
            for time in [Time::Day, Time::Night] {
                if is_reached && circumstance.time.is_none_or(|only| only == time) {
                    let factors = circumstance.factors.to_vec();
                    scenes.push(Self { time, hardmode, factors, ..self.clone() });
                }
            }
        }
        scenes
    }

    /// The scenario of this scene. Holding the slots at 0 is what makes its shares exact.
    pub fn settings(&self) -> Settings {
        let place = self.place;
        let x = place.x.unwrap_or(USUAL_COLUMN);
        let y = place.y.unwrap_or_else(|| World::default().row_of(self.layer));
        let mut settings = Settings::default();
        settings.enemies.held_slots = Some(Real(0.0));
        settings.world.time = Some(self.time);
        settings.world.hardmode = Some(self.hardmode);
        settings.terrain.ground = place.ground.map(named);
        settings.terrain.wall = place.wall.map(named);
        if place.is_flooded {
            settings.terrain.edit = vec![pool(x, y)];
        }
        let mut player = PlayerSettings {
            x: Some(Whole(x)),
            y: Some(Whole(y)),
            biomes: Some(place.biomes.to_vec()),
            ..PlayerSettings::default()
        };
        for &factor in &self.factors {
            let world = &mut settings.world;
            match factor {
                Factor::Event(event) => world.events.get_or_insert_default().push(event),
                Factor::Wave(wave) => world.wave = Some(Whole(wave)),
                Factor::After(progress) => world.progress.get_or_insert_default().push(progress),
                Factor::Effect(effect) => player.effects.get_or_insert_default().push(effect),
                Factor::Town => player.town_npcs = Some(Whole(3)),
                Factor::Rain => world.weather = Some(Weather::Rain),
                Factor::Wind => world.wind = Some(Real(25.0)),
                Factor::Morning => world.clock = Some(Clock::at(7, 0)),
                Factor::Expert => world.difficulty = Some(Difficulty::Expert),
                Factor::Unrescued => {
                    world.missing = Some(Rescue::ALL.to_vec());
                    let needed = [Progress::GoblinsDefeated, Progress::EvilBossDefeated];
                    world.progress.get_or_insert_default().extend(needed);
                }
                Factor::BeforeSkeletron => world.skeletron_defeated = Some(false),
                Factor::Luck(luck) => player.luck = Some(Real(f64::from(luck) / 100.0)),
            }
        }
        settings.player = vec![player];
        settings
    }

    /// Away from the surface there is no forest, only the lack of a biome.
    pub fn place_label(&self, words: &Words<'_>) -> String {
        let is_plain = self.place == FOREST && self.layer != Layer::Surface;
        words.label(if is_plain { "no-biome" } else { self.place.name })
    }

    pub fn stage_label(&self, words: &Words<'_>) -> String {
        words.value("world.hardmode", &self.hardmode.to_string())
    }

    /// All that sets the scene apart, such as "Jungle, Cavern, Night, Hardmode".
    pub fn label(&self, words: &Words<'_>) -> String {
        let is_forest = self.place == FOREST;
        let shows_layer =
            self.place.layers.len() > 1 && !(is_forest && self.layer == Layer::Surface);
        let shows_time = self.layer == Layer::Surface || self.time == Time::Night;
        let parts = [
            (!is_forest || self.layer == Layer::Surface).then(|| self.place_label(words)),
            shows_layer.then(|| words.label(self.layer.name())),
            shows_time.then(|| words.label(self.time.name())),
            self.hardmode.then(|| self.stage_label(words)),
        ];
        let factors = self.factors.iter().map(|factor| factor.label(words));
        words.list(parts.into_iter().flatten().chain(factors), "separator")
    }
}

/// In the inner third of the default world, 1,200 tiles from its spawn point.
pub const USUAL_COLUMN: i32 = 2000;

fn named<T: std::str::FromStr<Err = String>>(name: &str) -> T {
    name.parse().expect("the places name known materials")
}

/// Water over all the floor that a player at this tile can spawn NPCs on.
fn pool(x: i32, y: i32) -> Edit {
    const HALF_WIDTH: i32 = 100;
    const DEPTH: i32 = 12;
    let floor = y + Player::HEIGHT;
    let area = Area([x - HALF_WIDTH, floor - DEPTH, x + HALF_WIDTH, floor - 1]);
    Edit { area, fill: Some(named("water")), wall: None, enabled: true }
}
