//! Waits in whole ticks, drawn from exponentials.

use crate::random::{Exponential, Stream};
use crate::terraria::game::{Lifetime, LifetimeKind};

/// A chance `p` in each tick is a hazard of `-ln(1 - p)` a tick: the event comes when the hazards
/// passed add up to an exponential draw. A certain event gets a finite one, which no draw reaches.
pub fn hazard(chance: f64) -> f64 {
    (-libm::log1p(-chance.min(1.0))).min(1e3)
}

/// A lifetime, ready to be drawn at birth. It counts the ticks from the birth to the skipped tick
/// that follows the death.
#[derive(Clone, Copy, PartialEq)]
pub enum LifetimeOdds {
    Exactly(u64),
    /// 1 + ⌊`scale` × an exponential draw⌋.
    Geometric {
        scale: f64,
    },
    Endless,
}

impl LifetimeOdds {
    pub const INSTANT: Self = Self::Exactly(1);

    pub fn new(lifetime: Lifetime, kind: LifetimeKind) -> Self {
        match (lifetime.ticks(), kind) {
            (None, _) => Self::Endless,
            (Some(ticks @ 1), _) | (Some(ticks), LifetimeKind::Fixed) => Self::Exactly(ticks),
            (Some(_), LifetimeKind::Memoryless) => {
                Self::Geometric { scale: 1.0 / hazard(lifetime.death_chance()) }
            }
        }
    }

    /// An endless life outlasts any play, and can still be added to a tick's number.
    #[inline]
    pub fn draw(self, stream: &mut Stream) -> u64 {
        match self {
            Self::Exactly(ticks) => ticks,
            Self::Geometric { scale } => 1 + (scale * Exponential::shared().sample(stream)) as u64,
            Self::Endless => u64::MAX / 2,
        }
    }
}
