//! The world of a case, with every default filled in.

use super::clock::Clock;
use super::vocabulary::{CavernMonster, Difficulty, Event, Layer, Progress, Rescue, Time, Weather};
use crate::input::Word;

/// In tiles.
pub const MAX_WIDTH: i32 = 20_000;
pub const MAX_HEIGHT: i32 = 6_000;

/// A world's size, modes, progress and passing state. Lengths are in tiles, and rows grow downwards.
#[derive(Clone, Debug)]
pub struct World {
    pub width: i32,
    pub height: i32,
    /// The row of the surface line.
    pub surface: f64,
    /// The row of the rock line, where the caverns begin.
    pub rock: f64,
    pub spawn_x: i32,
    /// The spawn point lies below the surface line.
    pub has_buried_spawn: bool,
    pub hardmode: bool,
    pub difficulty: Difficulty,
    pub journey_rate: f32,
    pub for_the_worthy: bool,
    pub time: Time,
    pub clock: Clock,
    /// Positive blows east.
    pub wind_mph: f32,
    /// Of the Pumpkin or Frost Moon.
    pub wave: i32,
    /// The town NPCs that are not yet rescued.
    pub missing: Vec<Rescue>,
    pub cavern_monsters: Vec<CavernMonster>,
    pub has_fallen_log: bool,
    pub weather: Weather,
    pub cloud_alpha: f32,
    pub events: Vec<Event>,
    pub progress: Vec<Progress>,
    pub skeletron_defeated: bool,
    /// Everyone connected.
    pub players: usize,
}

impl Default for World {
    fn default() -> Self {
        Self {
            width: 6400,
            height: 1800,
            surface: 450.0,
            rock: 650.0,
            spawn_x: 3200,
            hardmode: false,
            difficulty: Difficulty::Classic,
            journey_rate: 1.0,
            for_the_worthy: false,
            has_buried_spawn: false,
            time: Time::Day,
            clock: Clock::typical_of(Time::Day),
            wind_mph: 0.0,
            wave: 1,
            missing: Vec::new(),
            cavern_monsters: CavernMonster::ALL.to_vec(),
            has_fallen_log: true,
            weather: Weather::Clear,
            cloud_alpha: 0.0,
            events: Vec::new(),
            progress: Vec::new(),
            skeletron_defeated: true,
            players: 1,
        }
    }
}

impl World {
    pub fn underworld(&self) -> i32 {
        self.height - 200
    }

    /// Halfway between the surface and rock lines.
    pub fn midline(&self) -> f64 {
        f64::midpoint(self.surface, self.rock)
    }

    /// Rows above this are space. The game's constant is 32 bits wide.
    pub fn space_line(&self) -> f64 {
        self.surface * f64::from(0.35_f32)
    }

    pub fn is_ocean(&self, column: i32) -> bool {
        column < 380 || column > self.width - 380
    }

    pub fn is_expert(&self) -> bool {
        matches!(self.difficulty, Difficulty::Expert | Difficulty::Master) || self.for_the_worthy
    }

    pub fn has(&self, event: Event) -> bool {
        self.events.iter().any(|&on| on == event || (event == Event::Invasion && on.is_invasion()))
    }

    /// The Journey slider at 0 skips every player, events or not.
    pub fn has_spawning_off(&self) -> bool {
        self.difficulty == Difficulty::Journey && self.journey_rate == 0.0
    }

    pub fn has_moon_event(&self) -> bool {
        self.has(Event::PumpkinMoon) || self.has(Event::FrostMoon)
    }

    pub fn has_reached(&self, progress: Progress) -> bool {
        match progress {
            Progress::SkeletronAlive => !self.skeletron_defeated,
            _ => self.progress.iter().any(|reached| reached.implies(progress)),
        }
    }

    /// Rows 100, 397, 600, 900 and 1700 of the default world, at the same place between the lines.
    pub fn row_of(&self, layer: Layer) -> i32 {
        let between =
            |top: f64, bottom: f64, share: f64| (top + (bottom - top) * share).round() as i32;
        match layer {
            Layer::Space => between(0.0, self.surface, 100.0 / 450.0),
            Layer::Surface => between(0.0, self.surface, 397.0 / 450.0),
            Layer::Underground => between(self.surface, self.rock, 150.0 / 200.0),
            Layer::Cavern => between(self.rock, f64::from(self.underworld()), 250.0 / 950.0),
            Layer::Underworld => self.height - 100,
        }
    }

    /// The layer that the Depth Meter names for a player in this row. It calls the depth Caverns half a
    /// screen below the rock line, and draws the edge of space nearly where spawning does.
    pub fn layer_shown_at(&self, row: i32) -> Layer {
        match f64::from(row) {
            _ if row > self.height - 204 => Layer::Underworld,
            top if top > self.rock + 38.5 => Layer::Cavern,
            top if top + 3.0 > self.surface => Layer::Underground,
            top if top >= self.space_line() => Layer::Surface,
            _ => Layer::Space,
        }
    }

    /// The layer of a floor tile, as the choice of enemy sees it.
    pub fn layer_of(&self, row: i32) -> Layer {
        match f64::from(row) {
            row if row <= self.surface => Layer::Surface,
            row if row <= self.rock => Layer::Underground,
            _ if row <= self.height - 190 => Layer::Cavern,
            _ => Layer::Underworld,
        }
    }
}
