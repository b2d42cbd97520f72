//! The rows about starts. Each map gives one value: the mean over its civilizations.

use super::outlook::Outlook;
use super::sink::{Sink, count, counted};
use super::start_counts::{Holding, Nearby, StartCounts};
use crate::civ6::place::ResourceSet;
use crate::civ6::starts::StartOptions;
use crate::civ6::vocabulary::{Class, Player, Starts};
use crate::input::Word;
use crate::stats::{Estimator, Metric, Name, Observation};

impl Holding {
    fn subject(self) -> &'static str {
        match self {
            Self::Tiles(class) => class.name(),
            Self::LuxuryKinds => "luxury_kinds",
            Self::AllTiles => "all",
        }
    }

    fn unit(self) -> &'static str {
        if self == Self::LuxuryKinds { "kinds" } else { "tiles" }
    }
}

fn share_of_starts(metric: &'static str, subject: impl Into<Name>) -> Metric {
    Metric::new(metric, subject, "share of starts", Estimator::MeanShare)
}

pub fn start_rows(
    outlook: Outlook<'_>,
    options: &StartOptions,
    counts: &StartCounts,
    sink: &mut impl Sink,
) {
    let [within_2, within_3] = &counts.nearby;
    presence(outlook, "start_presence_2", within_2, sink);
    tiles(outlook, "start_count_2", within_2, sink);
    presence(outlook, "start_presence_3", within_3, sink);
    tiles(outlook, "start_count_3", within_3, sink);

    let authors = |player| outlook.case.source.file().map_or(0, |file| file.starts_for(player));
    let are_authors = authors(Player::Civilization) > 0;
    let shares = [
        ("fresh_water", counts.fresh),
        ("sea_coast", counts.by_the_sea),
        ("fallback", counts.fallbacks),
    ];
    for (subject, starts) in shares {
        let describe = || share_of_starts("start_share", subject).certain_if(are_authors);
        sink.put(describe, Observation::fraction(starts, counts.civilizations));
    }
    for &class in Class::ALL {
        let describe = || {
            let can_change = match outlook.plan.options.starts {
                _ if !options.adjusts_resources => false,
                Starts::Standard => class == Class::Bonus,
                Starts::Balanced => true,
                Starts::Legendary => class != Class::Luxury,
            };
            // A ratio, to one map each, is the estimate that may be negative.
            Metric::new("start_change", class.name(), "tiles", Estimator::Ratio)
                .certain_if(!can_change)
                .in_bunches_of(1.0)
        };
        sink.put(describe, Observation::ratio(counts.change[class as usize].into(), 1));
    }
    for (holding, by_start) in Holding::ALL.into_iter().zip(&within_3.holdings) {
        let gap = by_start
            .iter()
            .max()
            .zip(by_start.iter().min())
            .map_or(0, |(best, worst)| best - worst);
        sink.put(|| counted("start_gap", holding.subject(), holding.unit()), count(gap));
    }
    let players = [
        ("civilizations", Player::Civilization, options.civilizations, counts.civilizations),
        ("city_states", Player::CityState, options.city_states, counts.city_states),
    ];
    for (subject, player, to_choose, placed) in players {
        let missing = (to_choose + authors(player)) as u32 - placed;
        sink.put(
            || counted("starts_missing", subject, "starts").certain_if(to_choose == 0),
            count(missing),
        );
    }
}

fn presence(outlook: Outlook<'_>, metric: &'static str, nearby: &Nearby, sink: &mut impl Sink) {
    let plan = outlook.plan;
    let of_starts = |starts: u32| Observation::fraction(starts, nearby.kinds.len() as u32);
    for (resource, &starts) in nearby.starts_with.iter().enumerate() {
        let describe = || {
            share_of_starts(metric, plan.name(resource).to_owned())
                .certain_if(outlook.is_impossible(resource))
        };
        sink.put(describe, of_starts(starts));
    }
    for &class in Class::ALL {
        let starts = nearby.starts_where(|kinds| kinds & plan.all_of_class(class) != 0);
        sink.put(|| share_of_starts(metric, class.name()), of_starts(starts));
    }
    if let (Some(horses), Some(iron)) = (plan.find("horses"), plan.find("iron")) {
        let both: ResourceSet = 1 << horses | 1 << iron;
        let with_both = nearby.starts_where(|kinds| kinds & both == both);
        let with_either = nearby.starts_where(|kinds| kinds & both != 0);
        sink.put(|| share_of_starts(metric, "horses_and_iron"), of_starts(with_both));
        sink.put(|| share_of_starts(metric, "horses_or_iron"), of_starts(with_either));
    }
}

fn tiles(outlook: Outlook<'_>, metric: &'static str, nearby: &Nearby, sink: &mut impl Sink) {
    let per_start = |tiles: u32| Observation::fraction(tiles, nearby.kinds.len() as u32);
    let describe = |subject: Name, unit| {
        let chosen = outlook.case.starts.map_or(0, |starts| starts.civilizations);
        let authors =
            outlook.case.source.file().map_or(0, |file| file.starts_for(Player::Civilization));
        // One turn of chance brings a tile or two to one start.
        Metric::new(metric, subject, unit, Estimator::Mean)
            .in_bunches_of(2.0 / (chosen + authors) as f64)
    };
    for (resource, &tiles) in nearby.tiles.iter().enumerate() {
        let describe = || {
            let metric = describe(outlook.plan.name(resource).to_owned().into(), "tiles per start");
            metric.certain_if(outlook.is_impossible(resource))
        };
        sink.put(describe, per_start(tiles));
    }
    for (holding, by_start) in Holding::ALL.into_iter().zip(&nearby.holdings) {
        let unit =
            if holding == Holding::LuxuryKinds { "kinds per start" } else { "tiles per start" };
        sink.put(|| describe(holding.subject().into(), unit), per_start(by_start.iter().sum()));
    }
}
