//! Blocks, walls and whole tiles by name.

use std::fmt;
use std::str::FromStr;

use super::ids;
use super::tile::{Liquid, Shape, Tile};
use crate::input::{Word, fold, same_word, text_value, unknown};

type Names = &'static [(&'static str, u16)];

/// An id is written with the first of its names.
#[rustfmt::skip]
const BLOCKS: Names = &[
    ("dirt", 0), ("stone", 1), ("grass", 2), ("platform", 19), ("wood-platform", 19),
    ("demonite-ore", 22), ("corrupt-grass", 23), ("corrupt", 23), ("ebonstone", 25), ("wood", 30),
    ("meteorite", 37), ("gray-brick", 38), ("clay", 40), ("dungeon-brick", 41), ("blue-brick", 41),
    ("green-brick", 43), ("pink-brick", 44), ("sand", 53), ("glass", 54), ("obsidian", 56),
    ("ash", 57), ("hellstone", 58), ("mud", 59), ("jungle-grass", 60), ("mushroom-grass", 70),
    ("hallowed-grass", 109), ("ebonsand", 112), ("pearlsand", 116), ("pearlstone", 117),
    ("silt", 123), ("snow", 147), ("ice", 161), ("thin-ice", 162), ("purple-ice", 163),
    ("pink-ice", 164), ("cloud", 189), ("mushroom-block", 190), ("asphalt", 198),
    ("crimson-grass", 199), ("crimson", 199), ("red-ice", 200), ("crimstone", 203),
    ("crimtane-ore", 204), ("slush", 224), ("hive", 225), ("lihzahrd-brick", 226),
    ("crimsand", 234), ("marble", 367), ("granite", 368), ("sandstone", 396),
    ("hardened-sand", 397), ("conveyor", 421), ("conveyor-belt", 421), ("mowed-grass", 477),
    ("mowed-hallowed-grass", 492), ("ash-grass", 633), ("corrupt-jungle-grass", 661),
    ("crimson-jungle-grass", 662), ("other", 0),
];

/// What is placed, is not solid, and still bears on spawning.
#[rustfmt::skip]
const OBJECTS: Names = &[
    ("sunflower", ids::SUNFLOWER), ("water-candle", ids::WATER_CANDLE), ("book", ids::BOOK),
    ("tombstone", ids::TOMBSTONE), ("peace-candle", ids::PEACE_CANDLE), ("cattail", ids::CATTAIL),
    ("shadow-candle", ids::SHADOW_CANDLE),
];

#[rustfmt::skip]
const WALLS: Names = &[
    ("none", 0), ("no", 0), ("air", 0), ("stone", 1), ("dirt", 2), ("house", 4), ("wood", 4),
    ("gray-brick", 5), ("dungeon-brick", 7), ("glass", 21), ("spider", 62), ("cave-dirt", 63),
    ("hive", 86), ("lihzahrd", 87), ("dungeon-slab", 94), ("dungeon-tile", 95), ("sandstone", 187),
    ("living-wood", 244),
];

/// The id that `text` is or names. The game's names end in `what`, as in "Dirt Block".
fn id_of(what: &str, text: &str, names: Names, last: u16) -> Result<u16, String> {
    match text.trim().parse::<i64>() {
        Ok(id) => (u16::try_from(id).ok().filter(|&id| id <= last))
            .ok_or_else(|| format!("{id} is out of range: {what} ids run from 0 to {last}")),
        Err(_) => named(text, names)
            .or_else(|| named(fold(text).strip_suffix(what)?, names))
            .ok_or_else(|| unknown(what, text.trim(), names.iter().map(|&(name, _)| name))),
    }
}

fn named(text: &str, names: Names) -> Option<u16> {
    names.iter().find(|(name, _)| same_word(name, text)).map(|&(_, id)| id)
}

fn name_of(id: u16, names: Names) -> String {
    let known = names.iter().find(|&&(_, known)| known == id);
    known.map_or_else(|| id.to_string(), |&(name, _)| name.to_owned())
}

/// A solid block, by its id.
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
        f.write_str(&name_of(self.0, BLOCKS))
    }
}
text_value!(Ground);

/// A background wall, by its id; 0 is none.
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
        f.write_str(&name_of(self.0, WALLS))
    }
}
text_value!(Wall);

/// A tile as a legend or an edit describes it: `pearlstone`, `water + spider wall`, `stone + half`,
/// `water-candle`, or `object 3` for any other id that is not solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Material {
    /// All but the wall.
    front: Tile,
    /// `None` leaves the wall as it is.
    pub wall: Option<Wall>,
}

impl Material {
    /// The description of a tile. An id that no version has becomes one that means nothing.
    pub fn of(tile: Tile) -> Self {
        const PLAIN_BLOCK: u16 = 0;
        const PLAIN_OBJECT: u16 = 3;
        const PLAIN_WALL: u16 = 349;
        let mut front = tile.with_wall(0);
        if tile.block().is_some_and(|id| id > ids::LAST_BLOCK) {
            let plain = if tile.is_solid() { PLAIN_BLOCK } else { PLAIN_OBJECT };
            front = front.with_block(plain, tile.is_solid()).with_shape(tile.shape());
        }
        let wall = if tile.wall() > ids::LAST_WALL { PLAIN_WALL } else { tile.wall() };
        Self { front, wall: Some(Wall(wall)) }
    }

    pub fn is_solid(self) -> bool {
        self.front.is_solid()
    }

    /// The tile, with `wall` behind it unless it names its own.
    pub fn before_wall(self, wall: u16) -> Tile {
        self.front.with_wall(self.wall.map_or(wall, |own| own.0))
    }
}

impl FromStr for Material {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut front = Tile::AIR;
        let mut shape = Shape::Full;
        let mut wall = None;
        for part in text.split(['+', ',']) {
            let word = fold(part);
            if word == "air" {
                continue;
            } else if let Some(liquid) = Liquid::from_word(part) {
                front = front.with_liquid(liquid);
            } else if let Some(hammered) = Shape::from_word(part) {
                shape = hammered;
            } else if let Some(name) = word.strip_suffix("wall").or(word.strip_prefix("wall")) {
                wall = Some(name.parse()?);
            } else if let Some(object) = named(part, OBJECTS) {
                front = front.with_block(object, false);
                front = if ids::can_be_active(object) { front.activated() } else { front };
            } else if let Some(id) = word.strip_prefix("object") {
                front = front.with_block(id_of("object", id, &[], ids::LAST_BLOCK)?, false);
            } else {
                let hint = |cause| format!("{cause} (a wall is written like \"spider wall\")");
                front = front.with_block(part.parse::<Ground>().map_err(hint)?.0, true);
            }
        }
        Ok(Self { front: front.with_shape(shape), wall })
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let front = self.front;
        let block = front.block().map(|id| match OBJECTS.iter().find(|object| object.1 == id) {
            _ if front.is_solid() => Ground(id).to_string(),
            Some((name, _)) if front.is_active() == ids::can_be_active(id) => (*name).to_owned(),
            _ => format!("object {id}"),
        });
        let shape = (front.shape() != Shape::Full).then(|| front.shape().to_string());
        let wall = self.wall.map(|wall| match wall {
            Wall(0) => "no wall".to_owned(),
            wall => format!("{wall} wall"),
        });
        let liquid = front.liquid().map(|liquid| liquid.to_string());
        let parts: Vec<String> = [block, shape, wall, liquid].into_iter().flatten().collect();
        if parts.is_empty() { f.write_str("air") } else { f.write_str(&parts.join(" + ")) }
    }
}
text_value!(Material);
