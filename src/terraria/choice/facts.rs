//! What a pool asks of the player and of the spot.

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::input::{Word, words};
use crate::terraria::conditions::Fact;
use crate::terraria::game::{
    Biome, Event, Kind, Layer, Player, Progress, Situation, Time, Weather, World,
};
use crate::terraria::terrain::{Landmark, Landscape, Liquid, ids};

words! {
    /// The last four are parts of a layer.
    pub enum Stratum {
        Space = "space", Surface = "surface", Underground = "underground", Cavern = "cavern", Underworld = "underworld",
        LowSurface = "low-surface", HighUnderground = "high-underground", LowUnderground = "low-underground", DeepCavern = "deep-cavern",
    }
}

words! {
    pub enum Region {
        Spawn = "spawn", NearSpawn = "near-spawn", Outer = "outer", OffCentre = "off-centre",
        Ocean = "ocean", OceanClose = "ocean-close", InSpiderNest = "in-spider-nest",
        NearCattail = "near-cattail", NearMarble = "near-marble", NearGranite = "near-granite",
    }
}

words! {
    pub enum GroundKind {
        Stone = "stone", Grass = "grass", Corrupt = "corrupt", Ebonsand = "ebonsand", Crimson = "crimson",
        Crimsand = "crimsand", HallowedGrass = "hallowed-grass", Pearlstone = "pearlstone", PinkIce = "pink-ice",
        Pearlsand = "pearlsand", Sand = "sand", Snow = "snow", Ice = "ice", ThinIce = "thin-ice",
        JungleGrass = "jungle-grass", Hive = "hive", MushroomGrass = "mushroom-grass",
        LihzahrdBrick = "lihzahrd-brick", Other = "other",
    }
}

words! {
    pub enum WallKind {
        None = "none", Dirt = "dirt", CaveDirt = "cave-dirt", Spider = "spider", Hive = "hive",
        DungeonSlab = "dungeon-slab", DungeonTile = "dungeon-tile", Sandstone = "sandstone",
        LivingWood = "living-wood", Other = "other",
    }
}

/// A pool applies when every key given matches; a list matches when any of its words holds.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct When {
    /// Default hostile.
    kind: Option<Kind>,
    hardmode: Option<bool>,
    time: Option<Time>,
    weather: Option<Weather>,
    biome: Vec<Biome>,
    event: Vec<Event>,
    progress: Vec<Progress>,
    layer: Vec<Stratum>,
    region: Vec<Region>,
    ground: Vec<GroundKind>,
    /// `["none"]` is the lack of a wall.
    wall: Vec<WallKind>,
    water: Option<bool>,
    no_worms: Option<bool>,
}

/// Everything true of a spot, a bit for each word, so that testing a pool takes a few ANDs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Facts(pub u64);

const STRATA: usize = 0;
const REGIONS: usize = STRATA + Stratum::ALL.len();
const GROUNDS: usize = REGIONS + Region::ALL.len();
const WALLS: usize = GROUNDS + GroundKind::ALL.len();
const WATER: usize = WALLS + WallKind::ALL.len();
const NO_WORMS: usize = WATER + 2;

fn bits(first: usize, offsets: impl IntoIterator<Item = usize>) -> u64 {
    offsets.into_iter().fold(0, |bits, offset| bits | 1 << (first + offset))
}

#[derive(Clone, Debug)]
pub struct Conditions {
    when: When,
    /// The facts must share a bit with each of these. All bits are set where nothing is asked.
    needs: [u64; 6],
}

impl From<When> for Conditions {
    fn from(when: When) -> Self {
        let needs = [
            bits(STRATA, when.layer.iter().map(|&word| word as usize)),
            bits(REGIONS, when.region.iter().map(|&word| word as usize)),
            bits(GROUNDS, when.ground.iter().map(|&word| word as usize)),
            bits(WALLS, when.wall.iter().map(|&word| word as usize)),
            bits(WATER, when.water.map(usize::from)),
            bits(NO_WORMS, when.no_worms.map(usize::from)),
        ];
        Self { when, needs: needs.map(|need| if need == 0 { u64::MAX } else { need }) }
    }
}

impl Conditions {
    pub fn fit_player(&self, situation: Situation<'_>, kind: Kind) -> bool {
        fn any<T: Copy>(words: &[T], holds: impl Fn(T) -> bool) -> bool {
            words.is_empty() || words.iter().copied().any(holds)
        }
        let (when, Situation { world, player }) = (&self.when, situation);
        let is_on = |event: Event| match event {
            Event::FullMoon | Event::NewMoon => world.has(event) && world.time == Time::Night,
            _ => world.has(event) && (!event.is_invasion() || situation.is(Fact::Invaded)),
        };
        let is_weather = |weather| {
            weather == world.weather
                || (weather, world.weather) == (Weather::Clear, Weather::Sandstorm)
        };
        when.kind.unwrap_or(Kind::Hostile) == kind
            && when.hardmode.is_none_or(|hardmode| hardmode == world.hardmode)
            && when.time.is_none_or(|time| time == world.time)
            && when.weather.is_none_or(is_weather)
            && any(&when.biome, |biome| {
                player.is_in(biome) || (biome == Biome::Forest && player.biomes.is_empty())
            })
            && any(&when.event, is_on)
            && any(&when.progress, |progress| world.has_reached(progress))
    }

    pub fn fit_spot(&self, facts: Facts) -> bool {
        self.needs.iter().fold(true, |fits, need| fits & (need & facts.0 != 0))
    }
}

/// Where a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub x: i32,
    /// The floor tile, or in the sky the picked tile.
    pub y: i32,
    /// This or an earlier try took the sky rule.
    pub sky: bool,
    /// This or an earlier try got past the safe box within its columns.
    pub close: bool,
}

/// The regions that hold wherever this player's spawns land.
pub fn around_player(land: &Landscape, player: &Player) -> Facts {
    let feet = (player.x + 1, player.y + Player::HEIGHT);
    Facts(regions([
        (Region::InSpiderNest, land.at(player.x, player.y).wall() == ids::SPIDER_WALL),
        (Region::NearMarble, land.has_near(Landmark::Marble, feet, (45, 45))),
        (Region::NearGranite, land.has_near(Landmark::Granite, feet, (45, 45))),
    ]))
}

fn regions<const N: usize>(tests: [(Region, bool); N]) -> u64 {
    tests
        .into_iter()
        .fold(0, |bits, (region, holds)| bits | u64::from(holds) << (REGIONS + region as usize))
}

impl Facts {
    pub fn at(
        land: &Landscape,
        world: &World,
        spot: Spot,
        around_player: Self,
        no_worms: bool,
    ) -> Self {
        let Spot { x, y, .. } = spot;
        let from_spawn = (x - world.spawn_x).abs();
        let regions = regions([
            (Region::Spawn, from_spawn < 200),
            (Region::NearSpawn, from_spawn <= 400),
            (Region::Outer, 3 * from_spawn > world.width),
            (
                Region::OffCentre,
                f64::from((x - world.width / 2).abs()) > 0.165 * f64::from(world.width),
            ),
            (Region::Ocean, world.is_ocean(x)),
            (Region::OceanClose, world.is_ocean(x) && spot.close),
            (Region::NearCattail, land.has_near(Landmark::Cattail, (x, y), (30, 20))),
            (Region::NearMarble, land.has_near(Landmark::Marble, (x, y), (25, 25))),
            (Region::NearGranite, land.has_near(Landmark::Granite, (x, y), (25, 25))),
        ]);
        let above = land.at(x, y - 1);
        let wall_above = Some(IDS.wall(above.wall())).filter(|wall| {
            matches!(
                wall,
                WallKind::Sandstone
                    | WallKind::Hive
                    | WallKind::LivingWood
                    | WallKind::DungeonSlab
                    | WallKind::DungeonTile
            )
        });
        let walls = bits(
            WALLS,
            [Some(IDS.wall(land.at(x, y).wall())), wall_above]
                .into_iter()
                .flatten()
                .map(|wall| wall as usize),
        );
        let water = above.liquid() == Some(Liquid::Water) && land.at(x, y - 2).liquid().is_some();
        let ground = bits(GROUNDS, [ground(land, world, spot) as usize]);
        Self(
            strata(world, spot)
                | regions
                | around_player.0
                | ground
                | walls
                | bits(WATER, [water.into()])
                | bits(NO_WORMS, [no_worms.into()]),
        )
    }
}

fn strata(world: &World, spot: Spot) -> u64 {
    let row = f64::from(spot.y);
    let (whole, parts): (_, &[_]) =
        match if spot.sky { Layer::Space } else { world.layer_of(spot.y) } {
            Layer::Space => (Stratum::Space, &[]),
            Layer::Surface => {
                (Stratum::Surface, &[(Stratum::LowSurface, row >= 0.8 * world.surface)])
            }
            Layer::Underground => (
                Stratum::Underground,
                &[
                    (Stratum::HighUnderground, row < 1.1 * world.surface),
                    (Stratum::LowUnderground, row > world.midline()),
                ],
            ),
            Layer::Cavern => (
                Stratum::Cavern,
                &[(Stratum::DeepCavern, row >= f64::midpoint(world.rock, world.height.into()))],
            ),
            Layer::Underworld => (Stratum::Underworld, &[]),
        };
    bits(
        STRATA,
        parts
            .iter()
            .filter(|(_, holds)| *holds)
            .map(|&(part, _)| part as usize)
            .chain([whole as usize]),
    )
}

fn ground(land: &Landscape, world: &World, Spot { x, y, .. }: Spot) -> GroundKind {
    let solid = |row: i32| {
        Some(land.at(x, row)).filter(|tile| tile.is_solid()).and_then(|tile| tile.block())
    };
    let Some(floor) = solid(y) else { return GroundKind::Other };
    if !ids::shows_ground_below(floor) {
        return IDS.ground(floor);
    }
    let below = (y + 1..=y + 29).filter_map(solid).find(|&block| !ids::shows_ground_below(block));
    let is_surface_day = world.layer_of(y) == Layer::Surface && world.time == Time::Day;
    match below.map_or(GroundKind::Other, |block| IDS.ground(block)) {
        GroundKind::MushroomGrass => GroundKind::Other,
        GroundKind::Snow | GroundKind::Ice | GroundKind::ThinIce if !is_surface_day => {
            GroundKind::Other
        }
        ground => ground,
    }
}

/// The word for each block and wall id.
struct Ids {
    grounds: Vec<GroundKind>,
    walls: Vec<WallKind>,
}

impl Ids {
    fn ground(&self, block: u16) -> GroundKind {
        self.grounds.get(usize::from(block)).copied().unwrap_or(GroundKind::Other)
    }

    fn wall(&self, wall: u16) -> WallKind {
        self.walls.get(usize::from(wall)).copied().unwrap_or(WallKind::Other)
    }
}

static IDS: LazyLock<Ids> = LazyLock::new(|| {
    fn by_id<W: Word>(kind: &str, last: u16, other: W) -> Vec<W> {
        let mut words = vec![other; usize::from(last) + 1];
        for (_, word, ids) in
            super::built_in::rows::<(String, String, String)>(include_str!("../data/words.csv"))
                .filter(|row| row.0 == kind)
        {
            let id = |text: &str| text.parse::<usize>().expect("the shipped ids are numbers");
            for (first, last) in
                ids.split_whitespace().map(|range| range.split_once('-').unwrap_or((range, range)))
            {
                words[id(first)..=id(last)]
                    .fill(W::from_word(&word).expect("the shipped words are known"));
            }
        }
        words
    }
    Ids {
        grounds: by_id("ground", ids::LAST_BLOCK, GroundKind::Other),
        walls: by_id("wall", ids::LAST_WALL, WallKind::Other),
    }
});
