//! `fast`, `tick` and `exact` against each other.

use crate::support::*;

const FAST_ROLLS: &str =
    "world.difficulty = 'journey'\nworld.journey_rate = 10\nplayer.effects = ['battle']";

/// About 330 checks with 200 replicates each: false alarms under 0.5%.
#[test]
fn both_engines_agree_with_the_markov_chain() {
    let states = [
        "",
        "player.town_npcs = 2\nenemies.lifetime = '40s'",
        "world.events = ['invasion']",
        "world.events = ['invasion']\nenemies.lifetime = '0s'",
        "world.events = ['invasion']\nenemies.lifetime = '3 ticks'",
        "world.events = ['invasion']\nenemies.lifetime = '1s'",
        "player = { layer = 'space', town_npcs = 1, effects = ['battle', 'water-candle'] }",
        &format!("{FAST_ROLLS}\nenemies.lifetime = '20s'"),
    ];
    for (state, engine) in
        states.iter().flat_map(|state| ["fast", "tick"].map(|engine| (state, engine)))
    {
        let results = terraria(&format!(
            "{state}\nenemies.pools = 'none'\nrun = {{ replicates = 200, duration = '10m', engine = '{engine}' }}"
        ));
        assert!(row(&results, "spawns_per_hour", "hostile").exact.is_some(), "{state}");
        // A few events have no trustworthy standard error; the interval tests cover those.
        for row in results.rows().filter(|row| {
            row.std_error.zip(row.mean).is_some_and(|(error, mean)| error < 0.05 * mean.abs())
        }) {
            row.exact.inspect(|&exact| assert_near(row, exact));
        }
    }
}

/// Under 1,500 checks with 200 replicates a side, at 4.7 standard errors: false alarms under 1%.
#[test]
fn the_engines_agree_where_nothing_is_exact() {
    let mixed = "enemy.Ogre = { slots = 2.5, unique = true }\nenemy.Gnat = { slots = 0.3, group = 2.4 }\nenemy.Wisp = { slots = 0, unique = true }
        pool.mine = { when = {}, mix = { Ogre = 3, Gnat = 2, Wisp = 1, Zombie = 2, nothing = 1 } }\nworld.events = ['goblin-army']";
    let states = [
        "world.hardmode = true\nplayer = { layer = 'cavern', effects = ['battle'], town_npcs = 1 }".to_owned(),
        "player.town_npcs = 2\nenemies = { lifetime = '30s', lifetime_kind = 'fixed' }".to_owned(),
        "world.hardmode = true\nplayer = { x = 300, y = 180, effects = ['battle'] }\nterrain.grid = 'placement/sky-islands.txt'".to_owned(),
        "player.effects = ['battle']\nterrain.preset = 'hills'".to_owned(),
        mixed.to_owned(),
        format!("{mixed}\nenemies.lifetime = '40 ticks'"),
        format!("{mixed}\nenemies.lifetime = '4 ticks'"),
        format!("{mixed}\nenemy.Zombie.lifetime = '0s'\nenemies.lifetime_kind = 'fixed'"),
        format!("{mixed}\nplayer = [{{ x = 2000 }}, {{ x = 2070, scope = 'binoculars' }}, {{ x = 2290, y = 600, town_npcs = 1 }}]"),
    ];
    let mut checks = 0;
    for state in &states {
        let [fast, tick] = [("fast", 1), ("tick", 2)].map(|(engine, seed)| terraria(&format!("seed = {seed}\n{state}\nrun = {{ replicates = 200, duration = '10m', engine = '{engine}' }}")));
        assert_eq!(fast.rows().count(), tick.rows().count());
        for (fast, tick) in fast.rows().zip(tick.rows()).filter(|(fast, _)| fast.mean.is_some()) {
            let (gap, error) = (
                fast.mean.unwrap() - tick.mean.unwrap(),
                fast.std_error.unwrap().hypot(tick.std_error.unwrap()),
            );
            assert!(gap.abs() <= 4.7 * error, "{state}\n{fast:?}\n{tick:?}");
            checks += 1;
        }
    }
    assert!((300..1500).contains(&checks), "{checks}");
}

#[test]
fn a_fixed_lifetime_lasts_its_ticks_and_a_death_skips_one() {
    let scratch = Scratch::new();
    scratch.write("r.toml", "extends = '1.4.4'\nstep = [{ id = 'x', when = [], rate = '=1', cap = '=1' }]\nsearch.tries = 1000");
    // Every search ends on the floor far below, so each cycle is 9 ticks alive and 1 skipped.
    scratch.write(
        "pit.txt",
        (0..90)
            .map(|y| {
                format!(
                    "{}\n",
                    if y == 46 { ".".repeat(90) + "@" + &".".repeat(90) } else { ".".repeat(181) }
                )
            })
            .collect::<String>(),
    );
    for engine in ["fast", "tick"] {
        let results = scratch.simulate(&format!(
            "game = 'terraria'\nrules = 'r.toml'\nterrain.grid = 'pit.txt'\nenemies = {{ lifetime = '9 ticks', lifetime_kind = 'fixed', pools = 'none' }}
             run = {{ duration = '1000 ticks', engine = '{engine}' }}"
        ));
        let measured = ["attempt_chance", "occupied_slots", "capped_share"]
            .map(|metric| (mean(&results, metric, "all") * 1e9).round() / 1e9);
        assert_eq!(measured, [0.1, 0.8, 0.8], "{engine}");
    }
}

#[test]
fn enemies_that_never_die_fill_the_cap_or_else_the_world() {
    let scratch = Scratch::new();
    scratch.write(
        "roomy.toml",
        "extends = '1.4.4'\nstep = [{ id = 'x', when = [], rate = '=10', cap = '=500' }]",
    );
    for (engine, (rules, spawns)) in ["fast", "tick"]
        .into_iter()
        .flat_map(|engine| [("1.4.4", 5.0), ("roomy.toml", 200.0)].map(|rules| (engine, rules)))
    {
        let results = scratch.simulate(&format!("game = 'terraria'\nrules = '{rules}'\nenemies = {{ lifetime = 'never', pools = 'none' }}\nrun = {{ replicates = 4, engine = '{engine}' }}"));
        let row = row(&results, "spawns_per_hour", "all");
        assert_eq!((row.mean, row.exact), (Some(spawns), None), "{engine}");
        assert_eq!(
            results.find("default", "lost_per_hour", "npc-limit").is_some(),
            spawns == 200.0
        );
    }
}

#[test]
fn every_attempt_is_a_spawn_or_a_named_loss() {
    for engine in ["fast", "tick"] {
        let results = terraria(&format!(
            "terrain.grid = 'placement/narrow-farm.txt'\nworld.events = ['blood-moon']\nworld.time = 'night'\nrun = {{ replicates = 8, engine = '{engine}' }}"
        ));
        let lost: f64 = results
            .rows()
            .filter(|row| row.metric == "lost_per_hour" && row.subject != "cap")
            .filter_map(|row| row.mean)
            .sum();
        assert!(
            (216_000.0 * mean(&results, "attempt_chance", "all")
                - mean(&results, "spawns_per_hour", "all")
                - lost)
                .abs()
                < 1e-6
        );
        assert!(
            mean(&results, "lost_per_hour", "solid-tile")
                > 5.0 * mean(&results, "lost_per_hour", "wall")
        );
    }
    let capped = terraria("enemies.held_slots = 5");
    assert_near(row(&capped, "lost_per_hour", "cap"), 216_000.0 / 600.0);
}

#[test]
fn players_share_slots_only_within_the_active_rectangle() {
    let slots = |x: i32| {
        mean(
            &terraria(&format!(
                "player = [{{}}, {{ x = {x} }}]\nenemies = {{ lifetime = 'never', pools = 'none' }}"
            )),
            "spawns_per_hour",
            "all",
        )
    };
    assert_eq!([slots(2000), slots(2400)], [5.0, 10.0]);
}

#[test]
fn a_half_block_lets_a_floor_35_rows_up_off_the_screen() {
    let placed = |half_block: bool| {
        row(
            &terraria(&format!(
                "terrain.grid = 'placement/floor-35-above.txt'\nplayer.half_block = {half_block}"
            )),
            "placed_share",
            "all",
        )
        .exact
        .unwrap()
    };
    assert!(placed(false) == 0.0 && placed(true) > 0.7);
}
