//! The event queue's living NPCs: when each expires, and whose slots it takes.

use super::outcomes::{Living, Outcomes};
use crate::terraria::game::{NpcTypeId, Slots};

#[derive(Clone, Copy)]
struct Npc {
    /// The first tick that begins without it.
    expiry: u64,
    npc_type: NpcTypeId,
    cohort: usize,
    slots: Slots,
}

/// The NPCs of one play.
pub struct Population<'a> {
    cohorts: &'a [Vec<usize>],
    /// The first to expire is last.
    npcs: Vec<Npc>,
    by_type: Vec<u32>,
    /// By player.
    pub slots: Vec<Slots>,
    /// The cohorts that have gained or lost an NPC since the loop last emptied this.
    pub changed_cohorts: Vec<usize>,
    /// The tick in which new NPCs are born.
    pub now: u64,
}

impl<'a> Population<'a> {
    pub fn empty(outcomes: &'a Outcomes<'_>) -> Self {
        Self {
            cohorts: &outcomes.cohort_players,
            npcs: Vec::new(),
            by_type: vec![0; outcomes.case.npcs().ids().len()],
            slots: vec![Slots(0); outcomes.case.players.len()],
            changed_cohorts: Vec::new(),
            now: 0,
        }
    }

    pub fn next_expiry(&self) -> u64 {
        self.npcs.last().map_or(u64::MAX, |npc| npc.expiry)
    }

    pub fn remove_next(&mut self) {
        if let Some(npc) = self.npcs.pop() {
            self.by_type[npc.npc_type.index()] -= 1;
            self.change_slots(&npc, |slots| slots - npc.slots.0);
        }
    }

    fn change_slots(&mut self, npc: &Npc, change: impl Fn(u32) -> u32) {
        let Some(players) = self.cohorts.get(npc.cohort) else { return };
        self.changed_cohorts.push(npc.cohort);
        for &player_index in players {
            let slots = &mut self.slots[player_index];
            slots.0 = change(slots.0);
        }
    }
}

impl Living for Population<'_> {
    fn count_of(&self, npc_type: NpcTypeId) -> u32 {
        self.by_type[npc_type.index()]
    }

    fn total_if_over(&self, _spare: usize) -> usize {
        self.npcs.len()
    }

    fn add(&mut self, npc_type: NpcTypeId, cohort: Option<usize>, slots: Slots, lifetime: u64) {
        // A stray takes no slots, so any cohort will do.
        let npc = Npc { expiry: self.now + lifetime, npc_type, cohort: cohort.unwrap_or(0), slots };
        self.by_type[npc_type.index()] += 1;
        self.change_slots(&npc, |taken| taken + slots.0);
        self.npcs.insert(self.npcs.partition_point(|other| other.expiry > npc.expiry), npc);
    }
}
