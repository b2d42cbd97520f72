//! Placement against figures measured from the game's script, and against the published errata.

use std::path::PathBuf;

use crate::support::*;

const MAPS: f64 = 2000.0;

fn map_file(name: &str) -> PathBuf {
    if name.ends_with("-standard") {
        shipped_map(name)
    } else {
        shared(&format!("civ6/maps/{name}.Civ6Map"))
    }
}

/// All the rows of both tables share a false-alarm rate of 1%.
fn check_reference(shipped: bool) {
    let tables = [("placement.csv", false), ("placement-dlc.csv", true)]
        .map(|(file, dlc)| (records(data("civ6").join(file)), dlc));
    let (limit, mut squares, mut varying) =
        (z_limit(tables.iter().map(|(rows, _)| rows.len()).sum()), 0.0, 0);
    for (rows, dlc) in &tables {
        let same_setting = |a: &Record, b: &Record| {
            ["map", "abundance", "sea_level_argument"].iter().all(|&key| a[key] == b[key])
        };
        for rows in rows
            .chunk_by(same_setting)
            .filter(|rows| rows[0]["map"].ends_with("-standard") == shipped)
        {
            let (file, abundance, richness) =
                (map_file(&rows[0]["map"]), &rows[0]["abundance"], &rows[0]["sea_level_argument"]);
            let results = civ6(&format!(
                "run.replicates = {MAPS}\nmap = {{ file = '{}', abundance = '{abundance}', sea_richness = {richness}, dlc = {dlc} }}",
                file.display()
            ));
            for theirs in rows {
                let ours = row(&results, &theirs["metric"], &theirs["subject"]);
                let error = ours.sd.unwrap().max(number(theirs, "sd"))
                    * (1.0 / number(theirs, "runs") + 1.0 / ours.n as f64).sqrt();
                let gap = (ours.mean.unwrap() - number(theirs, "mean")).abs();
                // The reference is rounded to four places.
                assert!(gap <= limit * error + 5e-5, "{ours:?} against {theirs:?}");
                if error > 0.0 {
                    (squares, varying) = (squares + (gap / error).powi(2), varying + 1);
                }
            }
        }
    }
    println!(
        "{varying} varying figures, root-mean-square z {:.3}",
        (squares / f64::from(varying)).sqrt()
    );
    assert!(varying > 500);
}

#[test]
fn the_shipped_maps_match_the_script() {
    check_reference(true);
}

#[test]
#[ignore = "needs real maps"]
fn the_real_maps_match_the_script() {
    check_reference(false);
}

/// A switch turned off, a map with its settings, a row, and the article's rule as simulated elsewhere.
type Erratum = (&'static str, &'static str, &'static str, &'static str, &'static str, f64);

/// Those figures are means of 150 runs, rounded. Each check allows 4.5 standard errors.
fn check_errata(errata: &[Erratum]) {
    for &(change, map, settings, metric, subject, expected) in errata {
        let results = civ6(&format!(
            "run.replicates = 1000\nconstants.{change}\nmap = {{ file = '{}', {settings} }}",
            map_file(map).display()
        ));
        let ours = row(&results, metric, subject);
        let rounding = if expected.fract() == 0.0 { 0.5 } else { 0.05 };
        assert!(
            (ours.mean.unwrap() - expected).abs()
                <= 4.5 * ours.sd.unwrap() * (1.0_f64 / 150.0 + 0.001).sqrt() + rounding,
            "{change}: {ours:?} is not {expected}"
        );
    }
}

#[test]
fn errata_on_the_shipped_map_have_their_figures() {
    let (map, standard, sparse) =
        ("pangaea-standard", "sea_richness = 2", "sea_richness = 2, abundance = 'sparse'");
    check_errata(&[
        ("random_order = false", map, standard, "count", "rice", 22.0),
        ("sea_strategic_quota_divisor = 6", map, standard, "count", "oil", 28.0),
        ("sea_luxury_frequency_counts = false", map, standard, "count", "turtles", 0.7),
        ("sea_luxury_frequency_counts = false", map, sparse, "count", "turtles", 0.0),
        ("sea_strategic_density.sparse = 4", map, sparse, "count", "oil", 16.0),
        ("sea_quota_overshoots = false", map, standard, "count", "oil", 20.0),
    ]);
}

#[test]
#[ignore = "needs real maps"]
fn errata_on_the_real_maps_have_their_figures() {
    let islands = "sea_richness = 4";
    check_errata(&[
        (
            "refuse_crowded_tiles = false",
            "southeast-asia",
            islands,
            "beside_two_luxuries_count",
            "strategic",
            0.98,
        ),
        (
            "spend_unplaceable_luxuries = false",
            "southeast-asia",
            islands,
            "luxury_kinds",
            "land",
            16.0,
        ),
        (
            "weigh_continents = false",
            "world",
            "sea_richness = 3",
            "class_count",
            "strategic_land",
            238.0,
        ),
        ("rotate_sea_kinds = false", "southeast-asia", islands, "luxury_kinds", "sea", 4.0),
        ("at_least_one = false", "southeast-asia", islands, "count", "horses", 13.0),
        (
            "inland_sea_differs = false",
            "ukraine",
            "sea_richness = 1",
            "class_count",
            "luxury_land",
            310.0,
        ),
    ]);
}

#[test]
#[ignore = "needs real maps"]
fn inspect_warns_of_a_real_maps_oddities() {
    let output = Scratch::new().command("inspect --json").arg(map_file("arctic")).output().unwrap();
    let facts: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let sizes: Vec<u64> = facts["continent_sizes"]
        .as_object()
        .unwrap()
        .values()
        .map(|size| size.as_u64().unwrap())
        .collect();
    assert_eq!(sizes, [171, 455, 530, 53, 149, 93, 435, 877, 433]);
    assert_eq!(
        (&facts["land_tiles"], &facts["coast_tiles_not_near_ice"]),
        (&3256.into(), &1724.into())
    );
    assert_has(&String::from_utf8_lossy(&output.stderr), &["no continent", "9 continents"]);
}
