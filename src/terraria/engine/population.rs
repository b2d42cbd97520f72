//! Who is alive, and whose slots they take.

use super::Counts;
use crate::terraria::case::Case;
use crate::terraria::pools::{CreatureId, Group};
use crate::terraria::rules::Level;
use crate::terraria::search::Audience;
use crate::terraria::units::Slots;
use crate::terraria::vocabulary::Loss;

#[derive(Clone, Copy)]
pub struct Npc {
    pub creature: CreatureId,
    pub audience: Audience,
}

#[derive(Clone, Copy, Default)]
struct Occupancy {
    slots: Slots,
    level: usize,
}

pub struct Population<'a> {
    case: &'a Case,
    seats: Vec<Occupancy>,
    by_creature: Vec<u32>,
    total: u32,
}

impl<'a> Population<'a> {
    pub fn new(case: &'a Case) -> Self {
        Self {
            case,
            seats: vec![Occupancy::default(); case.players.len()],
            by_creature: vec![0; case.catalogue.creatures.len()],
            total: 0,
        }
    }

    pub fn clear(&mut self) {
        self.seats.fill(Occupancy::default());
        self.by_creature.fill(0);
        self.total = 0;
    }

    pub fn level_index(&self, seat: usize) -> usize {
        self.seats[seat].level
    }

    pub fn level(&self, seat: usize) -> &'a Level {
        &self.case.ladders[seat].levels[self.seats[seat].level]
    }

    pub fn blocks(&self, creature: CreatureId) -> bool {
        self.by_creature[creature.index()] > 0 && self.case.catalogue.creature(creature).unique
    }

    pub fn admit(&self, group: Option<Group>) -> Result<Group, Loss> {
        self.case.admit(group, self.total)
    }

    pub fn add(&mut self, npc: &Npc) {
        self.total += 1;
        self.by_creature[npc.creature.index()] += 1;
        self.shift_slots(npc, u32::wrapping_add);
    }

    pub fn remove(&mut self, npc: &Npc) {
        self.total -= 1;
        self.by_creature[npc.creature.index()] -= 1;
        self.shift_slots(npc, u32::wrapping_sub);
    }

    fn shift_slots(&mut self, npc: &Npc, shift: impl Fn(u32, u32) -> u32) {
        let weight = self.case.catalogue.creature(npc.creature).slots;
        for (seat, (occupancy, ladder)) in self.seats.iter_mut().zip(&self.case.ladders).enumerate()
        {
            if npc.audience.contains(seat) {
                let slots = Slots(shift(occupancy.slots.0, weight.0));
                *occupancy = Occupancy { slots, level: ladder.index_at(slots) };
            }
        }
    }

    /// Counts ticks that began with the present occupancy.
    pub fn spend(&self, ticks: u64, counts: &mut Counts) {
        for (occupancy, seat) in self.seats.iter().zip(&mut counts.seats) {
            seat.slot_ticks += ticks * u64::from(occupancy.slots.0);
            seat.level_ticks[occupancy.level] += ticks;
        }
    }
}
