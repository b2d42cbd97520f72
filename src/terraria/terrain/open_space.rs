//! The open space that is connected to a player, and so the spawns that can come to be killed.

use std::ops::Range;

use super::landscape::Landscape;
use super::tile::Tile;
use crate::terraria::game::Player;

/// Unbroken open tiles of one column.
struct Gap {
    rows: Range<i32>,
    is_connected: bool,
}

/// Every tile that a path from the player's hitbox reaches in steps up, down and sideways. Blocks
/// stop it, closed doors included; platforms, liquids and a gap of one tile do not.
pub struct OpenSpace {
    first_column: i32,
    gaps: Vec<Gap>,
    /// Where each column's gaps begin, and where the last one's end.
    starts: Vec<usize>,
}

impl OpenSpace {
    /// The path stays within `columns` and `rows`.
    pub fn around(
        player: &Player,
        land: &Landscape,
        (columns, rows): (Range<i32>, Range<i32>),
    ) -> Self {
        let mut space = Self { first_column: columns.start, gaps: Vec::new(), starts: vec![0] };
        let mut tiles = vec![Tile::AIR; rows.len()];
        for x in columns {
            land.read_column(x, rows.start, &mut tiles);
            let mut top = rows.start;
            for run in tiles.chunk_by(|above, below| above.is_block() == below.is_block()) {
                let end = top + run.len() as i32;
                if !run[0].is_block() {
                    space.gaps.push(Gap { rows: top..end, is_connected: false });
                }
                top = end;
            }
            space.starts.push(space.gaps.len());
        }

        let body = player.y..player.y + Player::HEIGHT;
        let mut reached = vec![(player.x, body.clone()), (player.x + 1, body)];
        while let Some((x, rows)) = reached.pop() {
            let column = space.column(x);
            for gap in &mut space.gaps[column] {
                if !gap.is_connected && gap.rows.start < rows.end && rows.start < gap.rows.end {
                    gap.is_connected = true;
                    reached.extend([(x - 1, gap.rows.clone()), (x + 1, gap.rows.clone())]);
                }
            }
        }
        space
    }

    /// The indices of a column's gaps.
    fn column(&self, x: i32) -> Range<usize> {
        match self.starts.get((x - self.first_column) as usize..) {
            Some(&[start, end, ..]) => start..end,
            _ => 0..0,
        }
    }

    /// Whether an NPC that stands on this floor tile is in it.
    pub fn holds_spawn_on(&self, x: i32, floor: i32) -> bool {
        let gaps = &self.gaps[self.column(x)];
        gaps.iter().any(|gap| gap.is_connected && gap.rows.contains(&(floor - 1)))
    }
}
