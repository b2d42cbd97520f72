//! The tables of which NPC spawns in a place: by biome, for critters, and by wave.

use std::sync::Arc;

use indexmap::IndexSet;

use super::circumstances::Factor;
use super::places::{BIOMES, DESERT, FOREST, JUNGLE, OCEAN, Place, SNOW, WATER};
use super::scene::{LAST_WAVE, Scene};
use super::version::{Shares, Version};
use crate::input::{Result, Word};
use crate::output::Cell;
use crate::stats::Name;
use crate::tables::{Figure, NumberFormat, Words};
use crate::terraria::{Event, Layer, NpcKind, Progress, Time};
use crate::wiki::draft::Draft;

/// What every table of shares assumes.
pub const ASSUMPTIONS: [&str; 2] = ["shares-note", "scene-note"];

/// An NPC's share, or a dash.
pub fn share_cell(shares: &Shares, npc: &str, format: NumberFormat, words: &Words<'_>) -> Cell {
    format.cell(shares.get(npc).map_or(Figure::Impossible, |&share| Figure::Exact(share)), words)
}

/// The odds in one scene under their headings, outermost first.
struct Column {
    headings: Vec<String>,
    shares: Shares,
}

/// A column by day and one by night, or a single one where they are alike.
fn by_time(
    version: &Version,
    scene: &Scene,
    headings: &[String],
    is_shown: impl Fn(&str) -> bool,
    words: &Words<'_>,
) -> Result<Vec<Column>> {
    let times = [Time::Day, Time::Night];
    let shares = version.shares(&times.map(|time| Scene { time, ..scene.clone() }))?;
    let mut columns = Vec::new();
    for (time, shares) in times.into_iter().zip(shares) {
        let mut shares = Arc::unwrap_or_clone(shares);
        shares.retain(|npc, _| is_shown(npc));
        columns.push(Column { headings: [headings, &[words.label(time.name())]].concat(), shares });
    }
    if are_alike(&columns[0].shares, &columns[1].shares) {
        columns.truncate(1);
        columns[0].headings.pop();
    }
    columns.retain(|column| !column.shares.is_empty());
    Ok(columns)
}

/// Equal but for the order in which the same terms were added up.
fn are_alike(one: &Shares, other: &Shares) -> bool {
    one.keys().eq(other.keys())
        && one.values().zip(other.values()).all(|(a, b)| (a / b - 1.0).abs() < 1e-9)
}

/// Every NPC once: those of the first column from the commonest down, then those of the next.
fn in_order<'a>(columns: impl IntoIterator<Item = &'a Shares>) -> IndexSet<&'a Name> {
    let mut npcs = IndexSet::new();
    for shares in columns {
        let mut ranked: Vec<(&Name, &f64)> = shares.iter().collect();
        // As `f32`, equal shares tie whatever their last bits, and so stay in the order of the names.
        ranked.sort_by(|a, b| (*b.1 as f32).total_cmp(&(*a.1 as f32)));
        npcs.extend(ranked.into_iter().map(|(npc, _)| npc));
    }
    npcs
}

/// Adds the columns, and a row for each of their NPCs.
fn fill(draft: &mut Draft<'_>, columns: &[Column], words: &Words<'_>) {
    draft.remarks(&ASSUMPTIONS);
    draft.row_headings(&["npc"]);
    for column in columns {
        draft.nested_column(column.headings.iter().map(Cell::from).collect());
    }
    for npc in in_order(columns.iter().map(|column| &column.shares)) {
        let cell = |column: &Column| share_cell(&column.shares, npc, NumberFormat::PERCENT, words);
        draft.row(words.name(npc), columns.iter().map(cell));
    }
}

/// One biome by stage of the game, layer and time.
pub fn biome<'a>(
    name: &str,
    place: Place,
    version: &Version,
    words: Words<'a>,
) -> Result<Draft<'a>> {
    let biome = words.label(if place == FOREST { "forest-and-plain" } else { place.name });
    let title = words.phrase("biome-title", &[&biome]);
    let mut draft = Draft::titled(name, &title, &[&version.name], words);
    let columns_of = |scene: Scene, stage: String| {
        let headings = [stage, words.label(scene.layer.name())];
        let shown = if place.layers.len() > 1 { &headings[..] } else { &headings[..1] };
        by_time(version, &scene, shown, |_| true, &words)
    };
    let mut early = Vec::new();
    let mut hard = Vec::new();
    let mut late = Vec::new();
    for &layer in place.layers {
        let scene = Scene::at(place, layer);
        if !place.needs_hardmode {
            early.extend(columns_of(scene.clone(), scene.stage_label(&words))?);
        }
        let scene = Scene { hardmode: true, ..scene };
        let before = columns_of(scene.clone(), scene.stage_label(&words))?;
        let plantera = Factor::After(Progress::PlanteraDefeated);
        let after = columns_of(Scene { factors: vec![plantera], ..scene }, plantera.label(&words))?;
        let is_new = |after: &Column| !before.iter().any(|it| are_alike(&it.shares, &after.shares));
        late.extend(after.into_iter().filter(is_new));
        hard.extend(before);
    }
    let columns: Vec<Column> = early.into_iter().chain(hard).chain(late).collect();
    fill(&mut draft, &columns, &words);
    draft.remarks(&["stages-note"]);
    if place.is_flooded {
        draft.remarks(&["water-note"]);
    }
    Ok(draft)
}

/// The commonest NPCs of every biome, a line for each place.
pub fn overview<'a>(version: &Version, words: Words<'a>) -> Result<Draft<'a>> {
    const LEAST_SHARE: f64 = 0.05;
    const WHOLE_PERCENT: NumberFormat = NumberFormat { places: Some(0), ..NumberFormat::PERCENT };
    let is_listed = |scene: &Scene| {
        let is_usual_time = scene.layer == Layer::Surface || scene.time == Time::Day;
        scene.factors.is_empty() && BIOMES.contains(&scene.place) && is_usual_time
    };
    let scenes: Vec<Scene> = Scene::survey().into_iter().filter(is_listed).collect();
    let mut draft = Draft::new("enemies", &version.name, words);
    draft.remarks(&["overview-note"]);
    draft.remarks(&ASSUMPTIONS);
    draft.row_headings(&["place"]);
    draft.columns(&[], &["npcs"]);
    for (scene, shares) in scenes.iter().zip(version.shares(&scenes)?) {
        let common = in_order([&*shares]).into_iter().filter(|&npc| shares[npc] >= LEAST_SHARE);
        let entries = common.map(|npc| {
            words.name(npc).then(" ").then(share_cell(&shares, npc, WHOLE_PERCENT, &words))
        });
        draft.row(scene.label(&words), [Cell::joined(entries, &words.label("separator"))]);
    }
    Ok(draft)
}

/// Critters before Hardmode, with these factors.
pub fn critters<'a>(
    name: &str,
    factors: &[Factor],
    version: &Version,
    words: Words<'a>,
) -> Result<Draft<'a>> {
    use Layer::{Cavern, Surface, Underground, Underworld};
    let choice = version.rules.choice();
    let npcs = &choice.npcs;
    let is_critter =
        |name: &str| npcs.lookup(name).is_some_and(|id| npcs.enemy_of(id).kind == NpcKind::Critter);
    let surface = [FOREST, SNOW, DESERT, JUNGLE, WATER, OCEAN].map(|place| (place, Surface));
    let below = [Underground, Cavern, Underworld].map(|layer| (FOREST, layer));
    let mut columns = Vec::new();
    for (place, layer) in surface.into_iter().chain(below) {
        let scene = Scene { factors: factors.to_vec(), ..Scene::at(place, layer) };
        let heading = words.label(if layer == Surface { place.name } else { layer.name() });
        columns.extend(by_time(version, &scene, &[heading], is_critter, &words)?);
    }
    let mut draft = Draft::new(name, &version.name, words);
    fill(&mut draft, &columns, &words);
    draft.remarks(&["water-note"]);
    Ok(draft)
}

/// A Pumpkin or Frost Moon, with a row for each wave.
pub fn moon<'a>(moon: Event, version: &Version, words: Words<'a>) -> Result<Draft<'a>> {
    let scenes: Vec<Scene> = (1..=LAST_WAVE).map(|wave| Scene::moon(moon, wave)).collect();
    let waves = version.shares(&scenes)?;
    let npcs = in_order(waves.iter().map(|shares| &**shares));
    let mut draft = Draft::new(moon.name(), &version.name, words);
    draft.remarks(&["shares-note", "moon-note"]);
    draft.row_headings(&["key:wave"]);
    for npc in &npcs {
        draft.column(&[], words.name(npc));
    }
    for (wave, shares) in (1..).zip(&waves) {
        let cells = npcs.iter().map(|npc| share_cell(shares, npc, NumberFormat::PERCENT, &words));
        draft.row(format!("{wave}"), cells);
    }
    Ok(draft)
}
