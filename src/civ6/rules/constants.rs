//! The numbers and switches of resource placement.

use schemars::JsonSchema;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::input::{Real, Whole};

/// Kinds by sea richness, then by map size.
type SeaKinds = [[Whole<0, 128>; 6]; 4];

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
pub struct Constants {
    /// The standard abundance t, in percent.
    pub abundance: Whole<0, 1000>,
    /// Sparse is t minus this, abundant t plus this.
    pub abundance_step: Whole<0, 1000>,
    /// Random is t plus or minus up to this.
    pub abundance_spread: Whole<0, 1000>,
    pub luxury_percent: Real<0, 100>,
    pub strategic_percent: Real<0, 100>,
    pub luxuries_per_continent: Whole<1, 128>,
    /// A tile with a resources beside it scores 500 / ((a + 1) x divisor) + rand(100).
    pub luxury_divisor: Divisor,
    pub strategic_divisor: ByAbundance,
    pub bonus_divisor: Divisor,
    pub sea_luxury_quota_divisor: Divisor,
    pub sea_strategic_quota_divisor: Divisor,
    /// Divides the sea roll.
    pub sea_luxury_density: ByAbundance,
    pub sea_strategic_density: ByAbundance,
    /// A row for each sea richness, a column for each map size.
    pub sea_luxury_kinds: SeaKinds,
    pub sea_strategic_kinds: SeaKinds,
    /// Scarce, average and plentiful continents to deal out, on maps of 1, 2, ... continents.
    pub continent_weights: Vec<[Whole<0, 255>; 3]>,
    /// How far scarce and plentiful lie from a weight of 1.
    pub weight_percent: Real<0, 100>,
    /// Generated maps have reefs, volcanoes, fissures, and floodplains outside deserts.
    pub expansion_features: bool,
    pub refuse_crowded_tiles: bool,
    pub random_order: bool,
    pub spend_unplaceable_luxuries: bool,
    pub weigh_continents: bool,
    pub sea_luxury_frequency_counts: bool,
    pub rotate_sea_kinds: bool,
    pub sea_quota_overshoots: bool,
    pub at_least_one: bool,
    pub land_luxuries_avoid_ice: bool,
    pub inland_sea_differs: bool,
    pub sea_tie_places: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Divisor(#[schemars(range(min = 0.001, max = 1e6))] pub f64);

impl<'de> Deserialize<'de> for Divisor {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match f64::deserialize(deserializer)? {
            divisor if (0.001..=1e6).contains(&divisor) => Ok(Self(divisor)),
            divisor => Err(D::Error::custom(format!(
                "{divisor} is out of range: it must be from 0.001 to 1000000"
            ))),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
pub struct ByAbundance {
    sparse: Divisor,
    standard: Divisor,
    abundant: Divisor,
}

impl Constants {
    /// The value for a map whose abundance came out as `t`.
    pub fn at(&self, values: ByAbundance, t: i32) -> f64 {
        match t.cmp(&self.abundance.0) {
            std::cmp::Ordering::Less => values.sparse.0,
            std::cmp::Ordering::Equal => values.standard.0,
            std::cmp::Ordering::Greater => values.abundant.0,
        }
    }

    pub fn bonus_percent(&self) -> f64 {
        100.0 - self.strategic_percent.0 - self.luxury_percent.0
    }

    /// The dotted keys whose values differ from those in `before`.
    pub fn keys_changed_from(&self, before: &Self) -> Vec<String> {
        let json = |constants| serde_json::to_value(constants).unwrap_or_default();
        if self == before { Vec::new() } else { differing(&json(before), &json(self)) }
    }
}

fn differing(before: &Value, after: &Value) -> Vec<String> {
    let mut keys = Vec::new();
    for (key, value) in after.as_object().into_iter().flatten() {
        if value.is_object() {
            keys.extend(
                differing(&before[key], value).iter().map(|inner| format!("{key}.{inner}")),
            );
        } else if before[key] != *value {
            keys.push(key.clone());
        }
    }
    keys
}
