//! What both engines count in one play.

use crate::input::Word;
use crate::terraria::case::Case;
use crate::terraria::choice::{Group, Spot};
use crate::terraria::game::{Kind, Loss, Player};

#[derive(Clone, Default)]
pub struct PlayerCounts {
    /// By kind.
    pub attempts: [u64; 2],
    /// Placed attempts that gave an NPC, by kind.
    pub spawns: [u64; 2],
    /// Hundredths of a slot, summed over ticks.
    pub slot_ticks: u64,
    /// Ticks begun at each level of the player's ladder.
    pub band_ticks: Vec<u64>,
}

/// Sums over placed attempts, measured from the spawning player.
#[derive(Clone, Copy, Default)]
pub struct Placement {
    pub sky: i64,
    pub left: i64,
    pub abs_dx: i64,
    pub dy: i64,
}

impl Placement {
    pub fn of(spot: Spot, player: &Player) -> Self {
        Self {
            sky: spot.sky.into(),
            left: (spot.x < player.x).into(),
            abs_dx: (spot.x - player.x).abs().into(),
            dy: (spot.y - player.y).into(),
        }
    }

    #[inline]
    pub fn add(&mut self, other: &Self) {
        self.sky += other.sky;
        self.left += other.left;
        self.abs_dx += other.abs_dx;
        self.dy += other.dy;
    }
}

#[derive(Clone, Copy, Default)]
pub struct NpcTypeCounts {
    pub spawns: u64,
    pub npcs: u64,
}

pub struct Counts {
    pub players: Vec<PlayerCounts>,
    pub npc_types: Vec<NpcTypeCounts>,
    pub spawns: u64,
    pub npcs: u64,
    pub tries: u64,
    pub placed: u64,
    pub placement: Placement,
    pub lost: [u64; Loss::ALL.len()],
}

impl Counts {
    pub fn new(case: &Case) -> Self {
        Self {
            players: case
                .rates
                .iter()
                .map(|by_occupancy| PlayerCounts {
                    band_ticks: vec![0; by_occupancy.bands.len()],
                    ..PlayerCounts::default()
                })
                .collect(),
            npc_types: vec![
                NpcTypeCounts::default();
                if case.uses_pools { case.catalogue.npc_types.len() } else { 1 }
            ],
            spawns: 0,
            npcs: 0,
            tries: 0,
            placed: 0,
            placement: Placement::default(),
            lost: Default::default(),
        }
    }

    pub fn clear(&mut self) {
        for player_index in &mut self.players {
            (player_index.attempts, player_index.spawns, player_index.slot_ticks) =
                Default::default();
            player_index.band_ticks.fill(0);
        }
        self.npc_types.fill(NpcTypeCounts::default());
        (self.spawns, self.npcs, self.tries, self.placed, self.placement, self.lost) =
            Default::default();
    }

    /// Counts placed attempts that each came to `result`.
    pub fn add_results(
        &mut self,
        player_index: usize,
        kind: Kind,
        result: Result<Group, Loss>,
        times: u64,
    ) {
        match result {
            Ok(Group { npc_type, size }) => {
                self.players[player_index].spawns[kind as usize] += times;
                self.npc_types[npc_type.index()].spawns += times;
                self.npc_types[npc_type.index()].npcs += times * u64::from(size);
                self.spawns += times;
                self.npcs += times * u64::from(size);
            }
            Err(loss) => self.lost[loss as usize] += times,
        }
    }
}
