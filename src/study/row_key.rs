//! A metric and subject as a scenario spells them.

use crate::input::{Node, Result, unknown};
use crate::model::{Key, Setup, Unknown};

/// [`Setup::watch`] for the `metric` and `subject` given in the table at `key` of `document`.
pub fn watch(
    setup: &mut dyn Setup,
    metric: &str,
    subject: &str,
    document: &Node,
    key: &str,
) -> Result<Key> {
    setup.watch(metric, subject).map_err(|failure| {
        let (what, word, known) = match &failure {
            Unknown::Metric(known) => ("metric", metric, known),
            Unknown::Subject(known) => ("subject", subject, known),
            Unknown::MetricNeeds(setting) => {
                let cause = format!("there is no `{metric}` without `{setting}`");
                return document.error_at(&format!("{key}.metric"), cause);
            }
        };
        let cause = unknown(what, word, known.iter().map(String::as_str));
        document.error_at(&format!("{key}.{what}"), cause)
    })
}
