use std::path::PathBuf;

use serde_json::Value;

use super::{Verdict, console};
use crate::study::{self, Error, aligned};

/// Show what a .wld or .Civ6Map file holds
#[derive(clap::Args)]
#[command(after_help = "Example:\n  spawnstat inspect My.wld --json")]
pub struct Inspect {
    /// A Terraria world or a Civilization VI map
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn plain(value: &Value) -> String {
    let list =
        |items: Vec<String>| if items.is_empty() { "none".to_owned() } else { items.join(", ") };
    match value {
        Value::Null => "n/a".to_owned(),
        Value::String(text) => text.clone(),
        Value::Array(items) => list(items.iter().map(plain).collect()),
        Value::Object(table) => {
            list(table.iter().map(|(key, value)| format!("{key} {}", plain(value))).collect())
        }
        other => other.to_string(),
    }
}

/// A line for each fact. A list of records, such as a map's starts, follows as a table of its own.
fn as_text(facts: &Value) -> String {
    let mut rows = Vec::new();
    let mut tables = String::new();
    for (key, value) in facts.as_object().into_iter().flatten() {
        let records: Vec<_> =
            value.as_array().into_iter().flatten().filter_map(Value::as_object).collect();
        if let Some(first) = records.first() {
            let mut table = vec![first.keys().cloned().collect()];
            table.extend(records.iter().map(|record| record.values().map(plain).collect()));
            tables += &format!("\n{}", aligned(&table));
        } else {
            rows.push(vec![key.clone(), plain(value)]);
        }
    }
    aligned(&rows) + &tables
}

impl Inspect {
    pub fn execute(self) -> Result<Verdict, Error> {
        let (facts, warnings) = study::inspect(&self.file)?;
        console::print(&if self.json { format!("{facts:#}\n") } else { as_text(&facts) });
        for warning in &warnings {
            console::remark("warning", warning);
        }
        Ok(Verdict::Done)
    }
}
