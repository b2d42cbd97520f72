//! The places in which the tables work out which NPC spawns.

use crate::terraria::{Biome, Layer};

/// A kind of place, as endless flat ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// The key of its label.
    pub name: &'static str,
    pub biomes: &'static [Biome],
    /// Where it occurs.
    pub layers: &'static [Layer],
    /// The floor and the wall by their scenario names, where they are not the biome's usual ones.
    pub ground: Option<&'static str>,
    pub wall: Option<&'static str>,
    /// In tiles of the default world, where the player is not at the layer's usual spot.
    pub x: Option<i32>,
    pub y: Option<i32>,
    pub is_flooded: bool,
    pub needs_hardmode: bool,
}

const SURFACE: &[Layer] = &[Layer::Surface];
const CAVERN: &[Layer] = &[Layer::Cavern];
const BELOW: &[Layer] = &[Layer::Underground, Layer::Cavern];
const LAND: &[Layer] = &[Layer::Surface, Layer::Underground, Layer::Cavern];
const EVERY_LAYER: &[Layer] =
    &[Layer::Surface, Layer::Underground, Layer::Cavern, Layer::Underworld, Layer::Space];

impl Place {
    const fn new(name: &'static str, biomes: &'static [Biome], layers: &'static [Layer]) -> Self {
        Self {
            name,
            biomes,
            layers,
            ground: None,
            wall: None,
            x: None,
            y: None,
            is_flooded: false,
            needs_hardmode: false,
        }
    }

    const fn ground(self, ground: &'static str) -> Self {
        Self { ground: Some(ground), ..self }
    }

    const fn wall(self, wall: &'static str) -> Self {
        Self { wall: Some(wall), ..self }
    }

    const fn at_column(self, x: i32) -> Self {
        Self { x: Some(x), ..self }
    }

    const fn at_row(self, y: i32) -> Self {
        Self { y: Some(y), ..self }
    }

    const fn flooded(self) -> Self {
        Self { is_flooded: true, ..self }
    }

    const fn in_hardmode(self) -> Self {
        Self { needs_hardmode: true, ..self }
    }
}

pub const FOREST: Place = Place::new("forest", &[], EVERY_LAYER);
pub const SNOW: Place = Place::new("snow", &[Biome::Snow], LAND);
pub const DESERT: Place = Place::new("desert", &[Biome::Desert], SURFACE);
pub const JUNGLE: Place = Place::new("jungle", &[Biome::Jungle], LAND);
const HALLOW: Place = Place::new("hallow", &[Biome::Hallow], LAND).in_hardmode();
pub const OCEAN: Place = Place::new("ocean", &[], SURFACE).at_column(150).flooded();
pub const WATER: Place = Place::new("water", &[], LAND).flooded();

/// Each of these has a table of its own.
#[rustfmt::skip]
pub const BIOMES: &[Place] = &[
    FOREST,
    SNOW,
    DESERT,
    Place::new("sandstorm", &[Biome::Sandstorm], SURFACE),
    Place::new("underground-desert", &[Biome::UndergroundDesert], BELOW),
    JUNGLE,
    OCEAN,
    Place::new("corruption", &[Biome::Corruption], LAND),
    Place::new("crimson", &[Biome::Crimson], LAND),
    HALLOW,
    Place::new("mushroom", &[Biome::Mushroom], LAND),
    Place::new("graveyard", &[Biome::Graveyard], LAND),
    Place::new("dungeon", &[Biome::Dungeon], BELOW),
    Place::new("temple", &[Biome::Temple], CAVERN),
];

/// Smaller places, each with NPCs or odds that no biome has.
#[rustfmt::skip]
pub const CORNERS: &[Place] = &[
    Place::new("near-spawn", &[], SURFACE).at_column(3200),
    Place::new("outer-third", &[], &[Layer::Space, Layer::Surface]).at_column(800),
    Place::new("beach", &[], SURFACE).at_column(300),
    Place::new("lower-cavern", &[], CAVERN).at_row(1400),
    Place::new("dirt-cave", &[], &[Layer::Underground]).wall("dirt").at_row(470),
    Place::new("living-tree", &[], &[Layer::Surface, Layer::Underground]).wall("living-wood"),
    Place::new("spider", &[], CAVERN).wall("spider"),
    Place::new("marble-cave", &[], CAVERN).ground("marble"),
    Place::new("granite-cave", &[], CAVERN).ground("granite"),
    Place::new("hive", &[Biome::Jungle], CAVERN).ground("hive").wall("hive"),
    Place::new("meteorite", &[Biome::Meteorite], SURFACE),
    Place::new("slab-dungeon", &[Biome::Dungeon], CAVERN).wall("dungeon-slab"),
    Place::new("tile-dungeon", &[Biome::Dungeon], CAVERN).wall("dungeon-tile"),
    Place::new("corrupt-snow", &[Biome::Corruption, Biome::Snow], CAVERN),
    Place::new("crimson-snow", &[Biome::Crimson, Biome::Snow], CAVERN),
    Place::new("hallowed-snow", &[Biome::Hallow, Biome::Snow], CAVERN).in_hardmode(),
    Place::new("corrupt-desert", &[Biome::Corruption, Biome::Desert], SURFACE),
    Place::new("crimson-desert", &[Biome::Crimson, Biome::Desert], SURFACE),
    Place::new("hallowed-desert", &[Biome::Hallow, Biome::Desert], SURFACE).in_hardmode(),
    Place::new("corrupt-sandstorm", &[Biome::Corruption, Biome::Sandstorm], SURFACE),
    Place::new("crimson-sandstorm", &[Biome::Crimson, Biome::Sandstorm], SURFACE),
    Place::new("hallowed-sandstorm", &[Biome::Hallow, Biome::Sandstorm], SURFACE).in_hardmode(),
    Place::new("corrupt-underground-desert", &[Biome::Corruption, Biome::UndergroundDesert], CAVERN),
    Place::new("crimson-underground-desert", &[Biome::Crimson, Biome::UndergroundDesert], CAVERN),
    Place::new("hallowed-underground-desert", &[Biome::Hallow, Biome::UndergroundDesert], CAVERN).in_hardmode(),
    WATER,
    Place::new("oasis", &[Biome::Desert], SURFACE).flooded(),
    Place::new("jungle-water", &[Biome::Jungle], LAND).flooded(),
    Place::new("corrupt-water", &[Biome::Corruption], SURFACE).flooded(),
    Place::new("crimson-water", &[Biome::Crimson], SURFACE).flooded(),
    Place::new("mushroom-water", &[Biome::Mushroom], CAVERN).flooded(),
    Place::new("solar-pillar", &[Biome::SolarPillar], SURFACE).in_hardmode(),
    Place::new("vortex-pillar", &[Biome::VortexPillar], SURFACE).in_hardmode(),
    Place::new("nebula-pillar", &[Biome::NebulaPillar], SURFACE).in_hardmode(),
    Place::new("stardust-pillar", &[Biome::StardustPillar], SURFACE).in_hardmode(),
];
