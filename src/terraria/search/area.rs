//! The rules of the search for one player and one kind of attempt, and their plain reading.

use std::ops::Range;

use super::players_in_range::PlayersInRange;
use crate::random::{Draw, Stream};
use crate::terraria::case::Case;
use crate::terraria::choice::{Chooser, Mix, Spot};
use crate::terraria::conditions::Fact;
use crate::terraria::game::{Biome, Event, Kind, Loss, Player, Situation};
use crate::terraria::rule_set::Reach;
use crate::terraria::terrain::{Landscape, Liquid, Tile, ids};

/// How a whole search ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    /// A search that runs out of tries is put down to what failed its last one.
    Lost(Loss),
    Placed(Mix, PlayersInRange),
}

pub struct SearchArea<'a> {
    pub case: &'a Case,
    pub land: Landscape,
    pub player: &'a Player,
    pub chooser: Chooser<'a>,
    players: &'a [Player],
    pub columns: Range<i32>,
    pub rows: Range<i32>,
    /// The first row that is too low for a floor.
    pub floor_limit: i32,
    reach: Reach,
    ignores_walls: bool,
    has_sky: bool,
    mowed_grass_rejects: f64,
}

impl<'a> SearchArea<'a> {
    pub fn new(
        case: &'a Case,
        players: &'a [Player],
        player_index: usize,
        kind: Kind,
        land: Landscape,
    ) -> Self {
        let (world, player, search) =
            (&case.world, &players[player_index], case.rules.version.search);
        let situation = Situation { world, player };
        let reach = case.rules.reach(player.scope);
        let (columns, rows) = case.window(player, 0);
        let during_event = situation.is(Fact::Invaded)
            || situation.is(Fact::MoonEvent)
            || [Event::BloodMoon, Event::Eclipse, Event::Invasion]
                .iter()
                .any(|&event| world.has(event));
        Self {
            chooser: Chooser::new(
                &case.catalogue,
                case.uses_pools,
                &case.rules,
                situation,
                kind,
                &land,
            ),
            floor_limit: if search.floor_within_reach { rows.end } else { world.height },
            ignores_walls: search.pillar_ignores_walls && player.is_in(Biome::Pillar),
            has_sky: kind == Kind::Hostile && !situation.is(Fact::Invaded),
            mowed_grass_rejects: if during_event {
                0.0
            } else {
                search.mowed_grass_rejects.value()
            },
            case,
            land,
            player,
            players,
            columns,
            rows,
            reach,
        }
    }

    pub fn tries(&self) -> u32 {
        self.case.rules.version.search.tries.0 as u32
    }

    /// Why a picked tile fails at once, if it does.
    #[inline]
    pub fn obstacle(&self, tile: Tile) -> Option<Loss> {
        if tile.is_solid() {
            Some(Loss::SolidTile)
        } else {
            (tile.has_house_wall() && !self.ignores_walls).then_some(Loss::Wall)
        }
    }

    /// No pick from this row down is ever a sky spot.
    pub fn sky_limit(&self) -> f64 {
        if self.has_sky { self.case.world.surface * f64::from(0.45_f32) } else { 0.0 }
    }

    /// The chance that a picked tile becomes the spot itself.
    pub fn sky_chance(&self, x: i32, y: i32) -> f64 {
        let (world, column, row) = (&self.case.world, f64::from(x), f64::from(y));
        let off_centre =
            column < 0.45 * f64::from(world.width) || column > 0.55 * f64::from(world.width);
        if row >= self.sky_limit() {
            0.0
        } else if row < world.space_line() && (world.hardmode || off_centre) {
            1.0
        } else if world.hardmode {
            0.1
        } else {
            0.0
        }
    }

    pub fn fall(&self, x: i32, from: i32) -> Option<i32> {
        self.land.first_solid(x, from..self.floor_limit)
    }

    pub fn is_close(&self, x: i32) -> bool {
        (x - self.player.x).abs() <= self.reach.safe_x.0
    }

    pub fn in_safe_box(&self, x: i32, y: i32) -> bool {
        self.is_close(x) && (y - self.player.y).abs() <= self.reach.safe_y.0
    }

    /// Two columns by three rows above the spot: its own column and the one to the left.
    pub fn has_clearance(&self, x: i32, y: i32) -> bool {
        let is_free = |tile: Tile| !tile.is_solid() && tile.liquid() != Some(Liquid::Lava);
        x >= 1
            && y >= 3
            && (y - 3..y)
                .all(|row| is_free(self.land.at(x - 1, row)) && is_free(self.land.at(x, row)))
    }

    /// The checks that follow the search and have no retry: a loss, and its chance.
    pub fn rejection(&self, x: i32, y: i32) -> Option<(Loss, f64)> {
        // The game adds the safe range, which is in tiles, as pixels.
        let (half_width, half_height) = (960 + self.reach.safe_x.0, 540 + self.reach.safe_y.0);
        let sees = |player: &Player| {
            let (centre_x, centre_y) = player.centre_pixel();
            (16 * x + 8 - centre_x).abs() < half_width + 8
                && (16 * y + 8 - centre_y).abs() < half_height + 8
        };
        if self.players.iter().any(sees) {
            return Some((Loss::OnScreen, 1.0));
        }
        self.case.saved_world()?;
        let (floor, above) = (self.land.at(x, y), self.land.at(x, y - 1));
        if self.player.is_in(Biome::Dungeon)
            && !(floor.block().is_some_and(ids::is_dungeon_brick) && above.wall() != 0)
        {
            Some((Loss::Dungeon, 1.0))
        } else if matches!(above.liquid(), Some(Liquid::Honey | Liquid::Shimmer))
            && self.land.at(x, y - 2).liquid().is_some()
        {
            Some((Loss::Honey, 1.0))
        } else {
            (floor.block() == Some(ids::MOWED_GRASS))
                .then_some((Loss::MowedGrass, self.mowed_grass_rejects))
        }
    }

    /// What a spot that passed every check gives.
    pub fn placed(&self, spot: Spot) -> Ending {
        Ending::Placed(
            self.chooser.choose(&self.land, spot),
            PlayersInRange::at(spot.x, spot.y, self.players),
        )
    }

    /// One search, try by try. Returns how it ended, the last spot it considered, and its tries.
    pub fn search(&self, stream: &mut Stream) -> (Ending, Spot, u32) {
        let mut spot = Spot { x: 0, y: 0, sky: false, close: false };
        let mut failure = Loss::SolidTile;
        for tries in 1..=self.tries() {
            if let Err(loss) = self.try_once(&mut spot, stream) {
                failure = loss;
                continue;
            }
            let rejected =
                self.rejection(spot.x, spot.y).filter(|&(_, chance)| stream.chance(chance));
            return (
                rejected.map_or_else(|| self.placed(spot), |(loss, _)| Ending::Lost(loss)),
                spot,
                tries,
            );
        }
        (Ending::Lost(failure), spot, self.tries())
    }

    /// The marks on `spot` are never cleared between tries.
    fn try_once(&self, spot: &mut Spot, stream: &mut Stream) -> Result<(), Loss> {
        let x = self.columns.start + stream.below(self.columns.len()) as i32;
        let mut y = self.rows.start + stream.below(self.rows.len()) as i32;
        self.obstacle(self.land.at(x, y)).map_or(Ok(()), Err)?;
        let sky_chance = self.sky_chance(x, y);
        if sky_chance > 0.0 && stream.chance(sky_chance) {
            spot.sky = true;
        } else {
            y = self.fall(x, y).ok_or(Loss::NoFloor)?;
            if self.in_safe_box(x, y) {
                return Err(Loss::SafeBox);
            }
        }
        *spot = Spot { x, y, close: spot.close || self.is_close(x), ..*spot };
        if self.has_clearance(x, y) { Ok(()) } else { Err(Loss::Clearance) }
    }
}
