//! The words of Civilization VI scenarios and maps.

use crate::input::{Word, words};

words! {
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
    /// Width and height.
    pub fn dimensions(self) -> (usize, usize) {
        [(44, 26), (60, 38), (74, 46), (84, 54), (96, 60), (106, 66)][self as usize]
    }

    pub fn continents(self) -> usize {
        self as usize + 1
    }

    pub fn nearest(tiles: usize) -> Self {
        let distance = |size: &Self| (size.dimensions().0 * size.dimensions().1).abs_diff(tiles);
        Self::ALL.iter().copied().min_by_key(distance).unwrap_or(Self::Standard)
    }
}

words! {
    pub enum SeaLevel {
        Low = "low" | "低",
        Normal = "normal" | "standard" | "标准" | "標準",
        High = "high" | "高",
    }
}

words! {
    pub enum Abundance {
        Sparse = "sparse" | "稀少",
        Standard = "standard" | "标准" | "標準",
        Abundant = "abundant" | "丰富" | "豐富",
        Random = "random" | "随机" | "隨機",
    }
}

words! {
    pub enum Starts {
        Standard = "standard",
        Balanced = "balanced",
        Legendary = "legendary",
    }
}

words! {
    pub enum Class {
        Luxury = "luxury" | "奢侈",
        Strategic = "strategic" | "战略" | "戰略",
        Bonus = "bonus" | "加成",
    }
}

words! {
    /// Each climate flat, then hills, then mountain; water last.
    pub enum Terrain {
        Grass = "grass", GrassHills = "grass_hills", GrassMountain = "grass_mountain",
        Plains = "plains", PlainsHills = "plains_hills", PlainsMountain = "plains_mountain",
        Desert = "desert", DesertHills = "desert_hills", DesertMountain = "desert_mountain",
        Tundra = "tundra", TundraHills = "tundra_hills", TundraMountain = "tundra_mountain",
        Snow = "snow", SnowHills = "snow_hills", SnowMountain = "snow_mountain",
        Coast = "coast", Ocean = "ocean",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relief {
    Flat,
    Hills,
    Mountain,
}

impl Terrain {
    pub fn is_water(self) -> bool {
        self >= Self::Coast
    }

    /// Water is flat.
    pub fn relief(self) -> Relief {
        if self.is_water() {
            Relief::Flat
        } else {
            [Relief::Flat, Relief::Hills, Relief::Mountain][self as usize % 3]
        }
    }

    /// The flat terrain of the same climate.
    pub fn flattened(self) -> Self {
        Self::ALL[self as usize - self.relief() as usize]
    }

    /// Land of the same climate with this relief.
    pub fn raised(self, relief: Relief) -> Self {
        Self::ALL[self.flattened() as usize + relief as usize]
    }
}

words! {
    /// `Other` is any wonder or modded feature.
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
        Other = "other",
    }
}
