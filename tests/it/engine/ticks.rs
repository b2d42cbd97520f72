//! What the rules of a tick settle exactly, under both engines.

use crate::support::*;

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
            spawns == 200.0,
            "{engine}, {rules}"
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
        let attempts = 216_000.0 * mean(&results, "attempt_chance", "all");
        let spawns = mean(&results, "spawns_per_hour", "all");
        assert!(
            (attempts - spawns - lost).abs() < 1e-6,
            "{engine}: {attempts} against {spawns} + {lost}"
        );
        let [solid, wall] =
            ["solid-tile", "wall"].map(|cause| mean(&results, "lost_per_hour", cause));
        assert!(solid > 5.0 * wall, "{engine}: {solid} on solid tiles, {wall} on walls");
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
    assert_eq!(placed(false), 0.0);
    assert!(placed(true) > 0.7, "{}", placed(true));
}
