//! Terraria's tables that need the simulation or the enemy pools.

use std::collections::BTreeMap;

use super::rates::{Scene, change};
use super::{Chosen, Draft, Language};
use crate::input::Word;
use crate::model::Key;
use crate::output::number::{significant, with_interval};
use crate::stats::{Estimate, Interval};
use crate::study::{Error, Results};
use crate::terraria::{Biome, Catalogue, Condition, Kind, Layer, Rules, Slots, Time};

const TOWNS: [(&str, Layer, Option<Biome>); 3] = [
    ("town", Layer::Surface, None),
    ("town-underworld", Layer::Underworld, None),
    ("town-graveyard", Layer::Surface, Some(Biome::Graveyard)),
];

/// A biome, a layer, the time, and whether it is Hardmode.
type Place = (Biome, Layer, Time, bool);

#[rustfmt::skip]
const PLACES: [Place; 18] = {
    use {Biome::*, Layer::*, Time::*};
    [
        (Forest, Surface, Day, false), (Forest, Surface, Night, false), (Forest, Underground, Day, false),
        (Forest, Cavern, Day, false), (Forest, Underworld, Day, false), (Jungle, Surface, Day, false),
        (Jungle, Cavern, Day, false), (Snow, Surface, Night, false), (Desert, Surface, Day, false),
        (Corruption, Surface, Day, false), (Crimson, Surface, Day, false), (Dungeon, Cavern, Day, false),
        (Forest, Surface, Night, true), (Forest, Cavern, Day, true), (Jungle, Cavern, Day, true),
        (Corruption, Cavern, Day, true), (Hallow, Surface, Day, true), (Hallow, Cavern, Day, true),
    ]
};

pub struct Evidence {
    /// By the index of [`TOWNS`]: no town NPCs, which is the baseline, then one to three.
    towns: Vec<(usize, Results)>,
    /// In the order of [`PLACES`]; empty where the pools do not apply.
    places: Vec<Results>,
}

impl Evidence {
    pub fn gather(chosen: &Chosen<Rules>) -> Result<Self, Error> {
        const EMPTY: &str = "game = 'terraria'\nrun.replicates = 200\nrun.duration = '5h'\nrun.spots = false\nenemies.held_slots = 0";
        let exists = |&index: &usize| {
            TOWNS[index]
                .2
                .is_none_or(|biome| !chosen.rules.version.lacks.contains(&Condition::Biome(biome)))
        };
        let town = |index: usize| {
            let (layer, biome) = (TOWNS[index].1, TOWNS[index].2.unwrap_or(Biome::Forest));
            let cases = "baseline = 'player.town_npcs=0'\nsweep.'player.town_npcs' = [0, 1, 2, 3]";
            Ok((
                index,
                chosen.simulate(&format!(
                    "{EMPTY}\n{cases}\nplayer = {{ layer = '{layer}', biomes = '{biome}' }}"
                ))?,
            ))
        };
        let place = |&(biome, layer, time, hardmode): &Place| {
            chosen.simulate(&format!("{EMPTY}\nworld = {{ time = '{time}', hardmode = {hardmode} }}\nplayer = {{ layer = '{layer}', biomes = '{biome}' }}"))
        };
        Ok(Self {
            towns: (0..TOWNS.len()).filter(exists).map(town).collect::<Result<_, Error>>()?,
            places: PLACES
                .iter()
                .filter(|_| chosen.rules.version.measured_pools)
                .map(place)
                .collect::<Result<_, _>>()?,
        })
    }
}

pub fn tables(
    chosen: &Chosen<Rules>,
    evidence: &Evidence,
    language: Language,
) -> Result<Vec<Draft>, Error> {
    let mut drafts = evidence
        .towns
        .iter()
        .map(|(index, results)| town(chosen, *index, results, language))
        .collect::<Result<Vec<_>, _>>()?;
    if !evidence.places.is_empty() {
        drafts.extend([
            slots(&chosen.name, language),
            enemies(&chosen.name, &evidence.places, language),
        ]);
    }
    Ok(drafts)
}

fn town(
    chosen: &Chosen<Rules>,
    index: usize,
    results: &Results,
    language: Language,
) -> Result<Draft, Error> {
    let (table, layer, biome) = TOWNS[index];
    let both = ["exact", "simulated"];
    let draft = Draft::new(table, &chosen.name, language).noting(&[
        "town-note",
        "nominal-note",
        "interval-note",
    ]);
    let mut draft = draft
        .columns("", &["town-npcs", "factor"])
        .columns("all-attempts", &both)
        .columns("hostile-attempts", &both)
        .columns("", &["cap"]);
    for npcs in 1..=3 {
        let mut scene = Scene::at(layer);
        (scene.player.biomes, scene.player.town_npcs) = (biome.into_iter().collect(), npcs);
        let town = scene.trace(&chosen.rules, 0.0)?.town;
        let mean = |value: &dyn Fn(Kind, f64, f64) -> f64| {
            town.map_or(1.0, |town| {
                town.branches
                    .iter()
                    .map(|branch| {
                        branch.chance.value()
                            * value(branch.kind, branch.rate.nominal(), branch.cap.nominal())
                    })
                    .sum()
            })
        };
        let all = mean(&|_, rate, _| 1.0 / rate);
        let (spawns, hostile, cap) = (
            change(all),
            change(mean(&|kind, rate, _| f64::from(kind == Kind::Hostile) / rate)),
            change(mean(&|_, _, cap| cap)),
        );
        let figures =
            [("factor", 1.0 / all), ("spawns", spawns.1), ("hostile", hostile.1), ("cap", cap.1)];
        figures
            .into_iter()
            .for_each(|(column, value)| draft.figure(&npcs.to_string(), column, &[value]));
        let simulated = |subject: &str| {
            let ratio = results
                .comparison(npcs as usize, &Key::new("attempt_chance", subject))
                .map(|comparison| comparison.ratio);
            ratio.map(|ratio| with_interval(&less_one(ratio), 100.0, "%")).unwrap_or_default()
        };
        let heading = if npcs == 3 { "≥3".to_owned() } else { npcs.to_string() };
        draft.row(
            heading,
            [
                format!("1/{}", significant(1.0 / all, 4)),
                spawns.0,
                simulated("all"),
                hostile.0,
                simulated("hostile"),
                cap.0,
            ],
        );
    }
    Ok(draft)
}

fn less_one(ratio: Estimate) -> Estimate {
    Estimate {
        mean: ratio.mean.map(|mean| mean - 1.0),
        interval: ratio
            .interval
            .map(|Interval { low, high }| Interval { low: low - 1.0, high: high - 1.0 }),
        ..ratio
    }
}

fn slots(rules: &str, language: Language) -> Draft {
    let mut by_slots = BTreeMap::<Slots, Vec<String>>::new();
    for creature in
        Catalogue::built_in().npc_types.iter().filter(|creature| creature.slots != Slots::ONE)
    {
        by_slots
            .entry(creature.slots)
            .or_default()
            .push(language.name(&creature.name, creature.name_zh));
    }
    let mut draft = Draft::new("slots", rules, language).columns("", &["slots-each", "npcs"]);
    for (slots, mut names) in by_slots {
        names.sort();
        draft.row(slots.to_f32().to_string(), [names.join(language.label("separator"))]);
    }
    draft
}

fn enemies(rules: &str, places: &[Results], language: Language) -> Draft {
    let mut draft = Draft::new("enemies", rules, language)
        .noting(&["enemies-note", "interval-note"])
        .columns("", &["place", "enemy", "share"]);
    let catalogue = Catalogue::built_in();
    for (&(biome, layer, time, hardmode), results) in PLACES.iter().zip(places) {
        let on_surface = layer == Layer::Surface;
        let words = [
            (biome != Biome::Forest || on_surface).then(|| biome.name()),
            Some(if on_surface { time.name() } else { layer.name() }),
            hardmode.then_some("in-hardmode"),
        ];
        let place = words
            .into_iter()
            .flatten()
            .map(|key| language.label(key))
            .collect::<Vec<_>>()
            .join(language.label("separator"));
        let mut shares: Vec<_> = results.cases[0]
            .rows
            .iter()
            .filter(|(metric, share)| metric.name == "enemy_share" && share.mean >= Some(0.01))
            .collect();
        shares
            .sort_by(|a, b| b.1.mean.unwrap_or_default().total_cmp(&a.1.mean.unwrap_or_default()));
        for (metric, share) in shares {
            let chinese =
                catalogue.find(&metric.subject).map_or("", |id| catalogue.npc_type(id).name_zh);
            draft.row(
                place.clone(),
                [language.name(&metric.subject, chinese), with_interval(share, 100.0, "%")],
            );
        }
    }
    draft
}
