//! The words that conditions are made of, by what each is a fact of.

use super::pool_words::PoolWord;
use crate::input::words;
use crate::terraria::game::{Biome, Effect, Event, Kind, Progress, Rescue};

/// What a word is a fact of, which decides when it can be known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum About {
    World,
    Player,
    Attempt,
    Spot,
    Alive,
    /// Only drops ask about it.
    Kill,
}

words! {
    /// Facts of the world, besides its events, progress and missing town NPCs.
    pub enum WorldWord {
        Hardmode = "hardmode",
        Expert = "expert",
        Master = "master",
        Journey = "journey",
        ForTheWorthy = "for-the-worthy",
        Day = "day",
        Night = "night",
        Morning = "morning",
        LateAfternoon = "late-afternoon",
        BeforeMidnight = "before-midnight",
        Rain = "rain",
        RainClouds = "rain-clouds",
        SandstormOn = "sandstorm-on",
        Windy = "windy",
        VeryWindy = "very-windy",
        WindyDay = "windy-day",
        MoonEvent = "pumpkin-or-frost-moon",
        FallenLog = "fallen-log",
        Crawdads = "crawdads",
        GiantShellies = "giant-shellies",
        Salamanders = "salamanders",
    }
}

words! {
    /// Facts of a player, besides their biomes and effects.
    pub enum PlayerWord {
        InSpace = "player-in-space",
        AboveGround = "above-ground",
        TopBand = "top-band",
        UndergroundDepth = "underground-depth",
        CavernDepth = "cavern-depth",
        InUnderworld = "player-in-underworld",
        TownUnderworld = "town-underworld",
        Evil = "evil",
        DeepOrEvil = "deep-or-evil",
        Invaded = "invaded",
        AnyWaterCandle = "any-water-candle",
        AnyPeaceCandle = "any-peace-candle",
        OneTownNpc = "one-town-npc",
        TwoTownNpcs = "two-town-npcs",
        ThreeTownNpcs = "three-or-more-town-npcs",
        StartingLife = "starting-life",
        Beach = "beach",
    }
}

words! {
    /// Facts of one attempt, besides its branch of the town rule.
    pub enum AttemptWord {
        NoWorms = "no-worms",
        Space = "space",
        Close = "close",
        OceanClose = "ocean-close",
    }
}

words! {
    /// Facts of a spot that its row and column settle.
    pub enum PlaceWord {
        Surface = "surface",
        LowSurface = "low-surface",
        Underground = "underground",
        HighUnderground = "high-underground",
        LowUnderground = "low-underground",
        Cavern = "cavern",
        DeepCavern = "deep-cavern",
        Underworld = "underworld",
        TenAboveSurface = "10-above-surface",
        AboveSurfaceLine = "above-surface-line",
        FiftyBelowSurface = "50-below-surface",
        HundredBelowSurface = "100-below-surface",
        GnomeDepth = "gnome-depth",
        MechanicDepth = "mechanic-depth",
        FairyDepth = "fairy-depth",
        Rock = "rock",
        DesertDepths = "desert-depths",
        AboveMidCavern = "above-mid-cavern",
        BelowMidCavern = "below-mid-cavern",
        AboveAsh = "above-ash",
        BelowUnderworldLine = "below-underworld-line",
        Spawn = "spawn",
        NearSpawn = "near-spawn",
        BeyondEighth = "beyond-eighth",
        Inner = "inner",
        Outer = "outer",
        WithinHalfWorld = "within-half-world",
        OffCentre = "off-centre",
        Ocean = "ocean",
        Inland = "inland",
        OffTheEdge = "off-the-edge",
        Upwind = "upwind",
    }
}

words! {
    /// Facts of the tiles round a spot.
    pub enum TerrainWord {
        SeaBed = "sea-bed",
        Water = "water",
        WaterTop = "water-top",
        DeepWater = "deep-water",
        HouseWallAtWaterTop = "house-wall-at-water-top",
        HouseWallUnderWaterTop = "house-wall-under-water-top",
        Buried = "buried",
        ThickSand = "thick-sand",
        GolemRoom = "golem-room",
        ShipRoom = "ship-room",
        StatueRoom = "statue-room",
        NearCattail = "near-cattail",
        NearBook = "near-book",
        BookGlut = "book-glut",
    }
}

words! {
    /// Facts of a spot that the game settles by a random scan, so that each holds with a chance.
    pub enum ShareWord {
        Marble = "near-marble",
        Granite = "near-granite",
        SpiderWall = "near-spider-wall",
        SandstoneWall = "near-sandstone-wall",
    }
}

words! {
    /// Facts of the NPCs that are alive anywhere in the world.
    pub enum AliveWord {
        FewBirds = "few-birds",
        GuidingFairy = "guiding-fairy",
        NearSpikeBall = "near-spike-ball",
        MoonBossesFull = "moon-bosses-full",
        Danger = "danger",
    }
}

words! {
    /// Facts of one NPC's death. The `dies:` words go by the row of its top.
    pub enum KillWord {
        BelowRockLine = "dies:rock",
        Deep = "dies:deep",
        VeryDeep = "dies:very-deep",
        Underworld = "dies:underworld",
        Coast = "dies:coast",
        Ballooned = "ballooned",
        /// It dies before a natural dungeon wall, and any Dungeon Spirit that it releases is killed.
        SpiritsKilled = "spirits-killed",
        /// That Moon is on, and a roll that grows likelier with the wave comes up.
        PumpkinLoot = "pumpkin-loot",
        FrostLoot = "frost-loot",
    }
}

/// What a word asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    World(WorldWord),
    Event(Event),
    Progress(Progress),
    Missing(Rescue),
    Player(PlayerWord),
    Biome(Biome),
    Effect(Effect),
    /// This invasion is on, and has reached the player.
    InvadedBy(Event),
    Branch(Kind),
    Attempt(AttemptWord),
    Place(PlaceWord),
    Terrain(TerrainWord),
    Share(ShareWord),
    /// A test of a block or wall id, which the vocabulary holds as data under this index.
    Tiles(usize),
    Pool(PoolWord),
    Alive(AliveWord),
    Kill(KillWord),
}

impl Meaning {
    pub fn about(self) -> About {
        match self {
            Self::World(_) | Self::Event(_) | Self::Progress(_) | Self::Missing(_) => About::World,
            Self::Player(_) | Self::Biome(_) | Self::Effect(_) | Self::InvadedBy(_) => {
                About::Player
            }
            Self::Branch(_) | Self::Attempt(_) => About::Attempt,
            Self::Place(_) | Self::Terrain(_) | Self::Share(_) | Self::Tiles(_) | Self::Pool(_) => {
                About::Spot
            }
            Self::Alive(_) => About::Alive,
            Self::Kill(_) => About::Kill,
        }
    }
}
