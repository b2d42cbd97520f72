//! What a case's search tables say before any play: who can spawn, and what can be calculated.

use std::collections::BTreeMap;

use super::markov::steady_state;
use crate::input::Word;
use crate::terraria::case::{Case, Terrain};
use crate::terraria::choice::{Mix, NpcTypeId, Spot};
use crate::terraria::game::{Kind, Lifetime, LifetimeKind, Player, Slots};
use crate::terraria::rate::RatesByOccupancy;
use crate::terraria::search::{Ending, SearchArea, SearchTable};
use crate::terraria::terrain::Landscape;

/// After this many lifetimes a play has forgotten its empty start.
pub const WARMUP_LIFETIMES: u64 = 10;

/// One player's searches of one kind.
pub struct AttemptOdds {
    pub player_index: usize,
    pub kind: Kind,
    pub table: SearchTable,
}

/// The tables of the attempts that can happen.
pub fn routes(case: &Case, areas: &[[SearchArea<'_>; 2]]) -> Vec<AttemptOdds> {
    let all = (0..areas.len())
        .flat_map(|player_index| Kind::ALL.iter().map(move |&kind| (player_index, kind)));
    all.filter(|&(player_index, kind)| case.can_attempt(player_index, kind))
        .map(|(player_index, kind)| AttemptOdds {
            player_index,
            kind,
            table: SearchTable::new(&areas[player_index][kind as usize]),
        })
        .collect()
}

/// Long-run values for each tick.
pub struct SteadyState {
    /// By player, then by kind.
    pub attempts: Vec<[f64; 2]>,
    /// By player.
    pub slots: Vec<f64>,
    pub capped: Vec<f64>,
    /// Every placed attempt gives an NPC.
    pub always_spawns: bool,
}

pub struct PossibleSpawns<'a> {
    case: &'a Case,
    /// On generated terrain, of one sample of it.
    pub routes: Vec<AttemptOdds>,
    /// Each mix that can come up, weighted by how often it does while nothing is alive.
    pub mixes: BTreeMap<Mix, f64>,
    /// In the catalogue's order.
    pub npc_types: Vec<NpcTypeId>,
    /// Whether an NPC can appear too far from every player to stay.
    pub has_strays: bool,
    pub steady: Option<SteadyState>,
}

impl<'a> PossibleSpawns<'a> {
    pub fn new(case: &'a Case, areas: &[[SearchArea<'_>; 2]]) -> Self {
        let mut possible_spawns = Self {
            case,
            routes: routes(case, areas),
            mixes: BTreeMap::new(),
            npc_types: Vec::new(),
            has_strays: false,
            steady: None,
        };
        for AttemptOdds { player_index, kind, table } in &possible_spawns.routes {
            let attempts = case.rates[*player_index].bands[0].attempt[*kind as usize].max(1e-12);
            for class in &table.classes {
                if let Ending::Placed(mix, in_range) = class.ending {
                    *possible_spawns.mixes.entry(mix).or_default() += attempts * class.chance;
                    possible_spawns.has_strays |= in_range.is_empty();
                }
            }
            if !possible_spawns.is_fixed() {
                conceivable(&areas[*player_index][*kind as usize], *player_index)
                    .for_each(|mix| *possible_spawns.mixes.entry(mix).or_default() += 1e-15);
            }
        }
        possible_spawns.npc_types = possible_spawns
            .mixes
            .keys()
            .flat_map(|&mix| case.catalogue.entries(mix))
            .filter_map(|entry| entry.npc_type)
            .collect();
        possible_spawns.npc_types.sort_unstable();
        possible_spawns.npc_types.dedup();
        possible_spawns.steady = match case.held_slots {
            Some(slots) if possible_spawns.is_fixed() || case.players.len() == 1 => {
                Some(possible_spawns.under_held(slots))
            }
            None if possible_spawns.is_fixed() => possible_spawns.by_chain(),
            _ => None,
        };
        possible_spawns
    }

    /// Every replicate has the same terrain.
    pub fn is_fixed(&self) -> bool {
        !matches!(self.case.terrain, Terrain::Generated(_))
    }

    pub fn placed_share(&self, player_index: usize, kind: Kind) -> f64 {
        self.routes
            .iter()
            .find(|route| (route.player_index, route.kind) == (player_index, kind))
            .map_or(0.0, |route| route.table.placed_share())
    }

    fn placed_chance(&self, player_index: usize, attempt: [f64; 2]) -> f64 {
        Kind::ALL
            .iter()
            .map(|&kind| attempt[kind as usize] * self.placed_share(player_index, kind))
            .sum()
    }

    fn always_spawns(&self) -> bool {
        let spawns = |&mix: &Mix| {
            self.case
                .catalogue
                .entries(mix)
                .map(|entry| entry.npc_type.is_some())
                .reduce(|a, b| a && b)
                == Some(true)
        };
        self.mixes.keys().all(spawns)
    }

    /// A pool has "nothing" in it, or only unique enemies, which may all be alive.
    pub fn may_give_nothing(&self) -> bool {
        let catalogue = &self.case.catalogue;
        let all_unique = |&mix: &Mix| {
            catalogue
                .entries(mix)
                .filter_map(|entry| entry.npc_type)
                .all(|id| catalogue.npc_type(id).unique)
        };
        !self.always_spawns() || self.mixes.keys().any(all_unique)
    }

    /// A bound on the NPCs that the caps leave room for, whatever the world's limit.
    pub fn most_alive(&self) -> u64 {
        let catalogue = &self.case.catalogue;
        let repeatable = self
            .npc_types
            .iter()
            .map(|&id| catalogue.npc_type(id))
            .filter(|npc_type| !npc_type.unique);
        let lightest =
            repeatable.clone().map(|npc_type| npc_type.slots.0).min().unwrap_or(u32::MAX);
        let groups = self
            .mixes
            .keys()
            .flat_map(|&mix| catalogue.entries(mix))
            .map(|entry| entry.mean_group.ceil() as u64);
        // The last group may pass the cap, and unique enemies may weigh nothing.
        let spare =
            groups.max().unwrap_or(1) * (1 + self.npc_types.len() - repeatable.count()) as u64;
        let for_player = |by_occupancy: &RatesByOccupancy| match by_occupancy.bands.last() {
            Some(last) if last.is_capped() && lightest > 0 => {
                u64::from(last.from.0 / lightest) + spare
            }
            _ => u32::MAX.into(),
        };
        self.case.rates.iter().map(for_player).sum()
    }

    fn under_held(&self, slots: f64) -> SteadyState {
        let bands = || self.case.rates.iter().map(|by_occupancy| &by_occupancy.bands[0]);
        // A player's turn comes only if nobody before them placed a spawn.
        let mut turn = 1.0;
        let attempts = bands().enumerate().map(|(player_index, band)| {
            let attempts = band.attempt.map(|chance| chance * turn);
            turn *= 1.0 - self.placed_chance(player_index, band.attempt);
            attempts
        });
        SteadyState {
            attempts: attempts.collect(),
            slots: bands().map(|_| slots).collect(),
            capped: bands().map(|band| f64::from(band.is_capped())).collect(),
            always_spawns: self.always_spawns(),
        }
    }

    /// The lifetime of every NPC, if they share one and it is memoryless.
    pub fn common_lifetime(&self) -> Option<Lifetime> {
        let case = self.case;
        // Only generated terrain with a huge custom reach could hide strays from the one sample.
        let may_stray = self.has_strays
            || (!self.is_fixed()
                && case.players.iter().any(|player| {
                    let reach = case.rules.reach(player.scope);
                    reach.reach_x.0 > 245 || reach.reach_y.0 > 130
                }));
        let mut lifetimes = self.npc_types.iter().map(|&id| case.usual_lifetime(id));
        let first = lifetimes.next().unwrap_or(case.lifetime);
        let is_memoryless = first.ticks()? == 1 || case.lifetime_kind == LifetimeKind::Memoryless;
        (is_memoryless && !may_stray && lifetimes.all(|lifetime| lifetime == first))
            .then_some(first)
    }

    /// The ticks that a warm-up counts in: the longest lifetime, or 0 where nothing settles.
    pub fn settling_lifetime(&self) -> u64 {
        let case = self.case;
        let lifetimes = self.npc_types.iter().filter_map(|&id| case.usual_lifetime(id).ticks());
        let settles = case.held_slots.is_none() && !case.has_endless_lives();
        lifetimes.max().filter(|_| settles).unwrap_or(0)
    }

    /// Every NPC comes alone, takes one slot and may be alive twice.
    pub fn are_alike(&self) -> bool {
        let catalogue = &self.case.catalogue;
        let mut npc_types = self.npc_types.iter().map(|&id| catalogue.npc_type(id));
        let mut entries = self.mixes.keys().flat_map(|&mix| catalogue.entries(mix));
        npc_types.all(|npc_type| npc_type.slots == Slots::ONE && !npc_type.unique)
            && entries.all(|entry| entry.mean_group == 1.0)
    }

    fn by_chain(&self) -> Option<SteadyState> {
        let (case, lifetime) = (self.case, self.common_lifetime()?);
        let [by_occupancy] = case.rates.as_slice() else { return None };
        if !self.are_alike() || !self.always_spawns() {
            return None;
        }
        let band = |alive: usize| by_occupancy.at(Slots(alive as u32 * Slots::ONE.0));
        let births: Vec<f64> = (0..case.room as usize)
            .map(|alive| self.placed_chance(0, band(alive).attempt))
            .take_while(|&chance| chance > 0.0)
            .chain([0.0])
            .collect();
        let (mut attempts, mut slots, mut capped) = ([0.0; 2], 0.0, 0.0);
        let shares = steady_state(&births, lifetime.death_chance());
        for (alive, share) in shares.iter().enumerate() {
            (0..2).for_each(|kind| attempts[kind] += share.open * band(alive).attempt[kind]);
            slots += alive as f64 * (share.open + share.skipped);
            capped += f64::from(band(alive).is_capped()) * (share.open + share.skipped);
        }
        Some(SteadyState {
            attempts: vec![attempts],
            slots: vec![slots],
            capped: vec![capped],
            always_spawns: shares.len() <= case.room as usize,
        })
    }

    /// The long-run ratio of two sums over attempts, each given as its mean in one table.
    pub fn exact_ratio(&self, parts: impl Fn(&SearchTable, &Player) -> (f64, f64)) -> Option<f64> {
        if !self.is_fixed() {
            return None;
        }
        let parts: Vec<(f64, f64)> = self
            .routes
            .iter()
            .map(|route| parts(&route.table, &self.case.players[route.player_index]))
            .collect();
        if let Some(steady) = &self.steady {
            let weights = self
                .routes
                .iter()
                .map(|route| steady.attempts[route.player_index][route.kind as usize]);
            let (above, below) = weights.zip(&parts).fold((0.0, 0.0), |sums, (weight, part)| {
                (sums.0 + weight * part.0, sums.1 + weight * part.1)
            });
            return (below > 0.0).then(|| above / below);
        }
        // How attempts divide among the tables is unknown, which is no matter if the tables agree.
        let mut ratios =
            parts.iter().filter(|(_, below)| *below > 0.0).map(|(above, below)| above / below);
        let first = ratios.next()?;
        ratios.all(|ratio| (ratio - first).abs() <= 1e-13 * first.abs()).then_some(first)
    }

    /// The relative standard error that the pools' own sampling gives the rate of these creatures.
    pub fn pool_error(&self, npc_types: &[NpcTypeId]) -> Option<f64> {
        let catalogue = &self.case.catalogue;
        let (mut rate, mut variance) = (0.0, 0.0);
        for (&mix, weight) in &self.mixes {
            let (mut samples, mut hits) = (0.0, 0.0);
            for entry in catalogue.entries(mix) {
                samples += entry.weight;
                hits += if entry.npc_type.is_some_and(|id| npc_types.binary_search(&id).is_ok()) {
                    entry.weight
                } else {
                    0.0
                };
            }
            if hits > 0.0 {
                let share = hits / samples;
                rate += weight * share;
                variance += if catalogue.pool(mix).measured {
                    weight * weight * share * (1.0 - share) / samples
                } else {
                    0.0
                };
            }
        }
        (rate > 0.0).then(|| variance.sqrt() / rate)
    }
}

/// Every mix that some draw of generated terrain could give: any tile in reach may be a floor.
fn conceivable<'s>(
    area: &'s SearchArea<'_>,
    player_index: usize,
) -> impl Iterator<Item = Mix> + 's {
    let (palette, bottom) =
        (area.case.palette(player_index), area.floor_limit.min(area.rows.end + 5));
    let has_sky = f64::from(area.rows.start) < area.sky_limit();
    let tiles =
        area.columns.clone().flat_map(move |x| (area.rows.start..bottom).map(move |y| (x, y)));
    let mixes = tiles.flat_map(move |(x, y)| {
        let marks = [(false, false), (false, true), (true, false), (true, true)].into_iter();
        marks
            .filter(move |&(sky, close)| {
                (has_sky || !sky) && (area.case.world.is_ocean(x) || !close)
            })
            .flat_map(move |(sky, close)| {
                // A spot with the sky mark may be in the air or on a floor.
                (0..=i32::from(sky)).map(move |gap| {
                    area.chooser.choose(
                        &Landscape::Flat { floor: y + gap, palette },
                        Spot { x, y, sky, close },
                    )
                })
            })
    });
    mixes.collect::<std::collections::BTreeSet<Mix>>().into_iter()
}
