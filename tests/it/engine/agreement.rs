//! `fast` against `tick` on every row, where nothing is exact. The crate's own tests hold each loop
//! to the exact values.

use crate::support::*;

/// Groups, weightless and unique NPCs, and nothing.
const MIXED: &str = "world.events = 'goblin-army'
    enemy.Ogre = { slots = 2.5, unique = true }
    enemy.Gnat = { slots = 0.3, group = 2.4 }
    enemy.Wisp = { slots = 0, unique = true }
    pool.mine = { when = {}, mix = { Ogre = 3, Gnat = 2, Wisp = 1, Zombie = 2, nothing = 1 } }";

/// Each state comes with an NPC whose rate both engines must measure to 10%, so that it is really
/// in play. There are under 2,000 checks in all, at 4.8 standard errors with 200 replicates a side:
/// false alarms under 0.5%.
fn assert_engines_agree(states: &[(&str, &str)]) {
    for (state, npc) in states {
        let [fast, tick] = [("fast", 1), ("tick", 2)].map(|(engine, seed)| {
            terraria(&format!(
                "seed = {seed}\n{state}\nrun = {{ replicates = 200, duration = '5m', engine = '{engine}' }}"
            ))
        });
        for results in [&fast, &tick] {
            let rate = row(results, "spawns_per_hour", npc);
            assert!(rate.std_error < rate.mean.map(|mean| 0.1 * mean), "{state}\n{rate:?}");
        }
        assert_eq!(fast.rows().count(), tick.rows().count(), "{state}");
        let mut checks = 0;
        for (fast, tick) in fast.rows().zip(tick.rows()) {
            assert_eq!((fast.metric, fast.subject), (tick.metric, tick.subject), "{state}");
            assert_eq!(fast.mean.is_some(), tick.mean.is_some(), "{state}\n{fast:?}\n{tick:?}");
            let gap = fast.mean.unwrap_or(0.0) - tick.mean.unwrap_or(0.0);
            let error = fast.std_error.unwrap_or(0.0).hypot(tick.std_error.unwrap_or(0.0));
            assert!(gap.abs() <= 4.8 * error, "{state}\n{fast:?}\n{tick:?}");
            checks += usize::from(error > 0.0);
        }
        assert!((12..130).contains(&checks), "{checks} checks in\n{state}");
    }
}

#[test]
fn on_npcs_that_depend_on_who_is_alive() {
    let frost_moon =
        "world = { time = 'night', hardmode = true, events = 'frost-moon', wave = 15 }";
    assert_engines_agree(&[
        (
            "world.hardmode = true\nplayer = { x = 300, y = 180, effects = 'battle water-candle' }
             terrain.grid = 'placement/sky-islands.txt'",
            "Wyvern",
        ),
        (frost_moon, "Ice Queen"),
        (&format!("{frost_moon}\nplayer = [{{}}, {{ x = 2120 }}]"), "Everscream"),
        ("world.clock = '05:00'\nplayer.town_npcs = 3\nenemies.lifetime = '1m'", "Bird"),
    ]);
}

#[test]
fn on_groups_short_lives_and_several_players() {
    let players = "player = [{ x = 2000 }, { x = 2070, scope = 'binoculars' }, { x = 2290, y = 600, town_npcs = 1 }]";
    assert_engines_agree(&[
        (MIXED, "Ogre"),
        (&format!("{MIXED}\nenemies.lifetime = '4 ticks'"), "Wisp"),
        (
            &format!("{MIXED}\nenemy.Zombie.lifetime = '0s'\nenemies.lifetime_kind = 'fixed'"),
            "Zombie",
        ),
        (&format!("{MIXED}\n{players}"), "Gnat"),
        (&MIXED.replace("slots = 0.3", "slots = 0.01, lifetime = '1m'"), "Gnat"),
    ]);
}

#[test]
fn on_towns_generated_terrain_and_slime_rain() {
    assert_engines_agree(&[
        (
            "world.hardmode = true\nplayer = { layer = 'cavern', effects = 'battle', town_npcs = 1 }",
            "all",
        ),
        (
            "player.town_npcs = 2\nenemies = { lifetime = '30s', lifetime_kind = 'fixed' }",
            "friendly",
        ),
        ("player.effects = 'battle'\nterrain.preset = 'hills'", "Green Slime"),
        ("world.events = 'slime-rain'\nplayer = [{}, { x = 2120 }]", "Blue Slime"),
    ]);
}
