//! Each phase's quota on one map, beside what was placed.

use super::finished::FinishedMap;
use crate::civ6::place::{Realm, members};
use crate::civ6::vocabulary::Class;
use crate::model::Section;

pub fn explain(maps: &FinishedMap<'_>) -> Vec<Section> {
    let FinishedMap { plan, map, .. } = maps;
    let census = &maps.sites.census;
    let t = maps.placement.abundance;
    let title =
        if maps.is_fixed { "Map, with the resources of replicate 1" } else { "Map of replicate 1" };
    let mut facts = Section::new(title, &["setting", "value"]);
    facts.row(&[
        &"size",
        &format!("{} x {} ({})", map.grid.width, map.grid.height, plan.options.size),
    ]);
    facts.row(&[&"abundance", &format!("{} (t = {t})", plan.options.abundance)]);
    facts.row(&[
        &"sea richness and bonus",
        &format!("{}, {}", plan.options.sea_richness, plan.options.sea_bonus),
    ]);
    facts.row(&[&"land tiles", &census.land]);
    facts.row(&[&"coast not near ice", &census.ice_free_coast]);

    let mut continents = Section::new(
        "Continents",
        &["continent", "tiles", "quota of each luxury", "strategic weight"],
    );
    for ((name, &tiles), weight) in
        map.continents.iter().zip(&census.continents).zip(&maps.placement.weights)
    {
        continents.row(&[name, &tiles, &format!("{:.2}", plan.luxury_quota(t, tiles)), weight]);
    }

    let mut phases =
        Section::new("Phases, with quotas before rounding", &["phase", "quota", "made up of"]);
    let order = [Class::Luxury, Class::Strategic, Class::Bonus]
        .into_iter()
        .flat_map(|class| Realm::BOTH.map(|realm| (class, realm)));
    for (number, (class, realm)) in (1..).zip(order) {
        let name =
            format!("{number}. {} {class}", if realm == Realm::Land { "land" } else { "sea" });
        if realm == Realm::Land || class == Class::Bonus {
            let quotas = members(plan.phase(class, realm)).map(|resource| {
                (&plan.resources[resource].0, maps.placement.quotas[resource][realm as usize])
            });
            let quotas: Vec<_> = quotas.filter(|&(_, quota)| quota > 0.0).collect();
            let parts = match class {
                Class::Luxury => format!("{} kinds", quotas.len()),
                _ => quotas
                    .iter()
                    .map(|(name, quota)| format!("{name} {quota:.1}"))
                    .collect::<Vec<_>>()
                    .join(", "),
            };
            phases.row(&[
                &name,
                &format!("{:.2}", quotas.iter().fold(0.0, |sum, (_, quota)| sum + quota)),
                &parts,
            ]);
        } else if plan.sea_kinds(class) == 0 {
            phases.row(&[&name, &"0", &"skipped at this sea richness"]);
        } else {
            let sweeps = format!(
                "q for each sweep; kinds K = {}, so {} in each band",
                plan.sea_kinds(class),
                plan.sea_kinds(class).div_ceil(2)
            );
            phases.row(&[
                &name,
                &format!("{:.2}", plan.sea_quota(t, census.ice_free_coast, class)),
                &sweeps,
            ]);
        }
    }

    let mut placed = Section::new(
        format!("Placed, after the clean-up removed {}", maps.placement.duplicates_removed),
        &["class", "land tiles", "sea tiles"],
    );
    for class in [Class::Luxury, Class::Strategic, Class::Bonus] {
        let [land, sea] = maps.counts.groups[class as usize];
        placed.row(&[&class, &land.tiles, &sea.tiles]);
    }
    vec![facts, continents, phases, placed]
}
