//! What was going on when a world was saved.

use crate::terraria::game::{Clock, Event, Weather};

/// The clock, weather and events of a save, which apply only with `world.as_saved`.
#[derive(Clone, Debug)]
pub struct PassingState {
    pub clock: Clock,
    /// Rain, if it both rains and blows sand.
    pub weather: Weather,
    /// The strength of the rain, from 0 to 1.
    pub cloud_alpha: f32,
    /// Positive blows east.
    pub wind_mph: f32,
    /// With the full or new moon.
    pub events: Vec<Event>,
    pub invasion_late: bool,
}

impl PassingState {
    /// A clear, still day or night.
    pub fn at(clock: Clock) -> Self {
        Self {
            clock,
            weather: Weather::Clear,
            cloud_alpha: 0.0,
            wind_mph: 0.0,
            events: Vec::new(),
            invasion_late: false,
        }
    }

    pub fn add_if(&mut self, is_on: bool, event: Event) {
        if is_on {
            self.events.push(event);
        }
    }

    /// `left` of the `starting` number of invaders are still to be beaten.
    pub fn add_invasion(&mut self, kind: i32, left: i32, starting: i32) {
        let event = match kind {
            _ if left <= 0 => return,
            1 => Event::GoblinArmy,
            2 => Event::FrostLegion,
            3 => Event::PirateInvasion,
            4 => Event::MartianMadness,
            _ => return,
        };
        self.events.push(event);
        self.invasion_late = match event {
            Event::PirateInvasion => left < starting / 2,
            Event::MartianMadness => 10 * i64::from(left) <= 7 * i64::from(starting),
            _ => false,
        };
    }
}
