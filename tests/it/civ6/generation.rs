//! Generated maps against the game's terrain, and the rules' invariants on any of them.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use crate::input::mutations::runner;
use crate::support::*;

/// The bounds are tolerances of calibration, far wider than the sampling error of 1,000 maps.
#[test]
fn standard_maps_give_the_games_counts() {
    let (placed, terrain) = (
        records(data("civ6/placement-map-types.csv")),
        records(format!("{ROOT}/src/civ6/data/terrain.csv")),
    );
    for kind in ["pangaea", "lakes", "continents"] {
        let results = civ6(&format!("map.type = '{kind}'"));
        for theirs in placed.iter().filter(|row| row["map"] == kind) {
            let (metric, subject, expected) =
                (theirs["metric"].as_str(), &theirs["subject"], number(theirs, "mean"));
            let allowed = match metric {
                "class_count" if subject.ends_with("_sea") => 0.12 * expected,
                "class_count" => 0.05 * expected,
                "count" => (0.15 * expected).max(1.5),
                _ => continue,
            };
            let ours = mean(&results, metric, subject);
            assert!(
                (ours - expected).abs()
                    <= allowed + 3.0 * number(theirs, "sd") / number(theirs, "runs").sqrt(),
                "{ours} against {theirs:?}"
            );
        }
        // These are the distances that every result's note promises.
        for (subject, allowed) in
            [("land_tiles", 0.01), ("continent_tiles", 0.01), ("coast_tiles_not_near_ice", 0.05)]
        {
            let theirs = terrain
                .iter()
                .find(|row| row["map_type"] == kind && row["metric"] == subject)
                .unwrap();
            assert!(
                (mean(&results, "terrain", subject) / number(theirs, "mean") - 1.0).abs()
                    <= allowed,
                "{:?} against {theirs:?}",
                row(&results, "terrain", subject)
            );
        }
    }
}

#[test]
fn every_type_has_its_share_of_water() {
    for (kind, level) in records(data("civ6/map-types.csv"))
        .iter()
        .flat_map(|kind| ["low", "normal", "high"].map(|level| (kind, level)))
    {
        let results = civ6(&format!(
            "run.replicates = 30\nmap = {{ type = '{}', sea_level = '{level}' }}",
            kind["name"]
        ));
        let water = mean(&results, "terrain", "water_percent_of_map");
        assert!(
            (water - number(kind, &format!("water_percent_{level}"))).abs() <= 3.0,
            "{water} at {level} for {kind:?}"
        );
    }
}

struct Sample {
    tiles: Vec<Record>,
    around: Vec<Vec<usize>>,
}

impl Sample {
    fn new(scratch: &Scratch, scenario: &str, replicate: u32) -> Self {
        scratch
            .write("s.toml", format!("game = 'civ6'\n{scenario}"))
            .ok(&format!("sample s.toml --replicate {replicate} -o tiles.csv"));
        let tiles = records(scratch.path("tiles.csv"));
        let place = |tile: &Record| (number(tile, "x") as i64, number(tile, "y") as i64);
        let (last_x, last_y) = place(tiles.last().unwrap());
        Self {
            around: tiles
                .iter()
                .map(|tile| {
                    map::neighbours(
                        place(tile),
                        (last_x + 1, last_y + 1),
                        !scenario.contains("inland_sea"),
                    )
                })
                .collect(),
            tiles,
        }
    }

    fn is_land(&self, tile: usize) -> bool {
        !["coast", "ocean"].contains(&self.tiles[tile]["terrain"].as_str())
    }

    /// Connected land, or connected water, the largest first.
    fn areas(&self, land: bool) -> Vec<Vec<usize>> {
        let mut left: BTreeSet<usize> =
            (0..self.tiles.len()).filter(|&tile| self.is_land(tile) == land).collect();
        let mut areas = Vec::new();
        while let Some(start) = left.pop_first() {
            let (mut area, mut next) = (vec![start], 0);
            while let Some(&tile) = area.get(next) {
                area.extend(self.around[tile].iter().filter(|beside| left.remove(beside)));
                next += 1;
            }
            areas.push(area);
        }
        areas.sort_by_key(|area| std::cmp::Reverse(area.len()));
        areas
    }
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
        assert!(shares("pangaea", true)[0] >= 0.83);
        assert!(shares("continents", true)[0] < 0.75 && shares("continents", true)[1] > 0.15);
        assert!(shares("archipelago", true)[0] < 0.35);
        let inland = Sample::new(&scratch, "map.type = 'inland_sea'", replicate);
        let sea = &inland.areas(false)[0];
        assert!(sea.len() > 600 && sea.iter().all(|&tile| inland.around[tile].len() == 6));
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
    scratch.ok("sample s.toml -o map.svg");
    assert_has(&scratch.read("map.svg"), &["<svg", "fish (bonus)", "mountain"]);
}

#[test]
fn resources_keep_to_the_rules_on_any_map() {
    let (scratch, resources) = (Scratch::new(), records(data("civ6/resources.csv")));
    let kinds: Vec<String> = records(data("civ6/map-types.csv"))
        .iter()
        .map(|kind| format!("map.type = '{}'", kind["name"]))
        .collect();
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
    let outcome = runner(60).run(&settings, |(kind, size, abundance, replicate)| {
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
