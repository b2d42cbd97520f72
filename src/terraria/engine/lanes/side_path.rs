//! Scalar code for the rare entries: mixed groups, watched NPCs, choices that depend on who is alive,
//! a full world, and ticks with several candidates. It draws from the play's own stream.

use pulp::Simd;

use super::cohort::{Cohort, Packing};
use super::setup::Lanes;
use super::stops::RareStop;
use crate::input::Word;
use crate::random::{Draw, Stream};
use crate::terraria::engine::outcomes::{Living, Outcomes, Play};
use crate::terraria::game::{Kind, NpcTypeId, Slots};

/// What the side path keeps of one play.
pub struct SidePath<'a> {
    pub play: &'a mut Play,
    pub stream: &'a mut Stream,
    /// The number of the last tick that the lane is now being run to.
    pub last_tick: u64,
    /// The NPCs that some choice counts, each with the tick in which it expires.
    watched: Vec<(NpcTypeId, u64)>,
}

impl<'a> SidePath<'a> {
    pub fn new(play: &'a mut Play, stream: &'a mut Stream) -> Self {
        Self { play, stream, last_tick: 0, watched: Vec::new() }
    }

    /// Plays the spawning of one tick.
    pub fn play<S: Simd>(&mut self, lanes: &Lanes, outcomes: &Outcomes<'_>, stop: RareStop<'_, S>) {
        let now = self.last_tick - u64::from(stop.ticks_left);
        self.watched.retain(|&(_, expiry)| expiry > now);
        let mut world = World {
            lane: stop.lane,
            cohorts: stop.cohorts,
            packing: lanes.tables.packing,
            is_watched: &lanes.is_watched,
            watched: &mut self.watched,
            now,
        };
        if stop.entry < outcomes.list.len() {
            outcomes.play(stop.entry, &mut world, self.play, self.stream);
        } else {
            take_turns(lanes, outcomes, &mut world, self.play, self.stream);
        }
    }
}

/// Draws the candidates of a tick that has at least two, until one places a spawn.
fn take_turns<S: Simd>(
    lanes: &Lanes,
    outcomes: &Outcomes<'_>,
    world: &mut World<'_, S>,
    play: &mut Play,
    stream: &mut Stream,
) {
    let mut still_needed = 2_usize;
    for (player_index, player) in lanes.players.iter().enumerate() {
        let needed_of_later = still_needed.saturating_sub(1);
        // Scaled so, the draw is under the player's chance just if they are a candidate. It is then
        // uniform there, and can settle the roll as well.
        let mut roll =
            stream.unit() * player.at_least()[still_needed] / player.later[needed_of_later];
        if roll >= player.chance() {
            continue;
        }
        still_needed = needed_of_later;
        let slots = world.slots(&lanes.tables.parties[player.party].cohorts);
        let band = outcomes.case.rates[player_index].at(slots);
        let kind = Kind::ALL.iter().find(|&&kind| {
            roll -= band.attempt[kind];
            roll < 0.0
        });
        if let Some(&kind) = kind
            && let Some(source) = &outcomes.sources[player_index].attempts[kind]
            && outcomes.play(source.draw(stream), world, play, stream)
        {
            return;
        }
    }
}

/// The NPCs of one lane.
struct World<'a, S: Simd> {
    lane: usize,
    cohorts: &'a mut [Cohort<S>],
    packing: Packing,
    is_watched: &'a [bool],
    watched: &'a mut Vec<(NpcTypeId, u64)>,
    now: u64,
}

impl<S: Simd> World<'_, S> {
    fn slots(&self, cohorts: &[usize]) -> Slots {
        Slots(cohorts.iter().map(|&cohort| self.cohorts[cohort].slots.lanes()[self.lane]).sum())
    }
}

impl<S: Simd> Living for World<'_, S> {
    fn count_of(&self, npc_type: NpcTypeId) -> u32 {
        self.watched.iter().filter(|(watched, _)| *watched == npc_type).count() as u32
    }

    fn total_if_over(&self, spare: usize) -> usize {
        match self.cohorts.iter().map(Cohort::rows).sum() {
            rows if rows <= spare => rows,
            _ => self.cohorts.iter().map(|cohort| cohort.npcs(self.lane).count()).sum(),
        }
    }

    fn add(&mut self, npc_type: NpcTypeId, cohort: Option<usize>, slots: Slots, lifetime: u64) {
        // This cuts off no more of the tail than the lanes' own exponentials do.
        let lifetime = lifetime.min(self.packing.most_ticks().into());
        let cohort = &mut self.cohorts[cohort.unwrap_or(0)];
        cohort.add_to_lane(self.lane, slots.0, lifetime as u32, self.packing);
        if self.is_watched[npc_type.index()] {
            self.watched.push((npc_type, self.now + lifetime));
        }
    }
}
