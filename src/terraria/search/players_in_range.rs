//! The players whose slots an NPC takes.

use crate::terraria::game::Player;

/// A set of up to 256 players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlayersInRange([u64; 4]);

impl PlayersInRange {
    /// The players near an NPC of ordinary size that stands on this floor tile.
    pub fn at(x: i32, y: i32, players: &[Player]) -> Self {
        const ACTIVE_PIXELS: (i32, i32) = (4032, 2268);
        let mut in_range = Self::default();
        for (player_index, player) in players.iter().enumerate() {
            in_range.0[player_index / 64] |=
                u64::from(player.is_within(ACTIVE_PIXELS, (16 * x + 8, 16 * y - 20)))
                    << (player_index % 64);
        }
        in_range
    }

    pub fn contains(&self, player_index: usize) -> bool {
        self.0[player_index / 64] >> (player_index % 64) & 1 == 1
    }

    /// An NPC that is near nobody despawns at once.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
