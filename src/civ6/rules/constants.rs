//! The numbers and switches of resource placement.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::input::{Percent, Whole, WholePercent};

/// Kinds by sea richness, then by map size.
type SeaKinds = [[Whole<0, 128>; 6]; 4];

/// The numbers of the placement script, and a switch for each place where a published account differs.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Constants {
    /// The standard abundance t, in percent.
    pub abundance: WholePercent<0, 1000>,
    /// Sparse is t minus this, abundant t plus this.
    pub abundance_step: WholePercent<0, 1000>,
    /// Random is t plus or minus up to this.
    pub abundance_spread: WholePercent<0, 1000>,
    pub luxury_percent: Percent<0, 100>,
    pub strategic_percent: Percent<0, 100>,
    pub luxuries_per_continent: Whole<1, 128>,
    /// A tile with a resources beside it scores 500 / ((a + 1) x divisor) + rand(100).
    pub luxury_divisor: Divisor,
    pub strategic_divisor: ByAbundance<Divisor>,
    pub bonus_divisor: Divisor,
    pub sea_luxury_quota_divisor: Divisor,
    pub sea_strategic_quota_divisor: Divisor,
    /// Divides the sea roll.
    pub sea_luxury_density: ByAbundance<Divisor>,
    pub sea_strategic_density: ByAbundance<Divisor>,
    /// A row for each sea richness, a column for each map size.
    pub sea_luxury_kinds: SeaKinds,
    pub sea_strategic_kinds: SeaKinds,
    /// Scarce, average and plentiful continents to deal out, on maps of 1, 2, ... continents.
    pub continent_weights: Vec<[Whole<0, 255>; 3]>,
    /// How far scarce and plentiful lie from a weight of 1.
    pub weight_percent: Percent<0, 100>,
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

/// A number that the script divides by.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Divisor(#[cfg_attr(test, schemars(range(min = 0.001, max = 1e6)))] pub f64);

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

/// A value for maps with less than the standard abundance, with exactly that, and with more.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ByAbundance<T> {
    sparse: T,
    standard: T,
    abundant: T,
}

impl<T> ByAbundance<T> {
    pub fn map<U>(self, change: impl Fn(T) -> U) -> ByAbundance<U> {
        let Self { sparse, standard, abundant } = self;
        ByAbundance {
            sparse: change(sparse),
            standard: change(standard),
            abundant: change(abundant),
        }
    }
}

impl Constants {
    /// The value for a map whose abundance came out as `t`.
    pub fn at<'a, T>(&self, values: &'a ByAbundance<T>, t: i32) -> &'a T {
        match t.cmp(&self.abundance.0) {
            std::cmp::Ordering::Less => &values.sparse,
            std::cmp::Ordering::Equal => &values.standard,
            std::cmp::Ordering::Greater => &values.abundant,
        }
    }

    /// Whether no continent is ever dealt a weight other than 1.
    pub fn weights_are_even(&self) -> bool {
        self.continent_weights.iter().all(|[scarce, _, plentiful]| scarce.0 + plentiful.0 == 0)
    }

    /// The share of t that luxuries and strategics leave.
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
