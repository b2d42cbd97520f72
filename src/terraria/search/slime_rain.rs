//! Slime rain's own spawner. It rolls before each player's ordinary roll, ignores the cap, and does
//! not end the tick.

use std::ops::Range;

use super::players_in_range::{PlayersInRange, RangeFinder};
use crate::random::{Draw, Stream};
use crate::terraria::conditions::{PlayerReader, SpotReader};
use crate::terraria::game::{Difficulty, Event, Marks, Player, Spot};
use crate::terraria::rate::Change;

/// The sky over one player, from which slimes fall.
pub struct SlimeRain<'a> {
    surroundings: SpotReader<'a>,
    /// The pixels that it picks from.
    across: Range<i32>,
    down: Range<i32>,
    pub range_finder: RangeFinder<'a>,
}

fn tile_of(pixel: i32) -> i32 {
    pixel.div_euclid(16)
}

fn tiles_of(pixels: &Range<i32>) -> Range<i32> {
    tile_of(pixels.start)..tile_of(pixels.end - 1) + 1
}

impl<'a> SlimeRain<'a> {
    /// `None` unless it is raining slime and the player is near the surface.
    pub fn over(surroundings: &SpotReader<'a>, players: &'a [Player]) -> Option<Self> {
        let PlayerReader { world, player, switches } = surroundings.player;
        let is_too_deep = f64::from(16 * player.y) > 16.0 * world.surface + 600.0;
        if !world.has(Event::SlimeRain) || world.has_spawning_off() || is_too_deep {
            return None;
        }
        let (x, y) = player.centre_pixel();
        let across = x - 1920..x + 1920;
        let down = y - 1800..y - 900;
        let range_finder = RangeFinder::new(tiles_of(&across), tiles_of(&down), players, switches);
        Some(Self { surroundings: surroundings.clone(), across, down, range_finder })
    }

    /// The chance of its roll in a tick, with so many slots taken.
    pub fn roll_chance(&self, slots: f32) -> f64 {
        let world = self.surroundings.player.world;
        if slots > 15.0 {
            return 0.0;
        }
        let mut rate = 45 + (30.0 * slots) as u32;
        if world.is_expert() {
            rate = Change::Double(0.85).rate(rate, world);
        }
        if world.difficulty == Difficulty::Journey {
            rate = Change::Journey.rate(rate, world);
        }
        1.0 / f64::from(rate.max(1))
    }

    fn has_room(&self, x: i32, y: i32) -> bool {
        let SpotReader { land, terrain_rules, player, .. } = &self.surroundings;
        let is_open = |column: i32| (y - 5..=y + 2).all(|row| !land.at(column, row).is_block());
        x >= 10
            && (0.3 * player.world.surface..=player.world.surface).contains(&y.into())
            && !terrain_rules.is_house_wall(land.at(x, y))
            && (x - 3..=x + 3).all(is_open)
    }

    /// Its one try.
    pub fn try_once(&self, stream: &mut Stream) -> Option<Spot> {
        let x = tile_of(self.across.start + stream.below(self.across.len()) as i32);
        let y = tile_of(self.down.start + stream.below(self.down.len()) as i32);
        self.has_room(x, y).then_some(Spot { x, y, marks: Marks::default() })
    }

    /// The exact odds of that try, in the form of [`SearchTable::placed_spots`](super::SearchTable::placed_spots).
    pub fn placed_spots(&self) -> impl Iterator<Item = (Spot, PlayersInRange, f64)> + '_ {
        let share = |pixels: &Range<i32>, tile: i32| {
            f64::from(pixels.end.min(16 * tile + 16) - pixels.start.max(16 * tile))
                / pixels.len() as f64
        };
        let tiles = tiles_of(&self.across).flat_map(|x| tiles_of(&self.down).map(move |y| (x, y)));
        tiles.filter(|&(x, y)| self.has_room(x, y)).map(move |(x, y)| {
            let chance = share(&self.across, x) * share(&self.down, y);
            (Spot { x, y, marks: Marks::default() }, self.range_finder.at(x, y), chance)
        })
    }
}
