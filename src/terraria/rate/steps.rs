//! The rows of the rate chain and the town rule, and how one rule file changes another's.

use std::sync::Arc;

use serde::Deserialize;
use serde::de::{DeserializeOwned, Deserializer, Error as _};

use super::change::Change;
use crate::input::{Fraction, InputError, Node, Origin, Real, Result, same_word, unknown};
use crate::terraria::conditions::{Condition, Names};
use crate::terraria::game::Kind;

const MAX_ROWS: usize = 500;

/// A 1-in-`rate` roll each tick while fewer than `cap` slots are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RateAndCap {
    pub rate: u32,
    pub cap: u32,
}

impl RateAndCap {
    /// The game's own, which a server can change.
    pub const USUAL_BASE: Self = Self { rate: 600, cap: 5 };
}

/// Reads a list of terms about the world and the player.
pub fn rate_condition<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Condition, D::Error> {
    Condition::parse(Vec::<String>::deserialize(deserializer)?, Names::Rate)
        .map_err(D::Error::custom)
}

/// One step of the rate chain.
#[derive(Debug, Deserialize)]
pub struct Step {
    pub id: String,
    /// Of the steps in a group, only the first that matches applies.
    pub group: Option<String>,
    #[serde(default, deserialize_with = "rate_condition")]
    pub when: Condition,
    /// A share of the cap as it stands at this step.
    pub slots_under: Option<Real<0, 100>>,
    #[serde(default)]
    pub rate: Change,
    #[serde(default)]
    pub cap: Change,
}

/// One row of the town rule. The first that fits draws one of its branches in every tick.
#[derive(Debug, Deserialize)]
pub struct Town {
    pub id: String,
    #[serde(default, deserialize_with = "rate_condition")]
    pub when: Condition,
    /// The chance that it keeps worms away. Default 1.
    pub no_worms: Option<Fraction>,
    pub branches: Vec<TownBranch>,
}

/// One outcome of a town row's draw, as it is written.
#[derive(Debug, Deserialize)]
pub struct TownBranch {
    pub chance: Fraction,
    pub kind: Kind,
    #[serde(default)]
    pub rate: Change,
    #[serde(default)]
    pub cap: Change,
}

/// With luck below 0, some ticks of each hostile branch have a further change.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct BadLuck {
    /// The chance in a tick at luck -1. Less bad luck gives less in proportion.
    pub chance: Fraction,
    pub rate: Change,
    pub cap: Change,
}

/// All that a rule set says about how often attempts are made.
#[derive(Debug)]
pub struct RateRules {
    /// What the step `base` sets. Hardmode's and the limits' changes are relative to it.
    pub base: RateAndCap,
    pub steps: Vec<(Step, Origin)>,
    pub towns: Vec<(Town, Origin)>,
    /// Any one of its terms switches the town rule off.
    pub town_rule_off: Condition,
    pub bad_luck: Option<BadLuck>,
}

impl RateRules {
    /// `lineage` is a rule file after all that it extends.
    pub fn new(
        lineage: &[Arc<Node>],
        town_rule_off: Condition,
        bad_luck: Option<BadLuck>,
    ) -> Result<Self> {
        let mut steps = read_rows::<Step>(lineage, "step")?;
        let mut towns = read_rows::<Town>(lineage, "town")?;
        let base = base_of(&steps);
        let settle = |id: &str, rate: &mut Change, cap: &mut Change, origin: &Origin| {
            *rate = rate.with_base(base.rate);
            *cap = cap.with_base(base.cap);
            if rate.is_zero() { Err(rate_under_one(id, origin)) } else { Ok(()) }
        };
        for (step, origin) in &mut steps {
            settle(&step.id, &mut step.rate, &mut step.cap, origin)?;
        }
        for (town, origin) in &mut towns {
            let total: f64 = town.branches.iter().map(|branch| branch.chance.value()).sum();
            if (total - 1.0).abs() > 1e-9 {
                let cause = format!("the chances of `{}` add up to {total}, not 1", town.id);
                return Err(origin.error(cause).under("town.branches"));
            }
            for branch in &mut town.branches {
                settle(&town.id, &mut branch.rate, &mut branch.cap, origin)?;
            }
        }
        let bad_luck = bad_luck.map(|luck| BadLuck {
            rate: luck.rate.with_base(base.rate),
            cap: luck.cap.with_base(base.cap),
            ..luck
        });
        Ok(Self { base, steps, towns, town_rule_off, bad_luck })
    }
}

pub fn rate_under_one(id: &str, origin: &Origin) -> InputError {
    origin
        .error(format!("`{id}` leaves a rate under 1, and a roll needs at least 1 in 1"))
        .under("rate")
}

fn base_of(steps: &[(Step, Origin)]) -> RateAndCap {
    let mut base = RateAndCap::USUAL_BASE;
    if let Some((step, _)) = steps.iter().find(|(step, _)| same_word(&step.id, "base")) {
        if let Change::Set(rate) = step.rate {
            base.rate = rate;
        }
        if let Change::Set(cap) = step.cap {
            base.cap = cap;
        }
    }
    base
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

fn read_rows<T: DeserializeOwned>(lineage: &[Arc<Node>], table: &str) -> Result<Vec<(T, Origin)>> {
    let mut rows = Vec::new();
    for file in lineage {
        amend(&mut rows, file, table)?;
    }
    let read =
        |row: &Node| Ok((row.read_beside(&["before", "after", "remove"])?, row.origin.clone()));
    rows.iter().map(read).collect::<Result<_>>().map_err(|error| error.under(table))
}
