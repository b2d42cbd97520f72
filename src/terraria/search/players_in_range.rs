//! The players whose slots an NPC takes.

use std::ops::Range;

use crate::terraria::game::{Player, Switches};

/// A set of up to 256 players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayersInRange([u64; 4]);

impl PlayersInRange {
    fn insert(&mut self, player_index: usize) {
        self.0[player_index / 64] |= 1 << (player_index % 64);
    }

    pub fn contains(&self, player_index: usize) -> bool {
        self.0[player_index / 64] >> (player_index % 64) & 1 == 1
    }

    /// Their indices, rising.
    pub fn indices(self) -> impl Iterator<Item = usize> {
        (0..64 * self.0.len()).filter(move |&player_index| self.contains(player_index))
    }

    /// An NPC that is near nobody despawns at once.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// Finds the players in range of any spot within one rectangle of tiles.
#[derive(Clone)]
pub struct RangeFinder<'a> {
    /// In pixels each way from an NPC's centre: 2.1 screens.
    range: (i32, i32),
    /// In range of the whole rectangle.
    always: PlayersInRange,
    /// In range of a part of it, each with their index.
    sometimes: Vec<(usize, &'a Player)>,
}

/// The centre of an NPC of ordinary size that stands on this floor tile, in pixels.
fn npc_centre(x: i32, y: i32) -> (i32, i32) {
    (16 * x + 8, 16 * y - 20)
}

impl<'a> RangeFinder<'a> {
    pub fn new(
        columns: Range<i32>,
        rows: Range<i32>,
        players: &'a [Player],
        switches: &Switches,
    ) -> Self {
        let range = (Switches::SCREEN_WIDTH * 21 / 10, switches.screen_height() * 21 / 10);
        let mut finder = Self { range, always: PlayersInRange::default(), sometimes: Vec::new() };
        for (index, player) in players.iter().enumerate() {
            let reaches = |x: i32, y: i32| player.is_within(range, npc_centre(x, y));
            let nearest = |from: i32, span: &Range<i32>| from.min(span.end).max(span.start);
            if reaches(columns.start, rows.start) && reaches(columns.end, rows.end) {
                finder.always.insert(index);
            } else if reaches(nearest(player.x, &columns), nearest(player.y, &rows)) {
                finder.sometimes.push((index, player));
            }
        }
        finder
    }

    pub fn at(&self, x: i32, y: i32) -> PlayersInRange {
        let mut in_range = self.always;
        for &(index, player) in &self.sometimes {
            if player.is_within(self.range, npc_centre(x, y)) {
                in_range.insert(index);
            }
        }
        in_range
    }
}
