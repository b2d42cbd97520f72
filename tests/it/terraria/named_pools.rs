//! A scenario's own enemies and pools, and drops given by their enemies.

use spawnstat::Results;

use super::choice::{assert_close, held, share};
use crate::support::*;

fn shares(results: &Results) -> Vec<&str> {
    results
        .rows()
        .filter(|row| row.metric == "enemy_share" && row.mean > Some(0.0))
        .map(|row| row.subject)
        .collect()
}

const HALLOW: &str = "world.hardmode = true\nplayer.layer = 'cavern'\nplayer.biomes = ['hallow']\nenemies.held_slots = 0";
const ROD: &str = "[[drop]]\nname = 'Rod'\nenemies = ['Chaos Elemental']\nchance = '1/500'\nexpert_chance = '1/400'";

#[test]
fn a_pool_that_keeps_its_sampled_mix_has_its_sampling_error() {
    let own_rows = terraria(HALLOW);
    assert_eq!(row(&own_rows, "enemy_share", "Chaos Elemental").pool_error, Some(0.0));
    assert_eq!(own_rows.warnings(), [""; 0]);
    let parts = ["enemies", "critters"].map(|subject| mean(&own_rows, "spawns_per_hour", subject));
    assert_close(
        parts[0] + parts[1],
        mean(&own_rows, "spawns_per_hour", "hostile"),
        "the two totals",
    );

    let moved = "enemies.held_slots = 0\npool.goblin-army.when = { time = 'day' }";
    let results = terraria(moved);
    let archer = row(&results, "enemy_share", "Goblin Archer");
    let samples = records(std::path::Path::new(ROOT).join("src/terraria/data/pools/pool-mix.csv"));
    let sample =
        samples.iter().find(|row| row["pool"] == "goblin-army" && row["enemy"] == "Goblin Archer");
    let hits = number(sample.unwrap(), "count");
    assert_close(archer.exact.unwrap(), hits / 1e6, "share");
    assert_close(
        archer.pool_error.unwrap() / archer.mean.unwrap(),
        ((1.0 - hits / 1e6) / hits).sqrt(),
        "error",
    );
    let precise = terraria(&format!(
        "{moved}\nrun = {{ replicates = 300, headline.subject = 'Goblin Archer', duration = '10h' }}"
    ));
    assert_has(&precise.warnings().concat(), &["pool_error"]);
}

#[test]
fn a_built_in_name_stands_for_the_spots_that_its_pool_was_first_to_fit() {
    for (state, harpies) in [
        ("", 1.0),
        ("world.time = 'night'", 0.0),
        ("world.weather = 'rain'", 0.0),
        ("player.biomes = ['meteorite']", 0.0),
        ("world.events = ['goblin-army']", 0.0),
        ("rules = '1.3.5'", 1.0),
        ("rules = '1.4.5'", 1.0),
    ] {
        let results = held(&format!("{state}\npool.forest-day.mix = {{ Harpy = 1 }}"));
        assert_close(share(&results, "Harpy"), harpies, state);
    }
    let pools = records(std::path::Path::new(ROOT).join("src/terraria/data/pools/pools.csv"));
    assert_eq!(pools.len(), 299);
    let all: String =
        pools.iter().map(|pool| format!("pool.{}.mix = {{ Harpy = 1 }}\n", pool["pool"])).collect();
    assert_close(share(&held(&all), "Harpy"), 1.0, "all 299");
}

#[test]
fn the_words_of_a_pool_keep_their_own_meaning() {
    for (when, state, ogres) in [
        ("event = ['full-moon']", "world.events = ['full-moon']", 0.0),
        ("event = ['full-moon']", "world = { events = ['full-moon'], time = 'night' }", 1.0),
        ("event = ['goblin-army']", "world.events = ['goblin-army']\nplayer.layer = 'cavern'", 0.0),
        ("event = ['invasion']", "world.events = ['goblin-army']\nplayer.layer = 'cavern'", 0.0),
        ("layer = ['surface']", "player = { y = 60, x = 500 }", 0.0),
        ("layer = ['space', 'cavern']", "player = { y = 60, x = 500 }", 1.0),
        ("biome = ['forest']", "", 1.0),
        ("weather = 'clear'", "world.weather = 'sandstorm'", 1.0),
        ("ground = ['other'], wall = ['none']", "terrain.ground = 'ash'", 1.0),
        ("region = ['near-marble']", "terrain.ground = 'marble'", 1.0),
        ("kind = 'friendly'", "", 0.0),
    ] {
        let results = held(&format!(
            "{state}\npool.mine = {{ when = {{ {when} }}, mix = {{ Ogre = 1 }} }}\nenemy.Ogre.slots = 1"
        ));
        assert_close(share(&results, "Ogre"), ogres, &format!("{when} with {state}"));
    }
}

#[test]
fn a_pool_shares_out_the_weight_of_a_blocked_enemy() {
    let pool = "pool.mine = { when = {}, mix = { Wyvern = 2, Harpy = 1, Zombie = 1 } }";
    for (state, harpies) in [
        ("", 0.25),
        ("enemies.alive = 'wyvern'", 0.5),
        ("player.idle = true", 0.5),
        ("enemies.alive = 'wyvern'\nenemy.Wyvern.unique = false", 0.25),
    ] {
        assert_close(share(&held(&format!("{state}\n{pool}")), "Harpy"), harpies, state);
    }
    let alone = held("enemies.alive = 'wyvern'\npool.mine = { when = {}, mix = { Wyvern = 1 } }");
    assert_eq!(row(&alone, "spawns_per_hour", "all").exact, Some(0.0));
}

#[test]
fn the_no_worms_rule_has_three_causes_and_one_cure() {
    let scratch = Scratch::new();
    let grid = std::fs::read_to_string(data("terraria/placement/flat.txt")).unwrap();
    let behind_centre = grid.find('@').unwrap() + grid.find('\n').unwrap() + 2;
    scratch
        .write("walled.txt", format!("{}w{}", &grid[..behind_centre], &grid[behind_centre + 1..]));
    for (state, spawns) in [
        ("", true),
        ("player.idle = true", false),
        ("player.town_npcs = 1", false),
        ("terrain.grid = 'walled.txt'", false),
        ("player.idle = true\nplayer.effects = ['shadow-candle']", true),
    ] {
        assert_eq!(
            shares(&scratch.simulate(&format!("game = 'terraria'\n{HALLOW}\n{state}")))
                .contains(&"Chaos Elemental"),
            spawns,
            "{state}"
        );
    }
}

#[test]
fn each_factor_on_the_wiki_brings_its_enemy() {
    let factors = [
        ("world.time = 'night'", "Zombie"),
        ("world.weather = 'rain'", "Flying Fish"),
        ("player.layer = 'underworld'", "Fire Imp"),
        ("player.layer = 'space'", "Harpy"),
        ("player.x = 600", "Goblin Scout"),
        ("player.biomes = ['meteorite']", "Meteor Head"),
        ("terrain.ground = 'crimstone'", "Face Monster"),
        ("terrain.wall = 'spider'", "Wall Creeper"),
        ("player.biomes = ['temple']\nplayer.layer = 'cavern'", "Lihzahrd"),
        (
            "world.events = ['pirate-invasion']\nworld.progress = ['invasion-late']",
            "Flying Dutchman",
        ),
        (
            "world.progress = ['golem-defeated']\nworld.hardmode = true\nplayer.biomes = ['dungeon']\nplayer.layer = 'cavern'",
            "Paladin",
        ),
    ];
    let plain = terraria("");
    for (state, enemy) in factors {
        assert!(
            shares(&terraria(state)).contains(&enemy) && !shares(&plain).contains(&enemy),
            "{state}: {:?}",
            shares(&terraria(state))
        );
    }
    let town = terraria("player.town_npcs = 3");
    assert!(mean(&town, "spawns_per_hour", "enemies") < 1.0 && shares(&town).contains(&"Bunny"));
}

#[test]
fn a_legend_gives_characters_their_materials() {
    let scratch = Scratch::new();
    let grid = std::fs::read_to_string(data("terraria/placement/flat.txt")).unwrap();
    scratch.write("g.txt", grid.replace('#', "P").replace('.', "s"));
    let with = |legend: &str| {
        scratch.simulate(&format!("game = 'terraria'\nworld.hardmode = true\nplayer.layer = 'cavern'\nterrain = {{ grid = 'g.txt', legend = {{ {legend} }} }}"))
    };
    assert!(shares(&with("P = 'pearlstone', s = 'air'")).contains(&"Chaos Elemental"));
    assert!(shares(&with("P = 'stone', s = 'spider wall'")).contains(&"Black Recluse"));
}

#[test]
fn what_is_not_modelled_is_unclassified_and_says_so() {
    let gaps = ["rules = '1.3.5'", "player.biomes = ['pillar']", "world.events = ['invasion']"];
    for state in gaps {
        let results = terraria(&format!("{state}\n{ROD}"));
        assert_eq!(shares(&results), ["unclassified"], "{state}");
        assert_eq!(row(&results, "drops_per_hour", "Rod").mean, None);
        assert_has(&results.warnings().concat(), &["unclassified"]);
    }
}

#[test]
fn slots_groups_and_unique_enemies_fill_the_cap() {
    for engine in ["fast", "tick"] {
        let run = |enemy: &str, mix: &str| {
            terraria(&format!(
                "enemies.lifetime = 'never'\nrun.engine = '{engine}'\nrun.replicates = 8\nenemy.Ogre = {{ {enemy} }}\npool.mine = {{ when = {{}}, mix = {{ {mix} }} }}"
            ))
        };
        let ogres = |results: &Results| {
            (mean(results, "spawns_per_hour", "Ogre"), mean(results, "npcs_per_hour", "all"))
        };
        assert_eq!(ogres(&run("slots = 2", "Ogre = 1")), (3.0, 3.0));
        assert_eq!(ogres(&run("slots = 0.5, group = 4", "Ogre = 1")), (3.0, 12.0));
        assert_eq!(
            ogres(&run("slots = 1, unique = true", "Ogre = 1000000, Zombie = 1")),
            (1.0, 5.0)
        );
    }
    assert_eq!(row(&terraria(""), "spawns_per_hour", "all").exact, None);
}

#[test]
fn an_enemy_can_have_a_lifetime_of_its_own() {
    let results = terraria(
        "enemies.lifetime = '0s'\nenemy.Zombie.lifetime = '61 ticks'\npool.forest-day.mix = { Zombie = 1, Harpy = 1 }",
    );
    // Little's law: each Zombie is alive at the start of 60 ticks on average.
    assert_near(
        row(&results, "occupied_slots", "all"),
        mean(&results, "spawns_per_hour", "Zombie") / 3600.0,
    );
}

#[test]
fn drops_and_waits_follow_from_the_kills() {
    for (difficulty, kills_a_drop) in [("classic", 500.0), ("master", 400.0)] {
        let results = terraria(&format!("{HALLOW}\nworld.difficulty = '{difficulty}'\n{ROD}"));
        let rate = mean(&results, "spawns_per_hour", "Chaos Elemental") / kills_a_drop;
        for (metric, expected) in [
            ("drops_per_hour", rate),
            ("wait_median", 2_f64.ln() / rate),
            ("wait_p90", 10_f64.ln() / rate),
        ] {
            let row = row(&results, metric, "Rod");
            assert!(
                (row.mean.unwrap() / expected - 1.0).abs() < 1e-12
                    && row.ci_low < row.mean
                    && row.mean < row.ci_high
                    && row.pool_error.is_some(),
                "{row:?}"
            );
        }
    }
    let idle = terraria(&format!("{HALLOW}\nplayer.idle = true\n{ROD}"));
    assert_eq!(
        (row(&idle, "drops_per_hour", "Rod").ci_high, row(&idle, "wait_median", "Rod").mean),
        (Some(0.0), None)
    );
}

#[test]
fn presets_draw_new_terrain_for_each_play() {
    let run =
        |preset: &str| terraria(&format!("terrain.preset = '{preset}'\nenemies.held_slots = 0"));
    let [flat, hills, caves] = ["flat", "hills", "caves"].map(run);
    assert_eq!(row(&flat, "mean_dy", "all").sd, Some(0.0));
    for results in [&hills, &caves] {
        assert!(
            row(results, "mean_dy", "all").sd > Some(2.0)
                && row(results, "placed_share", "all").exact.is_none()
        );
    }
}

#[test]
fn an_enemy_that_may_be_among_the_unclassified_is_not_a_sure_zero() {
    let results = terraria(&format!("player = [{{}}, {{ x = 4000, biomes = ['pillar'] }}]\n{ROD}"));
    assert_eq!(row(&results, "drops_per_hour", "Rod").ci_high, None);
    assert_eq!(results.find("default", "spawns_per_hour", "enemies"), None);
    assert!(shares(&results).contains(&"Green Slime"));
    assert_has(&results.warnings().concat(), &["the pillars", "only the other spawns"]);
}

#[test]
fn one_enemy_that_never_dies_leaves_out_the_warm_up() {
    let results = terraria(
        "enemy.Zombie.lifetime = 'never'\nenemies.lifetime = '1h'\npool.forest-day.mix = { Zombie = 1e9, Harpy = 1 }",
    );
    assert_eq!(mean(&results, "spawns_per_hour", "Zombie"), 5.0);
}

#[test]
fn an_enemy_with_a_dot_in_its_name_can_be_swept() {
    for key in [r#"enemy."Dr. Man Fly".slots"#, r#"'enemy."Dr. Man Fly".slots'"#] {
        let results = terraria(&format!("[sweep]\n{key} = [1, 2]"));
        assert!(results.find("enemy.Dr. Man Fly.slots=2", "spawns_per_hour", "all").is_some());
    }
}

#[test]
fn a_key_that_misleads_gets_a_warning() {
    for (state, warning) in [
        ("player = { y = 900, layer = 'surface' }", "`player.y` overrides `player.layer`"),
        ("terrain.openness = 0.5", "`terrain.openness` cannot affect the result"),
        ("world.weather = 'sandstorm'", "add `sandstorm` to `player.biomes`"),
        ("enemy.Zombi.slots = 2", "`Zombi` is in no pool"),
        ("run.warmup = '5s'", "`run.warmup` is under 10 lifetimes"),
        (
            "terrain.grid = 'placement/flat.txt'\nplayer = [{}, { x = 2900 }]",
            "Player 2 overlaps solid",
        ),
    ] {
        assert_has(&terraria(state).warnings().concat(), &[warning]);
    }
    let sound = "terrain.grid = 'placement/flat.txt'\nrun.warmup = '100s'\nplayer.y = 397";
    assert_eq!(terraria(sound).warnings(), [""; 0]);
}
