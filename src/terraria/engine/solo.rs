//! The `fast` engine for the usual case: one player, and NPCs that share a memoryless lifetime.
//!
//! Take a step to be one tick's deaths and the next tick's spawning. A death skips that spawning,
//! so a step holds deaths, or an attempt, or nothing, with chances that depend only on the slots
//! and the number alive. The wait for a step that holds something is geometric.
//!
//! Whether that is a birth or a death is a coin toss to the processor, so the loop works out both
//! and selects, and branches only for what is rare.

use std::hint::select_unpredictable as select;

use rand::Rng;

use super::fast::hazard;
use super::markov::binomial;
use super::outcomes::{Hits, Ledger};
use super::{Counts, Outcomes, Span};
use crate::model::{Draw, Exponential, Stream, other_half, threshold};
use crate::terraria::case::Case;
use crate::terraria::pools::{CreatureId, Group};
use crate::terraria::search::Ending;
use crate::terraria::units::{Lifetime, Slots};
use crate::terraria::vocabulary::Kind;

/// More than the most NPCs a rule set allows. Indices are taken modulo it, which needs no check.
const CAPACITY: usize = 1024;

/// The next step that holds something. The three limits divide one draw: a hostile attempt, a
/// friendly attempt, one death, and beyond them several deaths.
#[derive(Clone, Copy)]
struct Odds {
    /// Turns an exponential draw into a number of empty steps; endless where nothing can happen.
    patience: f64,
    hostile: u64,
    attempt: u64,
    one_death: u64,
    level: usize,
}

/// What depends only on the case.
pub struct SoloRules {
    death_chance: f64,
    /// By the number alive, then by level.
    odds: Vec<Odds>,
    levels: usize,
    /// By the number alive, if each takes one slot.
    plain_odds: Vec<Odds>,
    /// By hundredths of a slot; the last entry serves for all beyond it.
    level_at: Vec<u16>,
}

impl SoloRules {
    /// No more than `most_alive` NPCs can be alive together.
    pub fn new(case: &Case, lifetime: Lifetime, most_alive: u32) -> Self {
        let (levels, death_chance) = (&case.ladders[0].levels, lifetime.death_chance());
        let odds = (0..=most_alive as usize).flat_map(|alive| {
            let (none_die, one_dies) =
                (binomial(alive, 0, death_chance), binomial(alive, 1, death_chance));
            levels.iter().enumerate().map(move |(index, level)| {
                let (hostile, attempt) = (
                    none_die * level.attempt[Kind::Hostile as usize],
                    none_die * level.attempt_chance(),
                );
                let any = 1.0 - none_die + attempt;
                let limit = |chance: f64| threshold(chance / any);
                Odds {
                    patience: 1.0 / hazard(any),
                    hostile: limit(hostile),
                    attempt: limit(attempt),
                    one_death: limit(attempt + one_dies),
                    level: index,
                }
            })
        });
        let mut level_at = Vec::new();
        for (index, next) in (0..).zip(&levels[1..]) {
            level_at.resize(next.from.0 as usize, index);
        }
        level_at.push(levels.len() as u16 - 1);
        let odds: Vec<Odds> = odds.collect();
        let plain = |(alive, by_level): (u32, &[Odds])| {
            by_level[case.ladders[0].index_at(Slots(alive * Slots::ONE.0))]
        };
        Self {
            plain_odds: (0..).zip(odds.chunks(levels.len())).map(plain).collect(),
            death_chance,
            odds,
            levels: levels.len(),
            level_at,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Npc {
    slots: u16,
    creature: CreatureId,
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
    /// Every NPC takes one slot and comes alone, so the loop need not track who is alive.
    all_alike: bool,
    crowd: Crowd,
    pub ledger: Ledger,
}

impl<'a> Solo<'a> {
    pub fn new(case: &'a Case, rules: &'a SoloRules) -> Self {
        Self {
            case,
            rules,
            births: Vec::new(),
            drawn: Vec::new(),
            npcs: Box::new([Npc::default(); CAPACITY]),
            all_alike: false,
            crowd: Crowd::default(),
            ledger: Ledger::new(1),
        }
    }

    /// Must come before playing on these outcomes.
    pub fn learn(&mut self, outcomes: &[Outcomes; 2]) {
        let birth = |group: Group| Birth {
            npc: self.npc(group.creature),
            count: 1,
            is_unusual: group.size > 1 || self.case.catalogue.creature(group.creature).unique,
        };
        self.births = outcomes
            .iter()
            .flat_map(|outcomes| &outcomes.list)
            .map(|outcome| outcome.group.map(birth).unwrap_or_default())
            .collect();
        self.drawn = vec![0; self.births.len()];
        self.all_alike = self.births.iter().all(|birth| {
            birth.count == 0 || (u32::from(birth.npc.slots) == Slots::ONE.0 && !birth.is_unusual)
        });
        self.npcs.fill(Npc { slots: Slots::ONE.0 as u16, creature: CreatureId::UNCLASSIFIED });
    }

    fn npc(&self, creature: CreatureId) -> Npc {
        let Slots(slots) = self.case.catalogue.creature(creature).slots;
        Npc { slots: slots as u16, creature }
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
            self.ledger.start(std::slice::from_ref(outcomes));
            self.drawn.fill(0);
            match outcomes.each_ref().map(|outcomes| outcomes.list.is_empty()) {
                [false, true] => self.run::<true, false>(outcomes, ticks, counts, stream),
                [true, false] => self.run::<false, true>(outcomes, ticks, counts, stream),
                [false, false] => self.run::<true, true>(outcomes, ticks, counts, stream),
                [true, true] => counts.seats[0].level_ticks[0] = ticks,
            }
        }
        let hits = self.ledger.hits[0].iter_mut().flat_map(|hits: &mut Hits| &mut hits.outcomes);
        hits.zip(&self.drawn).for_each(|(hits, &drawn)| *hits = drawn);
        self.ledger.settle(std::slice::from_ref(outcomes), counts, stream);
    }

    fn run<const HOSTILE: bool, const FRIENDLY: bool>(
        &mut self,
        outcomes: &[Outcomes; 2],
        ticks: u64,
        counts: &mut Counts,
        stream: &mut Stream,
    ) {
        let mut clock = Clock { left: ticks as i64, after_death: 0, slot_ticks: 0 };
        let run_usual = if self.all_alike {
            Self::run_usual::<HOSTILE, FRIENDLY, true>
        } else {
            Self::run_usual::<HOSTILE, FRIENDLY, false>
        };
        while let Some(rare) =
            run_usual(self, outcomes, &mut clock, &mut counts.seats[0].level_ticks, stream)
        {
            match rare {
                Rare::Birth(index) => self.unusual_birth(outcomes, index, counts, stream),
                Rare::Deaths => self.several_deaths(stream),
            }
        }
        counts.seats[0].slot_ticks = clock.slot_ticks;
    }

    /// Plays until time is up or something rare happens. All that changes lives in registers.
    #[inline(never)]
    fn run_usual<const HOSTILE: bool, const FRIENDLY: bool, const ALIKE: bool>(
        &mut self,
        outcomes: &[Outcomes; 2],
        shared_clock: &mut Clock,
        level_ticks: &mut [u64],
        shared_stream: &mut Stream,
    ) -> Option<Rare> {
        let (exponential, room, levels) =
            (Exponential::shared(), self.case.room as usize, self.rules.levels);
        let plain_odds = &self.rules.plain_odds[..];
        let (all_odds, level_at, births, npcs) =
            (&self.rules.odds[..], &self.rules.level_at[..], &self.births[..], &mut *self.npcs);
        let (drawn, first_friendly) = (&mut self.drawn[..births.len()], outcomes[0].list.len());
        let (mut clock, mut stream, Crowd { mut alive, mut slots }) =
            (*shared_clock, shared_stream.clone(), self.crowd);
        let rare = loop {
            let odds = if ALIKE {
                slots = alive * Slots::ONE.0 as usize;
                &plain_odds[alive]
            } else {
                &all_odds[alive * levels + usize::from(level_at[slots.min(level_at.len() - 1)])]
            };
            let quiet = clock.after_death + floor(exponential.sample(&mut stream) * odds.patience);
            let what = stream.next_u64();
            let which = other_half(what);
            let is_attempt = what < odds.attempt;
            if quiet >= clock.left {
                level_ticks[odds.level] += clock.spend(clock.left, slots);
                break None;
            }
            // An attempt's tick begins with these slots; the tick after a death has the new ones.
            level_ticks[odds.level] += clock.spend(quiet + i64::from(is_attempt), slots);
            clock.after_death = i64::from(!is_attempt);

            let hostile = if HOSTILE { outcomes[0].pick.at(which) } else { 0 };
            let friendly = if FRIENDLY { first_friendly + outcomes[1].pick.at(which) } else { 0 };
            let index = if HOSTILE && FRIENDLY {
                select(what < odds.hostile, hostile, friendly)
            } else {
                hostile + friendly
            };
            let birth = births[index];
            drawn[index] += u64::from(is_attempt);
            if select(
                is_attempt,
                (!ALIKE && birth.is_unusual) | (alive >= room),
                what >= odds.one_death,
            ) {
                break Some(if is_attempt { Rare::Birth(index) } else { Rare::Deaths });
            }
            if !ALIKE {
                let victim = (((which >> 32) * alive as u64) >> 32) as usize % CAPACITY;
                let (dead, last) = (npcs[victim], npcs[alive.wrapping_sub(1) % CAPACITY]);
                npcs[select(is_attempt, alive % CAPACITY, victim)] =
                    select(is_attempt, birth.npc, last);
                slots = slots.wrapping_add(select(
                    is_attempt,
                    birth.npc.slots.into(),
                    usize::from(dead.slots).wrapping_neg(),
                ));
            }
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
        let blocks = |creature| {
            self.case.catalogue.creature(creature).unique
                && alive.iter().any(|npc| npc.creature == creature)
        };
        let result = self.case.admit(
            self.case.catalogue.redraw_if_blocked(drawn, mix, blocks, stream),
            alive.len() as u32,
        );
        if result != Ok(drawn) {
            self.ledger.overrule(0, kind, index, result, counts);
        }
        if let Ok(Group { creature, size }) = result {
            let (npc, size, Crowd { alive, slots }) =
                (self.npc(creature), size as usize, self.crowd);
            self.npcs[alive..alive + size].fill(npc);
            self.crowd =
                Crowd { alive: alive + size, slots: slots + size * usize::from(npc.slots) };
        }
    }

    fn several_deaths(&mut self, stream: &mut Stream) {
        let alive = self.crowd.alive;
        let chance_of = |deaths: usize| binomial(alive, deaths, self.rules.death_chance);
        let mut left = stream.unit() * (1.0 - chance_of(0) - chance_of(1));
        let is_it = |&deaths: &usize| {
            left -= chance_of(deaths);
            left < 0.0
        };
        for _ in 0..(2..=alive).find(is_it).unwrap_or(alive.min(2)) {
            let (victim, last) = (stream.below(self.crowd.alive), self.crowd.alive - 1);
            self.crowd = Crowd {
                alive: last,
                slots: self.crowd.slots - usize::from(self.npcs[victim].slots),
            };
            self.npcs[victim] = self.npcs[last];
        }
    }
}

/// Of a wait, up to 10¹⁵. Adding 1.5 × 2⁵² leaves the nearest whole number in the low bits, which
/// is quicker than a checked conversion.
#[inline(always)]
fn floor(wait: f64) -> i64 {
    const SHIFT: f64 = (3_u64 << 51) as f64;
    let wait = if wait < 1e15 { wait } else { 1e15 };
    (((wait - 0.5) + SHIFT).to_bits() - SHIFT.to_bits()) as i64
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
