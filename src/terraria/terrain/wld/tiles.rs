//! The tile section: run-length records, column by column.

use super::cursor::{Cursor, Read};
use crate::terraria::terrain::ids;
use crate::terraria::terrain::tile::{Liquid, Shape, Tile};
use crate::terraria::terrain::tile_map::TileMap;

/// Counts over the whole world, taken before ids are narrowed for storage.
#[derive(Debug, Default)]
pub struct Totals {
    pub blocks: u64,
    pub walls: u64,
    pub lava: u64,
    pub block_id_sum: u64,
    pub wall_id_sum: u64,
}

/// Which block ids carry sprite offsets, one bit each.
pub struct Framed<'a> {
    pub ids: usize,
    pub bits: &'a [u8],
}

impl Framed<'_> {
    fn contains(&self, block: u16) -> bool {
        usize::from(block) >= self.ids || self.bits[usize::from(block / 8)] >> (block % 8) & 1 == 1
    }
}

/// One tile, and how many rows it fills.
struct Record {
    tile: Tile,
    block: Option<u16>,
    wall: u16,
    length: usize,
}

pub fn read(
    cursor: &mut Cursor<'_>,
    format: i32,
    (width, height): (usize, usize),
    framed: &Framed<'_>,
) -> Read<(TileMap, Totals)> {
    let mut map = TileMap::new(width, height);
    let mut totals = Totals::default();
    if !map.reserve() {
        return Err(
            cursor.damage(format_args!("there is not enough memory for {width} x {height} tiles"))
        );
    }
    for _ in 0..width {
        let mut left = height;
        while left > 0 {
            let Record { tile, block, wall, length } = record(cursor, format, framed)?;
            left = left
                .checked_sub(length)
                .ok_or_else(|| cursor.damage("a run passes the bottom of the world"))?;
            map.push(tile, length);
            let tiles = length as u64;
            totals.blocks += tiles * u64::from(block.is_some());
            totals.walls += tiles * u64::from(wall != 0);
            totals.lava += tiles * u64::from(tile.liquid() == Some(Liquid::Lava));
            totals.block_id_sum += tiles * u64::from(block.unwrap_or(0));
            totals.wall_id_sum += tiles * u64::from(wall);
        }
    }
    cursor.expect_end()?;
    Ok((map, totals))
}

#[inline]
fn record(cursor: &mut Cursor<'_>, format: i32, framed: &Framed<'_>) -> Read<Record> {
    let bit = |flags: u8, index: u8| flags >> index & 1 == 1;
    // Up to four bytes of flags, each of which says whether the next follows.
    let a = cursor.u8()?;
    let b = if bit(a, 0) { cursor.u8()? } else { 0 };
    let c = if bit(b, 0) { cursor.u8()? } else { 0 };
    cursor.skip(usize::from(format >= 269 && bit(c, 0)))?; // coatings
    let mut tile = Tile::AIR;
    let mut block = None;
    let mut wall = 0;
    if bit(a, 1) {
        let id = if bit(a, 5) { cursor.i16()? as u16 } else { cursor.u8()?.into() };
        let is_framed = framed.contains(id);
        // Of the ids that later versions add, furniture has sprite offsets and plain blocks do not.
        let is_solid = if id > ids::LAST_BLOCK { !is_framed } else { ids::is_solid(id) };
        let is_actuated = bit(c, 2);
        let shape = match b >> 4 & 7 {
            0 => Shape::Full,
            1 => Shape::Half,
            2 | 3 => Shape::Slope,
            _ => Shape::CeilingSlope,
        };
        tile = tile.with_block(id, is_solid && !is_actuated).with_shape(shape);
        block = Some(id);
        if is_framed {
            let frame_x = cursor.i16()?;
            cursor.skip(2)?; // frame y
            tile = if ids::is_active(id, frame_x) { tile.activated() } else { tile };
        }
        cursor.skip(usize::from(bit(c, 3)))?; // paint
    }
    if bit(a, 2) {
        wall = cursor.u8()?.into();
        cursor.skip(usize::from(bit(c, 4)))?; // paint
    }
    let liquid = a >> 3 & 3;
    if liquid != 0 && cursor.u8()? > 0 {
        let kinds = [Liquid::Water, Liquid::Lava, Liquid::Honey];
        tile = tile.with_liquid(if format >= 269 && bit(c, 7) {
            Liquid::Shimmer
        } else {
            kinds[usize::from(liquid - 1)]
        });
    }
    if format >= 222 && bit(c, 6) {
        wall |= u16::from(cursor.u8()?) << 8;
    }
    let copies = match a >> 6 {
        0 => 0,
        1 => cursor.u8()?.into(),
        _ => cursor.short_count()?,
    };
    Ok(Record { tile: tile.with_wall(wall), block, wall, length: 1 + copies })
}
