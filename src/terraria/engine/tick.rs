//! The plain reading: every tick draws the town branch, the roll and the deaths, and every attempt
//! makes its tries.

use std::ops::Range;

use rand::Rng;

use super::Span;
use super::counts::{Counts, Placement};
use super::population::{Npc, Population};
use crate::random::{Draw, Stream, threshold};
use crate::stats::Spots;
use crate::terraria::case::Case;
use crate::terraria::game::{Kind, LifetimeKind};
use crate::terraria::rate::Roll;
use crate::terraria::search::{Ending, SearchArea};

/// An NPC dies with `chance` in each tick, and in any case at the end of tick `due`.
#[derive(Clone, Copy)]
struct Fate {
    chance: f64,
    due: u64,
}

/// The fates of all the living in brief, so that a tick in which nobody dies takes one draw.
#[derive(Clone, Copy)]
struct DeathOdds {
    /// Somebody dies of chance if the draw is below this.
    limit: u64,
    due: u64,
}

impl DeathOdds {
    fn of(alive: &[(Fate, Npc)]) -> Self {
        let all_survive: f64 = alive.iter().map(|(fate, _)| 1.0 - fate.chance).product();
        Self {
            limit: threshold(1.0 - all_survive),
            due: alive.iter().map(|(fate, _)| fate.due).min().unwrap_or(u64::MAX),
        }
    }
}

/// What ends a run of ticks in which nothing happens.
enum TickEvent {
    Attempt { player_index: usize, kind: Kind },
    Deaths { draw: u64 },
}

/// The kind of attempt that a player makes this tick, if any.
#[inline(always)]
fn roll(branches: &[Roll], stream: &mut Stream) -> Option<Kind> {
    let branch = match branches {
        [only] => only,
        _ => {
            let mut left = stream.unit();
            branches.iter().find(|branch| {
                left -= branch.chance;
                left < 0.0
            })?
        }
    };
    (stream.next_u64() < branch.limit).then_some(branch.kind)
}

/// Plays `ticks` one by one until something happens, and returns that tick.
#[inline(always)]
fn first_stir(
    players: &[&[Roll]],
    death_odds: DeathOdds,
    ticks: Range<u64>,
    shared_stream: &mut Stream,
) -> Option<(u64, TickEvent)> {
    // A copy of the stream can live in registers.
    let (mut stream, mut stir) = (shared_stream.clone(), None);
    'ticks: for now in ticks {
        for (player_index, branches) in players.iter().enumerate() {
            if let Some(kind) = roll(branches, &mut stream) {
                stir = Some((now, TickEvent::Attempt { player_index, kind }));
                break 'ticks;
            }
        }
        let draw = if death_odds.limit > 0 { stream.next_u64() } else { u64::MAX };
        if draw < death_odds.limit {
            stir = Some((now, TickEvent::Deaths { draw }));
            break;
        }
    }
    *shared_stream = stream;
    stir
}

/// The same loop, compiled for one player outside a town.
#[inline(never)]
fn first_stir_alone(
    branch: Roll,
    death_odds: DeathOdds,
    ticks: Range<u64>,
    stream: &mut Stream,
) -> Option<(u64, TickEvent)> {
    first_stir(&[&[branch]], death_odds, ticks, stream)
}

pub struct Tick<'a> {
    case: &'a Case,
    population: Population<'a>,
    /// Each player's, at their present slots.
    branches: Vec<&'a [Roll]>,
    alive: Vec<(Fate, Npc)>,
    now: u64,
    skips: bool,
    pub spots: Spots,
}

impl<'a> Tick<'a> {
    pub fn new(case: &'a Case) -> Self {
        Self {
            case,
            population: Population::new(case),
            branches: Vec::new(),
            alive: Vec::with_capacity(case.room as usize),
            now: 0,
            skips: false,
            spots: Spots::default(),
        }
    }

    /// `sites` has each player's site for each kind of attempt.
    pub fn play(
        &mut self,
        areas: &[[SearchArea<'_>; 2]],
        span: Span,
        counts: &mut Counts,
        stream: &mut Stream,
    ) {
        self.population.clear();
        self.alive.clear();
        (self.now, self.skips) = (0, false);
        let spots = std::mem::take(&mut self.spots);
        self.run(areas, span.warmup, counts, stream);
        self.spots = spots;
        counts.clear();
        self.run(areas, span.warmup + span.measured, counts, stream);
    }

    fn run(
        &mut self,
        areas: &[[SearchArea<'_>; 2]],
        end: u64,
        counts: &mut Counts,
        stream: &mut Stream,
    ) {
        while self.now < end {
            self.branches.clear();
            self.branches.extend(
                (0..areas.len()).map(|player_index| &self.population.band(player_index).rolls[..]),
            );
            let death_odds = DeathOdds::of(&self.alive);
            let until =
                if self.skips { self.now + 1 } else { end.min(death_odds.due.saturating_add(1)) };
            let stir = match *self.branches {
                _ if self.skips => first_stir(&[], death_odds, self.now..until, stream),
                [&[only]] => first_stir_alone(only, death_odds, self.now..until, stream),
                _ => first_stir(&self.branches, death_odds, self.now..until, stream),
            };
            let last = stir.as_ref().map_or(until - 1, |&(tick, _)| tick);
            self.population.spend(last + 1 - self.now, counts);
            self.now = last;
            self.skips = match stir {
                // Nobody died of chance, but somebody may be due.
                None => self.now == death_odds.due && self.reap(u64::MAX, stream),
                Some((_, TickEvent::Deaths { draw })) => self.reap(draw, stream),
                Some((_, TickEvent::Attempt { player_index, kind })) => {
                    self.spawn_from(player_index, kind, areas, counts, stream);
                    self.reap(stream.next_u64(), stream)
                }
            };
            self.now += 1;
        }
    }

    /// The rest of a tick's spawning, once `seat` has rolled an attempt.
    fn spawn_from(
        &mut self,
        player_index: usize,
        kind: Kind,
        areas: &[[SearchArea<'_>; 2]],
        counts: &mut Counts,
        stream: &mut Stream,
    ) {
        for (next, areas) in areas.iter().enumerate().skip(player_index) {
            let kind =
                if next == player_index { Some(kind) } else { roll(self.branches[next], stream) };
            if kind
                .is_some_and(|kind| self.attempt(next, kind, &areas[kind as usize], counts, stream))
            {
                return;
            }
        }
    }

    /// Returns whether anybody died. `draw` settles the first to die of chance, if any does; those
    /// after it draw for themselves.
    fn reap(&mut self, draw: u64, stream: &mut Stream) -> bool {
        let (before, mut all_survive, mut is_spent) = (self.alive.len(), 1.0, false);
        self.alive.retain(|(fate, npc)| {
            all_survive *= 1.0 - fate.chance;
            let of_chance = if is_spent {
                stream.chance(fate.chance)
            } else {
                draw < threshold(1.0 - all_survive)
            };
            is_spent |= of_chance;
            let dies = of_chance || fate.due == self.now;
            if dies {
                self.population.remove(npc);
            }
            !dies
        });
        self.alive.len() < before
    }

    /// Returns whether a spot was found, which ends the tick for everyone.
    fn attempt(
        &mut self,
        player_index: usize,
        kind: Kind,
        area: &SearchArea<'_>,
        counts: &mut Counts,
        stream: &mut Stream,
    ) -> bool {
        let (ending, spot, tries) = area.search(stream);
        counts.players[player_index].attempts[kind as usize] += 1;
        counts.tries += u64::from(tries);
        let (mix, in_range) = match ending {
            Ending::Placed(mix, in_range) => (mix, in_range),
            Ending::Lost(loss) => {
                counts.lost[loss as usize] += 1;
                return false;
            }
        };
        counts.placed += 1;
        counts.placement.add(&Placement::of(spot, area.player));
        if self.case.keeps_spots {
            self.spots.add(spot.x, spot.y, 1);
        }
        let result = self.population.admit(self.case.catalogue.draw(
            mix,
            |npc_type| self.population.blocks(npc_type),
            stream,
        ));
        counts.add_results(player_index, kind, result, 1);
        if let (Ok(group), None) = (result, self.case.held_slots) {
            let npc = Npc { npc_type: group.npc_type, in_range };
            let lifetime = self.case.lifetime_of(npc.npc_type, &in_range);
            let fate = match (lifetime.ticks(), self.case.lifetime_kind) {
                (Some(ticks), LifetimeKind::Fixed) => {
                    Fate { chance: 0.0, due: self.now + ticks - 1 }
                }
                _ => Fate { chance: lifetime.death_chance(), due: u64::MAX },
            };
            for _ in 0..group.size {
                self.population.add(&npc);
                self.alive.push((fate, npc));
            }
        }
        true
    }
}
