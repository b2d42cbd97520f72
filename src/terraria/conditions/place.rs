//! What the words about a spot's row and column mean.

use super::words::PlaceWord;
use crate::terraria::game::{Layer, Situation, Spot, World};

impl PlaceWord {
    /// Whether the spot's row alone settles it. Its column settles the others.
    pub fn goes_by_row(self) -> bool {
        use PlaceWord::*;
        let by_column = [
            Spawn,
            NearSpawn,
            BeyondEighth,
            Inner,
            Outer,
            WithinHalfWorld,
            OffCentre,
            Ocean,
            Inland,
            OffTheEdge,
            Upwind,
        ];
        !by_column.contains(&self)
    }

    pub fn holds(
        self,
        Situation { world, player }: Situation<'_>,
        Spot { x, y, .. }: Spot,
    ) -> bool {
        let &World { width, height, surface, rock, .. } = world;
        let row = f64::from(y);
        let mid_cavern = f64::midpoint(rock, height.into());
        let from_spawn = (x - world.spawn_x).abs();
        let is_in = |layer| world.layer_of(y) == layer;
        match self {
            Self::Surface => is_in(Layer::Surface),
            Self::LowSurface => is_in(Layer::Surface) && row >= 0.8 * surface,
            Self::Underground => is_in(Layer::Underground),
            Self::HighUnderground => is_in(Layer::Underground) && row < 1.1 * surface,
            Self::LowUnderground => is_in(Layer::Underground) && row > world.midline(),
            Self::Cavern => is_in(Layer::Cavern),
            Self::DeepCavern => is_in(Layer::Cavern) && row >= mid_cavern,
            Self::Underworld => is_in(Layer::Underworld),
            Self::TenAboveSurface => row < surface - 10.0,
            Self::AboveSurfaceLine => row < surface,
            Self::FiftyBelowSurface => row > surface + 50.0,
            Self::HundredBelowSurface => row > surface + 100.0,
            Self::GnomeDepth => 8.0 * surface < 10.0 * row && 10.0 * row <= 11.0 * surface,
            Self::MechanicDepth => row > (4.0 * surface + rock) / 5.0,
            Self::FairyDepth => row >= world.midline() && y < height - 300,
            Self::Rock => row >= rock,
            Self::DesertDepths => row > (2.0 * rock + f64::from(height)) / 3.0,
            Self::AboveMidCavern => row < mid_cavern,
            Self::BelowMidCavern => row > mid_cavern,
            Self::AboveAsh => y < height - 210,
            Self::BelowUnderworldLine => y > world.underworld(),
            Self::Spawn => from_spawn < 200,
            Self::NearSpawn => from_spawn <= 400,
            Self::BeyondEighth => from_spawn > width / 8,
            Self::Inner => from_spawn < width / 3,
            Self::Outer => from_spawn > width / 3,
            Self::WithinHalfWorld => from_spawn < width / 2,
            Self::OffCentre => 200 * (x - width / 2).abs() > 33 * width,
            Self::Ocean => world.is_ocean(x),
            Self::Inland => 380 < x && x < width - 380,
            Self::OffTheEdge => 250 < x && x < width - 250,
            Self::Upwind => (player.x + 1 - x) as f32 * world.wind_mph > 0.0,
        }
    }
}
