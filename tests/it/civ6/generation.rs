//! Generated maps against the game's terrain, and the rules' invariants on any of them.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::sample::{MAP_TYPES, Sample};
use crate::input::mutations::runner;
use crate::support::*;

const OPTIONS: [&str; 6] =
    ["map.type", "map.size", "map.sea_level", "map.world_age", "map.temperature", "map.rainfall"];

/// Holds the settings whose places in the table are `chosen` to the game's scripts: land and every
/// class count within 2%, plus 3.5 standard errors of both samples. A faithful generator would
/// have to be over 1% out before false alarms reached one figure in a thousand.
fn check_settings(maps: u32, is_chosen: impl Fn(usize) -> bool) -> usize {
    let table = records(data("civ6/generated-maps.csv"));
    let settings = table.chunk_by(|a, b| OPTIONS.iter().all(|&key| a[key] == b[key]));
    let mut checked = 0;
    let mut failures = Vec::new();
    for (_, rows) in settings.enumerate().filter(|&(index, _)| is_chosen(index)) {
        let options = OPTIONS.map(|key| format!("{key} = '{}'\n", rows[0][key])).concat();
        let results = civ6(&format!("run.replicates = {maps}\n{options}"));
        for theirs in rows {
            let ours = row(&results, &theirs["metric"], &theirs["subject"]);
            let expected = number(theirs, "mean");
            let gap = ours.mean.unwrap() - expected;
            let error =
                ours.std_error.unwrap().hypot(number(theirs, "sd") / number(theirs, "runs").sqrt());
            let setting = OPTIONS.map(|key| theirs[key].as_str()).join(",");
            let line = format!(
                "{setting},{},{},{expected},{gap:.4},{error:.4}",
                ours.metric, ours.subject
            );
            // With --nocapture this is the whole comparison, as CSV.
            println!("{line}");
            if ours.metric == "class_count" || ours.subject == "land_tiles" {
                checked += 1;
                if gap.abs() > 0.02 * expected + 3.5 * error {
                    failures.push(line);
                }
            }
        }
    }
    assert!(failures.is_empty(), "setting, row, mean, gap and error: {failures:#?}");
    checked
}

/// Every type, every size, and each option at least once.
#[test]
fn a_spread_of_settings_gives_the_games_counts() {
    let chosen = [0, 13, 18, 21, 27, 29, 33, 37, 48, 64, 65, 66];
    assert_eq!(check_settings(100, |index| chosen.contains(&index)), 10 * chosen.len());
}

#[test]
#[ignore = "makes 67,000 maps"]
fn exhaustive_every_setting_gives_the_games_counts() {
    assert_eq!(check_settings(1000, |_| true), 670);
}

/// These change only when a recipe's draws do, on any machine. They say nothing of being right.
#[test]
fn a_seed_gives_the_same_terrain() {
    let pinned = [
        [903, 393, 17, 52],
        [1915, 365, 115, 112],
        [763, 602, 17, 44],
        [796, 1096, 1, 44],
        [818, 575, 29, 48],
        [745, 1054, 15, 40],
        [630, 1058, 2, 32],
        [1868, 204, 45, 50],
        [1349, 812, 23, 76],
    ];
    let rows = [
        ("terrain", "land_tiles"),
        ("terrain", "coast_tiles"),
        ("terrain", "lake_tiles"),
        ("class_count", "luxury_land"),
    ];
    for (kind, expected) in MAP_TYPES.into_iter().zip(pinned) {
        let results =
            civ6(&format!("run.replicates = 1\nmap = {{ type = '{kind}', size = 'tiny' }}"));
        assert_eq!(
            rows.map(|(metric, subject)| mean(&results, metric, subject) as u32),
            expected,
            "{kind}"
        );
    }
}

/// The smallest and oddest maps must end, whatever their recipe accepts.
#[test]
fn every_type_can_be_made_in_any_proportions() {
    for kind in MAP_TYPES {
        for (width, height, continents) in [(12, 8, 255), (12, 200, 1), (200, 8, 7)] {
            let results = civ6(&format!(
                "run.replicates = 2\n[map]\ntype = '{kind}'\nwidth = {width}\nheight = {height}
                 continents = {continents}\nplace_starts = true"
            ));
            let water = mean(&results, "terrain", "water_percent_of_map");
            let land = mean(&results, "terrain", "land_tiles");
            let tiles = f64::from(width * height);
            assert!((land / tiles + water / 100.0 - 1.0).abs() < 1e-6, "{kind}: {land}, {water}%");
        }
    }
}

#[test]
fn the_base_game_has_none_of_the_expansions_features() {
    let features = |rules: &str| {
        let sample = Sample::new(&Scratch::new(), &format!("rules = '{rules}'"), 1);
        ["reef", "volcano", "geothermal_fissure", "floodplains_grassland", "natural_wonder"]
            .map(|feature| !sample.with("feature", feature).is_empty())
    };
    assert_eq!(features("gathering-storm"), [true; 5]);
    assert_eq!(features("base-game"), [false, false, false, false, true]);
}

#[test]
fn an_option_that_a_type_lacks_changes_nothing_and_says_so() {
    let plain = civ6("run.replicates = 2\nmap.type = 'inland_sea'");
    for key in ["sea_level = 'high'", "rainfall = 'wet'"] {
        let changed = civ6(&format!("run.replicates = 2\nmap.type = 'inland_sea'\nmap.{key}"));
        assert_has(&changed.warnings().concat(), &["`inland_sea` has no such option"]);
        let means =
            |results: &spawnstat::Results| Vec::from_iter(results.rows().map(|row| row.mean));
        assert_eq!(means(&changed), means(&plain), "{key}");
    }
}

#[test]
fn river_flags_are_honoured_and_floodplains_lie_on_rivers() {
    let sample = Sample::new(
        &Scratch::new(),
        "[resources]
         camel = { class = 'bonus', frequency = 9, no_river = true, valid_terrains = 'grass plains' }
         reeds = { class = 'bonus', frequency = 9, requires_river = true, valid_terrains = 'grass plains' }",
        1,
    );
    let on_river = |column, value| {
        let tiles = sample.with(column, value);
        assert!(tiles.len() > 10, "{} tiles of {value}", tiles.len());
        BTreeSet::from_iter(tiles.into_iter().map(|tile| sample.tiles[tile]["river"].as_str()))
    };
    assert_eq!(on_river("resource", "camel"), ["false"].into());
    assert_eq!(on_river("resource", "reeds"), ["true"].into());
    assert_eq!(on_river("feature", "floodplains_grassland"), ["true"].into());
}

#[test]
fn types_have_the_shapes_of_their_names() {
    let scratch = Scratch::new();
    for replicate in 1..=5 {
        let shares = |kind: &str, land: bool| {
            let areas =
                Sample::new(&scratch, &format!("map.type = '{kind}'"), replicate).areas(land);
            areas
                .iter()
                .map(|area| area.len() as f64 / areas.concat().len() as f64)
                .collect::<Vec<_>>()
        };
        let [pangaea, continents, archipelago] =
            ["pangaea", "continents", "archipelago"].map(|kind| shares(kind, true));
        // A dug lake can take a few tiles from the accepted 84%.
        assert!(pangaea[0] >= 0.83, "{pangaea:?}");
        assert!(continents[0] < 0.7, "{continents:?}");
        assert!(archipelago.len() > 25, "{archipelago:?}");
        let inland = Sample::new(&scratch, "map.type = 'inland_sea'", replicate);
        let sea = &inland.areas(false)[0];
        assert!(sea.len() > 600, "{}", sea.len());
        assert_eq!(sea.iter().find(|&&tile| inland.around[tile].len() < 6), None);
    }
}

#[test]
fn sample_shows_the_very_replicate() {
    let scratch = Scratch::new();
    let fish: usize = (1..=3)
        .map(|replicate| {
            Sample::new(&scratch, "seed = 9", replicate)
                .tiles
                .iter()
                .filter(|tile| tile["resource"] == "fish")
                .count()
        })
        .sum();
    assert_eq!(
        fish as f64,
        (3.0 * mean(&civ6("seed = 9\nrun.replicates = 3"), "count", "fish")).round()
    );
    scratch.ok("sample s.toml --set map.place_starts=true -o map.svg");
    assert_has(
        &scratch.read("map.svg"),
        &[
            "<svg",
            "fish (bonus)",
            "mountain",
            "river",
            "natural wonder",
            "civilization start",
            "city-state start",
        ],
    );
}

#[test]
fn resources_keep_to_the_rules_on_any_map() {
    let (scratch, resources) = (Scratch::new(), records(data("civ6/resources.csv")));
    let kinds = MAP_TYPES.map(|kind| format!("map.type = '{kind}'")).to_vec();
    let named = ["duel", "tiny", "small", "standard", "large", "huge"]
        .map(|size| format!("map.size = '{size}'"));
    let custom = (12..60, 8..40, 1..12).prop_map(|(width, height, continents)| {
        format!("map.width = {width}\nmap.height = {height}\nmap.continents = {continents}")
    });
    let settings = (
        prop::sample::select(kinds),
        prop_oneof![3 => prop::sample::select(named.to_vec()), 1 => custom],
        prop::sample::select(vec!["sparse", "standard", "abundant", "random"]),
        1..1000_u32,
    );
    let outcome = runner(30).run(&settings, |(kind, size, abundance, replicate)| {
        let sample = Sample::new(
            &scratch,
            &format!("{kind}\n{size}\nmap.abundance = '{abundance}'\nmap.dlc = true"),
            replicate,
        );
        let lakes: BTreeSet<usize> =
            sample.areas(false).into_iter().filter(|water| water.len() <= 9).flatten().collect();
        let mut homes = BTreeMap::new();
        for (id, tile) in
            sample.tiles.iter().enumerate().filter(|(_, tile)| !tile["resource"].is_empty())
        {
            let resource =
                resources.iter().find(|resource| resource["name"] == tile["resource"]).unwrap();
            let (list, ground) = if tile["feature"].is_empty() {
                ("valid_terrains", "terrain")
            } else {
                ("valid_features", "feature")
            };
            prop_assert!(resource[list].split(';').any(|valid| valid == tile[ground]), "{tile:?}");
            prop_assert!(resource["lake_eligible"] == "true" || !lakes.contains(&id), "{tile:?}");
            prop_assert!(
                resource["adjacent_to_land"] == "false"
                    || sample.around[id].iter().any(|&beside| sample.is_land(beside)),
                "{tile:?}"
            );
            // Oil in a lake may be the land phase's, which ignores ice.
            let minds_ice = tile["class"] == "luxury"
                || (tile["class"] == "strategic" && tile["continent"].is_empty());
            prop_assert!(
                !minds_ice
                    || sample.around[id]
                        .iter()
                        .all(|&beside| sample.tiles[beside]["feature"] != "ice"),
                "{tile:?}"
            );
            if tile["class"] == "luxury" && sample.is_land(id) {
                prop_assert_eq!(
                    *homes.entry(&tile["resource"]).or_insert(&tile["continent"]),
                    &tile["continent"]
                );
            }
        }
        prop_assert!(
            sample.tiles.iter().enumerate().all(|(id, tile)| tile["continent"].is_empty()
                != (sample.is_land(id) || lakes.contains(&id)))
        );
        Ok(())
    });
    outcome.unwrap();
}
