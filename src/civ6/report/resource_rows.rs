//! The rows about a map's resources.

use super::counts::{ClassCounts, Counts};
use super::outlook::Outlook;
use super::sink::{Sink, chance, count, counted, share};
use crate::civ6::place::{Placement, members};
use crate::civ6::vocabulary::Class::{self, Bonus, Luxury, Strategic};
use crate::civ6::vocabulary::Realm::{self, Land, Sea};
use crate::civ6::vocabulary::{Climate, Relief, Terrain};
use crate::input::Word;
use crate::stats::{Estimator, Metric, Name, Observation};

/// A class on land tiles, on sea tiles, or (`None`) on both.
type Subject = (Class, Option<Realm>);

fn name((class, realm): Subject) -> Name {
    match realm {
        None => class.name().into(),
        Some(realm) => format!("{class}_{}", realm.name()).into(),
    }
}

fn subjects() -> impl Iterator<Item = Subject> {
    Class::ALL.iter().flat_map(|&class| [(class, Some(Land)), (class, Some(Sea)), (class, None)])
}

/// What those rows are read from.
pub struct ResourceRows<'a> {
    pub outlook: Outlook<'a>,
    pub placement: &'a Placement,
    pub counts: &'a Counts,
}

impl ResourceRows<'_> {
    pub fn walk(&self, sink: &mut impl Sink) {
        self.totals(sink);
        self.densities(sink);
        self.neighbours(sink);
        self.strategic_rates(sink);
        self.luxury_kinds(sink);
        self.places(sink);
        if self.were_placed() {
            self.quotas(sink);
        }
        if let Some(file) = self.outlook.case.source.file() {
            self.continents(&file.map.continents, sink);
        }
    }

    /// An author's resources went through no phases.
    fn were_placed(&self) -> bool {
        !self.outlook.case.source.keeps_resources()
    }

    fn resource(&self, resource: usize) -> String {
        self.outlook.plan.name(resource).to_owned()
    }

    fn sum(&self, (class, realm): Subject, field: impl Fn(&ClassCounts) -> u32) -> u32 {
        let by_realm = &self.counts.classes[class as usize];
        match realm {
            Some(realm) => field(&by_realm[realm as usize]),
            None => by_realm.iter().map(field).sum(),
        }
    }

    fn class_tiles(&self, subject: Subject) -> u32 {
        self.sum(subject, |counts| counts.tiles)
    }

    /// A luxury that fits nowhere on its continent takes its whole quota out of the class.
    fn class_bunch(&self, (class, realm): Subject) -> f64 {
        let plan = self.outlook.plan;
        let kinds = realm.map_or(plan.of_class(class), |realm| plan.phase(class, realm));
        members(kinds).map(|resource| self.outlook.bunch(resource)).fold(1.0, f64::max)
    }

    fn is_class_impossible(&self, (class, _): Subject) -> bool {
        members(self.outlook.plan.of_class(class))
            .all(|resource| self.outlook.is_impossible(resource))
    }

    fn totals(&self, sink: &mut impl Sink) {
        let outlook = &self.outlook;
        for subject in subjects() {
            let describe = || {
                let metric = counted("class_count", name(subject), "tiles");
                metric
                    .certain_if(self.is_class_impossible(subject))
                    .in_bunches_of(self.class_bunch(subject))
            };
            sink.put(describe, count(self.class_tiles(subject)));
        }
        let describe = |resource| {
            let metric = counted("count", self.resource(resource), "tiles");
            metric
                .certain_if(outlook.is_impossible(resource))
                .in_bunches_of(outlook.bunch(resource))
        };
        sink.put_each(&self.counts.tiles, describe, count);
        let describe = |resource| {
            chance("presence", self.resource(resource)).certain_if(outlook.is_impossible(resource))
        };
        sink.put_each(&self.counts.tiles, describe, |tiles| count((tiles > 0).into()));
        if self.were_placed() {
            sink.put(
                || counted("duplicates_removed", "bonus", "tiles"),
                count(self.placement.duplicates_removed),
            );
        }
    }

    fn densities(&self, sink: &mut impl Sink) {
        let outlook = &self.outlook;
        let land = outlook.sites.census.land;
        let per_tile = 100.0 / f64::from(land);
        let density = |tiles: u32| {
            if land == 0 {
                Observation::default()
            } else {
                Observation::real(f64::from(tiles) * per_tile)
            }
        };
        let describe = |subject: Name, bunch: f64, is_impossible: bool| {
            Metric::new("count_per_100_land", subject, "tiles per 100 land tiles", Estimator::Mean)
                .certain_if(is_impossible)
                .in_bunches_of(100.0 * bunch / outlook.land())
        };
        for subject in subjects() {
            let describe = || {
                describe(
                    name(subject),
                    self.class_bunch(subject),
                    self.is_class_impossible(subject),
                )
            };
            sink.put(describe, density(self.class_tiles(subject)));
        }
        let describe = |resource| {
            describe(
                self.resource(resource).into(),
                outlook.bunch(resource),
                outlook.is_impossible(resource),
            )
        };
        sink.put_each(&self.counts.tiles, describe, density);
    }

    fn neighbours(&self, sink: &mut impl Sink) {
        let mut put_share = |metric, subject, field: fn(&ClassCounts) -> u32| {
            let value = Observation::fraction(self.sum(subject, field), self.class_tiles(subject));
            sink.put(|| share(metric, name(subject)), value);
        };
        for subject in [(Strategic, None), (Strategic, Some(Land)), (Bonus, None)] {
            put_share("adjacent_to_luxury_share", subject, |counts| counts.beside_luxury);
        }
        put_share("adjacent_to_strategic_share", (Bonus, None), |counts| counts.beside_strategic);
        for realm in Realm::BOTH {
            for &class in Class::ALL {
                put_share("adjacent_to_own_kind_share", (class, Some(realm)), |counts| {
                    counts.beside_own_kind
                });
            }
        }
        let beside_two = self.sum((Strategic, None), |counts| counts.beside_two_luxuries);
        sink.put(|| counted("beside_two_luxuries_count", "strategic", "tiles"), count(beside_two));
    }

    fn strategic_rates(&self, sink: &mut impl Sink) {
        let Counts { strategic_hits, strategic_sites, .. } = self.counts;
        let apart = Observation::fraction(strategic_hits[0], strategic_sites[0]);
        let beside = Observation::fraction(strategic_hits[1], strategic_sites[1]);
        sink.put(|| share("strategic_rate", "no_luxury_neighbour"), apart);
        sink.put(|| share("strategic_rate", "one_luxury_neighbour"), beside);
        let ratio =
            Observation { amount: beside.amount * apart.base, base: apart.amount * beside.base };
        let describe = || {
            Metric::new("strategic_rate_ratio", "one_luxury_neighbour", "ratio", Estimator::Ratio)
                .never_under(0.0)
        };
        sink.put(describe, ratio);
    }

    fn luxury_kinds(&self, sink: &mut impl Sink) {
        let luxuries = self.outlook.plan.all_of_class(Luxury);
        for realm in Realm::BOTH {
            let kinds = self.counts.kinds_in(realm, luxuries);
            sink.put(|| counted("luxury_kinds", realm.name(), "kinds"), count(kinds));
        }
        if self.were_placed() {
            let [high, low] = self.placement.sea_luxuries;
            for (subject, kinds) in
                [("high_only", high & !low), ("low_only", low & !high), ("both", high & low)]
            {
                sink.put(
                    || counted("sea_luxury_kinds_by_band", subject, "kinds"),
                    count(kinds.count_ones()),
                );
            }
        }
    }

    /// The share of a resource's tiles whose terrain passes a test.
    fn share_on(&self, resource: usize, test: impl Fn(Terrain) -> bool) -> Observation {
        let tiles = self.counts.tiles_on(&self.placement.board, resource, test);
        Observation::fraction(tiles, self.counts.tiles[resource])
    }

    fn places(&self, sink: &mut impl Sink) {
        let plan = self.outlook.plan;
        for subject in [(Luxury, Some(Sea)), (Bonus, None)] {
            let in_west = self.sum(subject, |counts| counts.in_west);
            sink.put(|| counted("west_half_count", name(subject), "tiles"), count(in_west));
        }
        if let Some(deer) = plan.find("deer") {
            let on_tundra =
                self.share_on(deer, |terrain| terrain.climate() == Some(Climate::Tundra));
            sink.put(|| share("terrain_share", "deer_on_tundra"), on_tundra);
        }
        if let Some(stone) = plan.find("stone") {
            let on_hills = self.share_on(stone, |terrain| terrain.relief() == Relief::Hills);
            sink.put(|| share("terrain_share", "stone_on_hills"), on_hills);
        }
        let on_land = plan.phase(Luxury, Land);
        let at_sea = plan.phase(Luxury, Sea);
        let widespread = self.counts.widespread(on_land);
        for resource in members(on_land & at_sea) {
            let is_widespread = widespread & 1 << resource != 0;
            sink.put(
                || chance("on_several_continents", self.resource(resource)),
                count(is_widespread.into()),
            );
        }
        let any_other = widespread & !at_sea != 0;
        sink.put(
            || chance("on_several_continents", "other_land_luxuries"),
            count(any_other.into()),
        );
    }

    fn quotas(&self, sink: &mut impl Sink) {
        let outlook = &self.outlook;
        let plan = outlook.plan;
        let quotas = &self.placement.quotas;
        let describe = |subject: Name, bunch: f64, is_certain: bool| {
            Metric::new("quota", subject, "tiles", Estimator::Mean)
                .certain_if(is_certain)
                .in_bunches_of(bunch)
        };
        for (class, realm) in [(Luxury, Land), (Strategic, Land), (Bonus, Land), (Bonus, Sea)] {
            let kinds = plan.phase(class, realm);
            let total =
                members(kinds).fold(0.0, |sum, resource| sum + quotas[resource][realm as usize]);
            let describe = || {
                describe(
                    name((class, Some(realm))),
                    1.0,
                    kinds == 0 || outlook.has_fixed_quota(class),
                )
            };
            sink.put(describe, Observation::real(total));
        }
        for resource in
            members(plan.phase(Luxury, Land) | plan.phase(Strategic, Land) | plan.of_class(Bonus))
        {
            let describe = || {
                let is_certain =
                    plan.class(resource) == Strategic && outlook.has_fixed_quota(Strategic);
                describe(self.resource(resource).into(), outlook.bunch(resource), is_certain)
            };
            sink.put(describe, Observation::real(quotas[resource][0] + quotas[resource][1]));
        }
    }

    fn continents(&self, labels: &[String], sink: &mut impl Sink) {
        let outlook = &self.outlook;
        let plan = outlook.plan;
        for (continent, label) in labels.iter().enumerate() {
            let by_resource = self.counts.on_continent(continent);
            let tiles = |resource: usize| by_resource[resource];
            let describe =
                |what: &str| counted("continent_count", format!("{label}/{what}"), "tiles");
            for &class in Class::ALL {
                sink.put(
                    || describe(class.name()).in_bunches_of(self.class_bunch((class, Some(Land)))),
                    count(members(plan.all_of_class(class)).map(tiles).sum()),
                );
            }
            let describe = |resource| {
                let metric = describe(plan.name(resource));
                metric
                    .certain_if(outlook.is_impossible(resource))
                    .in_bunches_of(outlook.bunch(resource))
            };
            sink.put_each(by_resource, describe, count);
        }
    }
}
