//! `where`, the reasons for a zero, and the manual's way from a save to a wait.

use serde_json::Value;

use crate::support::world::{AIR, World, block};
use crate::support::*;

fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn where_says_what_a_thing_needs_and_what_helps() {
    let scratch = Scratch::new();
    for (name, parts) in [
        ("ice golem", &["Hardmode", "rain", "snow biome", "1 in 20 spawns"][..]),
        ("Nymph", &["spawns as Lost Girl", "the Cavern layer"]),
        ("Tim", &["below the middle of the caverns", "gem robe"]),
        ("Wyvern", &["the sky", "Water Candle: 1.9 times"]),
        ("混沌传送杖", &["Chaos Elemental: 1 in 400 kills, with Expert", "pearlstone", "not idle"]),
        ("Jungle Key", &["any enemy", "1 in 2", "in the jungle"]),
        ("Ice Queen", &["Frost Moon", "wave 11 to 20"]),
        ("Dreadnautilus", &["fished up"]),
        ("Orca --rules 1.4.4", &["does not spawn by itself under the rules 1.4.4"]),
    ] {
        assert_has(&unwrapped(&scratch.ok(&format!("where {name}")).out), parts);
    }
    let json: Value = serde_json::from_str(&scratch.ok("where Harpy --json").out).unwrap();
    assert_eq!(json["npc"]["ways"][0]["per_spawn"], 1.0, "{json}");
    assert_has(&scratch.expect(2, "where Soul of Lihgt").err, &["did you mean `Soul of Light`"]);
}

#[test]
fn a_zero_comes_with_its_reason() {
    let scratch = Scratch::new();
    let rod =
        "world.hardmode = true\ndrop = [{ item = 'Rod of Discord' }]\nplayer.layer = 'cavern'";
    for (settings, reason) in [
        (
            "world.time = 'night'\nplayer.town_npcs = 3",
            "The 3 town NPCs near the player stop all enemies",
        ),
        (
            "player.layer = 'cavern'\n[[table]]\nmetric = 'enemy_share'\nsubject = 'Tim'",
            "Tim spawns deeper, on floors from row 1226",
        ),
        (
            rod,
            "comes from Chaos Elemental, which does not spawn here: it needs ground of pearlstone",
        ),
        (&format!("{rod}\nplayer.biomes = ['hallow']\nplayer.idle = true"), "not idle"),
        ("drop = [{ item = 'Jungle Key' }]", "it needs Hardmode and the player in the jungle"),
        ("drop = [{ item = 'Sanguine Staff' }]", "Dreadnautilus, which is fished up"),
        ("terrain.wall = 'house'", "No enemy has a legal spot"),
        ("enemies.held_slots = 50", "already fill the cap"),
    ] {
        scratch.write("s.toml", format!("game = 'terraria'\nrun.replicates = 4\n{settings}"));
        assert_has(&unwrapped(&scratch.ok("run s.toml").out), &[reason]);
    }
}

/// Runs the page's first three commands on a world that has a small hallowed cave where it says.
#[test]
fn the_manual_leads_from_a_save_to_a_wait() {
    let page = std::fs::read_to_string(format!("{ROOT}/docs/your-world.md")).unwrap();
    let blocks = |language: &'static str| {
        page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language))
    };
    let tile = |x, y| match (x, y) {
        (1490..1580, 590..598) | (1630..1650, 570..598) => AIR,
        (1490..1500, 598..620) => block(117),
        _ => block(1),
    };
    let scratch = Scratch::new();
    let world = World { width: 4200, height: 1200, hardmode: true, ..World::default() };
    scratch
        .write("My World.wld", world.bytes(tile))
        .write("rod.toml", blocks("toml\n").next().unwrap());
    let outputs: Vec<String> = (blocks("sh\n").take(3))
        .map(|command| {
            let quoted = |(index, part): (usize, &str)| {
                if index % 2 == 1 { part.replace(' ', "|") } else { part.to_owned() }
            };
            let arguments: String = command.trim().split('"').enumerate().map(quoted).collect();
            unwrapped(&scratch.ok(arguments.strip_prefix("spawnstat ").unwrap()).out)
        })
        .collect();
    assert_has(&outputs[0], &["Best places for Rod of Discord", "' West", "' Caverns"]);
    assert_has(&scratch.read("arena.svg"), &["safe box"]);
    assert_has(&outputs[2], &["Rod of Discord"]);
    let waits: Vec<f64> = (records(scratch.path("results/rod/summary.csv")).iter())
        .filter(|row| row["metric"] == "wait_median")
        .map(|row| number(row, "mean"))
        .collect();
    assert!(waits.len() == 2 && waits[1] < waits[0] / 2.0, "{waits:?}");
}
