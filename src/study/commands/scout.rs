//! `scout`: the best places to stand in a Terraria world.

use std::path::Path;
use std::sync::Arc;

use super::answer::Answer;
use crate::input::{Assignment, Loader};
use crate::model::Section;
use crate::output::number;
use crate::study::error::Error;
use crate::study::game::Game;
use crate::study::load::{self, Common, Scenario, Source};
use crate::study::run::Listener;
use crate::terraria;

/// What to look for, and where.
pub struct Scouting<'a> {
    pub case: Option<&'a str>,
    pub enemy: &'a str,
    /// Two opposite corners.
    pub area: Option<[i32; 4]>,
    pub top: usize,
    /// The least distance between listed places, in tiles.
    pub apart: u32,
}

pub fn scout(
    path: &Path,
    overrides: &[Assignment],
    wish: &Scouting<'_>,
    listener: &dyn Listener,
) -> Result<Answer, Error> {
    let source = Source::read_or_imply(path)?;
    let cache = Arc::default();
    let scenario = Scenario::new(&source, overrides, &cache)?;
    let index = scenario.find_case(wish.case)?;
    let loader = Loader::new(&cache);
    let (Game::Terraria, list) = source.cases(overrides, &loader)? else {
        return Err(Error::input(format!("{}: scout is for Terraria worlds", path.display())));
    };
    let document = list.draft(index)?.document;
    let (case, _) = load::terraria_case(
        &document,
        load::timing(&mut Default::default(), 1, &document)?,
        &loader,
    )?;
    let player = document
        .read_beside::<terraria::Settings>(Common::KEYS)?
        .player
        .into_iter()
        .next()
        .unwrap_or_default();
    let scout = terraria::Scout::new(&case, &player, wish.enemy, wish.area)?;
    listener.planned(scout.columns.clone().count() as u64);
    let places = scout.rank(wish.top, wish.apart, || listener.played(1))?;

    let mut table = Section::new(
        format!("Best places for {}, with instant kills", scout.enemy()),
        &["rank", "x", "y", "per hour", "compass", "depth", "biomes"],
    );
    for (rank, terraria::Place { x, y, compass, depth, biomes, per_hour }) in (1..).zip(&places) {
        table.row(&[&rank, x, y, &number::significant(*per_hour, 4), compass, depth, biomes]);
    }
    // Where the scenario's own player stands has no bearing on the ranking.
    let about_the_world = case.warnings.iter().filter(|warning| !warning.is_about_a_position());
    let mut warnings: Vec<String> = about_the_world.map(ToString::to_string).collect();
    if let Some(gap) = terraria::choice_gap(&case) {
        warnings.push(format!(
            "The choice of NPC is not modelled for {gap}, so those spawns are left out of the ranking."
        ));
    } else if places.is_empty() {
        warnings.push(format!("{} cannot spawn anywhere here in this state; check Hardmode, the time, events and `player.idle`.", scout.enemy()));
    }
    let method = format!(
        "Rates are calculated, not simulated, by the rules `{}`. Places are at least {} tiles apart; x and y are `player.x` and `player.y`.",
        case.rules_name, wish.apart
    );
    Ok(Answer { sections: vec![table], notes: vec![method], warnings })
}
