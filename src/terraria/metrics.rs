//! The rows of a Terraria result: their names, estimators and exact values.

use super::case::Case;
use super::engine::Placement;
use super::pools::CreatureId;
use super::prospect::{Prospect, Steady};
use super::reading::{Among, CAP_LOSS_UNITS, Pick, Reading};
use super::rules::Level;
use super::search::Ending;
use super::units::Slots;
use super::vocabulary::{Kind, Loss};
use crate::input::{Ticks, Word, same_word};
use crate::model::{Key, Unknown};
use crate::stats::{Estimator, Metric, Name};

pub const SPAWNS: &str = "spawns_per_hour";
pub const DROPS: &str = "drops_per_hour";
pub const WAITS: [(&str, f64); 2] = [("wait_median", 0.5), ("wait_p90", 0.9)];

const POSITIONS: [(&str, &str, Estimator, Pick); 4] = [
    ("share_sky", "share", Estimator::Share, |sums| sums.sky),
    ("share_left_of_player", "share", Estimator::Share, |sums| sums.left),
    ("mean_abs_dx", "tiles", Estimator::Ratio, |sums| sums.abs_dx),
    ("mean_dy", "tiles", Estimator::Ratio, |sums| sums.dy),
];

pub fn player_subject(seat: usize) -> String {
    format!("player-{}", seat + 1)
}

fn subjects(case: &Case) -> Vec<(Name, Among)> {
    let kinds =
        Kind::ALL.iter().map(|&kind| (kind.name().into(), Among { seat: None, kind: Some(kind) }));
    let seats = (0..case.players.len())
        .filter(|_| case.players.len() > 1)
        .map(|seat| (player_subject(seat).into(), Among { seat: Some(seat), kind: None }));
    [("all".into(), Among::default())].into_iter().chain(kinds).chain(seats).collect()
}

pub struct Rows<'a> {
    case: &'a Case,
    prospect: &'a Prospect<'a>,
    per_hour: f64,
    pub metrics: Vec<Metric>,
    pub readings: Vec<Reading>,
}

impl<'a> Rows<'a> {
    pub fn new(case: &'a Case, prospect: &'a Prospect<'a>) -> Self {
        let mut rows = Self {
            case,
            prospect,
            per_hour: Ticks::HOUR.0 as f64 / case.duration.0 as f64,
            metrics: Vec::new(),
            readings: Vec::new(),
        };
        rows.add_rates();
        rows.add_creatures();
        rows.add_search();
        rows.add_occupancy();
        rows.add_losses();
        rows
    }

    fn add(&mut self, metric: Metric, reading: Reading) {
        self.metrics.push(metric);
        self.readings.push(reading);
    }

    fn hourly(&self, name: &'static str, subject: impl Into<Name>) -> Metric {
        Metric::count(name, subject, "per hour").scaled(self.per_hour)
    }

    fn add_rates(&mut self) {
        let (case, prospect, steady) = (self.case, self.prospect, self.prospect.steady.as_ref());
        for (subject, among) in subjects(case) {
            let exact = steady
                .map(|steady| among.sum(case, |seat, kind| steady.attempts[seat][kind as usize]));
            let never =
                among.sum(case, |seat, kind| usize::from(case.can_attempt(seat, kind))) == 0;
            let metric = Metric::count("attempt_chance", subject, "per tick")
                .scaled(1.0 / case.duration.0 as f64);
            self.add(metric.with_exact(exact).certain_if(never), Reading::Attempts(among));
        }
        for (subject, among) in subjects(case) {
            let exact = |steady: &Steady| {
                Ticks::HOUR.0 as f64
                    * among.sum(case, |seat, kind| {
                        steady.attempts[seat][kind as usize] * prospect.placed_share(seat, kind)
                    })
            };
            let exact =
                steady.filter(|steady| steady.always_spawns && prospect.is_fixed()).map(exact);
            let can_place = |seat, kind| {
                if prospect.is_fixed() {
                    prospect.placed_share(seat, kind) > 0.0
                } else {
                    case.can_attempt(seat, kind)
                }
            };
            let never = among.sum(case, |seat, kind| usize::from(can_place(seat, kind))) == 0;
            self.add(
                self.hourly(SPAWNS, subject).with_exact(exact).certain_if(never),
                Reading::Spawns(among),
            );
        }
    }

    fn add_creatures(&mut self) {
        let (case, possible) = (self.case, &self.prospect.creatures);
        let has_gap = !case.uses_pools || possible.contains(&CreatureId::UNCLASSIFIED);
        let is_watched = |subject: &str| case.watched.iter().any(|watched| watched == subject);
        // Creatures that no pool gives here are a sure 0, unless they may be among the unclassified.
        let add = |rows: &mut Self, metric: Metric, creatures: &[CreatureId], reading: Reading| {
            let never = creatures.iter().all(|id| possible.binary_search(id).is_err());
            if !case.uses_pools || (has_gap && never) {
                return rows.add(metric, Reading::Unknown);
            }
            let input_error = rows
                .prospect
                .pool_error(creatures)
                .filter(|_| creatures != [CreatureId::UNCLASSIFIED]);
            rows.add(Metric { input_error, ..metric.certain_if(never) }, reading);
        };
        for (subject, critter) in [("enemies", false), ("critters", true)]
            .into_iter()
            .filter(|(subject, _)| !has_gap || is_watched(subject))
        {
            let belongs =
                |&id: &CreatureId| !has_gap && case.catalogue.creature(id).critter == critter;
            let creatures: Vec<CreatureId> = possible.iter().copied().filter(belongs).collect();
            add(
                self,
                self.hourly(SPAWNS, subject),
                &creatures,
                Reading::SpawnsOf(creatures.clone()),
            );
        }
        let mut listed: Vec<CreatureId> =
            possible.iter().copied().filter(|_| case.uses_pools).collect();
        listed.extend(
            case.watched
                .iter()
                .filter_map(|name| case.catalogue.find(name).ok())
                .chain(case.drops.iter().flat_map(|drop| drop.creatures.clone())),
        );
        listed.sort_by_key(|&id| &case.catalogue.creature(id).name);
        listed.dedup();
        let name = |id| case.catalogue.creature(id).name.clone();
        for &id in &listed {
            add(self, self.hourly(SPAWNS, name(id)), &[id], Reading::SpawnsOf(vec![id]));
        }
        for &id in &listed {
            let metric = Metric::new("enemy_share", name(id), "share", Estimator::Share)
                .certain_if(possible[..] == [id]);
            add(self, metric, &[id], Reading::ShareOf(id));
        }
        if case.uses_pools || is_watched("all") {
            self.add(
                self.hourly("npcs_per_hour", "all").certain_if(possible.is_empty()),
                Reading::Npcs,
            );
        }
        for drop in &case.drops {
            let rate = self.hourly(DROPS, drop.name.clone()).scaled(drop.chance);
            let waits = WAITS.map(|(name, chance)| {
                Metric::new(name, drop.name.clone(), "hours", Estimator::Wait { chance })
                    .scaled(rate.scale)
            });
            for metric in [rate].into_iter().chain(waits) {
                add(self, metric, &drop.creatures, Reading::NpcsOf(drop.creatures.clone()));
            }
        }
    }

    fn add_search(&mut self) {
        let prospect = self.prospect;
        let all_end = |ends_so: fn(Ending) -> bool| {
            prospect.is_fixed()
                && prospect
                    .routes
                    .iter()
                    .flat_map(|route| &route.table.classes)
                    .all(|class| ends_so(class.ending))
        };
        let placed = Metric::new("placed_share", "all", "share", Estimator::Share)
            .with_exact(prospect.exact_ratio(|table, _| (table.placed_share(), 1.0)));
        self.add(
            placed.certain_if(all_end(|ending| matches!(ending, Ending::Lost(_)))),
            Reading::Placed,
        );
        self.add(
            Metric::new("mean_tries", "all", "tries", Estimator::Ratio)
                .with_exact(prospect.exact_ratio(|table, _| (table.mean_tries(), 1.0))),
            Reading::Tries,
        );
        for (name, unit, estimator, pick) in POSITIONS {
            let exact = prospect.exact_ratio(|table, player| {
                (
                    table.mean_over_spots(|spot| pick(&Placement::of(spot, player)) as f64),
                    table.mean_over_spots(|_| 1.0),
                )
            });
            let certain = estimator == Estimator::Share && matches!(exact, Some(0.0 | 1.0));
            self.add(
                Metric::new(name, "all", unit, estimator).with_exact(exact).certain_if(certain),
                Reading::Position(pick),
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
            || self.prospect.creatures.iter().all(|&id| case.usual_lifetime(id).ticks() == Some(1))
    }

    fn add_occupancy(&mut self) {
        let (case, steady, constant) =
            (self.case, self.prospect.steady.as_ref(), self.is_occupancy_constant());
        for (subject, among) in subjects(case).into_iter().filter(|(_, among)| among.kind.is_none())
        {
            let seats = among.seats(case);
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
            self.add(slots.certain_if(constant), Reading::Slots(among));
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
            self.add(capped.certain_if(constant), Reading::Capped(among));
        }
    }

    /// The cap lifts at the first of its NPCs' deaths.
    fn stretch_at_cap(&self) -> f64 {
        let cap = self.case.ladders[0].levels.last().map_or(0, |level| level.from.0 / Slots::ONE.0);
        (self.stretch() / f64::from(cap.max(1))).max(1.0)
    }

    fn add_losses(&mut self) {
        let (case, prospect) = (self.case, self.prospect);
        let blocked = case
            .ladders
            .iter()
            .flat_map(|ladder| &ladder.levels)
            .map(|level: &Level| level.blocked)
            .fold(0.0, f64::max);
        let event_size = (CAP_LOSS_UNITS * blocked * self.stretch_at_cap()).max(1.0);
        let cap = Metric {
            estimator: Estimator::Count { event_size },
            ..self.hourly("lost_per_hour", "cap").scaled(1.0 / CAP_LOSS_UNITS)
        };
        self.add(cap.certain_if(self.is_occupancy_constant()), Reading::LostToCap);
        for &loss in Loss::ALL {
            let possible = match loss {
                Loss::Nothing => prospect.may_give_nothing(),
                Loss::NpcLimit => {
                    case.held_slots.is_none() && prospect.most_alive() > case.room.into()
                }
                _ => {
                    (!prospect.is_fixed() && loss <= Loss::OnScreen)
                        || prospect.routes.iter().any(|route| {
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
                    Reading::Lost(loss),
                );
            }
        }
    }
}

/// The row that a user means by these words.
pub fn find(case: &Case, metric: &str, subject: &str) -> Result<Key, Unknown> {
    let who = |keep: fn(&Among) -> bool| {
        subjects(case)
            .into_iter()
            .filter(|(_, among)| keep(among))
            .map(|(name, _)| name.into_owned())
            .collect::<Vec<_>>()
    };
    let creatures = || case.catalogue.creatures.iter().map(|creature| creature.name.to_string());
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
            .chain(creatures())
            .collect(),
        "enemy_share" => creatures().collect(),
        "occupied_slots" | "capped_share" => who(|among| among.kind.is_none()),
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
        case.catalogue.find(subject).map_or(subject, |id| &case.catalogue.creature(id).name);
    match known.iter().find(|known| same_word(known, subject) || *known == english) {
        Some(subject) => Ok(Key::new(metric, subject)),
        None => Err(Unknown::Subject(known)),
    }
}
