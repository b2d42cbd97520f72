//! Questions about one case or one file: `explain`, `sample`, `scout` and `inspect`.

use std::path::Path;

use serde_json::Value;

use super::scenario::Source;
use super::settings::Common;
use super::{Error, Game, Listener, Scenario, game};
use crate::input::{self, Assignment, FileCache, Loader, Origin, has_extension};
use crate::model::Section;
use crate::output::csv::Sheet;
use crate::output::{number, picture};
use crate::stats::Spots;
use crate::{civ6, store, terraria};

/// A world or map file stands for the plainest scenario that uses it.
fn source(path: &Path) -> Result<Source, Error> {
    let Some(game) = Game::that_saved(path) else { return Source::read(path, None) };
    let mut source = Source::parse(format!("game = '{game}'").as_bytes(), path, None)?;
    let origin = Origin::file(path);
    source.document.set(
        game.file_key(),
        &origin,
        &input::Node::text(source.input.0.clone(), &origin),
    )?;
    Ok(source)
}

/// What was found, and what to beware of.
pub struct Answer {
    pub sections: Vec<Section>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

pub fn explain(path: &Path, case: Option<&str>, overrides: &[Assignment]) -> Result<Answer, Error> {
    let scenario = Scenario::new(&source(path)?, overrides, &FileCache::default())?;
    let index = scenario.case(case)?;
    let (job, about, count) =
        (&scenario.jobs[index], &scenario.outline.cases[index], scenario.jobs.len());
    let choice = if count > 1 {
        format!(", {} of {count}; --case picks another", index + 1)
    } else {
        String::new()
    };
    let title = Section { title: format!("Case `{}`{choice}", about.id), rows: Vec::new() };
    let sections = [title]
        .into_iter()
        .chain(job.setup.explain(&mut crate::random::stream(job.seed, 0)))
        .collect();
    Ok(Answer {
        sections,
        notes: about.context.notes.clone(),
        warnings: [about.context.warnings.clone(), job.setup.prepare().warnings()].concat(),
    })
}

/// Writes the terrain of one replicate, counted from 1, as SVG or CSV by the name of `output`.
pub fn sample(
    path: &Path,
    case: Option<&str>,
    replicate: u64,
    overrides: &[Assignment],
    output: &Path,
) -> Result<(), Error> {
    if !has_extension(output, "svg") && !has_extension(output, "csv") {
        return Err(Error::input(format!(
            "{}: the name must end in .svg for a picture or .csv for the tiles",
            output.display()
        )));
    }
    let scenario = Scenario::new(&source(path)?, overrides, &FileCache::default())?;
    let job = &scenario.jobs[scenario.case(case)?];
    let mut stream = crate::random::stream(job.seed, replicate - 1);
    let text = if has_extension(output, "svg") {
        picture::raster(&job.setup.picture(&mut stream), &Spots::default())
    } else {
        let mut sheet = Sheet::default();
        job.setup.tiles(&mut stream).rows.iter().for_each(|row| sheet.cells(row).end_row());
        sheet.finish()
    };
    Ok(store::replace(output, text.as_bytes())?)
}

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
    let (source, cache) = (source(path)?, FileCache::default());
    let scenario = Scenario::new(&source, overrides, &cache)?;
    let (index, loader) = (scenario.case(wish.case)?, Loader::new(&cache));
    let (Game::Terraria, list) = source.cases(overrides, &loader)? else {
        return Err(Error::input(format!("{}: scout is for Terraria worlds", path.display())));
    };
    let document = list.draft(index)?.document;
    let (case, _) = game::terraria_case(
        &document,
        game::timing(&mut Default::default(), 1, &document)?,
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
    let mut warnings = scenario.outline.cases[index].context.warnings.clone();
    // Where the scenario's own player stands has no bearing on the ranking.
    warnings.retain(|warning| !warning.starts_with(terraria::ABOUT_A_POSITION));
    if let Some(gap) = case.pool_gap() {
        warnings.push(format!(
            "The measured pools do not cover {gap}, so those spawns are left out of the ranking."
        ));
    } else if places.is_empty() {
        warnings.push(format!("{} cannot spawn anywhere here in this state; check Hardmode, the time, events and `player.idle`.", scout.enemy()));
    }
    let method = format!(
        "Rates are calculated, not simulated, from enemy pools measured on Terraria 1.4.4.9 in Classic. Places are at least {} tiles apart; x and y are `player.x` and `player.y`.",
        wish.apart
    );
    Ok(Answer { sections: vec![table], notes: vec![method], warnings })
}

/// The facts of a world or a map, told by its content, and warnings about it.
pub fn inspect(path: &Path) -> Result<(Value, Vec<String>), Error> {
    let is_map = Game::that_saved(path) == Some(Game::Civ6);
    let bytes = input::read_file(
        path,
        if is_map { civ6::MAX_MAP_BYTES } else { terraria::MAX_WORLD_BYTES },
    )
    .map_err(Error::input)?;
    let (facts, warnings) = if is_map {
        civ6::MapFile::parse(&bytes, &Origin::file(path))
            .map(|map| (map.facts(), map.warnings()))?
    } else {
        terraria::SavedWorld::parse(&bytes, &Origin::file(path))
            .map(|world| (world.facts(), world.warnings()))?
    };
    let name = ("file".to_owned(), path.file_name().unwrap_or_default().to_string_lossy().into());
    Ok((
        Value::Object(
            [name].into_iter().chain(facts.as_object().cloned().unwrap_or_default()).collect(),
        ),
        warnings,
    ))
}
