//! Enemy types and drops.

use spawnstat::Results;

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
fn a_pool_gives_its_measured_shares_with_their_error() {
    let results = terraria(HALLOW);
    let chaos = row(&results, "enemy_share", "Chaos Elemental");
    assert_near(chaos, 0.119_049);
    assert!(
        (chaos.pool_error.unwrap() / chaos.mean.unwrap() - (0.880_951_f64 / 119_049.0).sqrt())
            .abs()
            < 1e-9
    );
    let parts = mean(&results, "spawns_per_hour", "enemies")
        + mean(&results, "spawns_per_hour", "critters");
    assert!((parts - mean(&results, "spawns_per_hour", "hostile")).abs() < 1e-9);
    assert!(results.warnings().is_empty());
    let precise = terraria(&format!(
        "{HALLOW}\nrun = {{ replicates = 1000, headline.subject = 'Chaos Elemental' }}"
    ));
    assert_has(&precise.warnings().concat(), &["pool_error"]);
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
fn each_factor_on_the_wiki_picks_its_pool() {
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
fn what_was_not_measured_is_unclassified_and_says_so() {
    let gaps = [
        "rules = '1.3.5'",
        "world = { time = 'night', events = ['pumpkin-moon'] }",
        "player.biomes = ['pillar']",
        "world.events = ['old-ones-army']",
        "world.events = ['invasion']",
    ];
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
