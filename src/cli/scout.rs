use std::path::PathBuf;

use super::console::{self, Console};
use super::{Overrides, Verdict};
use crate::study::{self, Error, Scouting};

/// Rank the places to stand in a Terraria world by one enemy's rate
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  spawnstat scout My.wld --enemy \"Chaos Elemental\"
  spawnstat scout farm.toml --enemy Mimic --area 1400,600,1800,900 --top 5")]
pub struct Scout {
    /// A .wld file, or a scenario with `terrain.world`
    file: PathBuf,
    /// The enemy's English or Simplified Chinese name
    #[arg(long, value_name = "NAME")]
    enemy: String,
    /// Two opposite corners, in tiles [default: the whole world]
    #[arg(long, value_name = "X1,Y1,X2,Y2", value_parser = corners)]
    area: Option<[i32; 4]>,
    /// How many places to list
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    top: u16,
    /// List only places at least this many tiles from a better one
    #[arg(long, value_name = "TILES", default_value_t = 20)]
    apart: u32,
    /// The id of the case [default: the first]
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    case: Option<String>,
    #[command(flatten)]
    overrides: Overrides,
}

fn corners(text: &str) -> Result<[i32; 4], &'static str> {
    let numbers: Option<Vec<i32>> =
        text.split(',').map(|number| number.trim().parse().ok()).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or("expected four whole numbers, such as 1400,600,1800,900")
}

impl Scout {
    pub fn execute(self) -> Result<Verdict, Error> {
        let wish = Scouting {
            case: self.case.as_deref(),
            enemy: &self.enemy,
            area: self.area,
            top: self.top.into(),
            apart: self.apart,
        };
        let progress = Console::new(false);
        let answer = study::scout(&self.file, &self.overrides.assignments(), &wish, &progress)?;
        let verdict = progress.finish();
        console::answer(&answer);
        Ok(verdict)
    }
}
