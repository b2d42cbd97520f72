//! Jumping from event to event, for any number of players and any lifetimes.
//!
//! A chance `p` in each tick is a hazard of `-ln(1 - p)` a tick: the next attempt comes when the
//! hazards passed add up to an exponential draw. Deaths are drawn at birth and wait in a queue.

use super::counts::{Counts, Span};
use super::outcomes::{OutcomeTables, Outcomes};
use super::population::{Npc, Population};
use crate::random::{Draw, Exponential, Stream};
use crate::terraria::case::Case;
use crate::terraria::game::{Kind, Lifetime, LifetimeKind};

/// A certain event gets a finite hazard, which no exponential draw reaches.
fn hazard(chance: f64) -> f64 {
    (-libm::log1p(-chance.min(1.0))).min(1e3)
}

/// The general loop of the `fast` engine.
pub struct EventQueue<'a> {
    case: &'a Case,
    exponential: &'static Exponential,
    /// By player, then by level.
    hazards: Vec<Vec<f64>>,
    /// The hazard of death for each lifetime met so far.
    lifetimes: Vec<(Lifetime, f64)>,
    population: Population<'a>,
    /// The tick at whose end each NPC dies, the soonest last.
    deaths: Vec<(u64, Npc)>,
    /// Ticks before this one are counted.
    now: u64,
    /// The next tick that may spawn.
    open_from: u64,
    /// The hazard left before the next attempt.
    budget: f64,
}

impl<'a> EventQueue<'a> {
    pub fn new(case: &'a Case) -> Self {
        Self {
            case,
            exponential: Exponential::shared(),
            hazards: case
                .rates
                .iter()
                .map(|by_occupancy| {
                    by_occupancy.bands.iter().map(|band| hazard(band.attempt_chance())).collect()
                })
                .collect(),
            lifetimes: Vec::new(),
            population: Population::new(case),
            deaths: Vec::with_capacity(case.room as usize),
            now: 0,
            open_from: 0,
            budget: 0.0,
        }
    }

    /// `outcomes` has each player's table for each kind of attempt.
    pub fn play(
        &mut self,
        outcomes: &mut OutcomeTables<'_>,
        span: Span,
        counts: &mut Counts,
        stream: &mut Stream,
    ) {
        self.population.clear();
        self.deaths.clear();
        (self.now, self.open_from, self.budget) = (0, 0, self.exponential.sample(stream));
        for end in [span.warmup, span.warmup + span.measured] {
            counts.clear();
            for table in outcomes.iter_mut().flatten().flatten() {
                table.forget();
            }
            self.run(outcomes, end, counts, stream);
        }
        for table in outcomes.iter_mut().flatten().flatten() {
            table.finish(counts, stream);
        }
    }

    fn hazard_of(&self, player_index: usize) -> f64 {
        self.hazards[player_index][self.population.band_index(player_index)]
    }

    fn run(
        &mut self,
        outcomes: &mut OutcomeTables<'_>,
        end: u64,
        counts: &mut Counts,
        stream: &mut Stream,
    ) {
        loop {
            let next_death = self.deaths.last().map_or(u64::MAX, |&(tick, _)| tick);
            let unchanged_until = next_death.saturating_add(1).min(end);
            let open_ticks = unchanged_until.saturating_sub(self.open_from);
            let per_tick: f64 =
                (0..outcomes.len()).map(|player_index| self.hazard_of(player_index)).sum();
            if self.budget < per_tick * open_ticks as f64 {
                let wait = ((self.budget / per_tick) as u64).min(open_ticks - 1);
                self.budget = (self.budget - wait as f64 * per_tick).max(0.0);
                self.open_from += wait + 1;
                self.advance(self.open_from, counts);
                self.spawn_phase(outcomes, counts, stream);
                continue;
            }
            self.budget -= per_tick * open_ticks as f64;
            self.advance(unchanged_until, counts);
            if next_death >= end {
                self.open_from = self.open_from.max(end);
                return;
            }
            if let Some((_, npc)) = self.deaths.pop() {
                self.population.remove(&npc);
            }
            self.open_from = next_death + 2;
        }
    }

    fn advance(&mut self, to: u64, counts: &mut Counts) {
        self.population.spend(to - self.now, counts);
        self.now = to;
    }

    /// Goes through the players in the tick just counted, until one places a spawn.
    fn spawn_phase(
        &mut self,
        outcomes: &mut OutcomeTables<'_>,
        counts: &mut Counts,
        stream: &mut Stream,
    ) {
        for (player_index, outcomes) in outcomes.iter_mut().enumerate() {
            if self.budget >= self.hazard_of(player_index) {
                self.budget -= self.hazard_of(player_index);
                continue;
            }
            self.budget = self.exponential.sample(stream);
            let [hostile, friendly] = self.population.band(player_index).attempt;
            let kind = if friendly > 0.0 && stream.unit() * (hostile + friendly) >= hostile {
                Kind::Friendly
            } else {
                Kind::Hostile
            };
            if let Some(outcomes) = &mut outcomes[kind]
                && self.attempt(player_index, kind, outcomes, counts, stream)
            {
                return;
            }
        }
    }

    fn attempt(
        &mut self,
        player_index: usize,
        kind: Kind,
        outcomes: &mut Outcomes<'_>,
        counts: &mut Counts,
        stream: &mut Stream,
    ) -> bool {
        counts.players[player_index].attempts[kind] += 1;
        let (in_range, spawn) =
            match outcomes.draw(&|npc_type| self.population.count_of(npc_type), stream) {
                Ok(placed) => placed,
                Err(loss) => {
                    counts.lost[loss as usize] += 1;
                    return false;
                }
            };
        match self.case.admit(spawn, self.population.total()) {
            Err(loss) => counts.lost[loss as usize] += 1,
            Ok((spawn, created)) => {
                counts.add_spawn(player_index, kind, spawn, created);
                for npc_type in
                    spawn.npcs().take(created).filter(|_| self.case.held_slots.is_none())
                {
                    self.create(Npc { npc_type, in_range }, stream);
                }
            }
        }
        true
    }

    fn create(&mut self, npc: Npc, stream: &mut Stream) {
        let (lifetime, born) = (self.case.lifetime_of(npc.npc_type, &npc.in_range), self.now - 1);
        let death = match (lifetime.ticks(), self.case.lifetime_kind) {
            (None, _) => u64::MAX,
            (Some(ticks @ 1), _) | (Some(ticks), LifetimeKind::Fixed) => born + ticks - 1,
            (Some(_), LifetimeKind::Memoryless) => {
                born + (self.exponential.sample(stream) / self.death_hazard(lifetime)) as u64
            }
        };
        self.population.add(&npc);
        self.deaths.insert(self.deaths.partition_point(|&(tick, _)| tick > death), (death, npc));
    }

    fn death_hazard(&mut self, lifetime: Lifetime) -> f64 {
        let known =
            self.lifetimes.iter().position(|&(known, _)| known == lifetime).unwrap_or_else(|| {
                self.lifetimes.push((lifetime, hazard(lifetime.death_chance())));
                self.lifetimes.len() - 1
            });
        self.lifetimes[known].1
    }
}
