//! The rows of a Civilization VI result. One walk both names them and reads them off a map, so the
//! two cannot fall out of step.

use super::counts::Group;
use super::finished::FinishedMap;
use crate::civ6::map::STATISTICS;
use crate::civ6::place::{Realm, ResourceSet, members};
use crate::civ6::vocabulary::Class;
use crate::input::Word;
use crate::stats::{Estimator, Metric, Name, Observation};

pub trait Sink {
    fn put(&mut self, describe: impl FnOnce() -> Metric, observation: Observation);
}

impl Sink for Vec<Metric> {
    fn put(&mut self, describe: impl FnOnce() -> Metric, _: Observation) {
        self.push(describe());
    }
}

impl Sink for std::slice::IterMut<'_, Observation> {
    #[inline(always)]
    fn put(&mut self, _: impl FnOnce() -> Metric, observation: Observation) {
        *self.next().expect("there is an observation for each metric") = observation;
    }
}

/// A class on land tiles, on sea tiles, or (`None`) on both.
type Subject = (Class, Option<Realm>);

fn name((class, realm): Subject) -> Name {
    match realm {
        None => class.name().into(),
        Some(Realm::Land) => format!("{class}_land").into(),
        Some(Realm::Sea) => format!("{class}_sea").into(),
    }
}

fn subjects() -> impl Iterator<Item = Subject> {
    Class::ALL
        .iter()
        .flat_map(|&class| [(class, Some(Realm::Land)), (class, Some(Realm::Sea)), (class, None)])
}

fn counted(metric: &'static str, subject: impl Into<Name>, unit: &'static str) -> Metric {
    Metric { has_histogram: true, ..Metric::count(metric, subject, unit) }
}

fn share(metric: &'static str, subject: impl Into<Name>) -> Metric {
    Metric::new(metric, subject, "share", Estimator::MeanShare)
}

fn chance(metric: &'static str, subject: impl Into<Name>) -> Metric {
    Metric::new(metric, subject, "share of maps", Estimator::Proportion)
}

fn count(tiles: u32) -> Observation {
    Observation::count(tiles.into())
}

impl FinishedMap<'_> {
    pub fn emit(&self, sink: &mut impl Sink) {
        self.totals(sink);
        self.neighbours(sink);
        self.spread(sink);
        self.quotas(sink);
        if self.is_fixed {
            self.continents(sink);
        }
        for (subject, unit, value) in STATISTICS {
            let value = value(&self.sites.census);
            let describe = || {
                Metric::new("terrain", subject, unit, Estimator::Mean)
                    .certain_if(self.is_fixed)
                    .with_exact(value.filter(|_| self.is_fixed))
            };
            sink.put(describe, value.map(Observation::real).unwrap_or_default());
        }
    }

    fn resource(&self, index: usize) -> String {
        self.plan.resources[index].0.clone()
    }

    fn tiles(&self, resource: usize) -> u32 {
        self.counts.kinds[resource].tiles.iter().sum()
    }

    fn sum(&self, (class, realm): Subject, field: impl Fn(&Group) -> u32) -> u32 {
        let groups = &self.counts.groups[class as usize];
        realm
            .map_or_else(|| groups.iter().map(&field).sum(), |realm| field(&groups[realm as usize]))
    }

    /// It takes part in no phase, or this terrain has no tile for it.
    fn is_impossible(&self, resource: usize) -> bool {
        let bit: ResourceSet = 1 << resource;
        self.plan.of_class(self.plan.class(resource)) & bit == 0
            || (self.is_fixed && self.sites.eligible.iter().all(|set| set & bit == 0))
    }

    fn totals(&self, sink: &mut impl Sink) {
        let resources = || 0..self.plan.resources.len();
        let class_tiles = |subject| self.sum(subject, |group| group.tiles);
        subjects().for_each(|subject| {
            sink.put(|| counted("class_count", name(subject), "tiles"), count(class_tiles(subject)))
        });
        resources().for_each(|r| {
            sink.put(
                || counted("count", self.resource(r), "tiles").certain_if(self.is_impossible(r)),
                count(self.tiles(r)),
            )
        });
        resources().for_each(|r| {
            sink.put(
                || chance("presence", self.resource(r)).certain_if(self.is_impossible(r)),
                count((self.tiles(r) > 0).into()),
            )
        });
        sink.put(
            || counted("duplicates_removed", "bonus", "tiles"),
            count(self.placement.duplicates_removed),
        );

        let per_tile =
            (self.sites.census.land > 0).then(|| 100.0 / f64::from(self.sites.census.land));
        let density = |tiles: u32| {
            per_tile
                .map(|per_tile| Observation::real(f64::from(tiles) * per_tile))
                .unwrap_or_default()
        };
        let describe = |subject: Name| {
            Metric::new("count_per_100_land", subject, "tiles per 100 land tiles", Estimator::Mean)
        };
        subjects().for_each(|subject| {
            sink.put(|| describe(name(subject)), density(class_tiles(subject)))
        });
        resources().for_each(|r| {
            sink.put(
                || describe(self.resource(r).into()).certain_if(self.is_impossible(r)),
                density(self.tiles(r)),
            )
        });
    }

    fn neighbours(&self, sink: &mut impl Sink) {
        use Class::{Bonus, Luxury, Strategic};
        let (land, sea) = (Some(Realm::Land), Some(Realm::Sea));
        let mut shares = |metric, subjects: &[Subject], field: fn(&Group) -> u32| {
            for &subject in subjects {
                sink.put(
                    || share(metric, name(subject)),
                    Observation::fraction(
                        self.sum(subject, field),
                        self.sum(subject, |group| group.tiles),
                    ),
                );
            }
        };
        shares(
            "adjacent_to_luxury_share",
            &[(Strategic, None), (Strategic, land), (Bonus, None)],
            |group| group.beside_luxury,
        );
        shares("adjacent_to_strategic_share", &[(Bonus, None)], |group| group.beside_strategic);
        shares(
            "adjacent_to_own_kind_share",
            &[
                (Luxury, land),
                (Strategic, land),
                (Bonus, land),
                (Luxury, sea),
                (Strategic, sea),
                (Bonus, sea),
            ],
            |group| group.beside_own_kind,
        );
        sink.put(
            || counted("beside_two_luxuries_count", "strategic", "tiles"),
            count(self.sum((Strategic, None), |group| group.beside_two_luxuries)),
        );
        let [apart, beside] = [0, 1].map(|luxuries| {
            Observation::fraction(
                self.counts.strategic_hits[luxuries],
                self.counts.strategic_sites[luxuries],
            )
        });
        sink.put(|| share("strategic_rate", "no_luxury_neighbour"), apart);
        sink.put(|| share("strategic_rate", "one_luxury_neighbour"), beside);
        let ratio =
            Observation { amount: beside.amount * apart.base, base: apart.amount * beside.base };
        sink.put(
            || {
                Metric::new(
                    "strategic_rate_ratio",
                    "one_luxury_neighbour",
                    "ratio",
                    Estimator::Ratio,
                )
            },
            ratio,
        );
    }

    fn spread(&self, sink: &mut impl Sink) {
        let (plan, kinds) = (self.plan, &self.counts.kinds);
        let luxuries = plan.of_class(Class::Luxury);
        for (subject, realm) in [("land", Realm::Land), ("sea", Realm::Sea)] {
            sink.put(
                || counted("luxury_kinds", subject, "kinds"),
                count(members(luxuries).filter(|&r| kinds[r].tiles[realm as usize] > 0).count()
                    as u32),
            );
        }
        let [high, low] = self.placement.sea_luxuries;
        for (subject, set) in
            [("high_only", high & !low), ("low_only", low & !high), ("both", high & low)]
        {
            sink.put(
                || counted("sea_luxury_kinds_by_band", subject, "kinds"),
                count(set.count_ones()),
            );
        }
        for subject in [(Class::Luxury, Some(Realm::Sea)), (Class::Bonus, None)] {
            sink.put(
                || counted("west_half_count", name(subject), "tiles"),
                count(self.sum(subject, |group| group.in_west)),
            );
        }
        let find = |wanted: &str| plan.resources.iter().position(|(name, _)| name == wanted);
        if let Some(deer) = find("deer") {
            sink.put(
                || share("terrain_share", "deer_on_tundra"),
                Observation::fraction(kinds[deer].on_tundra, self.tiles(deer)),
            );
        }
        if let Some(stone) = find("stone") {
            sink.put(
                || share("terrain_share", "stone_on_hills"),
                Observation::fraction(kinds[stone].on_hills, self.tiles(stone)),
            );
        }
        let (widespread, at_sea) = (
            self.counts.widespread(self.map.continents.len()),
            plan.phase(Class::Luxury, Realm::Sea),
        );
        let on_land = plan.phase(Class::Luxury, Realm::Land);
        members(on_land & at_sea).for_each(|r| {
            sink.put(
                || chance("on_several_continents", self.resource(r)),
                count((widespread >> r & 1) as u32),
            )
        });
        sink.put(
            || chance("on_several_continents", "other_land_luxuries"),
            count((widespread & on_land & !at_sea != 0).into()),
        );
    }

    fn quotas(&self, sink: &mut impl Sink) {
        let (plan, quotas) = (self.plan, &self.placement.quotas);
        let describe = |subject: Name| Metric::new("quota", subject, "tiles", Estimator::Mean);
        for (class, realm) in [
            (Class::Luxury, Realm::Land),
            (Class::Strategic, Realm::Land),
            (Class::Bonus, Realm::Land),
            (Class::Bonus, Realm::Sea),
        ] {
            let total = members(plan.phase(class, realm))
                .fold(0.0, |sum, r| sum + quotas[r][realm as usize]);
            sink.put(|| describe(name((class, Some(realm)))), Observation::real(total));
        }
        let picked = plan.phase(Class::Luxury, Realm::Land)
            | plan.phase(Class::Strategic, Realm::Land)
            | plan.of_class(Class::Bonus);
        members(picked).for_each(|r| {
            sink.put(
                || describe(self.resource(r).into()),
                Observation::real(quotas[r][0] + quotas[r][1]),
            )
        });
    }

    fn continents(&self, sink: &mut impl Sink) {
        for (continent, label) in self.map.continents.iter().enumerate() {
            let tiles = self.counts.on_continent(continent);
            let describe =
                |what: &str| counted("continent_count", format!("{label}/{what}"), "tiles");
            for &class in Class::ALL {
                sink.put(
                    || describe(class.name()),
                    count(members(self.plan.of_class(class)).map(|r| tiles[r]).sum()),
                );
            }
            self.plan
                .resources
                .iter()
                .zip(tiles)
                .for_each(|((name, _), &tiles)| sink.put(|| describe(name), count(tiles)));
        }
    }
}
