//! The other rule sets, and rule files.

use crate::support::*;

/// The rate of each kind of attempt just under the cap, and the cap. Occupancy steps see the cap as
/// it stands at their turn, so they still apply where a later step lowers it.
fn rates_and_cap(rules: &str, state: &str) -> (f64, f64, u32) {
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
            (rates_and_cap("1.3.5", state), rates_and_cap("1.3.5-as-published", state)),
            (game, published),
            "{state}"
        );
    }
}

#[test]
fn old_consoles_differ_by_the_calming_potion() {
    let calmed = ["1.4.4", "1.3.5", "old-console"]
        .map(|rules| rates_and_cap(rules, "player.effects = ['calming']"))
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
        rates_and_cap(&rules, "player.effects = ['battle']\nworld.time = 'night'"),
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
    assert_eq!(listed.lines().count(), 8);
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
fn explain_shows_each_step_with_the_rate_and_cap_after_it() {
    let scratch = Scratch::new();
    scratch.write("s.toml", "game = 'terraria'\nworld.time = 'night'\nplayer.biomes = ['jungle']\nsweep.'player.town_npcs' = [0, 2]");
    let out = scratch
        .ok("explain s.toml --case player.town_npcs=2 --set player.effects=Battle|Potion")
        .out;
    let squeezed = out.split_whitespace().collect::<Vec<_>>().join(" ");
    let steps = "night x 0.6 x 1.3 (32-bit) 360 6 jungle-town-2 x 0.7 x 1.3 (32-bit) 251 7 occupancy-20 x 0.6 (32-bit) - 150 7 battle x 0.5 x 2 75 14";
    assert_has(
        &squeezed,
        &[steps, "friendly 66.667% 75 8 hostile 33.333% 225 14", "placed 92.9", "Jungle Bat"],
    );
}

fn one_in(scratch: &Scratch, rules: &str, state: &str) -> f64 {
    scratch.write("rules.toml", format!("extends = '1.4.4'\n{rules}"));
    let results = scratch.simulate(&format!("game = 'terraria'\nrules = 'rules.toml'\nenemies.held_slots = 0\nrun.replicates = 1\n{state}"));
    (1.0 / row(&results, "attempt_chance", "all").exact.unwrap()).round()
}

#[test]
fn hardmode_and_the_limits_follow_a_servers_base_rate() {
    let scratch = Scratch::new();
    let server = "step = [{ id = 'base', rate = '=60', cap = '=20' }]";
    let farm = "world.time = 'night'\nplayer = { biomes = ['jungle'], effects = ['battle', 'water-candle'] }";
    let found = ["", "world.hardmode = true", farm, "world.events = ['old-ones-army']"]
        .map(|state| one_in(&scratch, server, state));
    assert_eq!(found, [36.0, 32.0, 6.0, 60.0]);
    let none = "step = [{ id = 'base', cap = '=0' }]";
    let found = ["", "world.hardmode = true", "world.events = ['goblin-army']"]
        .map(|state| one_in(&scratch, none, state));
    assert_eq!(found, [f64::INFINITY; 3]);
    assert_eq!(one_in(&scratch, "step = [{ id = 'base', rate = '=1' }]", farm), 1.0);
}

#[test]
fn a_rate_of_zero_is_an_error_though_the_limits_would_hide_it() {
    let scratch = Scratch::new();
    scratch.write("s.toml", "game = 'terraria'\nrules = 'rules.toml'");
    for step in ["id = 'base', rate = '=0'", "id = 'battle', rate = 0"] {
        scratch.write("rules.toml", format!("extends = '1.4.4'\nstep = [{{ {step} }}]"));
        assert_has(&scratch.expect(2, "check s.toml").err, &["rules.toml:2", "a rate under 1"]);
    }
}

#[test]
fn steps_have_the_whole_condition_language_and_their_own_older_words() {
    let scratch = Scratch::new();
    for (when, state, fires) in [
        ("'forest'", "", true),
        ("'forest'", "player.biomes = ['snow']", false),
        ("'not hardmode', 'rain or windy'", "world.wind = -25", true),
        ("'players > 1'", "", false),
        ("'space'", "player.layer = 'space'", true),
        ("'underworld'", "player.y = 1601", true),
        ("'goblin-army'", "world.events = ['goblin-army']\nplayer.layer = 'cavern'", true),
        ("'Skeletron Undefeated'", "world.skeletron_defeated = false", true),
        ("'deep or evil'", "player.layer = 'cavern'", true),
    ] {
        let rules = format!("step = [{{ id = 'mine', when = [{when}], rate = '=7' }}]");
        assert_eq!(one_in(&scratch, &rules, state) == 7.0, fires, "{when} with {state}");
    }
    scratch.write(
        "rules.toml",
        "extends = '1.4.4'\nstep = [{ id = 'mine', when = ['water'], rate = 2 }]",
    );
    scratch.write("s.toml", "game = 'terraria'\nrules = 'rules.toml'");
    assert_has(
        &scratch.expect(2, "check s.toml").err,
        &["rules.toml:2", "not known until the search has ended"],
    );
}
