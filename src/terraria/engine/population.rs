//! Who is alive, and whose slots they take.

use super::counts::Counts;
use crate::terraria::case::Case;
use crate::terraria::game::{NpcTypeId, Slots};
use crate::terraria::rate::OccupancyBand;
use crate::terraria::search::PlayersInRange;

#[derive(Clone, Copy)]
pub struct Npc {
    pub npc_type: NpcTypeId,
    pub in_range: PlayersInRange,
}

#[derive(Clone, Copy, Default)]
struct Occupied {
    slots: Slots,
    band: usize,
}

pub struct Population<'a> {
    case: &'a Case,
    players: Vec<Occupied>,
    by_type: Vec<u32>,
    slots_by_type: Vec<Slots>,
    total: u32,
}

impl<'a> Population<'a> {
    pub fn new(case: &'a Case) -> Self {
        Self {
            case,
            players: vec![Occupied::default(); case.players.len()],
            by_type: vec![0; case.npcs().ids().len()],
            slots_by_type: case.npcs().ids().map(|id| case.slots_of(id)).collect(),
            total: 0,
        }
    }

    pub fn clear(&mut self) {
        self.players.fill(Occupied::default());
        self.by_type.fill(0);
        self.total = 0;
    }

    pub fn band_index(&self, player_index: usize) -> usize {
        self.players[player_index].band
    }

    pub fn band(&self, player_index: usize) -> &'a OccupancyBand {
        &self.case.rates[player_index].bands[self.players[player_index].band]
    }

    pub fn count_of(&self, npc_type: NpcTypeId) -> u32 {
        self.by_type[npc_type.index()]
    }

    pub fn total(&self) -> usize {
        self.total as usize
    }

    pub fn add(&mut self, npc: &Npc) {
        self.total += 1;
        self.by_type[npc.npc_type.index()] += 1;
        self.shift_slots(npc, u32::wrapping_add);
    }

    pub fn remove(&mut self, npc: &Npc) {
        self.total -= 1;
        self.by_type[npc.npc_type.index()] -= 1;
        self.shift_slots(npc, u32::wrapping_sub);
    }

    fn shift_slots(&mut self, npc: &Npc, shift: impl Fn(u32, u32) -> u32) {
        let weight = self.slots_by_type[npc.npc_type.index()];
        for (player_index, (occupancy, by_occupancy)) in
            self.players.iter_mut().zip(&self.case.rates).enumerate()
        {
            if npc.in_range.contains(player_index) {
                let slots = Slots(shift(occupancy.slots.0, weight.0));
                *occupancy = Occupied { slots, band: by_occupancy.index_at(slots) };
            }
        }
    }

    /// Counts ticks that began with the present occupancy.
    pub fn spend(&self, ticks: u64, counts: &mut Counts) {
        for (occupancy, player) in self.players.iter().zip(&mut counts.players) {
            player.slot_ticks += ticks * u64::from(occupancy.slots.0);
            player.band_ticks[occupancy.band] += ticks;
        }
    }
}
