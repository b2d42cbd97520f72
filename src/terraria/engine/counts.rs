//! What every loop counts in one play.

use crate::input::Word;
use crate::terraria::case::Case;
use crate::terraria::choice::Spawn;
use crate::terraria::game::{ByKind, Kind, Loss, Player, Spot};
use crate::terraria::rate::RatesByOccupancy;

/// The ticks of one play: a warm-up, then the part that is measured.
#[derive(Clone, Copy)]
pub struct Span {
    pub warmup: u64,
    pub measured: u64,
}

/// One player's part of a play.
#[derive(Clone, Default)]
pub struct PlayerCounts {
    pub attempts: ByKind<u64>,
    /// Placed attempts that gave an NPC. Slime rain's are among the hostile ones.
    pub spawns: ByKind<u64>,
    /// Hundredths of a slot, summed over ticks.
    pub slot_ticks: u64,
    /// Ticks begun in each of the player's bands of occupancy. Only those from the first in which a
    /// cap blocks some roll need be counted.
    pub band_ticks: Vec<u64>,
}

/// Sums over placed attempts, in tiles from the spawning player.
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
            sky: spot.marks.sky.into(),
            left: (spot.x < player.x).into(),
            abs_dx: (spot.x - player.x).abs().into(),
            dy: (spot.y - player.y).into(),
        }
    }

    #[inline]
    pub fn add(&mut self, other: &Self, times: u64) {
        let times = times as i64;
        self.sky += other.sky * times;
        self.left += other.left * times;
        self.abs_dx += other.abs_dx * times;
        self.dy += other.dy * times;
    }
}

/// One type's part of a play.
#[derive(Clone, Copy, Default)]
pub struct NpcTypeCounts {
    /// The spawns that it led.
    pub spawns: u64,
    /// With the times that it came as a companion.
    pub npcs: u64,
}

/// Everything that the rows of the results are read from, for the measured ticks of one play.
pub struct Counts {
    pub players: Vec<PlayerCounts>,
    /// By the index of each type.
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
        let player = |rates: &RatesByOccupancy| PlayerCounts {
            band_ticks: vec![0; rates.bands.len()],
            ..PlayerCounts::default()
        };
        Self {
            players: case.rates.iter().map(player).collect(),
            npc_types: vec![
                NpcTypeCounts::default();
                if case.names_npcs { case.npcs().ids().len() } else { 1 }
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
        for player in &mut self.players {
            player.attempts = [0; 2];
            player.spawns = [0; 2];
            player.slot_ticks = 0;
            player.band_ticks.fill(0);
        }
        self.npc_types.fill(NpcTypeCounts::default());
        self.spawns = 0;
        self.npcs = 0;
        self.tries = 0;
        self.placed = 0;
        self.placement = Placement::default();
        self.lost.fill(0);
    }

    /// Counts a spawn so many `times`, of which the first `created` NPCs found room in the world.
    pub fn add_spawns(
        &mut self,
        player_index: usize,
        kind: Kind,
        spawn: &Spawn,
        created: usize,
        times: u64,
    ) {
        self.players[player_index].spawns[kind] += times;
        self.spawns += times;
        self.npc_types[spawn.leader.index()].spawns += times;
        for npc in spawn.npcs().take(created) {
            self.npc_types[npc.index()].npcs += times;
            self.npcs += times;
        }
    }
}
