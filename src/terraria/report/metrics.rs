//! The rows of a Terraria result: their estimators, their exact values, and how a play is read for each.

use std::collections::BTreeMap;

use super::drop_rows::drop_rows;
use super::measure::{CAP_LOSS_UNITS, Measure, PlacementSum, WORTH_UNITS};
use super::row_names::{MetricName, TOTALS, scopes};
use crate::input::{Ticks, Word};
use crate::stats::{Estimator, Metric, Name, Outliers};
use crate::terraria::case::Case;
use crate::terraria::engine::Placement;
use crate::terraria::exact::{
    AttemptOdds, DropOdds, Occupancy, PlacedSpawn, PossibleSpawns, Source, SteadyState,
};
use crate::terraria::game::{Loss, NpcTypeId, Player, Slots};
use crate::terraria::search::{Ending, SearchTable};
use crate::terraria::spawner::Spawner;

const TICKS_AN_HOUR: f64 = Ticks::HOUR.0 as f64;

const POSITIONS: [(MetricName, &str, Estimator, PlacementSum); 4] = [
    (MetricName::ShareSky, "share", Estimator::Share, |sums| sums.sky),
    (MetricName::ShareLeft, "share", Estimator::Share, |sums| sums.left),
    (MetricName::MeanAbsDx, "tiles", Estimator::Ratio, |sums| sums.abs_dx),
    (MetricName::MeanDy, "tiles", Estimator::Ratio, |sums| sums.dy),
];

/// The rows of one case in order: what each is, and what it takes from a play.
pub struct Rows<'a> {
    case: &'a Case,
    possible: &'a PossibleSpawns<'a>,
    steady: &'a SteadyState<'a>,
    pub metrics: Vec<Metric>,
    pub measures: Vec<Measure>,
}

impl<'a> Rows<'a> {
    pub fn new(
        possible: &'a PossibleSpawns<'a>,
        steady: &'a SteadyState<'a>,
        spawners: &[Spawner<'_>],
    ) -> Self {
        let mut rows = Self {
            case: possible.case,
            possible,
            steady,
            metrics: Vec::new(),
            measures: Vec::new(),
        };
        rows.add_rates();
        rows.add_totals();
        rows.add_enemies();
        rows.add_drops(spawners);
        rows.add_search();
        rows.add_reachable_share(spawners);
        rows.add_occupancy();
        rows.add_losses();
        rows
    }

    fn add(&mut self, metric: Metric, measure: Measure) {
        // Each play draws its own terrain, and now and then one is unlike the rest. Whether the player
        // is walled in can turn on a single tile.
        let outliers = (!self.case.has_fixed_terrain()).then_some(match measure {
            Measure::Reachable(_) => Outliers::Anywhere,
            _ => Outliers::Far,
        });
        self.metrics.push(Metric { outliers, ..metric });
        self.measures.push(measure);
    }

    fn hourly(&self, name: MetricName, subject: impl Into<Name>) -> Metric {
        Metric::count(name.name(), subject, "per hour")
            .scaled(TICKS_AN_HOUR / self.case.duration.0 as f64)
    }

    fn exact_hourly(&self, each: impl Fn(&Source<'_>) -> f64) -> Option<f64> {
        self.steady.spawned_per_tick(each).map(|per_tick| TICKS_AN_HOUR * per_tick)
    }

    fn is_watched(&self, subject: &str) -> bool {
        self.case.watched.iter().any(|watched| watched == subject)
    }

    fn add_rates(&mut self) {
        let case = self.case;
        for (subject, scope) in scopes(case) {
            let is_counted = |source: &Source<'_>| {
                source.search.is_some() && scope.covers(source.player_index, source.kind)
            };
            let metric = Metric::count(MetricName::AttemptChance.name(), subject, "per tick")
                .scaled(1.0 / case.duration.0 as f64)
                .with_exact(self.steady.per_tick(|source| f64::from(is_counted(source))))
                .certain_if(!self.steady.sources.iter().any(is_counted));
            self.add(metric, Measure::Attempts(scope));
        }
        for (subject, scope) in scopes(case) {
            let covers = |source: &Source<'_>| scope.covers(source.player_index, source.kind);
            let may_spawn = |source: &Source<'_>| {
                !case.has_fixed_terrain() || source.each.spawns + source.each.varying > 0.0
            };
            let metric = self
                .hourly(MetricName::Spawns, subject)
                .with_exact(
                    self.exact_hourly(
                        |source| if covers(source) { source.each.spawns } else { 0.0 },
                    ),
                )
                .certain_if(
                    !self.steady.sources.iter().any(|source| covers(source) && may_spawn(source)),
                );
            self.add(metric, Measure::Spawns(scope));
        }
    }

    /// Some spawns have no name, and so may be any NPC.
    fn has_gap(&self) -> bool {
        !self.case.names_npcs || self.possible.has_unclassified()
    }

    /// A row about the `types` that can spawn of some NPCs. With none it is a sure 0, unless they may
    /// be among the unclassified.
    fn add_about(&mut self, types: &[NpcTypeId], metric: Metric, measure: Measure) {
        if !self.case.names_npcs || (self.has_gap() && types.is_empty()) {
            return self.add(Metric { exact: None, ..metric }, Measure::Unknown);
        }
        let is_named = !types.is_empty() && types != [NpcTypeId::UNCLASSIFIED];
        let input_error = is_named.then(|| self.possible.pool_error(types));
        self.add(Metric { input_error, ..metric.certain_if(types.is_empty()) }, measure);
    }

    fn add_spawns_of(&mut self, subject: Name, types: &[NpcTypeId]) {
        let metric = self
            .hourly(MetricName::Spawns, subject)
            .with_exact(self.exact_hourly(|source| source.each.led_by(types)));
        self.add_about(types, metric, Measure::SpawnsOf(types.to_vec()));
    }

    fn add_totals(&mut self) {
        for (subject, kind) in TOTALS {
            if !self.has_gap() || self.is_watched(subject) {
                let belongs =
                    |&id: &NpcTypeId| !self.has_gap() && self.case.npcs().enemy_of(id).kind == kind;
                let types: Vec<NpcTypeId> =
                    self.possible.npc_types.iter().copied().filter(belongs).collect();
                self.add_spawns_of(subject.into(), &types);
            }
        }
    }

    /// A row for every enemy that can spawn, however rare, and for those that are asked about.
    fn add_enemies(&mut self) {
        let Self { case, possible, .. } = *self;
        let npcs = case.npcs();
        let mut by_enemy = if case.names_npcs { possible.by_enemy() } else { BTreeMap::new() };
        let watched =
            case.watched.iter().filter_map(|name| Some(npcs.get(npcs.lookup(name)?).enemy));
        for enemy in watched.chain(case.drops.iter().flat_map(|drop| drop.enemies.iter().copied()))
        {
            by_enemy.entry(enemy).or_default();
        }
        let by_name: BTreeMap<&Name, Vec<NpcTypeId>> =
            by_enemy.into_iter().map(|(enemy, types)| (&npcs.enemy(enemy).name, types)).collect();
        for (&name, types) in &by_name {
            self.add_spawns_of(name.clone(), types);
        }
        for (&name, types) in &by_name {
            let metric =
                Metric::new(MetricName::EnemyShare.name(), name.clone(), "share", Estimator::Share)
                    .with_exact(self.steady.share_led_by(types))
                    .certain_if(*types == possible.npc_types);
            self.add_about(types, metric, Measure::ShareOf(types.clone()));
        }
        if case.names_npcs || self.is_watched("all") {
            let metric = self
                .hourly(MetricName::Npcs, "all")
                .in_bunches_of(possible.largest_group(|_| true) as f64)
                .with_exact(self.exact_hourly(|source| source.each.npcs_of(&possible.npc_types)))
                .certain_if(possible.npc_types.is_empty());
            self.add(metric, Measure::Npcs);
        }
    }

    fn add_drops(&mut self, spawners: &[Spawner<'_>]) {
        let Self { case, possible, steady, .. } = *self;
        if case.drops.is_empty() {
            return;
        }
        let spawns = PlacedSpawn::all(possible, steady, spawners);
        for drop in &case.drops {
            let odds = DropOdds::new(drop, &spawns, spawners);
            let types: Vec<NpcTypeId> = odds.items_per_npc.iter().map(|&(npc, _)| npc).collect();
            for (metric, measure) in drop_rows(drop, &odds, possible, steady) {
                self.add_about(&types, metric, measure);
            }
        }
    }

    fn add_reachable_share(&mut self, spawners: &[Spawner<'_>]) {
        let measure = Measure::reachable(&self.possible.attempts, spawners);
        let Measure::Reachable(shares) = &measure else { return };
        let of_source = |source: &Source<'_>| {
            let own = shares
                .iter()
                .find(|share| (share.0, share.1) == (source.player_index, source.kind));
            let spawns = source.each.spawns + source.each.varying;
            (spawns * own.map_or(0.0, |&(.., share)| share), spawns)
        };
        let metric =
            Metric::new(MetricName::ReachableShare.name(), "all", "share", Estimator::Ratio)
                .in_bunches_of(WORTH_UNITS)
                .scaled(1.0 / WORTH_UNITS)
                .with_exact(self.steady.ratio(of_source))
                .certain_if(
                    self.case.has_fixed_terrain()
                        && are_all_equal(shares.iter().map(|share| share.2)),
                );
        self.add(Metric { ceiling: Some(1.0), ..metric }, measure);
    }

    /// The long-run ratio of two totals over searches, each given as its mean in one search.
    fn search_ratio(&self, parts: impl Fn(&SearchTable, &Player) -> (f64, f64)) -> Option<f64> {
        self.steady.ratio(|source| {
            source
                .search
                .map_or((0.0, 0.0), |table| parts(table, &self.case.players[source.player_index]))
        })
    }

    fn add_search(&mut self) {
        let Self { case, possible, .. } = *self;
        let is_fixed = case.has_fixed_terrain();
        let tables = || possible.attempts.iter().map(|odds| &odds.table);
        let endings = tables()
            .flat_map(|table| &table.classes)
            .map(|class| matches!(class.ending, Ending::Placed(_)));
        let placed = Metric::new(MetricName::PlacedShare.name(), "all", "share", Estimator::Share)
            .with_exact(self.search_ratio(|table, _| (table.placed_share(), 1.0)))
            .certain_if(is_fixed && are_all_equal(endings));
        self.add(placed, Measure::Placed);
        let tries = Metric::new(MetricName::MeanTries.name(), "all", "tries", Estimator::Ratio)
            .never_under(1.0)
            .with_exact(self.search_ratio(|table, _| (table.mean_tries(), 1.0)))
            .certain_if(is_fixed && are_all_equal(tables().flat_map(SearchTable::possible_tries)));
        self.add(tries, Measure::Tries);
        for (name, unit, estimator, sum) in POSITIONS {
            let exact = self.search_ratio(|table, player| {
                (
                    table.mean_over_spots(|spot| sum(&Placement::of(spot, player)) as f64),
                    table.mean_over_spots(|_| 1.0),
                )
            });
            let values = possible.attempts.iter().flat_map(|odds| {
                odds.table
                    .placed_spots()
                    .map(|(spot, ..)| sum(&Placement::of(spot, &case.players[odds.player_index])))
            });
            let metric = Metric::new(name.name(), "all", unit, estimator)
                .with_exact(exact)
                .certain_if(is_fixed && are_all_equal(values));
            let metric =
                if name == MetricName::MeanAbsDx { metric.never_under(0.0) } else { metric };
            self.add(metric, Measure::Position(sum));
        }
    }

    /// Slots and the cap are held for about a lifetime at a stretch, which is one event to an interval.
    fn stretch(&self) -> f64 {
        self.case.lifetime.ticks().unwrap_or(u64::MAX).min(self.case.duration.0) as f64
    }

    /// The first player's, in slots.
    fn cap(&self) -> f64 {
        f64::from(
            self.case.rates[0].bands.last().map_or(0, |band| band.from.0 / Slots::ONE.0).max(1),
        )
    }

    /// The cap lifts at the first of its NPCs' deaths.
    fn stretch_at_cap(&self) -> f64 {
        (self.stretch() / self.cap()).max(1.0)
    }

    /// A play that reaches the cap tends to return to it several times.
    fn stretches_in_a_visit(&self) -> f64 {
        (2.0 / 3.0 * self.cap()).max(1.0)
    }

    /// Nothing ever outlasts its tick, or the slots are held.
    fn is_occupancy_constant(&self) -> bool {
        let case = self.case;
        case.held_slots.is_some()
            || self.possible.npc_types.iter().all(|&id| case.usual_lifetime(id).ticks() == Some(1))
    }

    fn add_occupancy(&mut self) {
        let Self { case, steady, .. } = *self;
        let is_constant = self.is_occupancy_constant();
        let hundredths = f64::from(Slots::ONE.0);
        for (subject, scope) in scopes(case).into_iter().filter(|(_, scope)| scope.kind.is_none()) {
            let players = scope.players(case);
            let exact_mean = |value: fn(&Occupancy) -> f64| {
                let occupancy = &steady.occupancy.as_ref()?[players.clone()];
                Some(occupancy.iter().map(value).sum::<f64>() / players.len() as f64)
            };
            let per_tick = 1.0 / (case.duration.0 as f64 * players.len() as f64);
            let estimator = Estimator::Count { event_size: hundredths * self.stretch() };
            let slots =
                Metric::new(MetricName::OccupiedSlots.name(), subject.clone(), "slots", estimator)
                    .scaled(case.held_slots.unwrap_or(per_tick / hundredths))
                    .with_exact(exact_mean(|occupancy| occupancy.slots));
            self.add(slots.certain_if(is_constant), Measure::Slots(scope));
            let estimator = Estimator::Count { event_size: self.stretch_at_cap() };
            let capped = Metric::new(MetricName::CappedShare.name(), subject, "share", estimator)
                .in_bunches_of(self.stretches_in_a_visit())
                .scaled(per_tick)
                .with_exact(exact_mean(|occupancy| occupancy.capped));
            self.add(
                Metric { ceiling: Some(1.0), ..capped.certain_if(is_constant) },
                Measure::Capped(scope),
            );
        }
    }

    /// A loss that most generated terrain never causes can take a tenth of a player's attempts on one.
    fn losses_to_one_terrain(&self) -> Option<f64> {
        let case = self.case;
        let chances = case.rates.iter().map(|rates| rates.at(Slots(0)).attempt_chance());
        let attempts = chances.fold(0.0, f64::max) * case.duration.0 as f64;
        (!case.has_fixed_terrain()).then_some(attempts / 10.0)
    }

    fn add_losses(&mut self) {
        let Self { case, possible, .. } = *self;
        let blocked = case
            .rates
            .iter()
            .flat_map(|rates| &rates.bands)
            .map(|band| band.blocked)
            .fold(0.0, f64::max);
        let estimator = Estimator::Count {
            event_size: (CAP_LOSS_UNITS * blocked * self.stretch_at_cap()).max(1.0),
        };
        let cap = Metric {
            estimator,
            ..self.hourly(MetricName::Lost, "cap").scaled(1.0 / CAP_LOSS_UNITS)
        };
        self.add(
            cap.in_bunches_of(self.stretches_in_a_visit()).certain_if(self.is_occupancy_constant()),
            Measure::LostToCap,
        );
        for &loss in Loss::ALL {
            let is_in = |odds: &AttemptOdds| {
                odds.table.classes.iter().any(|class| class.ending == Ending::Lost(loss))
            };
            let can_happen = match loss {
                Loss::Nothing => possible.spawns.contains(&None),
                Loss::NpcLimit => {
                    case.held_slots.is_none() && possible.most_alive() > case.room.into()
                }
                _ => {
                    (!case.has_fixed_terrain() && loss.is_usual())
                        || possible.attempts.iter().any(is_in)
                }
            };
            if can_happen || loss.is_usual() || self.is_watched(loss.name()) {
                let metric = self.hourly(MetricName::Lost, loss.name()).certain_if(!can_happen);
                self.add(
                    Metric { bunch: self.losses_to_one_terrain(), ..metric },
                    Measure::Lost(loss),
                );
            }
        }
    }
}

fn are_all_equal<T: PartialEq>(mut values: impl Iterator<Item = T>) -> bool {
    values.next().is_none_or(|first| values.all(|value| value == first))
}
