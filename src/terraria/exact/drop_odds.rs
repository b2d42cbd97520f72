//! What a case's spawns give of an item, weighed over the places where they land.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::attempt_odds::choices_over;
use super::possible_spawns::PossibleSpawns;
use super::steady_state::SteadyState;
use crate::terraria::choice::{Choosers, Spawn};
use crate::terraria::conditions::ScanCache;
use crate::terraria::drops::{Amounts, Drop, KillPlace};
use crate::terraria::game::{NpcTypeId, Spot};
use crate::terraria::search::PlayersInRange;
use crate::terraria::spawner::Spawner;

/// Spots with their players in range and their chances.
pub type Landings = Vec<(Spot, PlayersInRange, f64)>;

/// Sorts a spawner's spots by what a drop can tell of them.
pub fn by_kill_place(
    spots: impl Iterator<Item = (Spot, PlayersInRange, f64)>,
    spawner: &Spawner<'_>,
) -> BTreeMap<KillPlace, Landings> {
    let mut by_place = BTreeMap::<_, Landings>::new();
    for landing @ (spot, ..) in spots {
        let land = &spawner.surroundings().land;
        let place = KillPlace::on_floor(spot.x, spot.y, &spawner.case.world, land);
        by_place.entry(place).or_default().push(landing);
    }
    by_place
}

/// One kind of spawn, for one player, in one kind of place.
pub struct PlacedSpawn {
    pub spawn: Spawn,
    pub player_index: usize,
    pub place: KillPlace,
    /// In proportion to how often it comes.
    weight: f64,
}

impl PlacedSpawn {
    /// Every spawn of a case. Where the long run is not known, players weigh as at an empty start.
    pub fn all(
        possible: &PossibleSpawns<'_>,
        steady: &SteadyState<'_>,
        spawners: &[Spawner<'_>],
    ) -> Vec<Self> {
        let case = possible.case;
        let mut choosers = Choosers::default();
        let mut all = Vec::new();
        for source in &steady.sources {
            let player_index = source.player_index;
            let spawner = &spawners[player_index];
            let (by_place, circumstances, when_empty) = match (source.search, &spawner.slime_rain) {
                (Some(table), _) => (
                    by_kill_place(table.placed_spots(), spawner),
                    &spawner.circumstances[source.kind],
                    case.rates[player_index].bands[0].attempt[source.kind],
                ),
                (None, Some((rain, circumstances))) => (
                    by_kill_place(rain.placed_spots(), spawner),
                    circumstances,
                    rain.roll_chance(0.0),
                ),
                (None, None) => continue,
            };
            let per_tick = source.per_tick.unwrap_or(when_empty);
            let mut scans = ScanCache::default();
            for (place, spots) in by_place {
                let choices = choices_over(
                    spots.into_iter(),
                    spawner,
                    circumstances,
                    &mut choosers,
                    &mut scans,
                );
                for (_, odds) in choices {
                    for (spawn, chance) in odds.fixed.iter().cloned().chain(odds.varying(&|_| 0)) {
                        let weight = per_tick * chance;
                        all.extend(spawn.map(|spawn| Self { spawn, player_index, place, weight }));
                    }
                }
            }
        }
        all.retain(|placed| placed.weight > 0.0);

        // Some come only with others alive, or on another draw of the terrain.
        let place =
            KillPlace::beside(&case.players[0], &case.world, &spawners[0].surroundings().land);
        let least = all.iter().map(|placed| placed.weight).fold(1.0, f64::min);
        let met: BTreeSet<NpcTypeId> = all.iter().map(|placed| placed.spawn.leader).collect();
        let unmet = possible.spawns.iter().flatten().filter(|spawn| !met.contains(&spawn.leader));
        all.extend(unmet.map(|spawn| Self {
            spawn: spawn.clone(),
            player_index: 0,
            place,
            weight: least,
        }));
        all
    }
}

/// The worth of each NPC type for one item. A play counts NPCs by type, and these turn that into items.
pub struct DropOdds {
    /// The mean number of items from one NPC, for the types that give any.
    pub items_per_npc: Vec<(NpcTypeId, f64)>,
    /// The chance that a spawn gives at least one item, by the type that leads it.
    pub chance_per_spawn: Vec<(NpcTypeId, f64)>,
    /// What any one spawn gives.
    pub amounts: Amounts,
}

/// Weighted means by type.
#[derive(Default)]
struct Means(BTreeMap<NpcTypeId, (f64, f64)>);

impl Means {
    fn add(&mut self, npc: NpcTypeId, value: f64, weight: f64) {
        let (sum, weights) = self.0.entry(npc).or_default();
        *sum += weight * value;
        *weights += weight;
    }

    fn above_zero(self) -> Vec<(NpcTypeId, f64)> {
        let means = self.0.into_iter().map(|(npc, (sum, weights))| (npc, sum / weights));
        means.filter(|&(_, mean)| mean > 0.0).collect()
    }
}

impl DropOdds {
    pub fn new(drop: &Drop, spawns: &[PlacedSpawn], spawners: &[Spawner<'_>]) -> Self {
        let mut of_kills = HashMap::new();
        let mut items = Means::default();
        let mut chances = Means::default();
        let mut of_spawns = Vec::new();
        for &PlacedSpawn { ref spawn, player_index, place, weight } in spawns {
            let spawner = &spawners[player_index];
            let mut of_spawn = Amounts::none();
            for npc in spawn.npcs() {
                let of_kill = of_kills.entry((npc, player_index, place)).or_insert_with(|| {
                    drop.amounts(npc, spawner.case.npcs(), spawner.surroundings().player, place)
                });
                items.add(npc, of_kill.mean(), weight);
                of_spawn = of_spawn.plus(of_kill);
            }
            chances.add(spawn.leader, of_spawn.chance_of_any(), weight);
            of_spawns.push((weight, of_spawn));
        }
        Self {
            items_per_npc: items.above_zero(),
            chance_per_spawn: chances.above_zero(),
            amounts: Amounts::mixed(of_spawns.iter().map(|(weight, amounts)| (*weight, amounts))),
        }
    }
}
