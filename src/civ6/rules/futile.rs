//! Changes to the rules that cannot affect the result, which a modder would want to hear of.

use serde_json::Value;

use super::{Constants, Resource, RuleSet};
use crate::civ6::plan::Plan;
use crate::civ6::settings::Settings;
use crate::civ6::vocabulary::{Abundance, Class, Feature};

/// A warning for each way in which `settings` differ from the rule set to no effect.
pub fn futile_changes(base: &RuleSet, settings: &Settings, plan: &Plan) -> Vec<String> {
    let warning =
        |key: String, why: &str| format!("Changing `{key}` cannot affect the result: {why}.");
    let mut warnings = Vec::new();
    for (name, changed) in &settings.resources {
        let original = base.resources.get(name);
        if original == Some(changed) {
            continue;
        }
        let obstacle = obstacle(changed, original.is_none()).filter(|_| plan.admits(changed));
        warnings.extend(obstacle.map(|obstacle| format!("`resources.{name}` {obstacle}.")));
        let Some(original) = original else { continue };
        warnings.extend(
            futile_for(original, changed, plan)
                .into_iter()
                .map(|(key, why)| warning(format!("resources.{name}{key}"), why)),
        );
    }
    warnings.extend(
        changed_constants(&base.constants, &settings.constants).into_iter().filter_map(|key| {
            unused(&key, plan).map(|why| warning(format!("constants.{key}"), why))
        }),
    );
    warnings
}

/// Why a resource cannot be placed where it is meant to be.
fn obstacle(resource: &Resource, is_new: bool) -> Option<&'static str> {
    let (on_land, at_sea) = (resource.frequency.0 > 0.0, resource.sea_frequency.0 > 0.0);
    let suits_any = !resource.valid_terrains.is_empty() || !resource.valid_features.is_empty();
    let suits_water = resource.valid_terrains.iter().any(|terrain| terrain.is_water())
        || resource
            .valid_features
            .iter()
            .any(|feature| matches!(feature, Feature::Reef | Feature::Ice));
    if !on_land && !at_sea {
        is_new.then_some("has no `frequency` or `sea_frequency`, so it is never placed")
    } else if !suits_any {
        Some(
            "has no `valid_terrains` or `valid_features`, so it is never placed, but it still takes its share from the others",
        )
    } else {
        (at_sea && !suits_water).then_some("has a `sea_frequency` but suits no water tile; it still takes its share from the others at sea")
    }
}

fn futile_for(
    original: &Resource,
    changed: &Resource,
    plan: &Plan,
) -> Vec<(&'static str, &'static str)> {
    if !plan.admits(original) && !plan.admits(changed) {
        return vec![("", "it is not in this game (see `map.dlc` and `enabled`)")];
    }
    let only_scales = |before: f64, after: f64| {
        original.class == changed.class && before != after && before > 0.0 && after > 0.0
    };
    let (on_land, at_sea) = (
        only_scales(original.frequency.0, changed.frequency.0),
        only_scales(original.sea_frequency.0, changed.sea_frequency.0),
    );
    let sea_ignores_it = changed.class == Class::Strategic
        || (changed.class == Class::Luxury && !plan.constants.sea_luxury_frequency_counts);
    let tests = [
        (
            on_land && changed.class == Class::Luxury,
            ".frequency",
            "on land a luxury's frequency only says whether it can appear",
        ),
        (
            at_sea && sea_ignores_it,
            ".sea_frequency",
            "here it only says whether the resource can appear at sea",
        ),
        (
            original.sea_frequency != changed.sea_frequency
                && changed.class != Class::Bonus
                && plan.sea_kinds(changed.class) == 0,
            ".sea_frequency",
            "this map has no such sea phase",
        ),
    ];
    tests.into_iter().filter(|test| test.0).map(|(_, key, why)| (key, why)).collect()
}

pub fn changed_constants(before: &Constants, after: &Constants) -> Vec<String> {
    let json = |constants| serde_json::to_value(constants).unwrap_or_default();
    if before == after { Vec::new() } else { differing(&json(before), &json(after)) }
}

/// The dotted keys whose values differ.
fn differing(before: &Value, after: &Value) -> Vec<String> {
    let changed =
        after.as_object().into_iter().flatten().filter(|(key, value)| before[key] != **value);
    let keys = |(key, value): (&String, &Value)| match value {
        Value::Object(_) => {
            differing(&before[key], value).iter().map(|inner| format!("{key}.{inner}")).collect()
        }
        _ => vec![key.clone()],
    };
    changed.flat_map(keys).collect()
}

fn unused(key: &str, plan: &Plan) -> Option<&'static str> {
    let abundance = plan.abundance;
    let is_for_another_abundance = key
        .split_once('.')
        .is_some_and(|(_, level)| abundance != Abundance::Random && level != abundance.to_string());
    let lacks_sea_phase = |class: Class| {
        key.starts_with(&format!("sea_{class}_"))
            && !key.ends_with("kinds")
            && plan.sea_kinds(class) == 0
    };
    let is_uniform = plan
        .constants
        .continent_weights
        .iter()
        .all(|[scarce, _, plentiful]| scarce.0 + plentiful.0 == 0);
    match key {
        _ if is_for_another_abundance => Some("this case has another abundance"),
        _ if lacks_sea_phase(Class::Luxury) || lacks_sea_phase(Class::Strategic) => {
            Some("this map has no such sea phase")
        }
        "abundance_step" if matches!(abundance, Abundance::Standard | Abundance::Random) => {
            Some("the abundance is neither sparse nor abundant")
        }
        "abundance_spread" if abundance != Abundance::Random => Some("the abundance is not random"),
        "continent_weights" | "weight_percent" if !plan.deals_weights() => {
            Some("every continent has weight 1 here")
        }
        "weight_percent" if is_uniform => {
            Some("no continent is scarce or plentiful under `continent_weights`")
        }
        _ => None,
    }
}
