//! Changes to the rules that cannot affect the result, which a modder would want to hear of.

use crate::civ6::case::Case;
use crate::civ6::place::Plan;
use crate::civ6::rules::{Resource, RuleSet};
use crate::civ6::vocabulary::{Abundance, Class, Feature};
use crate::civ6::warning::{Obstacle, Unused, Warning};
use crate::input::Word;

/// A warning for each way in which the rules of `case` differ from `base` to no effect.
pub fn unused_changes(base: &RuleSet, case: &Case) -> Vec<Warning> {
    let plan = &case.plan();
    let mut warnings = Vec::new();
    for (name, changed) in case.resources.iter() {
        let original = base.resources.get(name);
        if original == Some(changed) {
            continue;
        }
        if plan.options.admits(changed)
            && let Some(obstacle) = obstacle(changed, original.is_none())
        {
            warnings.push(Warning::Unplaceable { resource: name.clone(), obstacle });
        }
        let Some(original) = original else { continue };
        for (field, reason) in unused_fields(original, changed, plan) {
            warnings
                .push(Warning::UnusedChange { key: format!("resources.{name}{field}"), reason });
        }
    }
    for key in case.constants.keys_changed_from(&base.constants) {
        if let Some(reason) = unused_constant(&key, plan) {
            warnings.push(Warning::UnusedChange { key: format!("constants.{key}"), reason });
        }
    }
    warnings
}

fn obstacle(resource: &Resource, is_new: bool) -> Option<Obstacle> {
    let on_land = resource.frequency.0 > 0.0;
    let at_sea = resource.sea_frequency.0 > 0.0;
    let suits_any = !resource.valid_terrains.is_empty() || !resource.valid_features.is_empty();
    let suits_water = resource.valid_terrains.iter().any(|terrain| terrain.is_water())
        || resource
            .valid_features
            .iter()
            .any(|feature| matches!(feature, Feature::Reef | Feature::Ice));
    if !on_land && !at_sea {
        is_new.then_some(Obstacle::NoFrequency)
    } else if resource.no_river && resource.requires_river {
        Some(Obstacle::RiverFlagsClash)
    } else if !suits_any {
        Some(Obstacle::SuitsNoGround)
    } else {
        (at_sea && !suits_water).then_some(Obstacle::SuitsNoWater)
    }
}

/// Each field with its dot, or an empty one for the whole resource.
fn unused_fields(
    original: &Resource,
    changed: &Resource,
    plan: &Plan,
) -> Vec<(&'static str, Unused)> {
    if !plan.options.admits(original) && !plan.options.admits(changed) {
        return vec![("", Unused::NotInGame)];
    }
    let only_scales = |before: f64, after: f64| {
        original.class == changed.class && before != after && before > 0.0 && after > 0.0
    };
    let sea_ignores_frequency = match changed.class {
        Class::Luxury => !plan.constants.sea_luxury_frequency_counts,
        Class::Strategic => true,
        Class::Bonus => false,
    };
    let mut fields = Vec::new();
    if changed.class == Class::Luxury && only_scales(original.frequency.0, changed.frequency.0) {
        fields.push((".frequency", Unused::LandFrequencyIsASwitch));
    }
    if sea_ignores_frequency && only_scales(original.sea_frequency.0, changed.sea_frequency.0) {
        fields.push((".sea_frequency", Unused::SeaFrequencyIsASwitch));
    }
    if original.sea_frequency != changed.sea_frequency
        && changed.class != Class::Bonus
        && plan.sea_kinds(changed.class) == 0
    {
        fields.push((".sea_frequency", Unused::NoSeaPhase));
    }
    fields
}

fn unused_constant(key: &str, plan: &Plan) -> Option<Unused> {
    let abundance = plan.options.abundance;
    let is_for_another_abundance = key
        .split_once('.')
        .is_some_and(|(_, level)| abundance != Abundance::Random && level != abundance.name());
    let lacks_sea_phase = |class: Class| {
        key.starts_with(&format!("sea_{class}_"))
            && !key.ends_with("kinds")
            && plan.sea_kinds(class) == 0
    };
    match key {
        _ if is_for_another_abundance => Some(Unused::OtherAbundance),
        _ if lacks_sea_phase(Class::Luxury) || lacks_sea_phase(Class::Strategic) => {
            Some(Unused::NoSeaPhase)
        }
        "abundance_step" if matches!(abundance, Abundance::Standard | Abundance::Random) => {
            Some(Unused::NeitherSparseNorAbundant)
        }
        "abundance_spread" if abundance != Abundance::Random => Some(Unused::AbundanceNotRandom),
        "continent_weights" | "weight_percent" if !plan.deals_weights() => Some(Unused::NoWeights),
        "weight_percent" if plan.constants.weights_are_even() => Some(Unused::EvenWeights),
        _ => None,
    }
}
