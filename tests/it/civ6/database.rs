//! The game's `DebugGameplay.sqlite` as a table of resources, built here from its schema.

use std::fs;

use crate::support::*;

const FILE: &str = "DebugGameplay.sqlite";

/// The game's own resources as its database would hold them, after `changes`.
fn database(changes: &str) -> Scratch {
    let mut sql = "BEGIN;
        CREATE TABLE Resources (ResourceType TEXT, Name TEXT, ResourceClassType TEXT, Frequency INTEGER DEFAULT 0,
            SeaFrequency INTEGER DEFAULT 0, NoRiver BOOLEAN DEFAULT 0, RequiresRiver BOOLEAN DEFAULT 0,
            LakeEligible BOOLEAN DEFAULT 1, AdjacentToLand BOOLEAN DEFAULT 0);
        CREATE TABLE Resource_ValidTerrains (ResourceType TEXT, TerrainType TEXT);
        CREATE TABLE Resource_ValidFeatures (ResourceType TEXT, FeatureType TEXT);
        INSERT INTO Resources (ResourceType, ResourceClassType) VALUES
            ('RESOURCE_SHIPWRECK', 'RESOURCECLASS_ARTIFACT'), ('RESOURCE_TOYS', 'RESOURCECLASS_LUXURY');
        INSERT INTO Resource_ValidTerrains VALUES ('RESOURCE_SHIPWRECK', 'TERRAIN_COAST');
        INSERT INTO Resource_ValidFeatures VALUES ('RESOURCE_DEER', 'FEATURE_MODDED_TAIGA');"
        .to_owned();
    for resource in records(data("civ6/resources.csv")) {
        let [name, class] = ["name", "class"].map(|column| resource[column].to_uppercase());
        let values = [
            "frequency",
            "sea_frequency",
            "no_river",
            "requires_river",
            "lake_eligible",
            "adjacent_to_land",
        ]
        .map(|column| resource[column].as_str())
        .join(", ");
        sql += &format!(
            "INSERT INTO Resources VALUES ('RESOURCE_{name}', '', 'RESOURCECLASS_{class}', {values});"
        );
        for (column, table, prefix) in
            [("valid_terrains", "Terrains", "TERRAIN"), ("valid_features", "Features", "FEATURE")]
        {
            for ground in resource[column].to_uppercase().split_terminator(';') {
                sql += &format!(
                    "INSERT INTO Resource_Valid{table} VALUES ('RESOURCE_{name}', '{prefix}_{ground}');"
                );
            }
        }
    }
    let scratch = Scratch::new();
    rusqlite::Connection::open(scratch.path(FILE))
        .unwrap()
        .execute_batch(&format!("{sql}{changes}; COMMIT;"))
        .unwrap();
    scratch
}

fn scenario(settings: &str) -> String {
    format!("game = 'civ6'\nrun.replicates = 10\nmap.size = 'duel'\n{settings}")
}

#[test]
fn the_games_own_database_gives_the_built_in_rules_and_is_left_alone() {
    let scratch = database("");
    let before = fs::read(scratch.path(FILE)).unwrap();
    let ours = scratch
        .simulate(&scenario(&format!("resource_table = '{FILE}'\nresources.'馬'.frequency = 20")));
    let built_in = scratch.simulate(&scenario("map.dlc = true\nresources.horses.frequency = 20"));
    assert_eq!(Vec::from_iter(ours.rows()), Vec::from_iter(built_in.rows()));
    assert_eq!(ours.warnings(), [""; 0]);
    assert!(fs::read(scratch.path(FILE)).unwrap() == before, "the database was changed");
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 1);
}

#[test]
fn a_mods_resource_is_placed_by_its_flags() {
    let scratch = database(
        "INSERT INTO Resources VALUES ('RESOURCE_PAPYRUS', '', 'RESOURCECLASS_BONUS', 9, 0, 0, 1, 1, 0);
         INSERT INTO Resource_ValidTerrains VALUES ('RESOURCE_PAPYRUS', 'TERRAIN_GRASS'), ('RESOURCE_PAPYRUS', 'TERRAIN_PLAINS')",
    );
    scratch
        .write("s.toml", scenario(&format!("resource_table = '{FILE}'")))
        .ok("sample s.toml -o t.csv");
    let tiles = records(scratch.path("t.csv"));
    let papyrus: Vec<_> = tiles.iter().filter(|tile| tile["resource"] == "papyrus").collect();
    assert!(
        !papyrus.is_empty() && papyrus.iter().all(|tile| tile["river"] == "true"),
        "{papyrus:?}"
    );
}

#[test]
fn a_fault_in_the_database_is_named() {
    for (change, cause) in [
        ("DROP TABLE Resources", "there is no Resources table"),
        ("DROP TABLE Resource_ValidFeatures", "there is no Resource_ValidFeatures table"),
        (
            "ALTER TABLE Resources DROP COLUMN SeaFrequency",
            "the Resources table has no SeaFrequency column",
        ),
        ("ALTER TABLE Resource_ValidTerrains DROP COLUMN TerrainType", "has no TerrainType column"),
        ("DELETE FROM Resources", "no bonus, luxury or strategic resource"),
        (
            "UPDATE Resources SET Frequency = -1 WHERE ResourceType = 'RESOURCE_IRON'",
            "iron.frequency",
        ),
    ] {
        let scratch = database(change);
        scratch.write("s.toml", scenario(&format!("resource_table = '{FILE}'")));
        assert_has(&scratch.expect(2, "check s.toml").err, &[FILE, cause]);
    }
}
