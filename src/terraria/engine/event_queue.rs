//! Jumping from event to event, one play at a time, in any case at all.
//!
//! The next roll comes up when the [`hazard`]s passed add up to an exponential draw. Lifetimes are
//! drawn at birth, and the NPCs wait in the order of their expiry.

use super::counts::Span;
use super::hazard_tree::HazardTree;
use super::lifetimes::hazard;
use super::outcomes::{Outcomes, Play};
use super::population::Population;
use crate::random::{Draw, Exponential, Stream};
use crate::terraria::game::{Kind, Slots};
use crate::terraria::spawner::Spawner;

/// In their turn a player rolls for slime rain, and then for an attempt.
const ROLLS_A_PLAYER: usize = 2;
const RAIN_ROLL: usize = 0;
const ATTEMPT_ROLL: usize = 1;

/// A player's slots, as they stood when the tick began.
#[derive(Clone, Copy, Default)]
struct Occupancy {
    slots: Slots,
    band: usize,
    /// The first tick begun with these slots that is not yet counted.
    since: u64,
}

/// One play of the event queue.
pub struct EventQueue<'a> {
    outcomes: &'a Outcomes<'a>,
    spawners: &'a [Spawner<'a>],
    /// Of an attempt: by player, then by band.
    attempt_hazards: Vec<Vec<f64>>,
    population: Population<'a>,
    /// By player.
    occupancies: Vec<Occupancy>,
    /// Of every player's rolls, at those occupancies.
    hazards: HazardTree,
    /// Ticks before this one have begun.
    begun: u64,
    /// The next tick that may spawn.
    open_from: u64,
    /// The hazard left, from the start of that tick, before the next roll comes up.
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
        let attempt_hazards = outcomes.case.rates.iter().map(|rates| {
            rates.bands.iter().map(|band| hazard(band.attempt_chance())).collect::<Vec<f64>>()
        });
        let mut queue = Self {
            outcomes,
            spawners,
            attempt_hazards: attempt_hazards.collect(),
            population: Population::empty(outcomes),
            occupancies: vec![Occupancy::default(); spawners.len()],
            hazards: HazardTree::new(ROLLS_A_PLAYER * spawners.len()),
            begun: 0,
            open_from: 0,
            budget: Exponential::shared().sample(stream),
        };
        for player_index in 0..spawners.len() {
            queue.read_slots(player_index);
        }
        for end in [span.warmup, span.warmup + span.measured] {
            play.clear(outcomes);
            queue.run(end, play, stream);
        }
    }

    /// Plays the ticks before `end`.
    fn run(&mut self, end: u64, play: &mut Play, stream: &mut Stream) {
        loop {
            self.update_players(play);
            let hazard_a_tick = self.hazards.total();
            let expiry = self.population.next_expiry();
            let open_ticks = expiry.min(end).saturating_sub(self.open_from);
            if self.budget < hazard_a_tick * open_ticks as f64 {
                let wait = ((self.budget / hazard_a_tick) as u64).min(open_ticks - 1);
                self.budget = (self.budget - wait as f64 * hazard_a_tick).max(0.0);
                self.population.now = self.open_from + wait;
                self.open_from += wait + 1;
                self.begun = self.open_from;
                self.take_turns(play, stream);
                continue;
            }
            self.budget -= hazard_a_tick * open_ticks as f64;
            self.begun = expiry.min(end);
            if expiry >= end {
                self.open_from = self.open_from.max(end);
                for player_index in 0..self.occupancies.len() {
                    self.count_ticks(player_index, play);
                }
                return;
            }
            self.population.remove_next();
            self.open_from = expiry + 1;
        }
    }

    /// Looks only at the players near the last births and deaths, so that a crowd costs no more for
    /// each event than a few players do.
    #[inline]
    fn update_players(&mut self, play: &mut Play) {
        let outcomes = self.outcomes;
        while let Some(cohort) = self.population.changed_cohorts.pop() {
            for &player_index in &outcomes.cohort_players[cohort] {
                if self.occupancies[player_index].slots != self.population.slots[player_index] {
                    self.count_ticks(player_index, play);
                    self.read_slots(player_index);
                }
            }
        }
    }

    /// Sets a player's occupancy and hazards by the NPCs that are alive now.
    #[inline(always)]
    fn read_slots(&mut self, player_index: usize) {
        let case = self.outcomes.case;
        let slots = self.population.slots[player_index];
        let band = case.rates[player_index].index_at(slots);
        self.occupancies[player_index] = Occupancy { slots, band, since: self.begun };
        let first_roll = ROLLS_A_PLAYER * player_index;
        self.hazards.set(first_roll + ATTEMPT_ROLL, self.attempt_hazards[player_index][band]);
        if let Some(source) = &self.outcomes.sources[player_index].slime_rain
            && let Some((rain, _)) = &self.spawners[player_index].slime_rain
        {
            let slots = case.held_slots.map_or(slots.to_f32(), |held| held as f32);
            let chance = rain.roll_chance(slots) * source.chance;
            self.hazards.set(first_roll + RAIN_ROLL, hazard(chance));
        }
    }

    /// Counts the ticks that have begun with this player's present occupancy.
    #[inline]
    fn count_ticks(&mut self, player_index: usize, play: &mut Play) {
        let occupancy = &mut self.occupancies[player_index];
        let player = &mut play.counts.players[player_index];
        let ticks = self.begun - occupancy.since;
        player.slot_ticks += ticks * u64::from(occupancy.slots.0);
        player.band_ticks[occupancy.band] += ticks;
        occupancy.since = self.begun;
    }

    /// Plays the rolls that come up in the tick just begun, until one places a spawn.
    #[inline]
    fn take_turns(&mut self, play: &mut Play, stream: &mut Stream) {
        let mut position = self.budget;
        loop {
            let roll = self.hazards.find(position);
            self.budget = Exponential::shared().sample(stream);
            if self.play_roll(roll.index, play, stream) {
                return;
            }
            let rest_of_tick = self.hazards.total() - roll.end;
            if self.budget >= rest_of_tick {
                self.budget -= rest_of_tick;
                return;
            }
            position = roll.end + self.budget;
        }
    }

    /// Plays a roll that has come up. Returns whether it ends the tick.
    #[inline]
    fn play_roll(&mut self, roll: usize, play: &mut Play, stream: &mut Stream) -> bool {
        let outcomes = self.outcomes;
        let player_index = roll / ROLLS_A_PLAYER;
        let sources = &outcomes.sources[player_index];
        let is_attempt = roll % ROLLS_A_PLAYER == ATTEMPT_ROLL;
        let source = if is_attempt {
            let band = self.occupancies[player_index].band;
            let band = &outcomes.case.rates[player_index].bands[band];
            let friendly = band.attempt[Kind::Friendly];
            let is_friendly = friendly > 0.0 && stream.unit() * band.attempt_chance() < friendly;
            &sources.attempts[if is_friendly { Kind::Friendly } else { Kind::Hostile }]
        } else {
            &sources.slime_rain
        };
        let Some(source) = source else { return false };
        let is_placed = outcomes.play(source.draw(stream), &mut self.population, play, stream);
        is_placed && is_attempt
    }
}
