//! The rows about an item: how many drop in an hour, and the waits.

use super::measure::{Measure, WORTH_UNITS};
use super::row_names::{MetricName, WAITS};
use crate::input::{Ticks, Word};
use crate::stats::{Estimator, Metric};
use crate::terraria::drops::Drop;
use crate::terraria::exact::{DropOdds, PossibleSpawns, Source, SteadyState};
use crate::terraria::game::NpcTypeId;

/// A value for each NPC type.
type Worths = Vec<(NpcTypeId, f64)>;

/// The largest worth, and each in [`WORTH_UNITS`] of that.
fn in_units(worths: &Worths) -> (f64, Worths) {
    let largest = worths.iter().map(|&(_, worth)| worth).reduce(f64::max).unwrap_or(1.0);
    (largest, worths.iter().map(|&(npc, worth)| (npc, WORTH_UNITS * (worth / largest))).collect())
}

pub fn drop_rows(
    drop: &Drop,
    odds: &DropOdds,
    possible: &PossibleSpawns<'_>,
    steady: &SteadyState<'_>,
) -> Vec<(Metric, Measure)> {
    let ticks_an_hour = Ticks::HOUR.0 as f64;
    let plays_an_hour = ticks_an_hour / possible.case.duration.0 as f64;
    let exact_hourly = |worths: &Worths, count: fn(&Source<'_>, NpcTypeId) -> f64| {
        let each = |source: &Source<'_>| {
            worths.iter().fold(0.0, |sum, &(npc, worth)| sum + worth * count(source, npc))
        };
        steady.spawned_per_tick(each).map(|per_tick| ticks_an_hour * per_tick)
    };

    let (most_items, units) = in_units(&odds.items_per_npc);
    let gives_any = |id| odds.items_per_npc.iter().any(|&(npc, _)| npc == id);
    let estimator = Estimator::Count { event_size: WORTH_UNITS };
    let rate = Metric::new(MetricName::Drops.name(), drop.name.clone(), "per hour", estimator)
        .in_bunches_of(possible.largest_group(gives_any) as f64)
        .scaled(plays_an_hour * most_items / WORTH_UNITS)
        .with_exact(exact_hourly(&odds.items_per_npc, |source, npc| source.each.npcs_of(&[npc])));
    let mut rows = vec![(rate, Measure::WorthOfNpcs(units))];

    // A wait follows the spawns that give at least one item, however many NPCs they bring.
    let (best_chance, units) = in_units(&odds.chance_per_spawn);
    let giving_hourly =
        exact_hourly(&odds.chance_per_spawn, |source, npc| source.each.led_by(&[npc]));
    for (name, chance) in WAITS {
        let gaps = odds.amounts.gaps_until(drop.count, chance);
        let times_the_first = gaps / odds.amounts.gaps_until(1, chance);
        let estimator = Estimator::Wait { chance, event_size: WORTH_UNITS };
        let wait = Metric::new(name.name(), drop.name.clone(), "hours", estimator)
            .scaled(plays_an_hour * best_chance / WORTH_UNITS / times_the_first)
            .with_exact(giving_hourly.filter(|&rate| rate > 0.0).map(|rate| gaps / rate));
        rows.push((wait, Measure::WorthOfSpawns(units.clone())));
    }
    rows
}
