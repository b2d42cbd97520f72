//! The tables that follow NPCs through every scene: where one spawns, and what luck and the
//! version of the game do to each.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::circumstances::Factor;
use super::scene::Scene;
use super::shares::{ASSUMPTIONS, share_cell};
use super::version::{Shares, Version};
use crate::input::{Result, Word};
use crate::output::Cell;
use crate::stats::Name;
use crate::tables::{NumberFormat, Style, Words};
use crate::terraria::Time;
use crate::wiki::draft::Draft;

/// Any change to one NPC's odds moves the others' shares a little. A share counts as changed in its
/// own right if it is more than this many times another.
const NOTABLE: f64 = 1.1;

fn share(shares: &Shares, npc: &str) -> f64 {
    shares.get(npc).copied().unwrap_or(0.0)
}

/// Everywhere that one NPC spawns. The table has no rows if no scene has it.
pub fn whereabouts<'a>(
    name: &str,
    npc: &str,
    version: &Version,
    words: Words<'a>,
) -> Result<Draft<'a>> {
    const MOMENTS: [(bool, Time); 4] =
        [(false, Time::Day), (false, Time::Night), (true, Time::Day), (true, Time::Night)];
    let title = words.phrase("npc-title", &[&words.name(npc).text()]);
    let mut draft = Draft::titled(name, &title, &[&version.name], words);
    draft.remarks(&ASSUMPTIONS);
    draft.remarks(&["water-note", "npc-note"]);
    draft.row_headings(&["place", "key:layer", "circumstance"]);
    for (hardmode, time) in MOMENTS {
        draft.columns(&[&format!("world.hardmode={hardmode}")], &[time.name()]);
    }
    let scenes = Scene::survey();
    let found: Vec<(&Scene, Arc<Shares>)> = scenes.iter().zip(version.shares(&scenes)?).collect();
    let nothing = Shares::new();
    for spot in found.chunk_by(|(a, _), (b, _)| a.place == b.place && a.layer == b.layer) {
        for row in spot.chunk_by(|(a, _), (b, _)| a.factors == b.factors) {
            if !row
                .iter()
                .any(|(scene, shares)| beats_plainer(scene, share(shares, npc), spot, npc))
            {
                continue;
            }
            let scene = row[0].0;
            let factors = scene.factors.iter().map(|factor| factor.label(&words));
            let circumstance = match words.list(factors, "separator") {
                usual if usual.is_empty() => words.label("usual"),
                unusual => unusual,
            };
            let cells = MOMENTS.map(|moment| {
                let found = row.iter().find(|(scene, _)| (scene.hardmode, scene.time) == moment);
                let shares = found.map_or(&nothing, |(_, shares)| shares);
                share_cell(shares, npc, NumberFormat::PERCENT, &words)
            });
            let headings = [words.label(scene.layer.name()), circumstance].map(Cell::from);
            draft.row(scene.place_label(&words), headings.into_iter().chain(cells));
        }
    }
    Ok(draft)
}

/// Whether an NPC's share in a scene is notably more than in each scene at the same spot and moment
/// that needs only some of its factors.
fn beats_plainer(scene: &Scene, own: f64, spot: &[(&Scene, Arc<Shares>)], npc: &str) -> bool {
    let is_implied = |factor: &Factor| scene.factors.iter().any(|own| own.implies(*factor));
    let mut plainer = spot.iter().filter(|(other, _)| {
        (other.hardmode, other.time) == (scene.hardmode, scene.time)
            && other.factors != scene.factors
            && other.factors.iter().all(is_implied)
    });
    own > 0.0 && plainer.all(|(_, shares)| own > NOTABLE * share(shares, npc))
}

/// For each NPC, the index of the scene to show it in: of those with the fewest factors that have a
/// score for it, the first with the highest.
fn best_scenes<'a>(
    scenes: &[Scene],
    scores: impl Fn(usize) -> Vec<(&'a Name, f64)>,
) -> BTreeMap<&'a Name, usize> {
    let mut best = BTreeMap::<&Name, (usize, f64)>::new();
    for (index, scene) in scenes.iter().enumerate() {
        for (npc, score) in scores(index) {
            let (known, known_score) = *best.entry(npc).or_insert((index, score));
            let known_factors = scenes[known].factors.len();
            if scene.factors.len() < known_factors
                || (scene.factors.len() == known_factors && score > NOTABLE * known_score)
            {
                best.insert(npc, (index, score));
            }
        }
    }
    best.into_iter().map(|(npc, (index, _))| (npc, index)).collect()
}

/// The NPCs that good or bad luck makes likelier, each in its most ordinary place.
pub fn luck<'a>(version: &Version, words: Words<'a>) -> Result<Draft<'a>> {
    /// In hundredths, with no luck in the middle.
    const LUCK: [i32; 5] = [-100, -50, 0, 50, 100];
    const ONE_IN: NumberFormat = NumberFormat { style: Style::OneIn, places: None };
    let mut draft = Draft::new("luck", &version.name, words);
    draft.remarks(&["luck-note"]);
    draft.remarks(&ASSUMPTIONS);
    draft.row_headings(&["npc"]);
    draft.columns(&[], &["place"]);
    for luck in LUCK {
        let sign = if luck > 0 { "+" } else { "" };
        draft.column(&["key:luck"], format!("{sign}{}", f64::from(luck) / 100.0));
    }
    let scenes = Scene::survey();
    let shares = version.shares(&scenes)?;
    // With equal scores the first scene wins, and the survey begins with the ordinary places.
    let each = |index: usize| shares[index].keys().map(|npc| (npc, 1.0)).collect();
    let mut rows = Vec::new();
    let mut lucky_scenes = Vec::new();
    for (npc, index) in best_scenes(&scenes, each) {
        let mut scene = scenes[index].clone();
        scene.factors.retain(|factor| !matches!(factor, Factor::Luck(_)));
        lucky_scenes.extend(LUCK.map(|luck| Scene {
            factors: [&scene.factors[..], &[Factor::Luck(luck)]].concat(),
            ..scene.clone()
        }));
        rows.push((npc, scene));
    }
    let lucky_shares = version.shares(&lucky_scenes)?;
    for ((npc, scene), by_luck) in rows.into_iter().zip(lucky_shares.chunks(LUCK.len())) {
        let without = share(&by_luck[LUCK.len() / 2], npc);
        if by_luck.iter().any(|shares| share(shares, npc) > NOTABLE * without) {
            let cells = by_luck.iter().map(|shares| share_cell(shares, npc, ONE_IN, &words));
            draft.row(words.name(npc), [scene.label(&words).into()].into_iter().chain(cells));
        }
    }
    Ok(draft)
}

/// The NPCs whose share differs between two versions, each where it differs most.
pub fn differences<'a>(versions: [&Version; 2], words: Words<'a>) -> Result<Draft<'a>> {
    let mut draft = Draft::comparing("version-enemies", versions.map(|it| &it.name), words);
    draft.remarks(&["differences-note"]);
    draft.remarks(&ASSUMPTIONS);
    draft.row_headings(&["npc"]);
    draft.columns(&[], &["place"]);
    for version in versions {
        draft.column(&[], version.name.name.as_str());
    }
    let scenes = Scene::survey();
    let old = versions[0].shares(&scenes)?;
    let new = versions[1].shares(&scenes)?;
    let gaps = |index: usize| {
        let has_luck = scenes[index].factors.iter().any(|it| matches!(it, Factor::Luck(_)));
        let npcs = old[index].keys().chain(new[index].keys());
        let gaps = npcs.filter_map(|npc| {
            let [old, new] = [&old, &new].map(|shares| share(&shares[index], npc));
            // What bad luck adds in one version would otherwise show as a change in all the rest.
            let is_crowded_out = has_luck && old.min(new) > 0.0;
            (old.max(new) > NOTABLE * old.min(new) && !is_crowded_out)
                .then(|| (npc, (old - new).abs()))
        });
        gaps.collect()
    };
    for (npc, index) in best_scenes(&scenes, gaps) {
        let cells = [&old, &new]
            .map(|shares| share_cell(&shares[index], npc, NumberFormat::PERCENT, &words));
        draft.row(words.name(npc), [scenes[index].label(&words).into()].into_iter().chain(cells));
    }
    Ok(draft)
}
