//! What a mapmaker's own file holds besides its terrain: rivers, resources, starts and a log.

use std::fs;

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::support::*;

/// Writes `m.Civ6Map`: 20 by 10 tiles of plains, and whatever `sql` adds.
fn plains(sql: &str) -> Scratch {
    let scratch = Scratch::new();
    map::write(&scratch.path("m.Civ6Map"), (20, 10), |_, _| ("PLAINS", "", "A".to_owned()));
    Connection::open(scratch.path("m.Civ6Map")).unwrap().execute_batch(sql).unwrap();
    scratch
}

fn run(scratch: &Scratch, settings: &str) -> spawnstat::Results {
    scratch.simulate(&format!(
        "game = 'civ6'\nrun.replicates = 20\nmap.file = 'm.Civ6Map'\n{settings}"
    ))
}

fn inspect(scratch: &Scratch) -> Value {
    serde_json::from_str(&scratch.ok("inspect m.Civ6Map --json").out).unwrap()
}

/// Gandhi stands at (4, 4) and Tomyris at (14, 4). The iron at (8, 4) is one tile too far.
const AUTHORED: &str = "
    CREATE TABLE StartPositions (Plot, Type, Value);
    INSERT INTO StartPositions VALUES (94, 'LEADER', 'LEADER_TOMYRIS'), (84.0, 'LEADER', 'LEADER_GANDHI'),
        (189, 'LEADER', 'LEADER_MINOR_CIV_GENEVA');
    CREATE TABLE PlotResources (ID, ResourceType);
    INSERT INTO PlotResources VALUES (87, 'RESOURCE_HORSES'), (88, 'RESOURCE_IRON'), (83, 'RESOURCE_HONEY'),
        (85, 'RESOURCE_HONEY'), (84, 'RESOURCE_WHEAT'), (95, 'RESOURCE_IRON'), (0, 'RESOURCE_LEY_LINE');";

#[test]
fn inspect_says_which_start_is_short_of_what() {
    let scratch = plains(AUTHORED);
    let starts = &inspect(&scratch)["starts"];
    let gandhi = json!({
        "start": "gandhi", "player": "civilization", "x": 4, "y": 4,
        "luxuries": ["honey", "honey"], "strategics": ["horses"], "short_of": ["iron"],
    });
    assert_eq!(starts[0], gandhi);
    assert_eq!(starts[1]["short_of"], json!(["luxuries", "horses"]));
    assert_eq!([&starts[2]["start"], &starts[2]["player"]], ["geneva", "city-state"]);
    let ran = scratch.ok("inspect m.Civ6Map");
    assert_has(&ran.out, &["short_of", "tomyris  civilization", "luxuries, horses"]);
    assert_has(&ran.err, &["ley_line (1)"]);
}

#[test]
fn an_authors_resources_and_starts_are_counted_as_they_are() {
    let results = run(&plains(AUTHORED), "map.keep_resources = true\nmap.place_starts = true");
    let expected = [
        ("count", "iron", 2.0),
        ("count", "honey", 2.0),
        ("class_count", "bonus", 1.0),
        ("start_presence_3", "horses", 0.5),
        ("start_presence_2", "horses", 0.0),
        ("start_presence_3", "iron", 0.5),
        ("start_presence_3", "horses_and_iron", 0.0),
        ("start_count_3", "luxury_kinds", 0.5),
        ("start_gap", "luxury", 2.0),
        ("start_change", "bonus", 0.0),
    ];
    for (metric, subject, value) in expected {
        let row = row(&results, metric, subject);
        assert_eq!([row.ci_low, row.mean, row.ci_high], [Some(value); 3], "{row:?}");
    }
    assert_has(&results.warnings().concat(), &["ley_line (1)"]);
}

#[test]
fn an_authors_starts_are_used_with_fresh_resources() {
    let scratch = plains(AUTHORED);
    scratch
        .write("s.toml", "game = 'civ6'\nmap = { file = 'm.Civ6Map', place_starts = true }")
        .ok("sample s.toml -o t.csv");
    let tiles = records(scratch.path("t.csv"));
    let starts: Vec<_> =
        (0..tiles.len()).filter(|&tile| !tiles[tile]["start"].is_empty()).collect();
    assert_eq!(starts, [84, 94, 189]);
    let results = run(&scratch, "map.place_starts = true\nmap.civilizations = 4");
    assert_has(&results.warnings().concat(), &["start positions of its own"]);
    assert_eq!(mean(&results, "count", "iron"), 0.0, "the author's iron is set aside");
}

#[test]
fn each_river_column_marks_its_two_banks() {
    // Tile 105 is (5, 5), on an odd row.
    for (columns, other_bank) in [("1, 0, 0", 85), ("0, 1, 0", 106), ("0, 0, 1", 86)] {
        let scratch = plains(&format!(
            "CREATE TABLE PlotRivers (ID, IsNEOfRiver, IsWOfRiver, IsNWOfRiver);
             INSERT INTO PlotRivers VALUES (105, {columns});"
        ));
        // With no other resource to get in their way, reeds take every tile that they can.
        let table = "name,class,frequency,valid_terrains,requires_river,no_river
            reeds,strategic,1,plains,true,false
            camel,bonus,1,plains,false,true";
        scratch.write("r.csv", table);
        let scenario = "game = 'civ6'\nmap.file = 'm.Civ6Map'\nresource_table = 'r.csv'";
        scratch.write("s.toml", scenario).ok("sample s.toml -o t.csv");
        let tiles = records(scratch.path("t.csv"));
        let with = |column: &str, value: &str| {
            Vec::from_iter((0..tiles.len()).filter(|&tile| tiles[tile][column] == value))
        };
        let banks = with("river", "true");
        assert_eq!(banks, [other_bank.min(105), other_bank.max(105)]);
        assert_eq!(with("resource", "reeds"), banks);
        let ran = scratch.simulate(&format!(
            "{scenario}\nresources.reeds.enabled = false\nresources.camel.requires_river = true"
        ));
        assert_has(&ran.warnings().concat(), &["has both `no_river` and `requires_river`"]);
        assert_eq!(mean(&ran, "count", "camel"), 0.0);
    }
    let dry = run(&plains(""), "resources.wheat.requires_river = true");
    assert_has(&dry.warnings().concat(), &["`resources.wheat` requires a river"]);
    assert_eq!(mean(&dry, "count", "wheat"), 0.0);
}

#[test]
fn a_fault_in_a_table_that_a_map_can_do_without_is_a_warning() {
    let scratch = plains(
        "CREATE TABLE PlotRivers (ID); CREATE TABLE StartPositions (Plot, Type, Value);
         INSERT INTO StartPositions VALUES (-1, 'LEADER', 'LEADER_QIN'), (7, 'PLAYER', 0);",
    );
    assert_has(
        &run(&scratch, "").warnings().concat(),
        &["no IsNEOfRiver column", "StartPositions table were passed over"],
    );
    assert_eq!(inspect(&scratch)["starts"][0]["start"], "player 0");
}

#[test]
fn changes_that_are_still_in_the_log_count_and_no_file_is_touched() {
    let editing = plains("");
    let editor = Connection::open(editing.path("m.Civ6Map")).unwrap();
    editor
        .execute_batch("PRAGMA journal_mode = WAL; UPDATE Plots SET TerrainType = 'TERRAIN_OCEAN' WHERE ID < 80;")
        .unwrap();
    let scratch = Scratch::new();
    let names = ["m.Civ6Map", "m.Civ6Map-wal"];
    let bytes = names.map(|name| fs::read(editing.path(name)).unwrap());
    scratch.write(names[0], &bytes[0]);
    assert_eq!(inspect(&scratch)["land_tiles"], 200);
    scratch.write(names[1], &bytes[1]);
    assert_eq!(inspect(&scratch)["land_tiles"], 120);
    assert_eq!(mean(&run(&scratch, ""), "terrain", "land_tiles"), 120.0);
    assert!(names.map(|name| fs::read(scratch.path(name)).unwrap()) == bytes, "a file was changed");
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 2);
}

#[test]
#[ignore = "needs real maps"]
fn the_floodplains_of_real_maps_lie_on_their_rivers() {
    for name in ["ukraine", "world"] {
        let scratch = Scratch::new();
        scratch.write("m.Civ6Map", fs::read(shared(&format!("civ6/maps/{name}.Civ6Map"))).unwrap());
        scratch.ok("sample m.Civ6Map -o t.csv");
        let tiles = records(scratch.path("t.csv"));
        let floodplains =
            Vec::from_iter(tiles.iter().filter(|tile| tile["feature"].starts_with("floodplains")));
        assert!(floodplains.len() > 50, "{name}: {}", floodplains.len());
        // A river along the shore makes no river tile, and `world` has floodplains on such a one.
        for tile in floodplains.into_iter().filter(|tile| tile["river"] != "true") {
            let place = (number(tile, "x") as i64, number(tile, "y") as i64);
            let mut around = map::neighbours(place, (106, 66), false).into_iter();
            assert!(around.any(|other| tiles[other]["terrain"] == "coast"), "{name}: {tile:?}");
        }
    }
}
