//! `scout`: the best places to stand in a Terraria world.

use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use crate::input::{Assignment, Loader};
use crate::output::number;
use crate::study::error::Error;
use crate::study::game::Game;
use crate::study::load::{self, Common, Scenario, Source};
use crate::study::run::Listener;
use crate::terraria::{self, Area, Place, Scout, Sought};

/// What to look for, and where.
pub struct Scouting<'a> {
    pub case: Option<&'a str>,
    pub sought: Sought<'a>,
    pub area: Option<Area>,
    pub top: usize,
    /// The least distance between listed places, in tiles.
    pub apart: u32,
}

/// What `scout` found. Its fields are the keys of `--json`.
#[derive(Serialize)]
pub struct Ranking {
    /// The enemy or item.
    pub target: String,
    /// The row of a run that `per_hour` stands for.
    pub metric: &'static str,
    pub rules: String,
    /// Best first.
    pub places: Vec<Place>,
    /// Why there are none.
    pub why_none: Option<String>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

impl Ranking {
    /// The places under a row of headings.
    pub fn table(&self) -> Vec<Vec<String>> {
        let headings = ["rank", "x", "y", "per hour", "compass", "depth", "reachable", "biomes"];
        let mut rows = vec![headings.map(str::to_owned).to_vec()];
        for (rank, place) in (1..).zip(&self.places) {
            let biomes: Vec<String> = place.biomes.iter().map(ToString::to_string).collect();
            rows.push(vec![
                format!("{rank}"),
                place.x.to_string(),
                place.y.to_string(),
                number::significant(place.per_hour, 4),
                place.compass.clone(),
                place.depth.clone(),
                format!("{:.0}%", 100.0 * place.reachable_share),
                biomes.join(" "),
            ]);
        }
        rows
    }
}

pub fn scout(
    path: &Path,
    overrides: &[Assignment],
    wish: &Scouting<'_>,
    listener: &dyn Listener,
) -> Result<Ranking, Error> {
    let source = Source::read_or_imply(path)?;
    let cache = Arc::default();
    let scenario = Scenario::new(&source, overrides, &cache)?;
    let index = scenario.find_case(wish.case)?;
    let loader = Loader::new(&cache);
    let (Game::Terraria, list) = source.cases(overrides, &loader)? else {
        return Err(Error::input(format!("{}: scout is for Terraria worlds", path.display())));
    };
    let document = list.draft(index)?.document;
    let timing = load::timing(&mut Default::default(), 1, &document)?;
    let (case, _) = load::terraria_case(&document, timing, &loader)?;
    let written: terraria::Settings = document.read_beside(Common::KEYS)?;
    let player = written.player.into_iter().next().unwrap_or_default();

    let scout = Scout::new(case, player, wish.sought, wish.area)?;
    listener.planned(scout.columns.clone().count() as u64);
    let places = scout.rank(wish.top, wish.apart, || listener.played(1))?;
    let mut notes = scout.notes();
    if let count @ 2.. = scenario.outline.case_count {
        let id = scenario.open().case(index)?.outline.id;
        notes.push(format!("This is case `{id}`, {} of {count}; --case picks another.", index + 1));
    }
    if !places.is_empty() {
        notes.push(format!(
            "Rates are exact, with every NPC killed as it appears. Places are at least {} tiles apart; x and y are `player.x` and `player.y`. `reachable` is the share of spawns that land in open space connected to the player.",
            wish.apart
        ));
    }
    Ok(Ranking {
        target: scout.target_name().to_owned(),
        metric: match wish.sought {
            Sought::Enemy(_) => "spawns_per_hour",
            Sought::Item(_) => "drops_per_hour",
        },
        rules: scout.rules_name().to_owned(),
        why_none: places.is_empty().then(|| scout.why_nowhere()),
        places,
        notes,
        warnings: scout.warnings(),
    })
}
