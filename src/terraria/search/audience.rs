//! The players whose slots an NPC takes.

use crate::terraria::state::Player;

/// A set of up to 256 players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Audience([u64; 4]);

impl Audience {
    /// The players near an NPC of ordinary size that stands on this floor tile.
    pub fn at(x: i32, y: i32, players: &[Player]) -> Self {
        const ACTIVE_PIXELS: (i32, i32) = (4032, 2268);
        let mut audience = Self::default();
        for (seat, player) in players.iter().enumerate() {
            audience.0[seat / 64] |=
                u64::from(player.is_within(ACTIVE_PIXELS, (16 * x + 8, 16 * y - 20)))
                    << (seat % 64);
        }
        audience
    }

    pub fn contains(&self, seat: usize) -> bool {
        self.0[seat / 64] >> (seat % 64) & 1 == 1
    }

    /// An NPC that is near nobody despawns at once.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
