//! A case's rows by name, found without making a map.

use super::counts::Counts;
use super::outlook::Outlook;
use super::rows::Rows;
use crate::civ6::case::Case;
use crate::civ6::place::{Placement, Plan, Sites};
use crate::input::{fold, same_word};
use crate::model::{Key, Unknown};
use crate::stats::Metric;

/// Every row's description. `sites` are those of the fixed map, or else empty.
pub fn metrics(case: &Case, plan: &Plan, sites: &Sites) -> Vec<Metric> {
    let continents = case.source.file().map_or(0, |file| file.map.continents.len());
    let placement = &Placement::new(plan);
    let counts = &Counts::new(plan, continents);
    let mut metrics = Vec::new();
    Rows { case, plan, sites, placement, counts }.walk(&mut metrics);
    if case.source.keeps_resources() {
        // Only the choice among equally good start tiles is left to chance.
        let chooses_starts =
            case.starts.is_some_and(|starts| starts.civilizations + starts.city_states > 0);
        for metric in &mut metrics {
            metric.certain = !(chooses_starts && metric.name.starts_with("start"));
        }
    }
    metrics
}

/// The row that a user means, in the spelling of the results. A resource may be named in Chinese.
pub fn find_row(case: &Case, metric: &str, subject: &str) -> Result<Key, Unknown> {
    let metrics = metrics(case, &case.plan(), &Sites::default());
    let in_chinese =
        case.resources.iter().find(|(_, resource)| resource.is_called_in_chinese(subject));
    let subject = in_chinese.map_or(subject, |(name, _)| name);
    let rows: Vec<_> = metrics.iter().filter(|row| same_word(&row.name, metric)).collect();
    match rows.iter().find(|row| same_word(&row.subject, subject)) {
        Some(row) => Ok(Key::new(&row.name, &row.subject)),
        None if rows.is_empty() && case.starts.is_none() && fold(metric).starts_with("start") => {
            Err(Unknown::MetricNeeds("map.place_starts = true"))
        }
        None if rows.is_empty() => {
            let mut names: Vec<String> = metrics.iter().map(|row| row.name.to_string()).collect();
            names.dedup();
            Err(Unknown::Metric(names))
        }
        None => Err(Unknown::Subject(rows.iter().map(|row| row.subject.to_string()).collect())),
    }
}

/// Why a resource's row must be zero, if it must.
pub fn why_never(case: &Case, plan: &Plan, sites: &Sites, key: &Key) -> Option<String> {
    let resource = plan.find(&key.subject)?;
    let name = &key.subject;
    if case.source.keeps_resources() {
        let kept = plan.known_resources(case.source.file()?);
        let is_absent = kept.iter().all(|&(_, kept)| kept != resource);
        is_absent.then(|| format!("The map's author placed no {name}."))
    } else if plan.of_class(plan.class(resource)) & 1 << resource == 0 {
        Some(format!("No phase places {name}: its `frequency` and `sea_frequency` are 0."))
    } else {
        Outlook { case, plan, sites }
            .is_impossible(resource)
            .then(|| format!("No tile of this map suits {name}."))
    }
}
