//! Which loop plays a case.

use super::lanes::Lanes;
use super::outcomes::Outcomes;
use crate::terraria::exact::PossibleSpawns;
use crate::terraria::game::Engine;

/// A way to play a case. All three give the same distribution.
pub enum Loop {
    /// Several plays at once, stopping only at candidate ticks.
    Lanes(Box<Lanes>),
    /// One play at a time, from event to event.
    EventQueue,
    /// One play at a time, and every tick of it.
    Tick,
}

/// A lane's every step goes through each player and each living NPC, so its cost grows with the square
/// of a crowd, and the event queue's only in proportion.
const MOST_PLAYERS_IN_LANES: usize = 12;

impl Loop {
    /// Lanes play whatever they can hold, since a spawn costs the event queue several times as much.
    /// That leaves it the cases that [`Lanes::new`] refuses, crowds, and generated terrain: there no two
    /// plays share their odds, and a vector with one lane in use is the slower of the two.
    pub fn for_case(possible: &PossibleSpawns<'_>, outcomes: &Outcomes<'_>) -> Self {
        match possible.case.engine {
            Engine::Tick => Self::Tick,
            Engine::Fast if !possible.case.has_fixed_terrain() => Self::EventQueue,
            Engine::Fast if possible.case.players.len() > MOST_PLAYERS_IN_LANES => Self::EventQueue,
            Engine::Fast => Lanes::new(possible, outcomes)
                .map_or(Self::EventQueue, |lanes| Self::Lanes(Box::new(lanes))),
        }
    }
}
