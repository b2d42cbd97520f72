//! One resource, as a rule file or a table describes it.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::civ6::vocabulary::{Class, Feature, Terrain};
use crate::input::{Real, Whole, same_word};

/// A tile's eligibility is one bit for each resource.
pub const MAX_RESOURCES: usize = 128;

/// A rule set's resources by name, in the order of the results' rows.
pub type Resources = IndexMap<String, Resource>;

/// A row of the game's table of resources, with the ground that it suits.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Resource {
    pub class: Class,
    /// Its weight on land; 0 keeps it out of the land phase.
    #[serde(default)]
    pub frequency: Real<0, 1_000_000>,
    /// Its weight at sea; 0 keeps it out of the sea phase.
    #[serde(default)]
    pub sea_frequency: Real<0, 1_000_000>,
    /// For tiles without a feature.
    #[serde(default)]
    pub valid_terrains: Vec<Terrain>,
    #[serde(default)]
    pub valid_features: Vec<Feature>,
    #[serde(default = "yes")]
    pub lake_eligible: bool,
    #[serde(default)]
    pub adjacent_to_land: bool,
    /// Present only with `map.dlc`.
    #[serde(default)]
    pub later_dlc: bool,
    #[serde(default = "yes")]
    pub enabled: bool,
    #[serde(default)]
    pub name_zh: String,
    /// Never on a river's bank.
    #[serde(default)]
    pub no_river: bool,
    /// Only on a river's bank.
    #[serde(default)]
    pub requires_river: bool,
    /// What it adds to its tile when starts are chosen. Default: the game's value for its name, or
    /// else 8 for a luxury, 4 for a strategic and 2 for a bonus resource.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fertility: Option<Whole<0, 100>>,
}

impl Resource {
    /// Whether this is its Chinese name, in either script.
    pub fn is_called_in_chinese(&self, name: &str) -> bool {
        !name.is_empty() && (self.name_zh == name || self.name_zh == simplified(name))
    }
}

/// Whether a map file means this resource of the rules, which may be spelled as the game spells it.
pub fn is_named(in_rules: &str, in_file: &str) -> bool {
    let prefix = in_rules.get(..9).filter(|prefix| prefix.eq_ignore_ascii_case("resource_"));
    same_word(&in_rules[prefix.map_or(0, str::len)..], in_file)
}

/// Enough Traditional Chinese to spell every built-in resource.
pub fn simplified(name: &str) -> String {
    const TRADITIONAL: &str = "銅魚頭麥鑽銀鹽絲綢葉煙菸鯨鋁馬鐵鈾欖龜薰";
    const SIMPLIFIED: &str = "铜鱼头麦钻银盐丝绸叶烟烟鲸铝马铁铀榄龟熏";
    let simple = |c: char| {
        TRADITIONAL.chars().zip(SIMPLIFIED.chars()).find(|&(traditional, _)| traditional == c)
    };
    name.chars().map(|c| simple(c).map_or(c, |(_, simple)| simple)).collect()
}

fn yes() -> bool {
    true
}
