//! The rules of the search for one player and one kind of attempt, and their plain reading.

use std::ops::Range;

use serde::Deserialize;

use super::players_in_range::{PlayersInRange, RangeFinder};
use crate::input::{Fraction, Whole};
use crate::random::{Draw, Stream};
use crate::terraria::conditions::{PlayerReader, PlayerWord, SpotReader, footing_at};
use crate::terraria::game::{
    Biome, Event, Kind, Loss, Marks, Player, Reach, Spot, Switches, World,
};
use crate::terraria::terrain::{Landscape, Liquid, Tile, ids};

/// A rule file's `[search]`.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct SearchRules {
    /// The tries of one attempt: 50 in the game.
    pub tries: Whole<1, 1000>,
    /// Otherwise a try falls to the bottom of the world.
    pub floor_within_reach: bool,
    pub pillar_ignores_walls: bool,
    pub mowed_grass_rejects: Fraction,
}

/// How a whole search ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    /// A search that runs out of tries is put down to what failed its last one.
    Lost(Loss),
    Placed(PlayersInRange),
}

/// The columns and rows that a player's tries pick from, widened by `margin` and cut to the world.
pub fn search_window(
    world: &World,
    player: &Player,
    reach: Reach,
    margin: i32,
) -> (Range<i32>, Range<i32>) {
    let span = |centre: i32, reach: i32, end: i32| {
        (centre - reach - margin).max(0)..(centre + reach + margin).min(end)
    };
    (span(player.x, reach.reach_x.0, world.width), span(player.y, reach.reach_y.0, world.height))
}

/// The tiles that one player's attempts of one kind may land on. Columns and rows are the world's.
pub struct SearchArea<'a> {
    pub surroundings: SpotReader<'a>,
    pub columns: Range<i32>,
    pub rows: Range<i32>,
    /// The first row that is too low for a floor.
    pub floor_limit: i32,
    pub tries: u32,
    pub range_finder: RangeFinder<'a>,
    ignores_walls: bool,
    has_sky: bool,
    needs_dungeon_floor: bool,
    mowed_grass_rejects: f64,
}

impl<'a> SearchArea<'a> {
    /// On terrain that is not `is_drawn` tile by tile, any floor in the dungeon counts as its brick.
    pub fn new(
        surroundings: SpotReader<'a>,
        rules: &SearchRules,
        players: &'a [Player],
        kind: Kind,
        is_drawn: bool,
    ) -> Self {
        let PlayerReader { world, player, switches } = surroundings.player;
        let (columns, rows) = search_window(world, player, surroundings.reach, 0);
        let floor_limit = if rules.floor_within_reach { rows.end } else { world.height };
        let is_invaded = surroundings.player.is(PlayerWord::Invaded);
        let events = [Event::BloodMoon, Event::Eclipse, Event::Invasion, Event::SlimeRain];
        let during_event =
            is_invaded || world.has_moon_event() || events.iter().any(|&event| world.has(event));
        Self {
            range_finder: RangeFinder::new(
                columns.clone(),
                rows.start..floor_limit,
                players,
                switches,
            ),
            tries: rules.tries.0 as u32,
            ignores_walls: rules.pillar_ignores_walls && player.is_in(Biome::Pillar),
            has_sky: kind == Kind::Hostile && !is_invaded,
            needs_dungeon_floor: is_drawn && player.is_in(Biome::Dungeon),
            mowed_grass_rejects: if during_event { 0.0 } else { rules.mowed_grass_rejects.value() },
            surroundings,
            columns,
            rows,
            floor_limit,
        }
    }

    pub fn land(&self) -> &Landscape {
        &self.surroundings.land
    }

    pub fn player(&self) -> &'a Player {
        self.surroundings.player.player
    }

    fn world(&self) -> &World {
        self.surroundings.player.world
    }

    fn switches(&self) -> &Switches {
        self.surroundings.player.switches
    }

    /// Why a picked tile fails at once, if it does.
    #[inline]
    pub fn obstacle(&self, tile: Tile) -> Option<Loss> {
        if tile.is_solid() {
            Some(Loss::SolidTile)
        } else {
            (!self.ignores_walls && self.surroundings.terrain_rules.is_house_wall(tile))
                .then_some(Loss::Wall)
        }
    }

    /// No pick from this row down is ever a sky spot.
    pub fn sky_limit(&self) -> f64 {
        if self.has_sky { self.world().surface * f64::from(0.45_f32) } else { 0.0 }
    }

    /// The chance that a picked tile becomes the spot itself.
    pub fn sky_chance(&self, x: i32, y: i32) -> f64 {
        let world = self.world();
        let width = f64::from(world.width);
        let off_centre = f64::from(x) < 0.45 * width || f64::from(x) > 0.55 * width;
        if f64::from(y) >= self.sky_limit() {
            0.0
        } else if f64::from(y) < world.space_line() && (world.hardmode || off_centre) {
            1.0
        } else if world.hardmode {
            0.1
        } else {
            0.0
        }
    }

    pub fn fall(&self, x: i32, from: i32) -> Option<i32> {
        self.land().first_solid(x, from..self.floor_limit)
    }

    /// Whether the safe box fails a try that has come to this tile.
    pub fn is_too_close(&self, x: i32, y: i32, in_sky: bool) -> bool {
        (!in_sky || self.switches().safe_box_holds_in_the_sky)
            && self.surroundings.reach.in_safe_box(x, y, self.player(), self.switches())
    }

    /// What a try leaves behind once it has an open tile. `past_safe_box` is its column, if it gets that far.
    /// A mark that no word will read is left out, since it would only split the exact table.
    pub fn marks(&self, in_sky: bool, past_safe_box: Option<i32>) -> Marks {
        let remembers = !self.switches().only_the_final_try_counts;
        let is_close = |x| self.surroundings.reach.is_close(x, self.player(), self.switches());
        let sky_in_reach = f64::from(self.rows.start) < self.sky_limit();
        Marks {
            sky: in_sky,
            close: remembers && past_safe_box.is_some_and(is_close),
            sought_floor: remembers && !in_sky && sky_in_reach && self.player().idle,
        }
    }

    /// Two columns by three rows above the spot: its own column and the one to the left.
    pub fn has_clearance(&self, x: i32, y: i32) -> bool {
        let land = self.land();
        let is_free = |tile: Tile| !tile.is_solid() && tile.liquid() != Some(Liquid::Lava);
        let is_inside = x >= 1
            && y >= 3
            && !(self.switches().last_column_has_no_room && x == self.world().width - 1);
        is_inside && (y - 3..y).all(|row| is_free(land.at(x - 1, row)) && is_free(land.at(x, row)))
    }

    /// The checks that follow the search and have no retry: a loss, and its chance.
    pub fn rejection(&self, x: i32, y: i32) -> Option<(Loss, f64)> {
        if self.surroundings.screens.show(x, y) {
            return Some((Loss::OnScreen, 1.0));
        }
        let land = self.land();
        let footing = footing_at(land, x, y, self.switches());
        let is_in_honey =
            matches!(land.at(x, y - 1).liquid(), Some(Liquid::Honey | Liquid::Shimmer))
                && land.at(x, y - 2).liquid().is_some();
        if self.needs_dungeon_floor && !self.is_dungeon_floor(footing, x, y) {
            Some((Loss::Dungeon, 1.0))
        } else if is_in_honey {
            Some((Loss::Honey, 1.0))
        } else if footing.is_some_and(ids::is_mowed_grass) {
            Some((Loss::MowedGrass, self.mowed_grass_rejects))
        } else {
            None
        }
    }

    /// Dungeon brick, with a wall above it.
    fn is_dungeon_floor(&self, footing: Option<u16>, x: i32, y: i32) -> bool {
        let is_lenient = self.switches().dungeon_takes_ancient_bricks;
        let wall = |row: i32| self.land().at(x, row).wall();
        let is_brick =
            |block| ids::is_dungeon_brick(block) || (is_lenient && ids::is_ancient_brick(block));
        footing.is_some_and(is_brick)
            && (wall(y - 1) != 0
                || (is_lenient && [wall(y), wall(y - 2)].contains(&ids::LIVING_WOOD_WALL)))
    }

    /// One search, try by try. Returns how it ended, the last spot it considered, and its tries.
    pub fn search(&self, stream: &mut Stream) -> (Ending, Spot, u32) {
        let mut spot = Spot { x: 0, y: 0, marks: Marks::default() };
        let mut failure = Loss::SolidTile;
        for tries in 1..=self.tries {
            if let Err(loss) = self.try_once(&mut spot, stream) {
                failure = loss;
                continue;
            }
            let ending = match self.rejection(spot.x, spot.y) {
                Some((loss, chance)) if stream.chance(chance) => Ending::Lost(loss),
                _ => Ending::Placed(self.range_finder.at(spot.x, spot.y)),
            };
            return (ending, spot, tries);
        }
        (Ending::Lost(failure), spot, self.tries)
    }

    fn try_once(&self, spot: &mut Spot, stream: &mut Stream) -> Result<(), Loss> {
        let x = self.columns.start + stream.below(self.columns.len()) as i32;
        let picked = self.rows.start + stream.below(self.rows.len()) as i32;
        if let Some(loss) = self.obstacle(self.land().at(x, picked)) {
            return Err(loss);
        }
        let sky_chance = self.sky_chance(x, picked);
        let in_sky = sky_chance > 0.0 && stream.chance(sky_chance);
        spot.marks = spot.marks.then(self.marks(in_sky, None));
        let y = if in_sky { picked } else { self.fall(x, picked).ok_or(Loss::NoFloor)? };
        if self.is_too_close(x, y, in_sky) {
            return Err(Loss::SafeBox);
        }
        *spot = Spot { x, y, marks: spot.marks.then(self.marks(in_sky, Some(x))) };
        if self.has_clearance(x, y) { Ok(()) } else { Err(Loss::Clearance) }
    }
}
