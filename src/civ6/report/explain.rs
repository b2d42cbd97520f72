//! One map step by step: each phase's quota beside what was placed, and the starts.

use super::finished::FinishedMap;
use crate::civ6::case::MapSource;
use crate::civ6::place::members;
use crate::civ6::starts::resources_near;
use crate::civ6::vocabulary::{Class, Realm};
use crate::input::Word;
use crate::model::Section;

pub fn explain(finished: &FinishedMap<'_>) -> Vec<Section> {
    let mut sections = vec![facts(finished)];
    if !finished.case.source.keeps_resources() {
        sections.extend([continents(finished), phases(finished)]);
    }
    sections.push(placed(finished));
    if finished.case.starts.is_some() {
        sections.push(starts(finished));
    }
    sections
}

fn facts(finished: &FinishedMap<'_>) -> Section {
    let FinishedMap { case, map, sites, placement, .. } = finished;
    let options = case.options;
    let title = match case.source {
        MapSource::Generated(_) => "Map of replicate 1",
        MapSource::File { keeps_resources: false, .. } => "Map, with the resources of replicate 1",
        MapSource::File { keeps_resources: true, .. } => "Map, with its author's resources",
    };
    let mut facts = Section::new(title, &["setting", "value"]);
    if let MapSource::Generated(terrain) = case.source {
        facts.row(&[&"type", &terrain.map_type]);
        facts.row(&[
            &"sea level and world age",
            &format!("{}, {}", terrain.sea_level, terrain.world_age),
        ]);
        facts.row(&[
            &"temperature and rainfall",
            &format!("{}, {}", terrain.temperature, terrain.rainfall),
        ]);
    }
    facts.row(&[&"size", &format!("{} x {} ({})", map.grid.width, map.grid.height, options.size)]);
    if !case.source.keeps_resources() {
        facts.row(&[&"abundance", &format!("{} (t = {})", options.abundance, placement.abundance)]);
        facts.row(&[
            &"sea richness and bonus",
            &format!("{}, {}", options.sea_richness, options.sea_bonus),
        ]);
    }
    facts.row(&[&"land tiles", &sites.census.land]);
    facts.row(&[&"coast not near ice", &sites.census.ice_free_coast]);
    facts
}

fn continents(finished: &FinishedMap<'_>) -> Section {
    let FinishedMap { plan, map, sites, placement, .. } = finished;
    let mut continents = Section::new(
        "Continents",
        &["continent", "tiles", "quota of each luxury", "strategic weight"],
    );
    for ((name, &tiles), weight) in
        map.continents.iter().zip(&sites.census.continents).zip(&placement.weights)
    {
        let quota = plan.luxury_quota(placement.abundance, tiles);
        continents.row(&[name, &tiles, &format!("{quota:.2}"), weight]);
    }
    continents
}

fn phases(finished: &FinishedMap<'_>) -> Section {
    let mut phases =
        Section::new("Phases, with quotas before rounding", &["phase", "quota", "made up of"]);
    let order = [Class::Luxury, Class::Strategic, Class::Bonus]
        .into_iter()
        .flat_map(|class| Realm::BOTH.map(|realm| (class, realm)));
    for (number, (class, realm)) in (1..).zip(order) {
        let (quota, parts) = if realm == Realm::Land || class == Class::Bonus {
            picks(finished, class, realm)
        } else {
            sweeps(finished, class)
        };
        phases.row(&[
            &format!("{number}. {} {class}", realm.name()),
            &format!("{quota:.2}"),
            &parts,
        ]);
    }
    phases
}

/// A phase's whole quota, and what it is made up of.
fn picks(finished: &FinishedMap<'_>, class: Class, realm: Realm) -> (f64, String) {
    let FinishedMap { plan, placement, .. } = finished;
    let quota = |resource: usize| placement.quotas[resource][realm as usize];
    let asked: Vec<usize> =
        members(plan.phase(class, realm)).filter(|&resource| quota(resource) > 0.0).collect();
    let parts = if class == Class::Luxury {
        format!("{} kinds", asked.len())
    } else {
        let part = |&resource: &usize| format!("{} {:.1}", plan.name(resource), quota(resource));
        asked.iter().map(part).collect::<Vec<_>>().join(", ")
    };
    (asked.into_iter().fold(0.0, |sum, resource| sum + quota(resource)), parts)
}

/// A sea phase's q, and how many sweeps it serves.
fn sweeps(finished: &FinishedMap<'_>, class: Class) -> (f64, String) {
    let FinishedMap { plan, sites, placement, .. } = finished;
    match plan.sea_kinds(class) {
        0 => (0.0, "skipped at this sea richness".to_owned()),
        kinds => (
            plan.sea_quota(placement.abundance, sites.census.ice_free_coast, class),
            format!("q for each sweep; kinds K = {kinds}, so {} in each band", kinds.div_ceil(2)),
        ),
    }
}

fn placed(finished: &FinishedMap<'_>) -> Section {
    let title = if finished.case.source.keeps_resources() {
        "On the map".to_owned()
    } else {
        format!("Placed, after the clean-up removed {}", finished.placement.duplicates_removed)
    };
    let mut placed = Section::new(title, &["class", "land tiles", "sea tiles"]);
    for &class in Class::ALL {
        let [land, sea] = finished.counts.classes[class as usize];
        placed.row(&[&class, &land.tiles, &sea.tiles]);
    }
    placed
}

fn starts(finished: &FinishedMap<'_>) -> Section {
    let FinishedMap { plan, map, placement, starts, .. } = finished;
    let mut table = Section::new(
        "Starts, and what lies within 3 tiles",
        &["start", "x", "y", "luxuries", "strategics"],
    );
    for (index, start) in starts.starts.iter().enumerate() {
        let near = resources_near(&map.grid, &placement.board, start.tile, 3);
        let [luxuries, strategics] = [Class::Luxury, Class::Strategic].map(|class| {
            let of_class = near.iter().filter(|&&resource| plan.class(resource) == class);
            let mut names: Vec<&str> = of_class.map(|&resource| plan.name(resource)).collect();
            names.sort_unstable();
            if names.is_empty() { "none".to_owned() } else { names.join(", ") }
        });
        let (x, y) = map.grid.position(start.tile);
        let remark = if start.is_fallback { " (fallback)" } else { "" };
        table.row(&[&(finished.start_name(index) + remark), &x, &y, &luxuries, &strategics]);
    }
    table
}
