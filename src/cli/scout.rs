use std::path::PathBuf;

use super::console::{self, Console};
use super::overrides::Overrides;
use super::verdict::Verdict;
use crate::study::{self, Error, Ranking, Scouting, aligned, wrapped};
use crate::terraria::{Area, Sought};

/// Rank the places to stand in a Terraria world by the rate of an item or an enemy
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  spawnstat scout My.wld --drop \"Rod of Discord\"
  spawnstat scout My.wld --enemy \"Ice Golem\" --set world.weather=rain --json
  spawnstat scout farm.toml --enemy Mimic --area 1400,600,1800,900 --top 5")]
#[command(group = clap::ArgGroup::new("sought").required(true))]
pub struct Scout {
    /// A .wld file, or a scenario with `terrain.world`
    file: PathBuf,
    /// The item's English or Chinese name
    #[arg(long, value_name = "ITEM", group = "sought")]
    drop: Option<String>,
    /// The enemy's English or Chinese name
    #[arg(long, value_name = "NAME", group = "sought")]
    enemy: Option<String>,
    /// Two opposite corners, in tiles [default: the whole world]
    #[arg(long, value_name = "X1,Y1,X2,Y2", allow_hyphen_values = true)]
    area: Option<Area>,
    /// How many places to list
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    top: u16,
    /// List only places at least this many tiles from a better one
    #[arg(long, value_name = "TILES", default_value_t = 100)]
    apart: u32,
    /// The id of the case [default: the first]
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    case: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    overrides: Overrides,
}

fn as_text(ranking: &Ranking) -> String {
    let width = console::width();
    let Ranking { target, rules, .. } = ranking;
    let mut text = match &ranking.why_none {
        Some(reason) => {
            wrapped(&format!("No place found under the rules {rules}. {reason}"), width)
        }
        None => {
            let title = format!("Best places for {target}, with instant kills (rules {rules})");
            format!("{}\n{}\n", study::printable(&title), aligned(&ranking.table()))
        }
    };
    for note in &ranking.notes {
        text += &wrapped(note, width);
    }
    text
}

impl Scout {
    pub fn execute(self) -> Result<Verdict, Error> {
        let sought = match &self.drop {
            Some(item) => Sought::Item(item),
            None => Sought::Enemy(self.enemy.as_deref().unwrap_or_default()),
        };
        let wish = Scouting {
            case: self.case.as_deref(),
            sought,
            area: self.area,
            top: self.top.into(),
            apart: self.apart,
        };
        let progress = Console::new(false);
        let ranking = study::scout(&self.file, &self.overrides.assignments(), &wish, &progress)?;
        let verdict = progress.finish();
        console::print(&if self.json {
            format!("{:#}\n", serde_json::json!(ranking))
        } else {
            as_text(&ranking)
        });
        for warning in &ranking.warnings {
            console::remark("warning", warning);
        }
        Ok(verdict)
    }
}
