//! The rows of a Terraria result: their names, estimators and exact values.

use super::measure::{CAP_LOSS_UNITS, Measure, Pick, RowScope};
use crate::input::{Ticks, Word, same_word};
use crate::model::{Key, Unknown};
use crate::stats::{Estimator, Metric, Name};
use crate::terraria::case::Case;
use crate::terraria::choice::NpcTypeId;
use crate::terraria::engine::Placement;
use crate::terraria::exact::{PossibleSpawns, SteadyState};
use crate::terraria::game::{Kind, Loss, Slots};
use crate::terraria::rate::OccupancyBand;
use crate::terraria::search::Ending;

pub const SPAWNS: &str = "spawns_per_hour";
pub const DROPS: &str = "drops_per_hour";
pub const WAITS: [(&str, f64); 2] = [("wait_median", 0.5), ("wait_p90", 0.9)];

const POSITIONS: [(&str, &str, Estimator, Pick); 4] = [
    ("share_sky", "share", Estimator::Share, |sums| sums.sky),
    ("share_left_of_player", "share", Estimator::Share, |sums| sums.left),
    ("mean_abs_dx", "tiles", Estimator::Ratio, |sums| sums.abs_dx),
    ("mean_dy", "tiles", Estimator::Ratio, |sums| sums.dy),
];

pub fn player_subject(player_index: usize) -> String {
    format!("player-{}", player_index + 1)
}

fn subjects(case: &Case) -> Vec<(Name, RowScope)> {
    let kinds = Kind::ALL
        .iter()
        .map(|&kind| (kind.name().into(), RowScope { player_index: None, kind: Some(kind) }));
    let seats = (0..case.players.len()).filter(|_| case.players.len() > 1).map(|player_index| {
        (
            player_subject(player_index).into(),
            RowScope { player_index: Some(player_index), kind: None },
        )
    });
    [("all".into(), RowScope::default())].into_iter().chain(kinds).chain(seats).collect()
}

pub struct Rows<'a> {
    case: &'a Case,
    possible_spawns: &'a PossibleSpawns<'a>,
    per_hour: f64,
    pub metrics: Vec<Metric>,
    pub measures: Vec<Measure>,
}

impl<'a> Rows<'a> {
    pub fn new(case: &'a Case, possible_spawns: &'a PossibleSpawns<'a>) -> Self {
        let mut rows = Self {
            case,
            possible_spawns,
            per_hour: Ticks::HOUR.0 as f64 / case.duration.0 as f64,
            metrics: Vec::new(),
            measures: Vec::new(),
        };
        rows.add_rates();
        rows.add_creatures();
        rows.add_search();
        rows.add_occupancy();
        rows.add_losses();
        rows
    }

    fn add(&mut self, metric: Metric, measure: Measure) {
        self.metrics.push(metric);
        self.measures.push(measure);
    }

    fn hourly(&self, name: &'static str, subject: impl Into<Name>) -> Metric {
        Metric::count(name, subject, "per hour").scaled(self.per_hour)
    }

    fn add_rates(&mut self) {
        let (case, possible_spawns, steady) =
            (self.case, self.possible_spawns, self.possible_spawns.steady.as_ref());
        for (subject, scope) in subjects(case) {
            let exact = steady.map(|steady| {
                scope.sum(case, |player_index, kind| steady.attempts[player_index][kind as usize])
            });
            let never = scope
                .sum(case, |player_index, kind| usize::from(case.can_attempt(player_index, kind)))
                == 0;
            let metric = Metric::count("attempt_chance", subject, "per tick")
                .scaled(1.0 / case.duration.0 as f64);
            self.add(metric.with_exact(exact).certain_if(never), Measure::Attempts(scope));
        }
        for (subject, scope) in subjects(case) {
            let exact = |steady: &SteadyState| {
                Ticks::HOUR.0 as f64
                    * scope.sum(case, |player_index, kind| {
                        steady.attempts[player_index][kind as usize]
                            * possible_spawns.placed_share(player_index, kind)
                    })
            };
            let exact = steady
                .filter(|steady| steady.always_spawns && possible_spawns.is_fixed())
                .map(exact);
            let can_place = |player_index, kind| {
                if possible_spawns.is_fixed() {
                    possible_spawns.placed_share(player_index, kind) > 0.0
                } else {
                    case.can_attempt(player_index, kind)
                }
            };
            let never = scope
                .sum(case, |player_index, kind| usize::from(can_place(player_index, kind)))
                == 0;
            self.add(
                self.hourly(SPAWNS, subject).with_exact(exact).certain_if(never),
                Measure::Spawns(scope),
            );
        }
    }

    fn add_creatures(&mut self) {
        let (case, possible) = (self.case, &self.possible_spawns.npc_types);
        let has_gap = !case.uses_pools || possible.contains(&NpcTypeId::UNCLASSIFIED);
        let is_watched = |subject: &str| case.watched.iter().any(|watched| watched == subject);
        // Creatures that no pool gives here are a sure 0, unless they may be among the unclassified.
        let add = |rows: &mut Self, metric: Metric, npc_types: &[NpcTypeId], measure: Measure| {
            let never = npc_types.iter().all(|id| possible.binary_search(id).is_err());
            if !case.uses_pools || (has_gap && never) {
                return rows.add(metric, Measure::Unknown);
            }
            let input_error = rows
                .possible_spawns
                .pool_error(npc_types)
                .filter(|_| npc_types != [NpcTypeId::UNCLASSIFIED]);
            rows.add(Metric { input_error, ..metric.certain_if(never) }, measure);
        };
        for (subject, critter) in [("enemies", false), ("critters", true)]
            .into_iter()
            .filter(|(subject, _)| !has_gap || is_watched(subject))
        {
            let belongs =
                |&id: &NpcTypeId| !has_gap && case.catalogue.npc_type(id).critter == critter;
            let npc_types: Vec<NpcTypeId> = possible.iter().copied().filter(belongs).collect();
            add(
                self,
                self.hourly(SPAWNS, subject),
                &npc_types,
                Measure::SpawnsOf(npc_types.clone()),
            );
        }
        let mut listed: Vec<NpcTypeId> =
            possible.iter().copied().filter(|_| case.uses_pools).collect();
        listed.extend(
            case.watched
                .iter()
                .filter_map(|name| case.catalogue.find(name).ok())
                .chain(case.drops.iter().flat_map(|drop| drop.npc_types.clone())),
        );
        listed.sort_by_key(|&id| &case.catalogue.npc_type(id).name);
        listed.dedup();
        let name = |id| case.catalogue.npc_type(id).name.clone();
        for &id in &listed {
            add(self, self.hourly(SPAWNS, name(id)), &[id], Measure::SpawnsOf(vec![id]));
        }
        for &id in &listed {
            let metric = Metric::new("enemy_share", name(id), "share", Estimator::Share)
                .certain_if(possible[..] == [id]);
            add(self, metric, &[id], Measure::ShareOf(id));
        }
        if case.uses_pools || is_watched("all") {
            self.add(
                self.hourly("npcs_per_hour", "all").certain_if(possible.is_empty()),
                Measure::Npcs,
            );
        }
        for drop in &case.drops {
            let rate = self.hourly(DROPS, drop.name.clone()).scaled(drop.chance);
            let waits = WAITS.map(|(name, chance)| {
                Metric::new(name, drop.name.clone(), "hours", Estimator::Wait { chance })
                    .scaled(rate.scale)
            });
            for metric in [rate].into_iter().chain(waits) {
                add(self, metric, &drop.npc_types, Measure::NpcsOf(drop.npc_types.clone()));
            }
        }
    }

    fn add_search(&mut self) {
        let possible_spawns = self.possible_spawns;
        let all_end = |ends_so: fn(Ending) -> bool| {
            possible_spawns.is_fixed()
                && possible_spawns
                    .routes
                    .iter()
                    .flat_map(|route| &route.table.classes)
                    .all(|class| ends_so(class.ending))
        };
        let placed = Metric::new("placed_share", "all", "share", Estimator::Share)
            .with_exact(possible_spawns.exact_ratio(|table, _| (table.placed_share(), 1.0)));
        self.add(
            placed.certain_if(all_end(|ending| matches!(ending, Ending::Lost(_)))),
            Measure::Placed,
        );
        self.add(
            Metric::new("mean_tries", "all", "tries", Estimator::Ratio)
                .with_exact(possible_spawns.exact_ratio(|table, _| (table.mean_tries(), 1.0))),
            Measure::Tries,
        );
        for (name, unit, estimator, pick) in POSITIONS {
            let exact = possible_spawns.exact_ratio(|table, player| {
                (
                    table.mean_over_spots(|spot| pick(&Placement::of(spot, player)) as f64),
                    table.mean_over_spots(|_| 1.0),
                )
            });
            let certain = estimator == Estimator::Share && matches!(exact, Some(0.0 | 1.0));
            self.add(
                Metric::new(name, "all", unit, estimator).with_exact(exact).certain_if(certain),
                Measure::Position(pick),
            );
        }
    }

    /// Slots and the cap are held for about a lifetime at a stretch, which is one event to an interval.
    fn stretch(&self) -> f64 {
        self.case.lifetime.ticks().unwrap_or(u64::MAX).min(self.case.duration.0) as f64
    }

    /// Nothing ever outlasts its tick, or the slots are held.
    fn is_occupancy_constant(&self) -> bool {
        let case = self.case;
        case.held_slots.is_some()
            || self
                .possible_spawns
                .npc_types
                .iter()
                .all(|&id| case.usual_lifetime(id).ticks() == Some(1))
    }

    fn add_occupancy(&mut self) {
        let (case, steady, constant) =
            (self.case, self.possible_spawns.steady.as_ref(), self.is_occupancy_constant());
        for (subject, scope) in subjects(case).into_iter().filter(|(_, scope)| scope.kind.is_none())
        {
            let seats = scope.seats(case);
            let mean =
                |values: &[f64]| values[seats.clone()].iter().sum::<f64>() / seats.len() as f64;
            let per_tick = 1.0 / (case.duration.0 as f64 * seats.len() as f64);
            let hundredths = f64::from(Slots::ONE.0);
            let slots = Metric::new(
                "occupied_slots",
                subject.clone(),
                "slots",
                Estimator::Count { event_size: hundredths * self.stretch() },
            );
            let slots = slots
                .scaled(case.held_slots.unwrap_or(per_tick / hundredths))
                .with_exact(steady.map(|steady| mean(&steady.slots)));
            self.add(slots.certain_if(constant), Measure::Slots(scope));
            let capped = Metric::new(
                "capped_share",
                subject,
                "share",
                Estimator::Count { event_size: self.stretch_at_cap() },
            );
            let capped = Metric {
                ceiling: Some(1.0),
                ..capped.scaled(per_tick).with_exact(steady.map(|steady| mean(&steady.capped)))
            };
            self.add(capped.certain_if(constant), Measure::Capped(scope));
        }
    }

    /// The cap lifts at the first of its NPCs' deaths.
    fn stretch_at_cap(&self) -> f64 {
        let cap = self.case.rates[0].bands.last().map_or(0, |band| band.from.0 / Slots::ONE.0);
        (self.stretch() / f64::from(cap.max(1))).max(1.0)
    }

    fn add_losses(&mut self) {
        let (case, possible_spawns) = (self.case, self.possible_spawns);
        let blocked = case
            .rates
            .iter()
            .flat_map(|by_occupancy| &by_occupancy.bands)
            .map(|band: &OccupancyBand| band.blocked)
            .fold(0.0, f64::max);
        let event_size = (CAP_LOSS_UNITS * blocked * self.stretch_at_cap()).max(1.0);
        let cap = Metric {
            estimator: Estimator::Count { event_size },
            ..self.hourly("lost_per_hour", "cap").scaled(1.0 / CAP_LOSS_UNITS)
        };
        self.add(cap.certain_if(self.is_occupancy_constant()), Measure::LostToCap);
        for &loss in Loss::ALL {
            let possible = match loss {
                Loss::Nothing => possible_spawns.may_give_nothing(),
                Loss::NpcLimit => {
                    case.held_slots.is_none() && possible_spawns.most_alive() > case.room.into()
                }
                _ => {
                    (!possible_spawns.is_fixed() && loss <= Loss::OnScreen)
                        || possible_spawns.routes.iter().any(|route| {
                            route.table.chance_of(|ending| ending == Ending::Lost(loss)) > 0.0
                        })
                }
            };
            if possible
                || loss <= Loss::OnScreen
                || case.watched.iter().any(|subject| subject == loss.name())
            {
                self.add(
                    self.hourly("lost_per_hour", loss.name()).certain_if(!possible),
                    Measure::Lost(loss),
                );
            }
        }
    }
}

/// The row that a user means by these words.
pub fn find(case: &Case, metric: &str, subject: &str) -> Result<Key, Unknown> {
    let who = |keep: fn(&RowScope) -> bool| {
        subjects(case)
            .into_iter()
            .filter(|(_, scope)| keep(scope))
            .map(|(name, _)| name.into_owned())
            .collect::<Vec<_>>()
    };
    let npc_types = || case.catalogue.npc_types.iter().map(|npc_type| npc_type.name.to_string());
    let names = [
        "attempt_chance",
        SPAWNS,
        "enemy_share",
        "npcs_per_hour",
        DROPS,
        WAITS[0].0,
        WAITS[1].0,
        "placed_share",
        "mean_tries",
        "occupied_slots",
        "capped_share",
        "lost_per_hour",
    ];
    let names = || names.into_iter().chain(POSITIONS.map(|position| position.0));
    let metric = names()
        .find(|name| same_word(name, metric))
        .ok_or_else(|| Unknown::Metric(names().map(str::to_owned).collect()))?;
    let known: Vec<String> = match metric {
        "attempt_chance" => who(|_| true),
        SPAWNS => who(|_| true)
            .into_iter()
            .chain(["enemies", "critters"].map(str::to_owned))
            .chain(npc_types())
            .collect(),
        "enemy_share" => npc_types().collect(),
        "occupied_slots" | "capped_share" => who(|scope| scope.kind.is_none()),
        "lost_per_hour" => ["cap"]
            .into_iter()
            .chain(Loss::ALL.iter().map(|loss| loss.name()))
            .map(str::to_owned)
            .collect(),
        _ if metric == DROPS || WAITS.iter().any(|wait| wait.0 == metric) => {
            case.drops.iter().map(|drop| drop.name.clone()).collect()
        }
        _ => vec!["all".to_owned()],
    };
    let english =
        case.catalogue.find(subject).map_or(subject, |id| &case.catalogue.npc_type(id).name);
    match known.iter().find(|known| same_word(known, subject) || *known == english) {
        Some(subject) => Ok(Key::new(metric, subject)),
        None => Err(Unknown::Subject(known)),
    }
}
