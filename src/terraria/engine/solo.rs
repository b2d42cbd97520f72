//! The `fast` engine for the usual case: one player, and NPCs of any size that share a memoryless
//! lifetime.

use std::hint::select_unpredictable as select;

use rand::Rng;

use super::Span;
use super::counts::Counts;
use super::outcomes::{Hits, OutcomeCounts, Outcomes};
use super::transition::{Transition, several_deaths};
use crate::random::{Draw, Exponential, Stream, other_half};
use crate::terraria::case::Case;
use crate::terraria::choice::{Group, NpcTypeId};
use crate::terraria::game::{Kind, Slots};
use crate::terraria::search::Ending;

/// More than the most NPCs a rule set allows. Indices are taken modulo it, which needs no check.
const CAPACITY: usize = 1024;

/// What depends only on the case.
pub struct SoloRules {
    death_chance: f64,
    /// By the number alive, then by level.
    steps: Vec<Transition<2>>,
    bands: usize,
    /// By hundredths of a slot; the last entry serves for all beyond it.
    band_at: Vec<u16>,
}

impl SoloRules {
    /// No more than `most_alive` NPCs can be alive together.
    pub fn new(case: &Case, death_chance: f64, most_alive: u32) -> Self {
        let bands = &case.rates[0].bands;
        let steps = (0..=most_alive as usize).flat_map(|alive| {
            bands.iter().map(move |band| Transition::new(alive, death_chance, band.attempt))
        });
        let mut band_at = Vec::new();
        for (index, next) in (0..).zip(&bands[1..]) {
            band_at.resize(next.from.0 as usize, index);
        }
        band_at.push(bands.len() as u16 - 1);
        Self { death_chance, steps: steps.collect(), bands: bands.len(), band_at }
    }
}

#[derive(Clone, Copy, Default)]
struct Npc {
    slots: u16,
    npc_type: NpcTypeId,
}

/// An outcome, boiled down for the loop.
#[derive(Clone, Copy, Default)]
struct Birth {
    npc: Npc,
    /// 0 or 1.
    count: u16,
    /// A group or a unique enemy, which the loop leaves to [`Solo::unusual_birth`].
    is_unusual: bool,
}

#[derive(Clone, Copy, Default)]
struct Crowd {
    alive: usize,
    slots: usize,
}

pub struct Solo<'a> {
    case: &'a Case,
    rules: &'a SoloRules,
    /// The hostile outcomes, then the friendly ones.
    births: Vec<Birth>,
    /// One for each birth.
    drawn: Vec<u64>,
    npcs: Box<[Npc; CAPACITY]>,
    crowd: Crowd,
    pub outcome_counts: OutcomeCounts,
}

impl<'a> Solo<'a> {
    pub fn new(case: &'a Case, rules: &'a SoloRules) -> Self {
        Self {
            case,
            rules,
            births: Vec::new(),
            drawn: Vec::new(),
            npcs: Box::new([Npc::default(); CAPACITY]),
            crowd: Crowd::default(),
            outcome_counts: OutcomeCounts::new(1),
        }
    }

    /// Must come before playing on these outcomes.
    pub fn learn(&mut self, outcomes: &[Outcomes; 2]) {
        let birth = |group: Group| Birth {
            npc: self.npc(group.npc_type),
            count: 1,
            is_unusual: group.size > 1 || self.case.catalogue.npc_type(group.npc_type).unique,
        };
        self.births = outcomes
            .iter()
            .flat_map(|outcomes| &outcomes.list)
            .map(|outcome| outcome.group.map(birth).unwrap_or_default())
            .collect();
        self.drawn = vec![0; self.births.len()];
    }

    fn npc(&self, npc_type: NpcTypeId) -> Npc {
        let Slots(slots) = self.case.catalogue.npc_type(npc_type).slots;
        Npc { slots: slots as u16, npc_type }
    }

    pub fn play(
        &mut self,
        outcomes: &[Outcomes; 2],
        span: Span,
        counts: &mut Counts,
        stream: &mut Stream,
    ) {
        self.crowd = Crowd::default();
        for ticks in [span.warmup, span.measured] {
            counts.clear();
            self.outcome_counts.start(std::slice::from_ref(outcomes));
            self.drawn.fill(0);
            match outcomes.each_ref().map(|outcomes| outcomes.list.is_empty()) {
                [false, true] => self.run::<true, false>(outcomes, ticks, counts, stream),
                [true, false] => self.run::<false, true>(outcomes, ticks, counts, stream),
                [false, false] => self.run::<true, true>(outcomes, ticks, counts, stream),
                [true, true] => counts.players[0].band_ticks[0] = ticks,
            }
        }
        let hits =
            self.outcome_counts.hits[0].iter_mut().flat_map(|hits: &mut Hits| &mut hits.outcomes);
        hits.zip(&self.drawn).for_each(|(hits, &drawn)| *hits = drawn);
        self.outcome_counts.settle(std::slice::from_ref(outcomes), counts, stream);
    }

    fn run<const HOSTILE: bool, const FRIENDLY: bool>(
        &mut self,
        outcomes: &[Outcomes; 2],
        ticks: u64,
        counts: &mut Counts,
        stream: &mut Stream,
    ) {
        let mut clock = Clock { left: ticks as i64, after_death: 0, slot_ticks: 0 };
        while let Some(rare) = self.run_usual::<HOSTILE, FRIENDLY>(
            outcomes,
            &mut clock,
            &mut counts.players[0].band_ticks,
            stream,
        ) {
            match rare {
                Rare::Birth(index) => self.unusual_birth(outcomes, index, counts, stream),
                Rare::Deaths => self.several_deaths(stream),
            }
        }
        counts.players[0].slot_ticks = clock.slot_ticks;
    }

    /// Plays until time is up or something rare happens. All that changes lives in registers.
    #[inline(never)]
    fn run_usual<const HOSTILE: bool, const FRIENDLY: bool>(
        &mut self,
        outcomes: &[Outcomes; 2],
        shared_clock: &mut Clock,
        band_ticks: &mut [u64],
        shared_stream: &mut Stream,
    ) -> Option<Rare> {
        let (exponential, room, bands) =
            (Exponential::shared(), self.case.room as usize, self.rules.bands);

        let (steps, band_at, births, npcs) =
            (&self.rules.steps[..], &self.rules.band_at[..], &self.births[..], &mut *self.npcs);
        let (drawn, first_friendly) = (&mut self.drawn[..births.len()], outcomes[0].list.len());
        let (mut clock, mut stream, Crowd { mut alive, mut slots }) =
            (*shared_clock, shared_stream.clone(), self.crowd);
        let rare = loop {
            let band = usize::from(band_at[slots.min(band_at.len() - 1)]);
            let step = &steps[alive * bands + band];
            let quiet = clock.after_death + step.wait(exponential, &mut stream);
            let what = stream.next_u64();
            let which = other_half(what);
            let is_attempt = what < step.attempts[1];
            if quiet >= clock.left {
                band_ticks[band] += clock.spend(clock.left, slots);
                break None;
            }
            // An attempt's tick begins with these slots; the tick after a death has the new ones.
            band_ticks[band] += clock.spend(quiet + i64::from(is_attempt), slots);
            clock.after_death = i64::from(!is_attempt);

            let hostile = if HOSTILE { outcomes[0].pick.at(which) } else { 0 };
            let friendly = if FRIENDLY { first_friendly + outcomes[1].pick.at(which) } else { 0 };
            let index = if HOSTILE && FRIENDLY {
                select(what < step.attempts[0], hostile, friendly)
            } else {
                hostile + friendly
            };
            let birth = births[index];
            drawn[index] += u64::from(is_attempt);
            if select(is_attempt, birth.is_unusual | (alive >= room), what >= step.one_death) {
                break Some(if is_attempt { Rare::Birth(index) } else { Rare::Deaths });
            }

            let victim = (((which >> 32) * alive as u64) >> 32) as usize % CAPACITY;
            let (dead, last) = (npcs[victim], npcs[alive.wrapping_sub(1) % CAPACITY]);
            npcs[select(is_attempt, alive % CAPACITY, victim)] =
                select(is_attempt, birth.npc, last);
            slots = slots.wrapping_add(select(
                is_attempt,
                birth.npc.slots.into(),
                usize::from(dead.slots).wrapping_neg(),
            ));
            alive = alive.wrapping_add(select(is_attempt, birth.count.into(), usize::MAX));
        };
        (*shared_clock, *shared_stream, self.crowd) = (clock, stream, Crowd { alive, slots });
        rare
    }

    fn unusual_birth(
        &mut self,
        outcomes: &[Outcomes; 2],
        index: usize,
        counts: &mut Counts,
        stream: &mut Stream,
    ) {
        let (kind, index) = index
            .checked_sub(outcomes[0].list.len())
            .map_or((Kind::Hostile, index), |index| (Kind::Friendly, index));
        let outcome = outcomes[kind as usize].list[index];
        let (Ending::Placed(mix, _), Some(drawn)) = (outcome.ending, outcome.group) else { return };
        let alive = &self.npcs[..self.crowd.alive];
        let blocks = |npc_type| {
            self.case.catalogue.npc_type(npc_type).unique
                && alive.iter().any(|npc| npc.npc_type == npc_type)
        };
        let result = self.case.admit(
            self.case.catalogue.redraw_if_blocked(drawn, mix, blocks, stream),
            alive.len() as u32,
        );
        if result != Ok(drawn) {
            self.outcome_counts.overrule(0, kind, index, result, counts);
        }
        if let Ok(Group { npc_type, size }) = result {
            let (npc, size, Crowd { alive, slots }) =
                (self.npc(npc_type), size as usize, self.crowd);
            self.npcs[alive..alive + size].fill(npc);
            self.crowd =
                Crowd { alive: alive + size, slots: slots + size * usize::from(npc.slots) };
        }
    }

    fn several_deaths(&mut self, stream: &mut Stream) {
        for _ in 0..several_deaths(self.crowd.alive, self.rules.death_chance, stream) {
            let (victim, last) = (stream.below(self.crowd.alive), self.crowd.alive - 1);
            self.crowd = Crowd {
                alive: last,
                slots: self.crowd.slots - usize::from(self.npcs[victim].slots),
            };
            self.npcs[victim] = self.npcs[last];
        }
    }
}

enum Rare {
    /// With the index of its outcome.
    Birth(usize),
    Deaths,
}

#[derive(Clone, Copy)]
struct Clock {
    /// Ticks not yet counted.
    left: i64,
    /// 1 if the first of them is the skipped tick of the last step.
    after_death: i64,
    slot_ticks: u64,
}

impl Clock {
    #[inline(always)]
    fn spend(&mut self, ticks: i64, slots: usize) -> u64 {
        self.left -= ticks;
        self.slot_ticks += ticks as u64 * slots as u64;
        ticks as u64
    }
}
