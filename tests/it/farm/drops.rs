//! `[[drop]]`: items by name, counts and waits.

use spawnstat::Results;
use statrs::distribution::{ContinuousCDF, Gamma};

use crate::support::*;

const HALLOWED_CAVERN: &str = "world.hardmode = true\nplayer.layer = 'cavern'\nplayer.biomes = ['hallow']\nenemies.held_slots = 0";

fn exact(results: &Results, metric: &str, subject: &str) -> f64 {
    row(results, metric, subject)
        .exact
        .unwrap_or_else(|| panic!("{metric}, {subject} has no exact value"))
}

#[track_caller]
fn assert_close(value: f64, expected: f64) {
    assert!((value - expected).abs() <= 1e-6 * expected, "{value} against {expected}");
}

#[test]
fn an_item_needs_only_its_name_in_any_script() {
    let mean_over = |sides: std::ops::Range<i32>| {
        sides.clone().map(|sides| 1.0 / f64::from(sides)).sum::<f64>() / sides.len() as f64
    };
    for (name, state, chance) in [
        ("rod of discord", "", 1.0 / 500.0),
        ("混沌傳送杖", "world.difficulty = 'master'", 1.0 / 400.0),
        ("混沌杖", "player.luck = 1", mean_over(250..500)),
    ] {
        let results = terraria(&format!("{HALLOWED_CAVERN}\n{state}\n[[drop]]\nitem = '{name}'"));
        let rods = exact(&results, "drops_per_hour", "Rod of Discord");
        assert_close(rods, chance * exact(&results, "spawns_per_hour", "Chaos Elemental"));
        assert_close(
            mean(&results, "drops_per_hour", "Rod of Discord"),
            chance * mean(&results, "spawns_per_hour", "Chaos Elemental"),
        );
        assert_close(exact(&results, "wait_median", "Rod of Discord"), 2_f64.ln() / rods);
        assert_near(row(&results, "drops_per_hour", "Rod of Discord"), rods);
    }
}

#[test]
fn any_enemy_drops_keys_and_the_place_of_the_kill_counts() {
    let jungle = terraria(
        "world.hardmode = true\nplayer = { layer = 'cavern', biomes = ['jungle'] }\n[[drop]]\nitem = 'Jungle Key'",
    );
    let enemies_a_key =
        mean(&jungle, "spawns_per_hour", "enemies") / mean(&jungle, "drops_per_hour", "Jungle Key");
    assert!((2_490.0..2_550.0).contains(&enemies_a_key), "{enemies_a_key}");

    // One floor lies above the rock line, at row 650, and one as wide below it.
    let two_floors = |lower_wall: &str| {
        let results = terraria(&format!(
            "world.hardmode = true\nplayer = {{ x = 2000, y = 640, biomes = ['hallow'] }}\nenemies.held_slots = 0
            pool.p = {{ when = {{}}, mix = {{ Skeleton = 1 }} }}\n[[drop]]\nitem = 'Soul of Light'
            [[terrain.edit]]\narea = [1900, 500, 2100, 700]\nfill = 'stone'
            [[terrain.edit]]\narea = [1919, 635, 1929, 642]\nfill = 'air'
            [[terrain.edit]]\narea = [1919, 660, 1929, 667]\nfill = 'air'\nwall = '{lower_wall}'"
        ));
        exact(&results, "drops_per_hour", "Soul of Light")
            / exact(&results, "spawns_per_hour", "all")
    };
    assert_close(two_floors("none"), 0.5 / 5.0);
    assert_eq!(two_floors("wood"), 0.0);
}

#[test]
fn a_count_waits_for_that_many_and_stacks_count_as_items() {
    let results =
        terraria(&format!("{HALLOWED_CAVERN}\n[[drop]]\nitem = 'Soul of Light'\ncount = 15"));
    let fifteenth = Gamma::new(15.0, exact(&results, "drops_per_hour", "Soul of Light")).unwrap();
    assert_close(fifteenth.cdf(exact(&results, "wait_median", "Soul of Light")), 0.5);
    assert_close(fifteenth.cdf(exact(&results, "wait_p90", "Soul of Light")), 0.9);

    // 20 to 50 at a time, from one kill in 50: the first stack is always enough for 20.
    let fire = terraria(
        "world.hardmode = true\nplayer.layer = 'underworld'\nenemies.held_slots = 0\n[[drop]]\nitem = 'Living Fire Block'\ncount = 20",
    );
    let stacks = exact(&fire, "drops_per_hour", "Living Fire Block") / 35.0;
    assert_close(exact(&fire, "wait_median", "Living Fire Block"), 2_f64.ln() / stacks);
}

#[test]
fn a_groups_wait_follows_the_spawns_that_give_any() {
    for chance in [1.0, 0.1_f64] {
        let results = terraria(&format!(
            "enemy.Swarm = {{ slots = 0.1, group = 5 }}
            pool.p = {{ when = {{ time = 'day' }}, mix = {{ Swarm = 1, 'Green Slime' = 100 }} }}
            drop = [{{ name = 'D', enemies = ['Swarm'], chance = {chance} }}]"
        ));
        let swarms = mean(&results, "spawns_per_hour", "Swarm");
        assert_close(mean(&results, "drops_per_hour", "D"), 5.0 * chance * swarms);
        let giving = swarms * (1.0 - (1.0 - chance).powi(5));
        assert_close(mean(&results, "wait_median", "D"), 2_f64.ln() / giving);
    }
}

#[test]
fn what_is_left_out_is_said_and_a_wrong_drop_names_its_line() {
    let scratch = Scratch::new();
    let scenario = |drop: &str| format!("game = 'terraria'\n[[drop]]\n{drop}");
    let out = scratch.write("s.toml", scenario("item = 'Gel'")).ok("explain s.toml").out;
    assert_has(&out, &["Baby Slime", "statues", "Green Slime"]);
    for (drop, parts) in [
        ("item = 'Rod of Discrod'", ["s.toml:3", "did you mean `Rod of Discord`"]),
        ("item = 'Gel'\nchance = '1/2'", ["s.toml:4", "comes from the game's table"]),
        ("item = 'Gel'\ncount = 0", ["s.toml:4", "out of range"]),
        ("name = 'Gel'", ["s.toml:", "item = \"Gel\""]),
        ("item = 'Gel'\n[[drop]]\nitem = '凝胶'", ["s.toml:5", "already a drop called `Gel`"]),
    ] {
        assert_has(&scratch.write("s.toml", scenario(drop)).expect(2, "check s.toml").err, &parts);
    }
}

#[test]
#[ignore = "needs real worlds"]
fn an_arena_in_a_real_world_raises_the_rods_by_more_than_half() {
    let world = shared("terraria/worlds/v279-master-hardmode.wld");
    let results = Scratch::new().simulate(&format!(
        "game = 'terraria'\nterrain.world = '{}'\nplayer = {{ x = 1568, y = 595 }}\ndrop = [{{ item = 'Rod of Discord' }}]
        terrain.edit = [
            {{ area = [1484, 549, 1652, 597], fill = 'air', wall = 'none' }},
            {{ area = [1484, 598, 1652, 647], fill = 'pearlstone', wall = 'none' }},
        ]
        sweep = {{ 'terrain.edit.enabled' = [false, true] }}",
        world.display()
    ));
    let [before, after] = [false, true].map(|enabled| {
        let case = format!("terrain.edit.enabled={enabled}");
        let rate = |metric, subject| results.find(&case, metric, subject).unwrap().mean.unwrap();
        let rods = rate("drops_per_hour", "Rod of Discord");
        assert_close(rods, rate("spawns_per_hour", "Chaos Elemental") / 400.0);
        rods
    });
    println!("{before} Rods an hour, and {after} with the arena");
    assert!(after > 1.5 * before, "{before} and {after}");
}
