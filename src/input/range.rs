//! The values of a swept range, `{ from, to, step }`.

use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

use super::error::Result;
use super::node::{Node, Value};
use super::scalar;
use super::word::{same_word, unknown};

const KEYS: [&str; 3] = ["from", "to", "step"];

/// At most `most` values, in decimal arithmetic so that ten steps of 0.1 end on 1.
///
/// A range written in percent gives values in percent, because only the key knows whether `"25%"`
/// is 0.25 or 25.
pub(super) fn range(table: &Node, most: usize) -> Result<Vec<Node>> {
    for entry in table.entries() {
        if !KEYS.iter().any(|key| same_word(key, &entry.key)) {
            return Err(entry.origin.error(unknown("key of a range", &entry.key, KEYS)));
        }
    }
    let is_percent =
        |key: &str| table.child(key).and_then(Node::as_text).is_some_and(scalar::is_percent);
    let in_percent = KEYS.into_iter().any(is_percent);
    let from = number(table, "from")?;
    let to = number(table, "to")?;
    let step = match table.child("step") {
        Some(_) => number(table, "step")?,
        None if in_percent => Decimal::ONE / Decimal::ONE_HUNDRED,
        None => Decimal::ONE,
    };
    if step.is_zero() || (from != to && (to > from) != step.is_sign_positive()) {
        let cause = format!("steps of {step} never lead from {from} to {to}");
        return Err(table.error_at("step", cause));
    }
    if in_percent && !is_percent("step") && step.abs() >= Decimal::ONE {
        let cause = format!("the range is in percent, so write its step as \"{step}%\"");
        return Err(table.error_at("step", cause));
    }
    let steps = (to - from).checked_div(step).and_then(|steps| steps.floor().to_usize());
    let Some(steps) = steps.filter(|&steps| steps < most) else {
        let cause = format!("the range is too long; a scenario may have at most {most} cases");
        return Err(table.origin.error(cause));
    };
    let node = |index: usize| {
        let number = from + step * Decimal::from(index);
        let value = if in_percent {
            Value::Text(format!("{}%", (number * Decimal::ONE_HUNDRED).normalize()))
        } else {
            Value::Number(number.normalize().to_string())
        };
        Node { value, origin: table.origin.clone() }
    };
    Ok((0..=steps).map(node).collect())
}

fn number(table: &Node, key: &str) -> Result<Decimal> {
    let node = table.child(key);
    // A whole number is read as such, since a large seed has more digits than a float.
    let whole = node.and_then(|node| Decimal::try_from_i128_with_scale(node.whole().ok()?, 0).ok());
    whole
        .or_else(|| scalar::decimal(&node?.real().ok()?.to_string()))
        .filter(|number| number.abs() <= Decimal::from(u64::MAX))
        .ok_or_else(|| table.error_at(key, "a range needs a number of ordinary size here"))
}
