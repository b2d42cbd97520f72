//! `[[terrain.edit]]`: rectangles that are dug out, filled or walled in the simulated copy.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer, Serialize};

use super::material::{Material, Wall};
use super::tile::Tile;
use crate::input::{Node, Result, ascii_form};
use crate::terraria::game::World;

const MAX_EDITS: usize = 1_000;

/// Two corners in world tiles, `[x1, y1, x2, y2]`, both of which belong to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Area(pub [i32; 4]);

impl Area {
    /// The tiles within so many columns and rows of one.
    pub fn around((x, y): (i32, i32), (across, down): (i32, i32)) -> Self {
        Self([x - across, y - down, x + across, y + down])
    }

    pub fn columns(self) -> RangeInclusive<i32> {
        self.0[0]..=self.0[2]
    }

    pub fn rows(self) -> RangeInclusive<i32> {
        self.0[1]..=self.0[3]
    }

    #[inline]
    pub fn contains(self, x: i32, y: i32) -> bool {
        self.columns().contains(&x) && self.rows().contains(&y)
    }

    pub fn overlaps(self, other: Self) -> bool {
        let [left, top, right, bottom] = self.0;
        left <= other.0[2] && other.0[0] <= right && top <= other.0[3] && other.0[1] <= bottom
    }
}

impl std::str::FromStr for Area {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let plain: String = text.chars().map(ascii_form).collect();
        let numbers = plain.split([',', ';', ' ', '[', ']']).filter(|part| !part.is_empty());
        let numbers: Option<Vec<i32>> = numbers.map(|number| number.parse().ok()).collect();
        numbers.and_then(|numbers| numbers.try_into().ok()).map(Self).ok_or_else(|| {
            format!("expected four whole numbers, x1, y1, x2 and y2, found `{text}`")
        })
    }
}

/// A cell of a table holds the four numbers as one text.
impl<'de> Deserialize<'de> for Area {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let parts = Vec::<String>::deserialize(deserializer)?;
        parts.join(", ").parse().map_err(serde::de::Error::custom)
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.0)
    }
}

/// One change to the terrain. Later edits are made on top of earlier ones.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Edit {
    /// The top-left and bottom-right tiles, [x1, y1, x2, y2], both included.
    pub area: Area,
    /// What replaces every block and liquid there: "air", a block, "platform", "water" or "lava".
    pub fill: Option<Material>,
    /// What replaces every wall there, by name or wall id; "none" removes them.
    pub wall: Option<Wall>,
    /// Default true. A sweep over `terrain.edit.enabled` compares the place with and without.
    #[serde(default = "enabled_by_default")]
    pub enabled: bool,
}

fn enabled_by_default() -> bool {
    true
}

impl Edit {
    /// What a tile of the area becomes.
    #[inline]
    pub fn apply(&self, tile: Tile) -> Tile {
        let filled = self.fill.map_or(tile, |fill| fill.before_wall(tile.wall()));
        self.wall.map_or(filled, |wall| filled.with_wall(wall.0))
    }

    /// Checks every edit of a scenario, and gives those that are switched on.
    pub fn enabled_among(edits: &[Self], world: &World, document: &Node) -> Result<Vec<Self>> {
        for (index, edit) in edits.iter().enumerate() {
            let fault = if index == MAX_EDITS {
                Some(format!("a scenario may have at most {MAX_EDITS} edits"))
            } else {
                edit.fault(world)
            };
            if let Some(cause) = fault {
                let numbered = format!("terrain.edit.{}.area", index + 1);
                let is_list = document.get(&numbered).is_some();
                let key = if is_list { &numbered } else { "terrain.edit.area" };
                return Err(document.error_at(key, cause));
            }
        }
        Ok(edits.iter().filter(|edit| edit.enabled).cloned().collect())
    }

    fn fault(&self, world: &World) -> Option<String> {
        let area = self.area;
        let [x1, y1, x2, y2] = area.0;
        if x1 > x2 || y1 > y2 {
            let ordered = Area([x1.min(x2), y1.min(y2), x1.max(x2), y1.max(y2)]);
            Some(format!(
                "the area {area} is reversed: the top-left corner comes first, and rows count downwards; did you mean {ordered}?"
            ))
        } else if x1 < 0 || y1 < 0 || x2 >= world.width || y2 >= world.height {
            Some(format!(
                "the area {area} reaches outside the world, whose columns run from 0 to {} and rows from 0 to {}",
                world.width - 1,
                world.height - 1
            ))
        } else if self.fill.is_none() && self.wall.is_none() {
            Some("this edit changes nothing; give it `fill`, `wall` or both".to_owned())
        } else {
            None
        }
    }
}
