//! What a case's search tables say before any play: who can spawn, and what can be calculated.

use std::collections::BTreeMap;

use super::case::{Case, Terrain};
use super::engine::steady_state;
use super::pools::{CreatureId, Mix, Spot};
use super::rules::Ladder;
use super::search::{Ending, SearchTable, Site};
use super::state::Player;
use super::units::{Lifetime, Slots};
use super::vocabulary::{Kind, LifetimeKind};
use crate::input::Word;

/// After this many lifetimes a play has forgotten its empty start.
pub const WARMUP_LIFETIMES: u64 = 10;

/// One player's searches of one kind.
pub struct Route {
    pub seat: usize,
    pub kind: Kind,
    pub table: SearchTable,
}

/// The tables of the attempts that can happen.
pub fn routes(case: &Case, sites: &[[Site<'_>; 2]]) -> Vec<Route> {
    let all = (0..sites.len()).flat_map(|seat| Kind::ALL.iter().map(move |&kind| (seat, kind)));
    all.filter(|&(seat, kind)| case.can_attempt(seat, kind))
        .map(|(seat, kind)| Route {
            seat,
            kind,
            table: SearchTable::new(&sites[seat][kind as usize]),
        })
        .collect()
}

/// Long-run values for each tick.
pub struct Steady {
    /// By player, then by kind.
    pub attempts: Vec<[f64; 2]>,
    /// By player.
    pub slots: Vec<f64>,
    pub capped: Vec<f64>,
    /// Every placed attempt gives an NPC.
    pub always_spawns: bool,
}

pub struct Prospect<'a> {
    case: &'a Case,
    /// On generated terrain, of one sample of it.
    pub routes: Vec<Route>,
    /// Each mix that can come up, weighted by how often it does while nothing is alive.
    pub mixes: BTreeMap<Mix, f64>,
    /// In the catalogue's order.
    pub creatures: Vec<CreatureId>,
    /// Whether an NPC can appear too far from every player to stay.
    pub has_strays: bool,
    pub steady: Option<Steady>,
}

impl<'a> Prospect<'a> {
    pub fn new(case: &'a Case, sites: &[[Site<'_>; 2]]) -> Self {
        let mut prospect = Self {
            case,
            routes: routes(case, sites),
            mixes: BTreeMap::new(),
            creatures: Vec::new(),
            has_strays: false,
            steady: None,
        };
        for Route { seat, kind, table } in &prospect.routes {
            let attempts = case.ladders[*seat].levels[0].attempt[*kind as usize].max(1e-12);
            for class in &table.classes {
                if let Ending::Placed(mix, audience) = class.ending {
                    *prospect.mixes.entry(mix).or_default() += attempts * class.chance;
                    prospect.has_strays |= audience.is_empty();
                }
            }
            if !prospect.is_fixed() {
                conceivable(&sites[*seat][*kind as usize], *seat)
                    .for_each(|mix| *prospect.mixes.entry(mix).or_default() += 1e-15);
            }
        }
        prospect.creatures = prospect
            .mixes
            .keys()
            .flat_map(|&mix| case.catalogue.entries(mix))
            .filter_map(|entry| entry.creature)
            .collect();
        prospect.creatures.sort_unstable();
        prospect.creatures.dedup();
        prospect.steady = match case.held_slots {
            Some(slots) if prospect.is_fixed() || case.players.len() == 1 => {
                Some(prospect.under_held(slots))
            }
            None if prospect.is_fixed() => prospect.by_chain(),
            _ => None,
        };
        prospect
    }

    /// Every replicate has the same terrain.
    pub fn is_fixed(&self) -> bool {
        !matches!(self.case.terrain, Terrain::Generated(_))
    }

    pub fn placed_share(&self, seat: usize, kind: Kind) -> f64 {
        self.routes
            .iter()
            .find(|route| (route.seat, route.kind) == (seat, kind))
            .map_or(0.0, |route| route.table.placed_share())
    }

    fn placed_chance(&self, seat: usize, attempt: [f64; 2]) -> f64 {
        Kind::ALL.iter().map(|&kind| attempt[kind as usize] * self.placed_share(seat, kind)).sum()
    }

    fn always_spawns(&self) -> bool {
        let spawns = |&mix: &Mix| {
            self.case
                .catalogue
                .entries(mix)
                .map(|entry| entry.creature.is_some())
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
                .filter_map(|entry| entry.creature)
                .all(|id| catalogue.creature(id).unique)
        };
        !self.always_spawns() || self.mixes.keys().any(all_unique)
    }

    /// A bound on the NPCs that the caps leave room for, whatever the world's limit.
    pub fn most_alive(&self) -> u64 {
        let catalogue = &self.case.catalogue;
        let repeatable = self
            .creatures
            .iter()
            .map(|&id| catalogue.creature(id))
            .filter(|creature| !creature.unique);
        let lightest =
            repeatable.clone().map(|creature| creature.slots.0).min().unwrap_or(u32::MAX);
        let groups = self
            .mixes
            .keys()
            .flat_map(|&mix| catalogue.entries(mix))
            .map(|entry| entry.mean_group.ceil() as u64);
        // The last group may pass the cap, and unique enemies may weigh nothing.
        let spare =
            groups.max().unwrap_or(1) * (1 + self.creatures.len() - repeatable.count()) as u64;
        let for_player = |ladder: &Ladder| match ladder.levels.last() {
            Some(last) if last.is_capped() && lightest > 0 => {
                u64::from(last.from.0 / lightest) + spare
            }
            _ => u32::MAX.into(),
        };
        self.case.ladders.iter().map(for_player).sum()
    }

    fn under_held(&self, slots: f64) -> Steady {
        let levels = || self.case.ladders.iter().map(|ladder| &ladder.levels[0]);
        // A player's turn comes only if nobody before them placed a spawn.
        let mut turn = 1.0;
        let attempts = levels().enumerate().map(|(seat, level)| {
            let attempts = level.attempt.map(|chance| chance * turn);
            turn *= 1.0 - self.placed_chance(seat, level.attempt);
            attempts
        });
        Steady {
            attempts: attempts.collect(),
            slots: levels().map(|_| slots).collect(),
            capped: levels().map(|level| f64::from(level.is_capped())).collect(),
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
        let mut lifetimes = self.creatures.iter().map(|&id| case.usual_lifetime(id));
        let first = lifetimes.next().unwrap_or(case.lifetime);
        let is_memoryless = first.ticks()? == 1 || case.lifetime_kind == LifetimeKind::Memoryless;
        (is_memoryless && !may_stray && lifetimes.all(|lifetime| lifetime == first))
            .then_some(first)
    }

    /// The ticks that a warm-up counts in: the longest lifetime, or 0 where nothing settles.
    pub fn settling_lifetime(&self) -> u64 {
        let case = self.case;
        let lifetimes = self.creatures.iter().filter_map(|&id| case.usual_lifetime(id).ticks());
        let settles = case.held_slots.is_none() && !case.has_endless_lives();
        lifetimes.max().filter(|_| settles).unwrap_or(0)
    }

    /// Every NPC comes alone, takes one slot and may be alive twice.
    pub fn are_alike(&self) -> bool {
        let catalogue = &self.case.catalogue;
        let mut creatures = self.creatures.iter().map(|&id| catalogue.creature(id));
        let mut entries = self.mixes.keys().flat_map(|&mix| catalogue.entries(mix));
        creatures.all(|creature| creature.slots == Slots::ONE && !creature.unique)
            && entries.all(|entry| entry.mean_group == 1.0)
    }

    fn by_chain(&self) -> Option<Steady> {
        let (case, lifetime) = (self.case, self.common_lifetime()?);
        let [ladder] = case.ladders.as_slice() else { return None };
        if !self.are_alike() || !self.always_spawns() {
            return None;
        }
        let level = |alive: usize| ladder.at(Slots(alive as u32 * Slots::ONE.0));
        let births: Vec<f64> = (0..case.room as usize)
            .map(|alive| self.placed_chance(0, level(alive).attempt))
            .take_while(|&chance| chance > 0.0)
            .chain([0.0])
            .collect();
        let (mut attempts, mut slots, mut capped) = ([0.0; 2], 0.0, 0.0);
        let shares = steady_state(&births, lifetime.death_chance());
        for (alive, share) in shares.iter().enumerate() {
            (0..2).for_each(|kind| attempts[kind] += share.open * level(alive).attempt[kind]);
            slots += alive as f64 * (share.open + share.skipped);
            capped += f64::from(level(alive).is_capped()) * (share.open + share.skipped);
        }
        Some(Steady {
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
            .map(|route| parts(&route.table, &self.case.players[route.seat]))
            .collect();
        if let Some(steady) = &self.steady {
            let weights =
                self.routes.iter().map(|route| steady.attempts[route.seat][route.kind as usize]);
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
    pub fn pool_error(&self, creatures: &[CreatureId]) -> Option<f64> {
        let catalogue = &self.case.catalogue;
        let (mut rate, mut variance) = (0.0, 0.0);
        for (&mix, weight) in &self.mixes {
            let (mut samples, mut hits) = (0.0, 0.0);
            for entry in catalogue.entries(mix) {
                samples += entry.weight;
                hits += if entry.creature.is_some_and(|id| creatures.binary_search(&id).is_ok()) {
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
fn conceivable<'s>(site: &'s Site<'_>, seat: usize) -> impl Iterator<Item = Mix> + 's {
    let (palette, bottom) = (site.case.palette(seat), site.floor_limit.min(site.rows.end + 5));
    let has_sky = f64::from(site.rows.start) < site.sky_limit();
    let tiles =
        site.columns.clone().flat_map(move |x| (site.rows.start..bottom).map(move |y| (x, y)));
    let mixes = tiles.flat_map(move |(x, y)| {
        let marks = [(false, false), (false, true), (true, false), (true, true)].into_iter();
        marks
            .filter(move |&(sky, close)| {
                (has_sky || !sky) && (site.case.world.is_ocean(x) || !close)
            })
            .flat_map(move |(sky, close)| {
                // A spot with the sky mark may be in the air or on a floor.
                (0..=i32::from(sky)).map(move |gap| {
                    site.chooser.choose(
                        &super::terrain::Landscape::Flat { floor: y + gap, palette },
                        Spot { x, y, sky, close },
                    )
                })
            })
    });
    mixes.collect::<std::collections::BTreeSet<Mix>>().into_iter()
}
