//! The choice of NPC: its keys, its events, and changes to its rows.

use spawnstat::{Results, Scenario};

use crate::support::*;

/// The exact odds of a state with no slots taken.
pub fn held(state: &str) -> Results {
    terraria(&format!("enemies.held_slots = 0\nrun.replicates = 1\nrun.duration = '1s'\n{state}"))
}

/// 0 for an NPC with no row.
pub fn share(results: &Results, enemy: &str) -> f64 {
    results.find("default", "enemy_share", enemy).map_or(0.0, |row| row.exact.unwrap())
}

#[track_caller]
pub fn assert_close(found: f64, expected: f64, what: &str) {
    assert!((found - expected).abs() <= 1e-9 * expected.abs(), "{what}: {found}, not {expected}");
}

const SKY: &str = "world.hardmode = true\nplayer.y = 60\nplayer.x = 500";

#[test]
fn each_key_moves_the_share_that_the_rows_say() {
    let night = "world.time = 'night'";
    let frost = "world = { time = 'night', events = ['frost-moon'], wave = 4 }";
    let pirates = "world = { events = ['pirate-invasion'], progress = ['invasion-late'] }";
    for (state, enemy, expected) in [
        (SKY.to_owned(), "Wyvern", 0.1),
        (format!("{SKY}\nplayer.effects = ['water-candle']"), "Wyvern", 0.19),
        (format!("{SKY}\nenemies.alive = 'wyvern'"), "Harpy", 1.0),
        (frost.to_owned(), "Everscream", 29.0 / 30.0 / 10.0),
        (
            format!("{frost}\nenemies.alive = 'Santa-NK1 Everscream'"),
            "Elf Archer",
            29.0 / 30.0 / 4.0,
        ),
        ("player.biomes = ['nebula-pillar']".to_owned(), "Predictor", 3.0 / 11.0),
        (
            "player.biomes = ['nebula-pillar']\nenemies.alive = 'predictor predictor predictor'"
                .to_owned(),
            "Brain Suckler",
            3.0 / 8.0,
        ),
        (pirates.to_owned(), "Flying Dutchman", 1.0 / 20.0),
        (
            format!("{night}\nterrain.ground = 'stone'\nworld.events = ['halloween']"),
            "Raven",
            1.0 / 12.0,
        ),
        (
            "terrain.ground = 'stone'\nplayer.luck = -1".to_owned(),
            "Pinky",
            (180..360).map(|k| 1.0 / f64::from(k)).sum::<f64>() / 180.0,
        ),
        (
            "player.layer = 'underworld'\nworld = { hardmode = true, missing = ['tax-collector'] }"
                .to_owned(),
            "Tortured Soul",
            74.0 / 75.0 / 20.0,
        ),
        (
            "player.layer = 'cavern'\nworld.cavern_monsters = 'crawdad salamander'".to_owned(),
            "Giant Shelly",
            0.0,
        ),
        ("player.layer = 'cavern'\nworld.fallen_log = false".to_owned(), "Pink Fairy", 0.0),
        ("player.layer = 'cavern'".to_owned(), "Pink Fairy", 1.0 / 1500.0),
        (
            format!(
                "{night}\nterrain.ground = 'stone'\nplayer = {{ biomes = ['graveyard'], luck = 0 }}\nrules = '1.4.5'"
            ),
            "Moss Zombie",
            0.0,
        ),
    ] {
        assert_close(share(&held(&state), enemy), expected, &format!("{enemy} with {state}"));
    }
    let birds = |clock: &str| share(&held(&format!("world.clock = '{clock}'")), "Bird");
    assert!(
        birds("9:29 AM") > 3.0 * birds("9:30"),
        "{} against {}",
        birds("9:29 AM"),
        birds("9:30")
    );
}

#[test]
fn shares_add_up_and_each_npc_has_its_exact_rate() {
    let results = held("player = { layer = 'cavern', town_npcs = 1 }");
    let shares: Vec<_> = results.rows().filter(|row| row.metric == "enemy_share").collect();
    assert_close(shares.iter().map(|row| row.exact.unwrap()).sum(), 1.0, "all shares");
    let all = row(&results, "spawns_per_hour", "all").exact.unwrap();
    for share in &shares {
        let rate = row(&results, "spawns_per_hour", share.subject).exact.unwrap();
        assert_close(rate, all * share.exact.unwrap(), share.subject);
    }
    let rarest = shares.iter().filter_map(|row| row.exact).fold(1.0, f64::min);
    assert!(rarest > 0.0 && rarest < 1e-3, "the rarest NPC has a share of {rarest}");
}

/// The mix would give Ogres 1 time in 2 and then Zombies 2 in 3; falling through gives Zombies 1 in 2.
#[test]
fn a_row_that_the_living_block_falls_through_to_later_rows() {
    let rows = "enemy.Ogre = { slots = 0, lifetime = 'never' }\nenemies.lifetime = '0s'\nchoice = [
        { id = 'spawn.zombie', change = 'before spawn.sky', chance = '1/2', gives = 'Zombie' },
        { id = 'spawn.ogre', change = 'after spawn.zombie', when = 'Ogre < 1', chance = '1/2', gives = 'Ogre' },
        { id = 'spawn.harpy', change = 'after spawn.ogre', gives = 'Harpy' },
    ]";
    for engine in ["fast", "tick"] {
        let results = terraria(&format!("run.engine = '{engine}'\n{rows}"));
        assert_eq!(mean(&results, "spawns_per_hour", "Ogre"), 1.0, "{engine}");
        assert_near(row(&results, "enemy_share", "Zombie"), 0.5);
    }
}

#[test]
fn a_rule_file_and_a_scenario_both_change_rows() {
    let scratch = Scratch::new();
    scratch.write("rows.csv", "My mod\nID;When;Chance;Gives;Plus;Change;Note\nsky.ogre;hardmode;1/5;list:ogres;;before sky.wyvern;\nogres.any;;;3 Ogre | Harpy;1/2 Bird;append;x");
    scratch.write("mod.toml", "extends = '1.4.5'\nchoice_table = 'rows.csv'\nenemy.Ogre.slots = 2");
    let with = |more: &str| {
        scratch.simulate(&format!(
            "game = 'terraria'\nrules = 'mod.toml'\nenemies.held_slots = 0\n{SKY}\n{more}"
        ))
    };
    let modded = with("");
    assert_close(share(&modded, "Ogre"), 0.15, "Ogre");
    assert_close(share(&modded, "Wyvern"), 0.08, "Wyvern");
    let exact = |metric| row(&modded, metric, "all").exact.unwrap();
    assert_close(exact("npcs_per_hour") / exact("spawns_per_hour"), 1.1, "NPCs a spawn");
    let changed = with(
        "choice = [{ id = 'sky.ogre', change = 'remove' }, { id = 'sky.wyvern', change = 'replace', chance = 0.5, gives = 'Wyvern' }]",
    );
    assert_eq!((share(&changed, "Ogre"), share(&changed, "Wyvern") > 0.499), (0.0, true));
    let on_ash = "words.'ground:ash' = 'ground in 57'\nchoice = [{ id = 'spawn.ash', change = 'before spawn.sky', when = ['ground:ash'], gives = 'Harpy' }]";
    assert_close(
        share(&held(&format!("{on_ash}\nplayer.layer = 'underworld'")), "Harpy"),
        1.0,
        "on ash",
    );
    assert_close(share(&held(on_ash), "Harpy"), 0.0, "on grass");
}

#[test]
fn a_bad_row_is_an_error_at_its_line() {
    for (keys, cause) in [
        ("change = 'append', when = ['nigth'], gives = 'Zombie'", "did you mean `night`"),
        ("change = 'append', gives = 'Zombi'", "did you mean `Zombie`"),
        ("change = 'append', when = ['Wyvren < 1'], gives = 'Zombie'", "did you mean `Wyvern`"),
        ("change = 'append', when = ['Wyvern <= 1'], gives = 'Zombie'", "a whole number"),
        ("change = 'append', gives = 'list:zombis'", "unknown list `zombis`"),
        ("change = 'append', gives = 'list:surface'", "leads back to itself"),
        ("change = 'append', gives = 'Zombie', plus = ['list:night']", "leads back to itself"),
        ("change = 'replace', gives = 'Zombie'", "unknown row `night.mine`"),
        ("change = 'after night.zombie', gives = 'Zombie'", "did you mean `night.zombies`"),
        ("gives = 'Zombie'", "expected \"replace\""),
        ("change = 'append'", "expected an NPC"),
        ("change = 'append', gives = '0 Zombie | Bird'", "a weight must be above 0"),
        (
            "change = 'append', gives = 'Zombie', chance = 0.1, luck = 'good'",
            "luck needs a fraction",
        ),
    ] {
        let text = format!("game = 'terraria'\nchoice = [\n{{ id = 'night.mine', {keys} }},\n]");
        let error =
            Scenario::parse(&text, ".").err().unwrap_or_else(|| panic!("{keys} was accepted"));
        assert_has(&error.to_string(), &[":3: choice", cause]);
    }
}

/// Each of 240 columns is open, and rows 285 to 341 of the 57 lie between 0.3 S and S.
#[test]
fn slime_rain_has_a_spawner_of_its_own() {
    let state = "world.events = ['slime-rain']\nenemies.held_slots = 5\nrun.replicates = 64\nrun.duration = '10m'";
    let results = terraria(state);
    let all = row(&results, "spawns_per_hour", "all");
    assert_close(all.exact.unwrap(), 216_000.0 / (45.0 + 150.0), "slimes an hour at the cap");
    assert_near(all, all.exact.unwrap());
    assert_close(share(&results, "Green Slime"), 199.0 / 200.0 * 18.0 / 50.0, "Green Slime");
    assert_eq!(mean(&results, "attempt_chance", "all"), 0.0);
    let below = terraria(
        &format!("{state}\nplayer.layer = 'cavern'\nplayer.effects = ['calming']")
            .replace("= 5", "= 15"),
    );
    assert_eq!(mean(&below, "spawns_per_hour", "all"), 0.0);
    assert_has(&below.warnings().concat(), &["No slime can rain here"]);
}

#[test]
fn states_that_the_game_cannot_be_in_say_what_is_played() {
    for (state, warning) in [
        ("world.events = ['pirate-invasion', 'goblin-army']", "Only `goblin-army` is played"),
        (
            "world = { time = 'night', events = ['pumpkin-moon', 'frost-moon'] }",
            "Only `frost-moon` is played",
        ),
        ("player.biomes = ['solar-pillar', 'vortex-pillar']", "Only `vortex-pillar` is played"),
        ("world.progress = ['plantera-defeated']", "`plantera-defeated` needs Hardmode"),
        ("world.events = ['old-ones-army']", "portals, which are not modelled"),
        ("world.wave = 3", "`world.wave` cannot affect the result"),
        ("world.as_saved = true", "`world.as_saved` cannot affect the result"),
    ] {
        assert_has(&held(state).warnings().concat(), &[warning]);
    }
    for (state, cause) in [
        ("world = { time = 'day', clock = '21:00' }", "21:00 is not by day"),
        ("world.clock = '25:00'", "expected a time of day"),
        ("world.cavern_monsters = ['crawdad']", "a world has two"),
        ("enemies.alive = 'wyvern wyvren'", "did you mean `Wyvern`"),
    ] {
        let error = Scenario::parse(&format!("game = 'terraria'\n{state}"), ".").err();
        assert_has(&error.map(|error| error.to_string()).unwrap_or_default(), &[":2:", cause]);
    }
}
