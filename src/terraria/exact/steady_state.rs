//! Long-run rates, where they can be calculated: under held slots, with instant kills, and for one
//! player whose NPCs all take one slot and share a memoryless lifetime.

use super::attempt_odds::Yield;
use super::markov::shares_by_number_alive;
use super::possible_spawns::PossibleSpawns;
use crate::terraria::case::Case;
use crate::terraria::game::{Kind, Lifetime, LifetimeKind, NpcTypeId, Slots};
use crate::terraria::search::SearchTable;
use crate::terraria::spawner::Spawner;

/// One player's attempts of one kind, or their slime rain, in the long run.
pub struct Source<'a> {
    pub player_index: usize,
    /// Slime rain is hostile.
    pub kind: Kind,
    /// `None` for slime rain, which makes no search.
    pub search: Option<&'a SearchTable>,
    pub each: Yield,
    /// Attempts or rolls in a tick, if that is known.
    pub per_tick: Option<f64>,
}

/// A player's mean occupancy.
#[derive(Clone, Copy)]
pub struct Occupancy {
    pub slots: f64,
    /// The share of ticks at the cap.
    pub capped: f64,
}

/// All that is known exactly about the long run of a case.
pub struct SteadyState<'a> {
    case: &'a Case,
    pub sources: Vec<Source<'a>>,
    /// By player. It is known just when every source's `per_tick` is.
    pub occupancy: Option<Vec<Occupancy>>,
    /// The world's limit on NPCs never turns one away.
    has_room: bool,
}

impl<'a> SteadyState<'a> {
    pub fn new(possible: &'a PossibleSpawns<'_>, spawners: &[Spawner<'_>]) -> Self {
        let case = possible.case;
        let rain = possible
            .slime_rain
            .iter()
            .map(|(player_index, choices)| (*player_index, Kind::Hostile, None, choices));
        let attempts = possible
            .attempts
            .iter()
            .map(|odds| (odds.player_index, odds.kind, Some(&odds.table), &odds.choices));
        let source = |(player_index, kind, search, choices)| Source {
            player_index,
            kind,
            search,
            each: Yield::of(choices),
            per_tick: None,
        };
        let mut sources: Vec<Source<'_>> = rain.chain(attempts).map(source).collect();
        sources.sort_by_key(|source| source.player_index);
        let mut steady = Self { case, sources, occupancy: None, has_room: true };
        let dies_at_once = |&id: &NpcTypeId| case.usual_lifetime(id).ticks() == Some(1);
        let fits = 2 * case.players.len() * possible.largest_group(|_| true) <= case.room as usize;
        match case.held_slots {
            Some(slots) if case.has_fixed_terrain() || case.players.len() == 1 => {
                steady.at_constant_slots(slots, spawners)
            }
            None if !case.has_fixed_terrain() || steady.varies() => {}
            None if possible.npc_types.iter().all(dies_at_once)
                && fits
                && possible.slime_rain.is_empty() =>
            {
                steady.at_constant_slots(0.0, spawners);
                steady.skip_a_tick_for_each_spawn();
            }
            None => {
                if let Some(lifetime) = common_lifetime(possible) {
                    steady.by_markov_chain(lifetime);
                }
            }
            Some(_) => {}
        }
        steady
    }

    /// Whether some odds depend on who is alive.
    fn varies(&self) -> bool {
        self.sources.iter().any(|source| source.each.varying > 0.0)
    }

    fn at_constant_slots(&mut self, slots: f64, spawners: &[Spawner<'_>]) {
        let band = |player_index: usize| &self.case.rates[player_index].bands[0];
        // A player's turn comes only if nobody before them placed a spawn.
        let mut turn = 1.0;
        for sources in self.sources.chunk_by_mut(|a, b| a.player_index == b.player_index) {
            let mut placed = 0.0;
            for source in sources {
                let chance = match (source.search, &spawners[source.player_index].slime_rain) {
                    (None, Some((rain, _))) => rain.roll_chance(slots as f32),
                    _ => band(source.player_index).attempt[source.kind],
                };
                source.per_tick = Some(turn * chance);
                placed += chance * source.search.map_or(0.0, SearchTable::placed_share);
            }
            turn *= 1.0 - placed;
        }
        let occupancy =
            |player_index| Occupancy { slots, capped: f64::from(band(player_index).is_capped()) };
        self.occupancy = Some((0..self.case.players.len()).map(occupancy).collect());
    }

    /// Each NPC dies in the tick of its birth, and a death skips the next tick's spawning.
    fn skip_a_tick_for_each_spawn(&mut self) {
        let spawns: f64 = self
            .sources
            .iter()
            .filter_map(|source| Some(source.per_tick? * source.each.spawns))
            .sum();
        for per_tick in self.sources.iter_mut().filter_map(|source| source.per_tick.as_mut()) {
            *per_tick /= 1.0 + spawns;
        }
    }

    fn by_markov_chain(&mut self, lifetime: Lifetime) {
        let case = self.case;
        let band = |alive: usize| case.rates[0].at(Slots(alive as u32 * Slots::ONE.0));
        let birth_chance = |alive| {
            self.sources
                .iter()
                .map(|source| band(alive).attempt[source.kind] * source.each.spawns)
                .sum()
        };
        let births: Vec<f64> = (0..case.room as usize)
            .map(birth_chance)
            .take_while(|&chance| chance > 0.0)
            .chain([0.0])
            .collect();
        let shares = shares_by_number_alive(&births, lifetime.death_chance());
        let mut attempts = [0.0; 2];
        let mut occupancy = Occupancy { slots: 0.0, capped: 0.0 };
        for (alive, share) in shares.iter().enumerate() {
            attempts = Kind::each(|kind| attempts[kind] + share.open * band(alive).attempt[kind]);
            occupancy.slots += alive as f64 * (share.open + share.skipped);
            occupancy.capped += f64::from(band(alive).is_capped()) * (share.open + share.skipped);
        }
        for source in &mut self.sources {
            source.per_tick = Some(attempts[source.kind]);
        }
        self.occupancy = Some(vec![occupancy]);
        self.has_room = shares.len() <= case.room as usize;
    }

    /// The long-run total in a tick of something that each attempt or roll gives so much of.
    pub fn per_tick(&self, each: impl Fn(&Source<'_>) -> f64) -> Option<f64> {
        self.occupancy.as_ref()?;
        self.sources.iter().try_fold(0.0, |sum, source| Some(sum + source.per_tick? * each(source)))
    }

    /// The same for something about the NPCs that spawn.
    pub fn spawned_per_tick(&self, each: impl Fn(&Source<'_>) -> f64) -> Option<f64> {
        self.per_tick(each).filter(|_| self.has_room && self.case.has_fixed_terrain())
    }

    /// The long-run ratio of two totals, each given as its mean for one attempt or roll.
    pub fn ratio(&self, parts: impl Fn(&Source<'_>) -> (f64, f64)) -> Option<f64> {
        if !self.case.has_fixed_terrain() {
            return None;
        }
        let parts: Vec<(f64, f64)> = self.sources.iter().map(parts).collect();
        if self.occupancy.is_some() {
            let (mut above, mut below) = (0.0, 0.0);
            for (source, part) in self.sources.iter().zip(&parts) {
                above += source.per_tick? * part.0;
                below += source.per_tick? * part.1;
            }
            return (below > 0.0).then(|| above / below);
        }
        // How attempts divide among the sources is unknown, which is no matter if the sources agree.
        let mut ratios =
            parts.iter().filter(|(_, below)| *below > 0.0).map(|(above, below)| above / below);
        let first = ratios.next()?;
        ratios.all(|ratio| (ratio - first).abs() <= 1e-13 * first.abs()).then_some(first)
    }

    /// The share of all spawns that these types lead.
    pub fn share_led_by(&self, types: &[NpcTypeId]) -> Option<f64> {
        if self.varies() {
            None
        } else {
            self.ratio(|source| (source.each.led_by(types), source.each.spawns))
        }
    }
}

/// The lifetime of every NPC, if the number alive is all that one player's play needs to remember.
fn common_lifetime(possible: &PossibleSpawns<'_>) -> Option<Lifetime> {
    let case = possible.case;
    let lifetime = possible.npc_types.first().map_or(case.lifetime, |&id| case.usual_lifetime(id));
    let is_alike =
        |&id: &NpcTypeId| case.slots_of(id) == Slots::ONE && case.usual_lifetime(id) == lifetime;
    let is_memoryless = lifetime.ticks()? == 1 || case.lifetime_kind == LifetimeKind::Memoryless;
    let is_simple =
        case.players.len() == 1 && !possible.has_strays && possible.slime_rain.is_empty();
    (is_simple
        && is_memoryless
        && possible.npc_types.iter().all(is_alike)
        && possible.largest_group(|_| true) == 1)
        .then_some(lifetime)
}
