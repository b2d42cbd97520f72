//! Terraria's rules as data: the rule sets, and how one extends another.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::input::{
    Format, Fraction, Loader, Node, Origin, Real, Result, Whole, Word, same_word, unknown, words,
};
use crate::terraria::conditions::Condition;
use crate::terraria::game::{Kind, Scope};
use crate::terraria::rate::Change;

/// Names and texts; the first is the default.
pub const BUILT_IN: &[(&str, &str)] = &[
    ("1.4.4", include_str!("data/1.4.4.toml")),
    ("1.3.5", include_str!("data/1.3.5.toml")),
    ("1.3.5-as-published", include_str!("data/1.3.5-as-published.toml")),
    ("old-console", include_str!("data/old-console.toml")),
];

const MAX_ROWS: usize = 500;

words! {
    enum ThisGame { Terraria = "terraria" }
}

#[derive(Debug)]
pub struct Rules {
    pub version: Version,
    pub steps: Vec<(Step, Origin)>,
    pub towns: Vec<(Town, Origin)>,
}

/// Everything in a rule set but its two ordered tables.
#[derive(Debug, Deserialize)]
pub struct Version {
    #[serde(rename = "format")]
    _format: Format,
    #[serde(rename = "rule_set")]
    _game: ThisGame,
    /// Said beside every result.
    pub caveat: Option<String>,
    /// The newest save format of this version of the game.
    pub world_format: Whole<0, 100_000>,
    pub measured_pools: bool,
    /// What a scenario may not switch on.
    pub lacks: Vec<Condition>,
    pub npc_limit: Whole<1, 1000>,
    /// Any of these switches the town rule off.
    pub town_rule_off: Vec<Condition>,
    pub search: Search,
    scope: IndexMap<Scope, Reach>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Search {
    pub tries: Whole<1, 1000>,
    /// Otherwise a try falls to the bottom of the world.
    pub floor_within_reach: bool,
    pub pillar_ignores_walls: bool,
    pub mowed_grass_rejects: Fraction,
}

/// In tiles from the player.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Reach {
    pub reach_x: Whole<1, 500>,
    pub reach_y: Whole<1, 500>,
    pub safe_x: Whole<0, 500>,
    pub safe_y: Whole<0, 500>,
}

#[derive(Debug, Deserialize)]
pub struct Step {
    pub id: String,
    /// Of the steps in a group, only the first that matches applies.
    pub group: Option<String>,
    #[serde(default)]
    pub when: Vec<Condition>,
    /// A share of the cap as it stands at this step.
    pub slots_under: Option<Real<0, 100>>,
    #[serde(default)]
    pub rate: Change,
    #[serde(default)]
    pub cap: Change,
}

#[derive(Debug, Deserialize)]
pub struct Town {
    pub id: String,
    #[serde(default)]
    pub when: Vec<Condition>,
    pub branches: Vec<TownBranch>,
}

#[derive(Debug, Deserialize)]
pub struct TownBranch {
    pub chance: Fraction,
    pub kind: Kind,
    #[serde(default)]
    pub rate: Change,
    #[serde(default)]
    pub cap: Change,
}

impl Rules {
    /// The rule set that `document` names under `rules`.
    pub fn load(document: &Node, loader: &Loader<'_>) -> Result<Arc<Self>> {
        loader.rule_set(document, BUILT_IN, Self::from_lineage)
    }

    fn from_lineage(lineage: &[Arc<Node>]) -> Result<Self> {
        let mut merged = Node::empty_table(&lineage[0].origin);
        let (mut steps, mut towns) = (Vec::new(), Vec::new());
        for file in lineage {
            merged.overlay(file);
            amend(&mut steps, file, "step")?;
            amend(&mut towns, file, "town")?;
        }
        let rules = Self {
            version: merged.read_beside(&["extends", "step", "town"])?,
            steps: read_rows(&steps, "step")?,
            towns: read_rows(&towns, "town")?,
        };
        if let Some(scope) =
            Scope::ALL.iter().find(|scope| !rules.version.scope.contains_key(*scope))
        {
            return Err(merged.error_at("scope", format!("the ranges for `{scope}` are missing")));
        }
        for (town, origin) in &rules.towns {
            let total: f64 = town.branches.iter().map(|branch| branch.chance.value()).sum();
            if (total - 1.0).abs() > 1e-9 {
                return Err(origin
                    .error(format!("the chances of `{}` add up to {total}, not 1", town.id))
                    .under("town.branches"));
            }
        }
        Ok(rules)
    }

    pub fn reach(&self, scope: Scope) -> Reach {
        self.version.scope[&scope]
    }
}

/// Applies a file's `[[step]]` or `[[town]]` rows. A known id changes the keys given; `before` and
/// `after` place a row, which otherwise stays or goes last; `remove` deletes it.
fn amend(rows: &mut Vec<Node>, file: &Node, table: &str) -> Result<()> {
    fn id_of(row: &Node) -> &str {
        row.child("id").and_then(Node::as_text).unwrap_or_default()
    }
    let find = |rows: &[Node], id: &str| rows.iter().position(|row| same_word(id_of(row), id));
    for change in file.child(table).map_or(&[][..], Node::items) {
        let missing = |rows: &[Node], key: &str, id: &str| {
            change.error_at(key, unknown(table, id, rows.iter().map(id_of))).under(table)
        };
        let id = id_of(change);
        if id.is_empty() || rows.len() >= MAX_ROWS {
            return Err(change
                .origin
                .error(format!("each row needs an `id`, and there may be at most {MAX_ROWS}"))
                .under(table));
        }
        let known = find(rows, id);
        let removes = change.read_key("remove").map_err(|error| error.under(table))? == Some(true);
        // A row with no condition and no place is far more often a misspelt id than a new rule.
        if known.is_none()
            && (removes
                || ["when", "slots_under", "before", "after"]
                    .iter()
                    .all(|key| change.child(key).is_none()))
        {
            return Err(missing(rows, "id", id).noting("a new row needs `when`, which may be []"));
        }
        let mut row = known.map_or_else(|| change.clone(), |index| rows.remove(index));
        row.overlay(change);
        let mut place = known.unwrap_or(rows.len());
        for (key, offset) in [("before", 0), ("after", 1)] {
            if let Some(neighbour) =
                change.read_key::<String>(key).map_err(|error| error.under(table))?
            {
                place =
                    find(rows, &neighbour).ok_or_else(|| missing(rows, key, &neighbour))? + offset;
            }
        }
        if !removes {
            rows.insert(place, row);
        }
    }
    Ok(())
}

fn read_rows<T: DeserializeOwned>(rows: &[Node], table: &str) -> Result<Vec<(T, Origin)>> {
    let read =
        |row: &Node| Ok((row.read_beside(&["before", "after", "remove"])?, row.origin.clone()));
    rows.iter().map(read).collect::<Result<_>>().map_err(|error| error.under(table))
}
