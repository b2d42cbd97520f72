//! Jumping from event to event, one play at a time, in any case at all.
//!
//! The next roll comes up when the [`hazard`]s passed add up to an exponential draw. Lifetimes are
//! drawn at birth, and the NPCs wait in the order of their expiry.

use super::counts::Span;
use super::lifetimes::hazard;
use super::outcomes::{Outcomes, Play};
use super::population::Population;
use crate::random::{Draw, Exponential, Stream};
use crate::terraria::game::{Kind, Slots};
use crate::terraria::spawner::Spawner;

/// A player's rolls, as they stood when the tick began.
#[derive(Clone, Copy, Default)]
struct Rolls {
    slots: Slots,
    band: usize,
    rain_hazard: f64,
    attempt_hazard: f64,
    /// The first tick begun with these slots that is not yet counted.
    since: u64,
}

/// One play of the event queue.
pub struct EventQueue<'a> {
    outcomes: &'a Outcomes<'a>,
    spawners: &'a [Spawner<'a>],
    /// Of an attempt: by player, then by band.
    hazards: Vec<Vec<f64>>,
    population: Population<'a>,
    /// By player.
    rolls: Vec<Rolls>,
    /// The sum of their hazards.
    hazard_a_tick: f64,
    /// Ticks before this one have begun.
    begun: u64,
    /// The next tick that may spawn.
    open_from: u64,
    /// The hazard left before the next roll comes up.
    budget: f64,
}

impl<'a> EventQueue<'a> {
    /// `outcomes` must be those of `spawners`.
    pub fn play(
        outcomes: &'a Outcomes<'a>,
        spawners: &'a [Spawner<'a>],
        span: Span,
        play: &mut Play,
        stream: &mut Stream,
    ) {
        let hazards = outcomes.case.rates.iter().map(|rates| {
            rates.bands.iter().map(|band| hazard(band.attempt_chance())).collect::<Vec<f64>>()
        });
        let mut queue = Self {
            outcomes,
            spawners,
            hazards: hazards.collect(),
            population: Population::empty(outcomes),
            rolls: vec![Rolls::default(); spawners.len()],
            hazard_a_tick: 0.0,
            begun: 0,
            open_from: 0,
            budget: Exponential::shared().sample(stream),
        };
        for player_index in 0..spawners.len() {
            queue.rolls[player_index] = queue.rolls_now(player_index);
        }
        for end in [span.warmup, span.warmup + span.measured] {
            play.clear(outcomes);
            queue.run(end, play, stream);
        }
    }

    /// Plays the ticks before `end`.
    fn run(&mut self, end: u64, play: &mut Play, stream: &mut Stream) {
        loop {
            self.update_rolls(play);
            let expiry = self.population.next_expiry();
            let open_ticks = expiry.min(end).saturating_sub(self.open_from);
            if self.budget < self.hazard_a_tick * open_ticks as f64 {
                let wait = ((self.budget / self.hazard_a_tick) as u64).min(open_ticks - 1);
                self.budget = (self.budget - wait as f64 * self.hazard_a_tick).max(0.0);
                self.population.now = self.open_from + wait;
                self.open_from += wait + 1;
                self.begun = self.open_from;
                self.take_turns(play, stream);
                continue;
            }
            self.budget -= self.hazard_a_tick * open_ticks as f64;
            self.begun = expiry.min(end);
            if expiry >= end {
                self.open_from = self.open_from.max(end);
                for player_index in 0..self.rolls.len() {
                    self.count_ticks(player_index, play);
                }
                return;
            }
            self.population.remove_next();
            self.open_from = expiry + 1;
        }
    }

    /// In a crowd most events change nobody's slots, and the rest only a few players'.
    fn update_rolls(&mut self, play: &mut Play) {
        if !std::mem::take(&mut self.population.slots_changed) {
            return;
        }
        self.hazard_a_tick = 0.0;
        for player_index in 0..self.rolls.len() {
            if self.rolls[player_index].slots != self.population.slots[player_index] {
                self.count_ticks(player_index, play);
                self.rolls[player_index] = self.rolls_now(player_index);
            }
            let rolls = &self.rolls[player_index];
            self.hazard_a_tick += rolls.rain_hazard + rolls.attempt_hazard;
        }
    }

    fn rolls_now(&self, player_index: usize) -> Rolls {
        let case = self.outcomes.case;
        let slots = self.population.slots[player_index];
        let band = case.rates[player_index].index_at(slots);
        let mut rain_hazard = 0.0;
        if let Some(source) = &self.outcomes.sources[player_index].slime_rain
            && let Some((rain, _)) = &self.spawners[player_index].slime_rain
        {
            let slots = case.held_slots.map_or(slots.to_f32(), |held| held as f32);
            rain_hazard = hazard(rain.roll_chance(slots) * source.chance);
        }
        let attempt_hazard = self.hazards[player_index][band];
        Rolls { slots, band, rain_hazard, attempt_hazard, since: self.begun }
    }

    /// Counts the ticks that have begun with this player's present rolls.
    fn count_ticks(&mut self, player_index: usize, play: &mut Play) {
        let rolls = &mut self.rolls[player_index];
        let player = &mut play.counts.players[player_index];
        let ticks = self.begun - rolls.since;
        player.slot_ticks += ticks * u64::from(rolls.slots.0);
        player.band_ticks[rolls.band] += ticks;
        rolls.since = self.begun;
    }

    /// Goes through the players in the tick just begun, until one places a spawn.
    fn take_turns(&mut self, play: &mut Play, stream: &mut Stream) {
        let outcomes = self.outcomes;
        for (player_index, sources) in outcomes.sources.iter().enumerate() {
            let rolls = self.rolls[player_index];
            if let Some(source) = &sources.slime_rain
                && self.comes_up(rolls.rain_hazard, stream)
            {
                outcomes.play(source.draw(stream), &mut self.population, play, stream);
            }
            if !self.comes_up(rolls.attempt_hazard, stream) {
                continue;
            }
            let band = &outcomes.case.rates[player_index].bands[rolls.band];
            let friendly = band.attempt[Kind::Friendly];
            let is_friendly = friendly > 0.0 && stream.unit() * band.attempt_chance() < friendly;
            let kind = if is_friendly { Kind::Friendly } else { Kind::Hostile };
            if let Some(source) = &sources.attempts[kind]
                && outcomes.play(source.draw(stream), &mut self.population, play, stream)
            {
                return;
            }
        }
    }

    /// Makes one roll out of the budget.
    fn comes_up(&mut self, hazard: f64, stream: &mut Stream) -> bool {
        let comes_up = self.budget < hazard;
        self.budget =
            if comes_up { Exponential::shared().sample(stream) } else { self.budget - hazard };
        comes_up
    }
}
