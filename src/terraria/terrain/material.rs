//! Blocks and walls by name, and which of them a biome is made of.

use std::fmt;
use std::str::FromStr;

use super::ids;
use super::tile::{Liquid, Tile};
use crate::input::{fold, same_word, text_value, unknown};
use crate::terraria::game::{Biome, Layer, Player, Situation};

#[rustfmt::skip]
const BLOCKS: &[(&str, u16)] = &[
    ("dirt", 0), ("stone", 1), ("grass", 2), ("platform", 19), ("corrupt-grass", 23), ("corrupt", 23),
    ("ebonstone", 25), ("wood", 30), ("meteorite", 37), ("dungeon-brick", 41), ("sand", 53), ("ash", 57),
    ("mud", 59), ("jungle-grass", 60), ("mushroom-grass", 70), ("hallowed-grass", 109), ("ebonsand", 112),
    ("pearlsand", 116), ("pearlstone", 117), ("snow", 147), ("ice", 161), ("thin-ice", 162),
    ("purple-ice", 163), ("pink-ice", 164), ("crimson-grass", 199), ("crimson", 199), ("red-ice", 200),
    ("crimstone", 203), ("hive", 225), ("lihzahrd-brick", 226), ("crimsand", 234), ("marble", 367),
    ("granite", 368), ("sandstone", 396), ("conveyor", 421), ("other", 0),
];

#[rustfmt::skip]
const WALLS: &[(&str, u16)] = &[
    ("none", 0), ("dirt", 2), ("house", 4), ("dungeon-brick", 7), ("spider", 62), ("cave-dirt", 63), ("hive", 86),
    ("lihzahrd", 87), ("dungeon-slab", 94), ("dungeon-tile", 95), ("sandstone", 187), ("living-wood", 244),
];

fn id_of(what: &str, text: &str, names: &[(&'static str, u16)], last: u16) -> Result<u16, String> {
    match text.parse() {
        Ok(id) if id <= last => Ok(id),
        Ok(id) => Err(format!("{id} is out of range: {what} ids run from 0 to {last}")),
        Err(_) => {
            let named = names.iter().find(|(name, _)| same_word(name, text));
            named
                .map(|&(_, id)| id)
                .ok_or_else(|| unknown(what, text, names.iter().map(|&(name, _)| name)))
        }
    }
}

fn write_name(f: &mut fmt::Formatter<'_>, id: u16, names: &[(&str, u16)]) -> fmt::Result {
    match names.iter().find(|&&(_, known)| known == id) {
        Some((name, _)) => f.write_str(name),
        None => write!(f, "{id}"),
    }
}

/// A solid block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ground(pub u16);

impl FromStr for Ground {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let id = id_of("block", text, BLOCKS, ids::LAST_BLOCK)?;
        if ids::is_solid(id) {
            Ok(Self(id))
        } else {
            Err(format!("block {id} is not solid, so nothing can stand on it"))
        }
    }
}

impl fmt::Display for Ground {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_name(f, self.0, BLOCKS)
    }
}
text_value!(Ground);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wall(pub u16);

impl FromStr for Wall {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        id_of("wall", text, WALLS, ids::LAST_WALL).map(Self)
    }
}

impl fmt::Display for Wall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_name(f, self.0, WALLS)
    }
}
text_value!(Wall);

/// What a character of a grid stands for: `pearlstone`, `spider wall`, `stone + spider wall`, `water`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Material {
    pub ground: Option<Ground>,
    pub wall: Option<Wall>,
    pub liquid: Option<Liquid>,
}

impl FromStr for Material {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut material = Self::default();
        for part in text.split(['+', ',']).map(fold) {
            match (part.as_str(), part.strip_suffix("wall").or_else(|| part.strip_prefix("wall"))) {
                ("air", _) => {}
                ("water", _) => material.liquid = Some(Liquid::Water),
                ("lava", _) => material.liquid = Some(Liquid::Lava),
                (_, Some(wall)) => material.wall = Some(wall.parse()?),
                (block, None) => {
                    material.ground = Some(block.parse().map_err(|cause| {
                        format!("{cause} (a wall is written like \"spider wall\")")
                    })?)
                }
            }
        }
        Ok(material)
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let liquid = self
            .liquid
            .map(|liquid| if liquid == Liquid::Lava { "lava" } else { "water" }.to_owned());
        let parts: Vec<String> = [
            self.ground.map(|ground| ground.to_string()),
            self.wall.map(|wall| format!("{wall} wall")),
            liquid,
        ]
        .into_iter()
        .flatten()
        .collect();
        if parts.is_empty() { f.write_str("air") } else { f.write_str(&parts.join(" + ")) }
    }
}
text_value!(Material);

/// The two tiles that an undrawn place is made of.
#[derive(Clone, Copy, Debug)]
pub struct Palette {
    pub rock: Tile,
    pub air: Tile,
}

impl Palette {
    /// What is not chosen follows the player's biome and layer.
    pub fn new(situation: Situation<'_>, ground: Option<Ground>, wall: Option<Wall>) -> Self {
        let (usual_ground, usual_wall) = usual(situation);
        let named =
            |name: &str, names| id_of("", name, names, 0).expect("these names are in the tables");
        let air = Tile::AIR.with_wall(wall.map_or_else(|| named(usual_wall, WALLS), |wall| wall.0));
        Self {
            air,
            rock: air.with_block(
                ground.map_or_else(|| named(usual_ground, BLOCKS), |ground| ground.0),
                true,
            ),
        }
    }
}

fn usual(Situation { world, player }: Situation<'_>) -> (&'static str, &'static str) {
    let layer = world.layer_of(player.y + Player::HEIGHT);
    let sandy = [Biome::Desert, Biome::Sandstorm, Biome::UndergroundDesert]
        .iter()
        .any(|&biome| player.is_in(biome));
    let spread = |[sand, ice, grass, stone]: [&'static str; 4]| match layer {
        _ if sandy => sand,
        _ if player.is_in(Biome::Snow) => ice,
        Layer::Surface => grass,
        _ => stone,
    };
    match layer {
        _ if player.is_in(Biome::Temple) => ("lihzahrd-brick", "lihzahrd"),
        _ if player.is_in(Biome::Dungeon) => ("dungeon-brick", "dungeon-brick"),
        _ if player.is_in(Biome::UndergroundDesert) => ("sandstone", "sandstone"),
        _ if player.is_in(Biome::Mushroom) => ("mushroom-grass", "none"),
        _ if player.is_in(Biome::Jungle) => ("jungle-grass", "none"),
        _ if player.is_in(Biome::Corruption) => {
            (spread(["ebonsand", "purple-ice", "corrupt-grass", "ebonstone"]), "none")
        }
        _ if player.is_in(Biome::Crimson) => {
            (spread(["crimsand", "red-ice", "crimson-grass", "crimstone"]), "none")
        }
        _ if player.is_in(Biome::Hallow) => {
            (spread(["pearlsand", "pink-ice", "hallowed-grass", "pearlstone"]), "none")
        }
        _ if player.is_in(Biome::Meteorite) => ("meteorite", "none"),
        _ if sandy => ("sand", "none"),
        Layer::Surface | Layer::Space if player.is_in(Biome::Snow) => ("snow", "none"),
        _ if player.is_in(Biome::Snow) => ("ice", "none"),
        Layer::Surface | Layer::Space if world.is_ocean(player.x) => ("sand", "none"),
        Layer::Surface | Layer::Space => ("grass", "none"),
        Layer::Underground => ("dirt", "none"),
        Layer::Cavern => ("stone", "none"),
        Layer::Underworld => ("ash", "none"),
    }
}
