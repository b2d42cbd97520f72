//! Reads the words about an attempt and its spot from the terrain.

use super::ground::{floor_at, ground_at};
use super::nearby::{ScanCache, Stone, wall_chance};
use super::player::PlayerReader;
use super::terrain::SpotTiles;
use super::vocabulary::{Fact, TilePlace, TileTest, Vocabulary};
use super::words::{AttemptWord, Meaning, PlayerWord, ShareWord};
use crate::terraria::game::{Biome, Effect, Marks, Player, Reach, Screens, Situation, Spot};
use crate::terraria::terrain::{Landmark, Landscape, TerrainRules};

/// One player's surroundings: all that is needed to say what is true of any spot in them.
#[derive(Clone)]
pub struct SpotReader<'a> {
    pub land: Landscape,
    pub player: PlayerReader<'a>,
    pub vocabulary: &'a Vocabulary,
    pub terrain_rules: &'a TerrainRules,
    pub reach: Reach,
    pub screens: Screens,
    /// The chance that the town rule turns `no-worms` on, whichever branch it draws.
    pub town_no_worms: f64,
}

impl SpotReader<'_> {
    /// The chance that a word about the attempt or the spot holds. Most are 0 or 1.
    pub fn chance(&self, meaning: Meaning, spot: Spot, scans: &mut ScanCache) -> f64 {
        let PlayerReader { world, player, switches } = self.player;
        let situation = Situation { world, player };
        let holds = match meaning {
            Meaning::Share(word) => return self.share(word, spot, scans),
            Meaning::Attempt(AttemptWord::NoWorms) => return self.no_worms(spot.marks),
            Meaning::Attempt(AttemptWord::Space) => spot.marks.sky,
            Meaning::Attempt(AttemptWord::Close) => self.is_close(spot),
            Meaning::Attempt(AttemptWord::OceanClose) => {
                world.is_ocean(spot.x) && self.is_close(spot)
            }
            Meaning::Place(word) => word.holds(situation, spot),
            Meaning::Terrain(word) => {
                let Self { land, terrain_rules, screens, .. } = self;
                SpotTiles { land, world, switches, terrain_rules, screens, x: spot.x, y: spot.y }
                    .is(word)
            }
            Meaning::Tiles(index) => self.passes(self.vocabulary.tile_test(index), spot),
            Meaning::Pool(word) => word.holds(&self.land, situation, spot),
            _ => unreachable!("{meaning:?} is not read from a spot"),
        };
        f64::from(holds)
    }

    fn is_close(&self, spot: Spot) -> bool {
        spot.marks.close || self.reach.is_close(spot.x, self.player.player, self.player.switches)
    }

    fn behind_player(&self) -> (i32, i32) {
        (self.player.player.x + 1, self.player.player.y + 1)
    }

    fn no_worms(&self, marks: Marks) -> f64 {
        let (x, y) = self.behind_player();
        let is_sheltered = self.terrain_rules.is_house_wall(self.land.at(x, y));
        let is_idle = self.player.player.idle && (!marks.sky || marks.sought_floor);
        if self.player.has(Effect::ShadowCandle) {
            0.0
        } else if is_sheltered || is_idle {
            1.0
        } else {
            self.town_no_worms
        }
    }

    fn passes(&self, TileTest { place, ids }: &TileTest, Spot { x, y, .. }: Spot) -> bool {
        let land = &self.land;
        let is_block = |block: Option<u16>| block.is_some_and(|block| ids.contains(block));
        let has_wall = |(x, y): (i32, i32)| ids.contains(land.at(x, y).wall());
        match place {
            TilePlace::Floor => is_block(floor_at(land, x, y)),
            TilePlace::Ground => is_block(ground_at(land, x, y, self.player.switches)),
            TilePlace::WallAtFloor => has_wall((x, y)),
            TilePlace::WallAbove => has_wall((x, y - 1)),
            TilePlace::WallWithinOne => (y - 1..=y).any(|row| has_wall((x, row))),
            TilePlace::WallWithinTwo => (y - 2..=y).any(|row| has_wall((x, row))),
            TilePlace::WallBehindPlayer => has_wall(self.behind_player()),
        }
    }

    fn share(&self, word: ShareWord, Spot { x, y, .. }: Spot, scans: &mut ScanCache) -> f64 {
        let PlayerReader { world, player, switches } = self.player;
        let or_centre =
            |tile| if switches.nearby_tiles_go_by_centre { self.behind_player() } else { tile };
        let feet = or_centre((player.x + 1, player.y + Player::HEIGHT));
        let corner = or_centre((player.x, player.y));
        let row = f64::from(y);
        let seeks_walls = !player.is_in(Biome::Dungeon) && !self.player.is(PlayerWord::Invaded);
        let near_wall = |word: &str| {
            let Some(Fact { meaning: Meaning::Tiles(index), .. }) = self.vocabulary.lookup(word)
            else {
                return 0.0;
            };
            let walls = &self.vocabulary.tile_test(index).ids;
            wall_chance(&self.land, |wall| walls.contains(wall), (x, y), corner)
        };
        let may_be_near = |landmark| {
            self.land.has_near(landmark, (x, y), (15, 15))
                || self.land.has_near(landmark, corner, (0, 0))
        };
        match word {
            ShareWord::Marble => scans.stone_chance(&self.land, world, Stone::Marble, (x, y), feet),
            ShareWord::Granite => {
                scans.stone_chance(&self.land, world, Stone::Granite, (x, y), feet)
            }
            ShareWord::SpiderWall
                if seeks_walls
                    && row > world.rock
                    && y < world.underworld()
                    && may_be_near(Landmark::SpiderWall) =>
            {
                near_wall("wall:spider")
            }
            ShareWord::SandstoneWall
                if seeks_walls
                    && y > 200
                    && row < world.rock
                    && may_be_near(Landmark::SandstoneWall) =>
            {
                near_wall("wall:sandstone")
            }
            ShareWord::SpiderWall | ShareWord::SandstoneWall => 0.0,
        }
    }
}
