//! `scout`: the best places for an enemy or an item.

use serde_json::Value;

use crate::support::world::{AIR, World, block};
use crate::support::*;

/// A cavern floor with two stretches of pearlstone, the first twice as long.
fn with_world(hardmode: bool) -> Scratch {
    let tile = |x, y| match (x, y) {
        (_, 300..350) => AIR,
        (700..716 | 300..308, 350) => block(117),
        _ => block(0),
    };
    let scratch = Scratch::new();
    scratch.write("w.wld", World { hardmode, ..World::default() }.bytes(tile));
    scratch
}

fn found(scratch: &Scratch, arguments: &str) -> Value {
    serde_json::from_str(&scratch.ok(&format!("scout {arguments} --json")).out).unwrap()
}

#[test]
fn the_places_are_distinct_and_a_run_at_their_readings_agrees() {
    let scratch = with_world(true);
    let ranking = found(&scratch, "w.wld --drop Rod|of|Discord");
    let places = ranking["places"].as_array().unwrap();
    let from = |middle: f64, place: &Value| (place["x"].as_f64().unwrap() - middle).abs();
    // One on either side of each stretch, where it is just off the screen.
    assert_eq!(places.len(), 4, "{ranking}");
    for (place, middle) in places.iter().zip([707.5, 707.5, 303.5, 303.5]) {
        assert!((60.0..85.0).contains(&from(middle, place)) && place["y"] == 347, "{ranking}");
    }
    let best = &places[0];
    let there = scratch.simulate(&format!(
        "game = 'terraria'\nterrain.world = 'w.wld'\nenemies.lifetime = '0s'\ndrop = [{{ item = 'Rod of Discord' }}]
        player = {{ compass = {}, depth = {} }}",
        best["compass"], best["depth"]
    ));
    let rods = best["per_hour"].as_f64().unwrap();
    let row = row(&there, "drops_per_hour", "Rod of Discord");
    assert!((row.exact.unwrap() / rods - 1.0).abs() < 1e-9, "{row:?} against {rods}");
    assert_near(row, rods);
    let elementals = &found(&scratch, "w.wld --enemy 混沌精 --area 900,300,600,400")["places"][0];
    assert!((elementals["per_hour"].as_f64().unwrap() / rods - 500.0).abs() < 1e-6, "{elementals}");
}

#[test]
fn with_nothing_found_it_says_what_is_missing() {
    let scratch = with_world(false);
    let hardmode = "--set world.hardmode=true";
    for (arguments, parts) in [
        ("--drop Rod|of|Discord".to_owned(), &["needs Hardmode", "--set world.hardmode=true"][..]),
        (format!("--enemy Ice|Golem {hardmode}"), &["needs rain", "--set world.weather=rain"]),
        (format!("--drop Jungle|Key {hardmode}"), &["the player in the jungle"]),
        (format!("--enemy Chaos|Elemental --area 50,50,100,600 {hardmode}"), &["pearlstone"]),
        (format!("--enemy Chaos|Elemental --set player.idle=true {hardmode}"), &["not idle"]),
        ("--enemy Zombie --set rules=1.3.5".to_owned(), &["not modelled for this rule set"]),
    ] {
        assert_has(
            found(&scratch, &format!("w.wld {arguments}"))["why_none"].as_str().unwrap(),
            parts,
        );
    }
    assert_has(
        &scratch.ok("scout w.wld --enemy Nymph --top 1").out,
        &["Best places for Lost Girl", "Nymph spawns as"],
    );
    assert_has(
        &scratch.expect(2, "scout w.wld --enemy Chaos|Elementl").err,
        &["did you mean `Chaos Elemental`"],
    );
    assert_has(&scratch.expect(2, "scout w.wld --enemy Gel").err, &["--drop"]);
}

#[test]
fn it_says_which_of_several_cases_it_took() {
    let scratch = with_world(true);
    let scenario =
        "game = 'terraria'\nterrain.world = 'w.wld'\nsweep.'world.time' = ['day', 'night']";
    let ranking =
        found(scratch.write("s.toml", scenario), "s.toml --drop Gel --area 700,340,716,352");
    assert_has(&ranking["notes"].to_string(), &["case `world.time=day`, 1 of 2"]);
}
