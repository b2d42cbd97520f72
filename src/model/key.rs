//! Naming a row of the results.

use serde::{Deserialize, Serialize};

use crate::stats::Metric;

/// A row of the results, such as `spawns_per_hour` of `Zombie`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Key {
    pub metric: String,
    pub subject: String,
}

impl Key {
    pub fn new(metric: &str, subject: &str) -> Self {
        Self { metric: metric.to_owned(), subject: subject.to_owned() }
    }

    pub fn of(metric: &Metric) -> Self {
        Self::new(&metric.name, &metric.subject)
    }

    pub fn names(&self, metric: &Metric) -> bool {
        metric.is(&self.metric, &self.subject)
    }

    /// A label for a row that its game has no better words for, such as `mean tries`.
    pub fn plain_label(&self) -> String {
        let metric = self.metric.replace('_', " ");
        if self.subject == "all" { metric } else { format!("{metric} ({})", self.subject) }
    }
}

/// Which word of a key is unknown, with the words that are known.
pub enum Unknown {
    Metric(Vec<String>),
    Subject(Vec<String>),
    /// The metric exists only with this setting.
    MetricNeeds(&'static str),
}
