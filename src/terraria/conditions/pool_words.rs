//! The words of a `[pool]`'s `when` that have no equal among the game's own tests. They sort each
//! block and wall into one kind, and look for marble and granite within a fixed distance.

use std::sync::LazyLock;

use super::ground::{floor_at, ground_past_belts};
use crate::input::{Word, embedded_csv, words};
use crate::terraria::game::{Layer, Player, Situation, Spot, Time, World};
use crate::terraria::terrain::{IdSet, Landmark, Landscape, ids};

words! {
    /// A pool's kinds of ground.
    pub enum GroundKind {
        Stone = "stone", Grass = "grass", Corrupt = "corrupt", Ebonsand = "ebonsand", Crimson = "crimson",
        Crimsand = "crimsand", HallowedGrass = "hallowed-grass", Pearlstone = "pearlstone", PinkIce = "pink-ice",
        Pearlsand = "pearlsand", Sand = "sand", Snow = "snow", Ice = "ice", ThinIce = "thin-ice",
        JungleGrass = "jungle-grass", Hive = "hive", MushroomGrass = "mushroom-grass",
        LihzahrdBrick = "lihzahrd-brick", Other = "other",
    }
}

words! {
    /// A pool's kinds of wall.
    pub enum WallKind {
        None = "none", Dirt = "dirt", CaveDirt = "cave-dirt", Spider = "spider", Hive = "hive",
        DungeonSlab = "dungeon-slab", DungeonTile = "dungeon-tile", Sandstone = "sandstone",
        LivingWood = "living-wood", Other = "other",
    }
}

words! {
    /// A pool's regions that go by tiles near the spot or the player.
    pub enum NearRegion {
        InSpiderNest = "in-spider-nest", NearMarble = "near-marble", NearGranite = "near-granite",
    }
}

/// A word that only pools use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PoolWord {
    Ground(GroundKind),
    Wall(WallKind),
    Region(NearRegion),
}

impl PoolWord {
    pub fn holds(
        self,
        land: &Landscape,
        Situation { world, player }: Situation<'_>,
        spot: Spot,
    ) -> bool {
        let Spot { x, y, .. } = spot;
        let is_near = |landmark| {
            land.has_near(landmark, (x, y), (25, 25))
                || land.has_near(landmark, (player.x + 1, player.y + Player::HEIGHT), (45, 45))
        };
        match self {
            Self::Ground(kind) => ground_kind(land, world, spot) == kind,
            Self::Wall(kind) => {
                use WallKind::{DungeonSlab, DungeonTile, Hive, LivingWood, Sandstone};
                let reaches_up =
                    matches!(kind, Sandstone | Hive | LivingWood | DungeonSlab | DungeonTile);
                let is_at = |row| {
                    kind_of(&WALLS, land.at(x, row).wall()).unwrap_or(WallKind::Other) == kind
                };
                is_at(y) || (reaches_up && is_at(y - 1))
            }
            Self::Region(NearRegion::InSpiderNest) => {
                land.at(player.x, player.y).wall() == ids::SPIDER_WALL
            }
            Self::Region(NearRegion::NearMarble) => is_near(Landmark::Marble),
            Self::Region(NearRegion::NearGranite) => is_near(Landmark::Granite),
        }
    }
}

fn ground_kind(land: &Landscape, world: &World, Spot { x, y, .. }: Spot) -> GroundKind {
    let ground = ground_past_belts(land, x, y);
    let is_covered = ground != floor_at(land, x, y);
    let is_surface_day = world.layer_of(y) == Layer::Surface && world.time == Time::Day;
    match ground.and_then(|block| kind_of(&GROUNDS, block)).unwrap_or(GroundKind::Other) {
        GroundKind::MushroomGrass if is_covered => GroundKind::Other,
        GroundKind::Snow | GroundKind::Ice | GroundKind::ThinIce
            if is_covered && !is_surface_day =>
        {
            GroundKind::Other
        }
        kind => kind,
    }
}

static GROUNDS: LazyLock<Vec<(GroundKind, IdSet)>> = LazyLock::new(|| shipped_kinds("ground"));
static WALLS: LazyLock<Vec<(WallKind, IdSet)>> = LazyLock::new(|| shipped_kinds("wall"));

fn shipped_kinds<W: Word>(table: &str) -> Vec<(W, IdSet)> {
    let rows = embedded_csv::<(String, String, IdSet)>(include_str!("../data/pools/words.csv"));
    let kind = |word: &str| W::from_word(word).expect("the shipped words are known");
    rows.filter(|row| row.0 == table).map(|(_, word, ids)| (kind(&word), ids)).collect()
}

fn kind_of<W: Copy>(kinds: &[(W, IdSet)], id: u16) -> Option<W> {
    kinds.iter().find(|(_, ids)| ids.contains(id)).map(|&(kind, _)| kind)
}
