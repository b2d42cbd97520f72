//! The words of Civilization VI scenarios and maps.

use crate::input::{Word, words};

words! {
    /// One of the game's map scripts.
    pub enum MapType {
        Pangaea = "pangaea" | "盘古" | "盤古" | "盘古大陆",
        Lakes = "lakes" | "千湖" | "湖泊",
        Continents = "continents" | "大陆" | "大陸",
        SmallContinents = "small_continents",
        Fractal = "fractal" | "分形",
        IslandPlates = "island_plates",
        Archipelago = "archipelago" | "群岛" | "群島",
        InlandSea = "inland_sea" | "内海" | "內海",
        SevenSeas = "seven_seas" | "七海",
    }
}

words! {
    /// The game's map size, which also sets the usual numbers of continents, wonders and players.
    pub enum Size {
        Duel = "duel" | "决斗" | "決鬥",
        Tiny = "tiny" | "极小" | "極小",
        Small = "small" | "小",
        Standard = "standard" | "标准" | "標準",
        Large = "large" | "大",
        Huge = "huge" | "巨大",
    }
}

impl Size {
    /// Width and height, in tiles.
    pub fn dimensions(self) -> (usize, usize) {
        match self {
            Self::Duel => (44, 26),
            Self::Tiny => (60, 38),
            Self::Small => (74, 46),
            Self::Standard => (84, 54),
            Self::Large => (96, 60),
            Self::Huge => (106, 66),
        }
    }

    pub fn continents(self) -> usize {
        match self {
            Self::Duel => 1,
            Self::Tiny => 2,
            Self::Small => 3,
            Self::Standard => 4,
            Self::Large => 5,
            Self::Huge => 6,
        }
    }

    pub fn natural_wonders(self) -> usize {
        self.continents() + 1
    }

    pub fn civilizations(self) -> usize {
        2 * self.continents()
    }

    pub fn city_states(self) -> usize {
        3 * self.continents()
    }

    /// The size whose number of tiles is nearest.
    pub fn nearest(tiles: usize) -> Self {
        let distance = |size: &Self| (size.dimensions().0 * size.dimensions().1).abs_diff(tiles);
        Self::ALL.iter().copied().min_by_key(distance).unwrap_or(Self::Standard)
    }
}

words! {
    /// The Sea Level option.
    pub enum SeaLevel {
        Low = "low" | "低",
        Normal = "normal" | "standard" | "标准" | "標準",
        High = "high" | "高",
    }
}

impl SeaLevel {
    /// The one of three values that goes with this option.
    pub fn low_normal_high<T>(self, low: T, normal: T, high: T) -> T {
        match self {
            Self::Low => low,
            Self::Normal => normal,
            Self::High => high,
        }
    }
}

words! {
    /// The World Age option: a new world has more hills, mountains and volcanoes.
    pub enum WorldAge {
        New = "new" | "young" | "新" | "新纪元" | "新紀元",
        Standard = "standard" | "normal" | "标准" | "標準",
        Old = "old" | "旧" | "舊" | "旧纪元" | "舊紀元",
    }
}

impl WorldAge {
    /// The one of three values that goes with this option.
    pub fn new_standard_old<T>(self, new: T, standard: T, old: T) -> T {
        match self {
            Self::New => new,
            Self::Standard => standard,
            Self::Old => old,
        }
    }
}

words! {
    /// The Temperature option.
    pub enum Temperature {
        Hot = "hot" | "炎热" | "炎熱",
        Standard = "standard" | "normal" | "temperate" | "标准" | "標準",
        Cold = "cold" | "寒冷",
    }
}

impl Temperature {
    /// The one of three values that goes with this option.
    pub fn hot_standard_cold<T>(self, hot: T, standard: T, cold: T) -> T {
        match self {
            Self::Hot => hot,
            Self::Standard => standard,
            Self::Cold => cold,
        }
    }
}

words! {
    /// The Rainfall option.
    pub enum Rainfall {
        Arid = "arid" | "dry" | "干旱" | "乾旱",
        Standard = "standard" | "normal" | "标准" | "標準",
        Wet = "wet" | "湿润" | "濕潤" | "潮湿" | "潮濕",
    }
}

impl Rainfall {
    /// The one of three values that goes with this option.
    pub fn arid_standard_wet<T>(self, arid: T, standard: T, wet: T) -> T {
        match self {
            Self::Arid => arid,
            Self::Standard => standard,
            Self::Wet => wet,
        }
    }
}

words! {
    /// The Resources option.
    pub enum Abundance {
        Sparse = "sparse" | "稀少",
        Standard = "standard" | "标准" | "標準",
        Abundant = "abundant" | "丰富" | "豐富",
        Random = "random" | "随机" | "隨機",
    }
}

words! {
    /// The Start Position option.
    pub enum Starts {
        Standard = "standard" | "标准" | "標準",
        Balanced = "balanced" | "平衡",
        Legendary = "legendary" | "传奇" | "傳奇",
    }
}

words! {
    /// A resource's class, which decides the phases that place it.
    pub enum Class {
        Luxury = "luxury" | "奢侈",
        Strategic = "strategic" | "战略" | "戰略",
        Bonus = "bonus" | "加成",
    }
}

words! {
    /// A tile's climate and relief together, or its depth of water. A lake is coast.
    pub enum Terrain {
        Grass = "grass", GrassHills = "grass_hills", GrassMountain = "grass_mountain",
        Plains = "plains", PlainsHills = "plains_hills", PlainsMountain = "plains_mountain",
        Desert = "desert", DesertHills = "desert_hills", DesertMountain = "desert_mountain",
        Tundra = "tundra", TundraHills = "tundra_hills", TundraMountain = "tundra_mountain",
        Snow = "snow", SnowHills = "snow_hills", SnowMountain = "snow_mountain",
        Coast = "coast", Ocean = "ocean",
    }
}

/// How high land stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relief {
    Flat,
    Hills,
    Mountain,
}

/// The ground of a land tile, whatever its relief.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Climate {
    Grass,
    Plains,
    Desert,
    Tundra,
    Snow,
}

impl Terrain {
    pub fn land(climate: Climate, relief: Relief) -> Self {
        let by_relief = match climate {
            Climate::Grass => &[Self::Grass, Self::GrassHills, Self::GrassMountain],
            Climate::Plains => &[Self::Plains, Self::PlainsHills, Self::PlainsMountain],
            Climate::Desert => &[Self::Desert, Self::DesertHills, Self::DesertMountain],
            Climate::Tundra => &[Self::Tundra, Self::TundraHills, Self::TundraMountain],
            Climate::Snow => &[Self::Snow, Self::SnowHills, Self::SnowMountain],
        };
        by_relief[match relief {
            Relief::Flat => 0,
            Relief::Hills => 1,
            Relief::Mountain => 2,
        }]
    }

    pub fn is_water(self) -> bool {
        matches!(self, Self::Coast | Self::Ocean)
    }

    /// Water is flat.
    pub fn relief(self) -> Relief {
        match self {
            Self::GrassHills
            | Self::PlainsHills
            | Self::DesertHills
            | Self::TundraHills
            | Self::SnowHills => Relief::Hills,
            Self::GrassMountain
            | Self::PlainsMountain
            | Self::DesertMountain
            | Self::TundraMountain
            | Self::SnowMountain => Relief::Mountain,
            _ => Relief::Flat,
        }
    }

    /// `None` for water.
    pub fn climate(self) -> Option<Climate> {
        match self {
            Self::Grass | Self::GrassHills | Self::GrassMountain => Some(Climate::Grass),
            Self::Plains | Self::PlainsHills | Self::PlainsMountain => Some(Climate::Plains),
            Self::Desert | Self::DesertHills | Self::DesertMountain => Some(Climate::Desert),
            Self::Tundra | Self::TundraHills | Self::TundraMountain => Some(Climate::Tundra),
            Self::Snow | Self::SnowHills | Self::SnowMountain => Some(Climate::Snow),
            Self::Coast | Self::Ocean => None,
        }
    }
}

words! {
    /// What lies on a tile's terrain. `NaturalWonder` is any wonder of a generated map; `Other` is
    /// a file's wonder or modded feature.
    pub enum Feature {
        Forest = "forest" | "woods",
        Jungle = "jungle" | "rainforest",
        Marsh = "marsh",
        Oasis = "oasis",
        Floodplains = "floodplains",
        FloodplainsGrassland = "floodplains_grassland",
        FloodplainsPlains = "floodplains_plains",
        Reef = "reef",
        Ice = "ice",
        Volcano = "volcano",
        VolcanicSoil = "volcanic_soil",
        GeothermalFissure = "geothermal_fissure",
        TorresDelPaine = "torres_del_paine",
        NaturalWonder = "natural_wonder",
        Other = "other",
    }
}

impl Feature {
    /// A file's unknown features are taken for wonders, which nearly all of them are.
    pub fn is_wonder(self) -> bool {
        matches!(self, Self::TorresDelPaine | Self::NaturalWonder | Self::Other)
    }
}

/// Where a resource lies, or which of its two frequencies a phase reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Realm {
    Land,
    Sea,
}

impl Realm {
    pub const BOTH: [Self; 2] = [Self::Land, Self::Sea];

    pub fn name(self) -> &'static str {
        match self {
            Self::Land => "land",
            Self::Sea => "sea",
        }
    }
}

/// Who starts on a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Civilization,
    CityState,
}

impl Player {
    pub fn name(self) -> &'static str {
        match self {
            Self::Civilization => "civilization",
            Self::CityState => "city-state",
        }
    }
}
