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

impl Inspect {
    pub fn execute(self) -> Result<Verdict, Error> {
        let (facts, warnings) = study::inspect(&self.file)?;
        let rows = || {
            facts
                .as_object()
                .into_iter()
                .flatten()
                .map(|(key, value)| vec![key.clone(), plain(value)])
                .collect::<Vec<_>>()
        };
        console::print(&if self.json { format!("{facts:#}\n") } else { aligned(&rows()) });
        for warning in &warnings {
            console::remark("warning", warning);
        }
        Ok(Verdict::Done)
    }
}
