use super::console;
use super::verdict::Verdict;
use crate::study::{self, Error, wrapped};

/// Say where and when a Terraria NPC spawns or an item drops
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  spawnstat where \"Rod of Discord\"
  spawnstat where Ice Golem --rules 1.4.4 --json")]
pub struct Where {
    /// An NPC or an item, in English or Chinese
    #[arg(required = true)]
    name: Vec<String>,
    /// A built-in rule set, or a rule file
    #[arg(long, value_name = "RULES", default_value = "1.4.5")]
    rules: String,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Where {
    pub fn execute(self) -> Result<Verdict, Error> {
        let found = study::whereabouts(&self.name.join(" "), &self.rules)?;
        if self.json {
            console::print(&format!("{:#}\n", serde_json::json!(found)));
            return Ok(Verdict::Done);
        }
        let width = console::width();
        for paragraph in found.paragraphs() {
            let mut text = wrapped(&paragraph.sentence, width);
            for point in &paragraph.points {
                for (index, line) in wrapped(point, width - 2).lines().enumerate() {
                    text += &format!(
                        "  {} {}\n",
                        if index == 0 { '-' } else { ' ' },
                        line.trim_start()
                    );
                }
            }
            console::print(&format!("{text}\n"));
        }
        Ok(Verdict::Done)
    }
}
