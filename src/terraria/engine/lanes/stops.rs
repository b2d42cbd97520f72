//! The loop itself: a vector of plays, each stopping only at the ticks where something may happen.

use pulp::Simd;

use super::candidates::{BLOCK, Candidates};
use super::cohort::{Cohort, LanePacking};
use super::party::Party;
use super::streams::Streams;
use super::tables::{Entry, Tables};
use super::vector::{Mask, Words};

/// One lane, stopped at a tick whose entry is too rare or too intricate for vector code.
pub struct RareStop<'a, S: Simd> {
    pub lane: usize,
    /// An index into [`Tables::fields`].
    pub entry: usize,
    /// Until the end of this call of [`Plays::run`].
    pub ticks_left: u32,
    pub cohorts: &'a mut [Cohort<S>],
}

/// A cache line between one lane's hits and the next. If they lay a power of two apart, the
/// processor would take different lanes' counts of an entry for the same one, and wait.
const SPARE_HITS: usize = 16;

/// As many plays as a vector has lanes.
pub struct Plays<'a, S: Simd> {
    simd: S,
    tables: &'a Tables,
    pub cohorts: Vec<Cohort<S>>,
    pub parties: Vec<Party<'a, S>>,
    /// How often each entry was played in vector code: by lane, then by entry, with
    /// [`SPARE_HITS`] after each lane's.
    hits: Vec<u32>,
}

/// Where each play is in time.
#[derive(Clone, Copy)]
struct Clocks<S: Simd> {
    ticks_left: Words<S>,
    /// The next stop is no further off than this.
    longest_step: Words<S>,
    /// All ones where every player is capped, so that no candidate is worth a stop.
    passes_candidates: Words<S>,
    /// The [`Entry::fields`] of the next NPC of a group that is arriving, or else [`Entry::NO_NPC`].
    /// Each has a stop of its own, in the tick of the first.
    companion: Words<S>,
}

impl<S: Simd> Clocks<S> {
    /// Keeps each play in this tick if the NPC with these `fields` has a companion to come.
    #[inline(always)]
    fn queue_companion(&mut self, fields: Words<S>) {
        let one_companion = Entry::COMPANIONS.holding(1);
        // The field is the highest under the sign bit, which only rare entries have.
        let has_companion = fields.exceeds(fields.all(one_companion - 1));
        self.companion = has_companion.select(fields - one_companion, fields.all(Entry::NO_NPC));
        self.longest_step = has_companion.select(fields.all(0), self.longest_step);
    }
}

impl<'a, S: Simd> Plays<'a, S> {
    /// In empty worlds.
    pub fn new(simd: S, tables: &'a Tables) -> Self {
        Self {
            simd,
            tables,
            cohorts: (0..tables.cohorts).map(|_| Cohort::empty(simd)).collect(),
            parties: tables.parties.iter().map(|rates| Party::new(simd, rates)).collect(),
            hits: vec![0; S::U32_LANES * (tables.fields.len() + SPARE_HITS)],
        }
    }

    /// Plays each lane for its `ticks`. One that has finished stands still while the others go on.
    #[inline(always)]
    pub fn run(
        &mut self,
        ticks: Words<S>,
        mut streams: Streams<S>,
        side_path: &mut impl FnMut(RareStop<'_, S>),
    ) {
        let zero = Words::zero(self.simd);
        let mut clocks = Clocks {
            ticks_left: ticks,
            longest_step: zero.all(1),
            passes_candidates: zero,
            companion: zero.all(Entry::NO_NPC),
        };
        let mut candidates = Candidates::blank(self.simd);
        let mut played = [zero; BLOCK];
        while !(clocks.ticks_left | (clocks.companion ^ Entry::NO_NPC)).is_zero() {
            candidates.draw(self.tables, &mut streams);
            let Self { tables, cohorts, parties, .. } = self;
            let packing = LanePacking::new(self.simd, tables.packing);
            if cohorts.len() == 1 && parties.len() == 1 && tables.sum_fits {
                let (cohorts, parties) = (&mut cohorts[..1], &mut parties[..1]);
                let mut worlds = Worlds::<S, true> { tables, packing, cohorts, parties };
                worlds.play_block(&mut clocks, &candidates, &mut played, side_path);
            } else {
                let mut worlds = Worlds::<S, false> { tables, packing, cohorts, parties };
                worlds.play_block(&mut clocks, &candidates, &mut played, side_path);
            }
            self.count(&played);
            for cohort in &mut self.cohorts {
                cohort.shrink();
            }
        }
    }

    /// For each lane, how often each entry was played in vector code.
    pub fn hits(&mut self) -> impl Iterator<Item = &mut [u32]> {
        self.hits.chunks_exact_mut(self.tables.fields.len() + SPARE_HITS)
    }

    #[inline(always)]
    fn count(&mut self, played: &[Words<S>; BLOCK]) {
        let entries = self.tables.fields.len();
        if entries == Tables::LEAST_ENTRIES {
            let hits = &mut self.hits.as_chunks_mut::<{ Tables::LEAST_ENTRIES + SPARE_HITS }>().0
                [..S::U32_LANES];
            for played in played {
                for (hits, &entry) in hits.iter_mut().zip(played.lanes()) {
                    hits[usize::from(entry as u8)] += 1;
                }
            }
        } else {
            for played in played {
                for (lane, &entry) in played.lanes().iter().enumerate() {
                    self.hits[lane * (entries + SPARE_HITS) + entry as usize] += 1;
                }
            }
        }
    }
}

/// Who is alive in each play, and whose slots they take. A case `IS_USUAL` if it has one party
/// and one cohort, and [`Tables::sum_fits`]. It is compiled apart, to pay for nothing that it lacks.
struct Worlds<'a, 'tables, S: Simd, const IS_USUAL: bool> {
    tables: &'tables Tables,
    packing: LanePacking<S>,
    cohorts: &'a mut [Cohort<S>],
    parties: &'a mut [Party<'tables, S>],
}

impl<S: Simd, const IS_USUAL: bool> Worlds<'_, '_, S, IS_USUAL> {
    /// `played` gets the entries that are still to be counted.
    #[inline(always)]
    fn play_block(
        &mut self,
        clocks: &mut Clocks<S>,
        candidates: &Candidates<S>,
        played: &mut [Words<S>; BLOCK],
        side_path: &mut impl FnMut(RareStop<'_, S>),
    ) {
        for (index, played) in played.iter_mut().enumerate() {
            *played = self.stop(clocks, candidates, index, side_path);
        }
    }

    /// Takes each play to its next stop, which is candidate `index` unless something comes first.
    /// Returns the entries that it played in vector code.
    #[inline(always)]
    fn stop(
        &mut self,
        clocks: &mut Clocks<S>,
        candidates: &Candidates<S>,
        index: usize,
        side_path: &mut impl FnMut(RareStop<'_, S>),
    ) -> Words<S> {
        let tables = self.tables;
        let gap = candidates.gaps[index] | clocks.passes_candidates;
        let step = gap.min(clocks.longest_step.min(clocks.ticks_left));
        clocks.ticks_left = clocks.ticks_left - step;
        let is_skipped = self.age(step);
        let comes_up = self.roll(step, candidates.fields[index], candidates.rolls[index]);
        let is_attempt = step.equals(gap) & comes_up & !is_skipped;

        let zero = step.all(0);
        let mut fields = is_attempt.select(candidates.fields[index], clocks.companion);
        if self.cohorts.iter().map(Cohort::rows).sum::<usize>() >= tables.nearly_full as usize {
            let is_refused = is_attempt & self.has_alive(zero.all(tables.nearly_full));
            fields = is_refused.select(zero.all(Entry::RARE), fields);
        }
        let is_rare = fields & Entry::IS_RARE.mask();
        let nothing = zero.all(tables.fields.len() as u32 - 1);
        let played = (is_attempt & is_rare.equals(zero)).select(candidates.entries[index], nothing);
        if !is_rare.is_zero() {
            play_rare(
                is_rare,
                candidates.entries[index],
                clocks.ticks_left,
                self.cohorts,
                side_path,
            );
        }
        self.add(fields, candidates.lifetimes[index]);
        self.plan_next_stop(clocks, step);
        clocks.queue_companion(fields);
        played
    }

    #[inline(always)]
    fn slots_of(party: &Party<'_, S>, cohorts: &[Cohort<S>]) -> Words<S> {
        if IS_USUAL { cohorts[0].slots } else { party.slots_in(cohorts) }
    }

    /// Moves on by `step` ticks. Returns whether an NPC expires in the last of them.
    #[inline(always)]
    fn age(&mut self, step: Words<S>) -> Mask<S> {
        let mut first_to_go = step.all(u32::MAX);
        for cohort in self.cohorts.iter_mut() {
            cohort.age::<IS_USUAL>(step, self.packing);
            first_to_go = first_to_go.min(cohort.first_to_go);
        }
        (first_to_go >> self.packing.slot_bits).equals(step.all(0))
    }

    /// Counts the step's ticks at a cap, and returns whether each entry's `roll` comes up.
    #[inline(always)]
    fn roll(&mut self, step: Words<S>, fields: Words<S>, roll: Words<S>) -> Mask<S> {
        let mut chance = step.all(Tables::CERTAIN);
        for party in self.parties.iter_mut() {
            let slots = Self::slots_of(party, self.cohorts);
            chance = party.roll_chance(slots, fields, chance);
            party.count_step(step, slots);
        }
        step.all(0).exceeds(roll - chance)
    }

    #[inline(always)]
    fn has_alive(&self, at_least: Words<S>) -> Mask<S> {
        let mut alive = at_least.all(0);
        for cohort in self.cohorts.iter() {
            alive = alive + cohort.alive();
        }
        !at_least.exceeds(alive)
    }

    /// Gives each play the NPC that its `fields` describe, if any.
    #[inline(always)]
    fn add(&mut self, fields: Words<S>, lifetime: Words<S>) {
        let npc = (lifetime << self.packing.slot_bits) | (fields & Entry::SLOTS.mask());
        for (index, cohort) in (0..).zip(self.cohorts.iter_mut()) {
            let is_own =
                (fields & Entry::COHORT.mask()).equals(npc.all(Entry::COHORT.holding(index)));
            cohort.add(is_own.keep(npc), self.packing);
        }
    }

    /// A play that is at a cap must stop at the next expiry, for its capped ticks to be counted. If
    /// an NPC has expired in this tick, or this stop's `step` was 0, the next expiry is not known, so
    /// it takes a step of one.
    #[inline(always)]
    fn plan_next_stop(&mut self, clocks: &mut Clocks<S>, step: Words<S>) {
        let one = clocks.ticks_left.all(1);
        let mut first_to_go = one.all(i32::MAX as u32);
        for cohort in self.cohorts.iter() {
            first_to_go = first_to_go.min(cohort.first_to_go);
        }
        let until_expiry =
            step.exceeds(one.all(0)).keep(first_to_go >> self.packing.slot_bits).max(one);
        clocks.longest_step = self.packing.most_ticks;
        clocks.passes_candidates = one.all(u32::MAX);
        for party in self.parties.iter_mut() {
            party.end_stop(Self::slots_of(party, self.cohorts));
            clocks.longest_step = party.is_at_cap().select(until_expiry, clocks.longest_step);
            clocks.passes_candidates = party.is_capped().keep(clocks.passes_candidates);
        }
    }
}

/// Calls `side_path` for each lane in which the top bit of `is_rare` is set.
#[inline(never)]
fn play_rare<S: Simd>(
    is_rare: Words<S>,
    entries: Words<S>,
    ticks_left: Words<S>,
    cohorts: &mut [Cohort<S>],
    side_path: &mut impl FnMut(RareStop<'_, S>),
) {
    // A bit for each lane spares a branch for each, which could not be predicted.
    let mut lanes = 0_u32;
    for (lane, &mark) in is_rare.lanes().iter().enumerate() {
        lanes |= (mark >> 31) << lane;
    }
    while lanes != 0 {
        let lane = lanes.trailing_zeros() as usize;
        lanes &= lanes - 1;
        let entry = entries.lanes()[lane] as usize;
        side_path(RareStop { lane, entry, ticks_left: ticks_left.lanes()[lane], cohorts });
    }
}
