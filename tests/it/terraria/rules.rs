//! The other rule sets, and rule files.

use crate::support::*;

/// The rate of each kind of attempt just under the cap, and the cap. Occupancy steps see the cap as
/// it stands at their turn, so they still apply where a later step lowers it.
fn pace(rules: &str, state: &str) -> (f64, f64, u32) {
    let at = |slots: f64| {
        terraria(&format!(
            "rules = '{rules}'\n{state}\nenemies.held_slots = {slots}\nrun = {{ replicates = 1, duration = '1s' }}"
        ))
    };
    let chance =
        |slots: f64, subject: &str| row(&at(slots), "attempt_chance", subject).exact.unwrap();
    let cap = (0..).find(|&slots| chance(slots.into(), "all") == 0.0).unwrap();
    let rate = |subject| (1.0 / chance(f64::from(cap) - 0.01, subject) * 1e6).round() / 1e6;
    (rate("hostile"), rate("friendly"), cap)
}

#[test]
fn the_published_column_differs_from_the_game_by_its_errata() {
    let none = f64::INFINITY;
    let errata = [
        (
            "world.events = ['wall-of-flesh']\nplayer.layer = 'underworld'",
            (1800.0, none, 3),
            (180.0 * 0.8, none, 15),
        ),
        ("world.events = ['invasion']", (20.0, none, 11), (20.0, none, 15)),
        ("world = { events = ['frost-moon'], time = 'night' }", (20.0, none, 11), (20.0, none, 15)),
        ("player.town_npcs = 1", (1800.0, none, 5), (1125.0, none, 5)),
        ("player.town_npcs = 2", (5400.0, none, 5), (2700.0, none, 5)),
        ("player.town_npcs = 3", (none, 480.0, 3), (480.0, none, 3)),
        (
            "player.effects = ['water-candle', 'peace-candle']",
            (600.0, none, 5),
            (780.0 * 0.8, none, 3),
        ),
        ("world.events = ['invasion', 'old-ones-army']", (20.0, none, 11), (600.0, none, 5)),
    ];
    for (state, game, published) in errata {
        assert_eq!(
            (pace("1.3.5", state), pace("1.3.5-as-published", state)),
            (game, published),
            "{state}"
        );
    }
}

#[test]
fn old_consoles_differ_by_the_calming_potion() {
    let calmed = ["1.4.4", "1.3.5", "old-console"]
        .map(|rules| pace(rules, "player.effects = ['calming']"))
        .map(|(rate, _, cap)| (rate, cap));
    assert_eq!(calmed, [(480.0 * 1.65, 3), (480.0 * 1.3, 3), (540.0 * 1.2, 4)]);
}

#[test]
fn a_rule_file_changes_adds_and_removes_steps() {
    let scratch = Scratch::new();
    scratch.write("mods/base.toml", "extends = '1.3.5'\nstep = [{ id = 'battle', rate = 0.25 }, { id = 'night', remove = true }]");
    scratch.write("mods/top.toml", "extends = 'base.toml'\n[[step]]\nid = 'spores'\nafter = 'base'\nwhen = ['mushroom']\ncap = 0");
    let rules = scratch.path("mods/top.toml").display().to_string();
    assert_eq!(
        pace(&rules, "player.effects = ['battle']\nworld.time = 'night'"),
        (150.0, f64::INFINITY, 10)
    );
    let nothing = terraria(&format!("rules = '{rules}'\nplayer.biomes = ['mushroom']"));
    let row = row(&nothing, "spawns_per_hour", "all");
    assert_eq!((row.mean, row.ci_high, row.exact), (Some(0.0), Some(0.0), Some(0.0)));
}

#[test]
fn every_printed_rule_set_works_as_a_rule_file() {
    let scratch = Scratch::new();
    let listed = scratch.ok("rules").out;
    assert_eq!(listed.lines().count(), 7);
    for (name, game) in
        listed.lines().map(|line| line.trim_end_matches(')').split_once(" (").unwrap())
    {
        scratch.write("copy.toml", scratch.ok(&format!("rules {name}")).out);
        let [copy, built_in] = ["copy.toml", name].map(|rules| {
            scratch.simulate(&format!("game = '{game}'\nrules = '{rules}'\nrun.replicates = 3"))
        });
        assert!(copy.rows().eq(built_in.rows()), "{name}");
    }
}

#[test]
fn explain_shows_each_step_with_the_pace_after_it() {
    let scratch = Scratch::new();
    scratch.write("s.toml", "game = 'terraria'\nworld.time = 'night'\nplayer.biomes = ['jungle']\nsweep.'player.town_npcs' = [0, 2]");
    let out = scratch
        .ok("explain s.toml --case player.town_npcs=2 --set player.effects=Battle|Potion")
        .out;
    let squeezed = out.split_whitespace().collect::<Vec<_>>().join(" ");
    let steps = "night x 0.6 x 1.3 (32-bit) 360 6 jungle-town-2 x 0.7 x 1.3 (32-bit) 251 7 occupancy-20 x 0.6 (32-bit) - 150 7 battle x 0.5 x 2 75 14";
    assert_has(
        &squeezed,
        &[steps, "friendly 66.667% 75 8 hostile 33.333% 225 14", "placed 92.9", "jungle-night"],
    );
}
