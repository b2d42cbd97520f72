//! Save files: worlds written by the tests, and real ones.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::support::world::{AIR, Tile, WATER_CANDLE, World, block};
use crate::support::*;

const IN_WORLD: &str =
    "game = 'terraria'\nterrain.world = 'w.wld'\nenemies.held_slots = 0\nrun.replicates = 100";

fn explained(scratch: &Scratch, arguments: &str) -> (String, String) {
    let ran = scratch.ok(format!("explain {arguments}").trim());
    (ran.out.split_whitespace().collect::<Vec<_>>().join(" "), ran.err)
}

#[test]
fn the_state_comes_from_the_file_unless_the_scenario_says_otherwise() {
    let scratch = Scratch::new();
    let candle = |frame_x| Tile { frame_x, ..block(WATER_CANDLE) };
    let tile = |x, y| match (x, y) {
        (610, 179) => candle(0),
        (900, 179) => candle(18),
        (..800, 180..) => block(60),
        (_, 180..) => block(147),
        _ => AIR,
    };
    scratch.write(
        "w.wld",
        World { hardmode: true, guides: vec![590, 700, 750], ..World::default() }.bytes(tile),
    );
    assert_has(
        &explained(&scratch, "w.wld").0,
        &["hardmode true", "x = 599, y = 177", "biomes jungle effects water-candle town_npcs 2"],
    );
    assert_has(
        &explained(&scratch, "w.wld --set player.compass=600'|East --set player.depth=40'|Surface")
            .0,
        &["x = 899, y = 177", "biomes snow effects none town_npcs 0"],
    );
    assert_has(
        &explained(
            &scratch,
            "w.wld --set world.hardmode=no --set player.biomes=none --set player.town_npcs=0",
        )
        .0,
        &[
            "hardmode false",
            "biomes none (detected: jungle) effects water-candle town_npcs 0 (detected: 2)",
        ],
    );
    assert_has(
        &explained(&scratch, "w.wld --set player.y=190").1,
        &["inside solid rock", "x = 599, y = 177"],
    );
}

#[test]
fn real_worlds_add_three_rejections() {
    let scratch = Scratch::new();
    let placed = |world: Vec<u8>, state: &str| {
        let [fast, tick] = ["fast", "tick"].map(|engine| {
            scratch.write("w.wld", &world).simulate(&format!(
                "{IN_WORLD}\nrun.engine = '{engine}'\nrun.duration = '10m'\n{state}"
            ))
        });
        let exact = row(&fast, "placed_share", "all").exact.unwrap();
        assert_near(row(&tick, "placed_share", "all"), exact);
        (exact * 1e10).round() / 1e10
    };
    let (world, dungeon) = (World::default(), "player.biomes = ['dungeon']");
    let usual = placed(world.flat(block(2)), "");
    assert!((placed(world.flat(block(477)), "") / usual - 0.9).abs() < 1e-9);
    assert_eq!(placed(world.flat(block(477)), "world.events = ['eclipse']"), usual);
    let honey = |depth: i32| {
        world.bytes(|_, y| {
            if y >= 180 {
                block(2)
            } else {
                Tile { liquid: if y >= 180 - depth { 3 } else { 0 }, ..AIR }
            }
        })
    };
    assert_eq!([placed(honey(1), ""), placed(honey(2), "")], [usual, 0.0]);
    let walled = |ground: u16| {
        world.bytes(|_, y| Tile { wall: 7, ..if y >= 180 { block(ground) } else { AIR } })
    };
    assert_eq!(
        [
            placed(walled(41), dungeon),
            placed(walled(1), dungeon),
            placed(world.flat(block(41)), dungeon)
        ],
        [usual, 0.0, 0.0]
    );
}

#[test]
fn doubts_about_a_world_are_warnings() {
    let scratch = Scratch::new();
    scratch.write(
        "w.wld",
        World { format: 330, remix: true, ..World::default() }
            .flat(Tile { wall: 400, ..block(790) }),
    );
    let warnings = scratch.simulate(IN_WORLD).warnings().concat();
    assert_has(
        &warnings,
        &[
            "newer than 326",
            "newer than the rules",
            "remix",
            "Unknown tile ids are in range (790)",
            "Unknown wall ids are in range (400)",
        ],
    );
}

#[test]
fn a_bad_world_is_refused_and_never_written_to() {
    let (scratch, whole) = (Scratch::new(), World::default().flat(block(2)));
    let faults = [
        (whole[..whole.len() - 3].to_vec(), "cut short or damaged"),
        (whole[..whole.len() / 2].to_vec(), "cut short or damaged"),
        (Vec::new(), "not a Terraria world"),
        ([&[0x7e, 0x22, 0xa2, 0x1a], &whole[4..]].concat(), "compressed console save"),
        (World { format: 100, ..World::default() }.flat(AIR), "older than 194"),
        (World { width: 30_000, height: 1, ..World::default() }.flat(AIR), "the limit is"),
    ];
    for (bytes, cause) in faults {
        assert_has(
            &scratch.write("w.wld", &bytes).expect(2, "inspect w.wld").err,
            &["w.wld", cause],
        );
        assert_eq!(std::fs::read(scratch.path("w.wld")).unwrap(), bytes);
    }
}

#[test]
fn a_world_is_known_by_its_content() {
    let scratch = Scratch::new();
    scratch.write("w.wld.bak", World::default().flat(block(2))).ok("explain w.wld.bak");
    assert_has(&scratch.expect(2, "run w.wld.bak").err, &["not a scenario", "`terrain.world`"]);
}

#[test]
fn a_placed_effect_that_the_scenario_leaves_out_gets_a_warning() {
    let scratch = Scratch::new();
    let tile = |_, y| match y {
        ..179 => AIR,
        179 => block(27),
        _ => block(2),
    };
    scratch.write("w.wld", World::default().bytes(tile));
    let ran = scratch.ok("explain w.wld --set player.effects=battle");
    assert_has(&ran.err, &["near a placed `sunflower`"]);
    assert_has(&ran.out, &["battle (detected: sunflower)"]);
}

#[test]
fn a_save_supplies_rescues_progress_and_on_request_its_passing_state() {
    let scratch = Scratch::new();
    let fields = vec![
        ("id", 2_035_035_283.0),
        ("ticks", 3_600.0),
        ("moon-phase", 4.0),
        ("blood-moon", 1.0),
        ("evil-boss", 1.0),
        ("twins", 1.0),
        ("wizard", 1.0),
        ("orb", 1.0),
        ("invasion", 3.0),
        ("invaders", 10.0),
        ("starting-invaders", 120.0),
        ("raining", 1.0),
        ("rain-strength", 0.5),
        ("wind", -0.5),
        ("angler", 1.0),
        ("golfer", 1.0),
        ("martians", 1.0),
        ("party", 1.0),
        ("tavernkeep", 1.0),
        ("halloween", 1.0),
        ("elder-slime", 1.0),
        ("mystic-slime", 1.0),
        ("endless-christmas", 1.0),
    ];
    let log_on_grass = |x, y| match (x, y) {
        (400, 178) => block(488),
        (_, 180..) => block(2),
        _ => AIR,
    };
    scratch.write("w.wld", World { format: 326, fields, ..World::default() }.bytes(log_on_grass));
    // A sampled grid ends with the state of the world, as TOML.
    let state = |arguments: &str| {
        assert_eq!(scratch.ok(&format!("sample w.wld -o area.txt{arguments}")).err, "");
        scratch.read("area.txt").split_once("[defaults]").unwrap().1.replace('"', "")
    };
    assert_has(
        &state(""),
        &[
            "rules = 1.4.5",
            "missing = [goblin-tinkerer, mechanic, stylist, tax-collector, clumsy-slime]",
            "progress = [evil-boss-defeated, twins-defeated, orb-smashed, martians-defeated]",
            "cavern_monsters = [salamander, crawdad]",
            "fallen_log = true",
            "events = [christmas]",
            "weather = clear",
        ],
    );
    assert_has(
        &state(" --set world.as_saved=true"),
        &[
            "clock = 20:30",
            "events = [christmas, new-moon, blood-moon, pirate-invasion, party, halloween]",
            "invasion-late]",
            "weather = rain",
            "cloud_alpha = 0.5",
            "wind = -25",
        ],
    );
}

#[test]
fn secret_seeds_and_mods_are_named() {
    let scratch = Scratch::new();
    let fields = vec![("vampirism", 1.0), ("infected", 1.0), ("dual-dungeons", 1.0)];
    scratch.write("w.wld", World { format: 326, fields, ..World::default() }.flat(block(2)));
    let warnings = scratch.ok("inspect w.wld").err;
    assert_has(&warnings, &["vampirism, infected world, dual dungeons"]);
    assert!(!warnings.contains("newer"), "{warnings}");
    scratch.write("w.twld", [0x1f, 0x8b, 8, 0]);
    assert_has(&scratch.simulate(IN_WORLD).warnings().concat(), &["tModLoader's `w.twld`"]);
    assert_has(&scratch.expect(2, "inspect w.twld").err, &["tModLoader", "the `.wld` beside it"]);
}

#[test]
fn each_version_has_its_own_biomes_and_house_walls() {
    let scratch = Scratch::new();
    let biomes = |rules: &str, place: &str| {
        let explained = explained(&scratch, &format!("w.wld --set rules={rules}{place}")).0;
        explained.split_once(" biomes ").unwrap().1.split_once(" effects").unwrap().0.to_owned()
    };
    let tile = |x, y| match (x, y) {
        (550..650, 180) => block(60),
        (800..900, 170..174) => block(201),
        (100..200, 180..190) => block(403),
        (_, 180..) => block(1),
        _ => AIR,
    };
    scratch.write("w.wld", World::default().bytes(tile));
    assert_eq!(["1.3.5", "1.4.4"].map(|rules| biomes(rules, "")), ["jungle", "none"]);
    for (x, in_1_4_5) in [(850, "crimson"), (150, "hallow")] {
        let place = format!(" --set player.x={x}");
        assert_eq!(["1.4.4", "1.4.5"].map(|rules| biomes(rules, &place)), ["none", in_1_4_5]);
    }

    // Feywood is a house wall in every version, and Desert Fossil only before 1.4.5.
    for (wall, stops_spawns) in [(348, [true, true]), (223, [true, false]), (349, [false, false])] {
        let tile = |_, y| Tile { wall, ..if y >= 180 { block(2) } else { AIR } };
        scratch.write("w.wld", World::default().bytes(tile));
        let stops = ["1.4.4", "1.4.5"].map(|rules| {
            let results = scratch.simulate(&format!("rules = '{rules}'\n{IN_WORLD}"));
            row(&results, "placed_share", "all").exact == Some(0.0)
        });
        assert_eq!(stops, stops_spawns, "wall {wall}");
    }
}

#[test]
#[ignore = "needs real worlds"]
fn real_worlds_have_their_known_facts() {
    let expected = records(data("terraria/worlds-expected.csv"));
    assert_eq!(expected.len(), 6);
    for world in expected {
        let out = Scratch::new()
            .command("inspect --json")
            .arg(shared("terraria/worlds").join(&world["file"]))
            .output()
            .unwrap()
            .stdout;
        let facts: Value = serde_json::from_slice(&out).unwrap();
        for (column, value) in &world {
            assert_eq!(
                facts[column].to_string().trim_matches('"'),
                value,
                "{column} of {}",
                world["file"]
            );
        }
    }
}

/// 72 checks at 4.5 standard errors: false alarms under 0.1%.
#[test]
#[ignore = "needs real worlds"]
fn real_spots_match_the_games_routine() {
    let (scratch, mixes) = (Scratch::new(), records(data("terraria/world-mix.csv")));
    for spot in records(data("terraria/world-spots.csv")) {
        let keys: String = spot
            .iter()
            .filter(|(key, _)| key.starts_with("player.") || key.starts_with("world."))
            .map(|(key, value)| format!("{key} = '{value}'\n"))
            .collect();
        // The routine was measured in Classic, with nothing alive and everyone rescued, whatever the
        // save says, and over all three cavern monsters.
        let measured_in =
            "world.difficulty = 'classic'\nworld.for_the_worthy = false\nworld.missing = []
            world.progress = []\nworld.cavern_monsters = 'crawdad giant-shelly salamander'\n";
        let world = shared("terraria/worlds").join(&spot["file"]);
        let scenario = format!(
            "game = 'terraria'\nterrain.world = '{}'\n{keys}{measured_in}world.skeletron_defeated = true\nplayer.town_npcs = 0\nenemies.held_slots = 0\n",
            world.display()
        );
        let out = scratch.write("s.toml", &scenario).ok("explain s.toml").out;
        let biomes = out
            .lines()
            .find_map(|line| line.trim().strip_prefix("biomes"))
            .unwrap()
            .replace("none", "");
        assert!(
            biomes.split_whitespace().eq(spot["expect.biomes"].split_whitespace()),
            "{biomes} at {spot:?}"
        );
        for (engine, replicates) in [("fast", 1000), ("tick", 50)] {
            let results = scratch.simulate(&format!(
                "{scenario}run = {{ replicates = {replicates}, engine = '{engine}' }}"
            ));
            let (placed, expected) =
                (row(&results, "placed_share", "all"), number(&spot, "expect.placed_share"));
            let theirs = (expected * (1.0 - expected) / number(&spot, "attempts")).sqrt();
            assert!(
                (placed.exact.unwrap() - expected).abs() <= 4.5 * theirs,
                "{placed:?} at {spot:?}"
            );
            assert!(
                (placed.mean.unwrap() - expected).abs()
                    <= 4.5 * theirs.hypot(placed.std_error.unwrap()),
                "{placed:?} at {spot:?}"
            );

            let measured = || {
                mixes.iter().filter(|mix| mix["id"] == spot["id"] && mix["enemy"] != "(nothing)")
            };
            let total: f64 = measured().map(|mix| number(mix, "count")).sum();
            let mut gaps: BTreeMap<&str, f64> = measured()
                .map(|mix| (mix["enemy"].as_str(), number(mix, "count") / total))
                .collect();
            for row in results.rows().filter(|row| row.metric == "enemy_share") {
                *gaps.entry(row.subject).or_default() -= row.exact.unwrap();
            }
            // The game's own sample is off by about 0.003.
            let distance = gaps.values().map(|gap| gap.abs()).sum::<f64>() / 2.0;
            assert!(distance <= 0.012, "{distance} at {spot:?}");
        }
    }
}
