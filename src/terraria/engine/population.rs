//! Who is alive, and whose slots they take.

use super::counts::Counts;
use crate::terraria::case::Case;
use crate::terraria::choice::{Group, NpcTypeId};
use crate::terraria::game::{Loss, Slots};
use crate::terraria::rate::OccupancyBand;
use crate::terraria::search::PlayersInRange;

#[derive(Clone, Copy)]
pub struct Npc {
    pub npc_type: NpcTypeId,
    pub in_range: PlayersInRange,
}

#[derive(Clone, Copy, Default)]
struct Occupancy {
    slots: Slots,
    band: usize,
}

pub struct Population<'a> {
    case: &'a Case,
    players: Vec<Occupancy>,
    by_type: Vec<u32>,
    total: u32,
}

impl<'a> Population<'a> {
    pub fn new(case: &'a Case) -> Self {
        Self {
            case,
            players: vec![Occupancy::default(); case.players.len()],
            by_type: vec![0; case.catalogue.npc_types.len()],
            total: 0,
        }
    }

    pub fn clear(&mut self) {
        self.players.fill(Occupancy::default());
        self.by_type.fill(0);
        self.total = 0;
    }

    pub fn band_index(&self, player_index: usize) -> usize {
        self.players[player_index].band
    }

    pub fn band(&self, player_index: usize) -> &'a OccupancyBand {
        &self.case.rates[player_index].bands[self.players[player_index].band]
    }

    pub fn blocks(&self, npc_type: NpcTypeId) -> bool {
        self.by_type[npc_type.index()] > 0 && self.case.catalogue.npc_type(npc_type).unique
    }

    pub fn admit(&self, group: Option<Group>) -> Result<Group, Loss> {
        self.case.admit(group, self.total)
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
        let weight = self.case.catalogue.npc_type(npc.npc_type).slots;
        for (player_index, (occupancy, by_occupancy)) in
            self.players.iter_mut().zip(&self.case.rates).enumerate()
        {
            if npc.in_range.contains(player_index) {
                let slots = Slots(shift(occupancy.slots.0, weight.0));
                *occupancy = Occupancy { slots, band: by_occupancy.index_at(slots) };
            }
        }
    }

    /// Counts ticks that began with the present occupancy.
    pub fn spend(&self, ticks: u64, counts: &mut Counts) {
        for (occupancy, player_index) in self.players.iter().zip(&mut counts.players) {
            player_index.slot_ticks += ticks * u64::from(occupancy.slots.0);
            player_index.band_ticks[occupancy.band] += ticks;
        }
    }
}
