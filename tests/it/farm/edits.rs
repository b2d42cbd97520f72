//! `[[terrain.edit]]`, sampled grids, and the share of spawns that can reach the player.

use spawnstat::Results;

use crate::support::world::{AIR, CATTAIL, Tile, WATER_CANDLE, World, block};
use crate::support::*;

const HELD: &str = "game = 'terraria'\nenemies.held_slots = 0\nrun.replicates = 8";

/// Every exact figure about where and what spawns.
fn exact_rows(results: &Results) -> Vec<(String, f64)> {
    let kept = results
        .rows()
        .filter(|row| ["placed_share", "enemy_share", "spawns_per_hour"].contains(&row.metric));
    kept.map(|row| (format!("{} {}", row.metric, row.subject), (row.exact.unwrap() * 1e9).round()))
        .collect()
}

/// A cavern with something of everything that a word can ask about.
fn varied(x: i32, y: i32) -> Tile {
    match (x, y) {
        (560..570, 300..305) => block(367),
        (670..680, 340..350) => Tile { liquid: 1, ..AIR },
        (530, 349) => Tile { frame_x: 180, ..block(CATTAIL) },
        (610, 349) => block(WATER_CANDLE),
        (520..530, 346) => Tile { shape: 1, ..block(1) },
        (525..535, 320) => block(19),
        (665..668, 348..350) => Tile { liquid: 3, ..AIR },
        (599, 347) | (680..690, 330..351) if y < 350 => Tile { wall: 62, ..AIR },
        (_, 290..350) => AIR,
        (660..675, 350) => block(117),
        _ => block(1),
    }
}

#[test]
fn edits_give_what_a_world_built_that_way_gives() {
    let scratch = Scratch::new();
    let world = World { hardmode: true, ..World::default() };
    let built = |x, y| match (x, y) {
        (660..=670, 348..=349) => Tile { liquid: 1, ..AIR },
        (520..=530, 300..=349) => Tile { wall: 4, ..AIR },
        (500..=700, 350) => block(117),
        (500..=700, 300..=349) => AIR,
        (600..=610, 360..=365) => block(368),
        _ => varied(x, y),
    };
    let before = world.bytes(varied);
    scratch.write("before.wld", &before).write("after.wld", world.bytes(built));
    let at = |file: &str, more: &str| {
        scratch.simulate(&format!(
            "{HELD}\nplayer = {{ x = 599, y = 347 }}\nterrain.world = '{file}'\n{more}"
        ))
    };
    let edits = |enabled: bool| {
        format!(
            "terrain.edit = [
                {{ area = [500, 300, 700, 350], fill = 'Pearlstone Block', enabled = {enabled} }},
                {{ area = '500, 300, 700, 349', fill = 'air', wall = 'none', enabled = {enabled} }},
                {{ area = [680, 350, 689, 350], wall = 'none', enabled = {enabled} }},
                {{ area = [520, 300, 530, 349], wall = 'wood', enabled = {enabled} }},
                {{ area = [660, 348, 670, 349], fill = 'water', enabled = {enabled} }},
                {{ area = [600, 360, 610, 365], fill = 'granite', enabled = {enabled} }},
            ]"
        )
    };
    let edited = at("before.wld", &edits(true));
    assert_eq!(exact_rows(&edited), exact_rows(&at("after.wld", "")));
    // The floor has made it the Hallow, and the marble is gone.
    assert!(row(&edited, "enemy_share", "Illuminant Bat").exact > Some(0.0));
    assert!(edited.find("default", "enemy_share", "Hoplite").is_none());
    assert_eq!(exact_rows(&at("before.wld", &edits(false))), exact_rows(&at("before.wld", "")));
    assert!(std::fs::read(scratch.path("before.wld")).unwrap() == before);
}

#[test]
fn a_wrong_edit_names_its_line() {
    let scratch = Scratch::new();
    for (edit, line, cause) in [
        ("area = [10, 10, 6400, 20]\nfill = 'air'", 6, "outside the world"),
        ("area = [-1, 10, 20, 20]\nfill = 'air'", 6, "outside the world"),
        ("area = [30, 10, 20, 20]\nfill = 'air'", 6, "did you mean [20, 10, 30, 20]"),
        ("area = [1, 2, 3]\nfill = 'air'", 6, "four whole numbers"),
        ("area = [1, 2, 3, 4]\nfill = 'perlstone'", 7, "did you mean `pearlstone`"),
        ("area = [1, 2, 3, 4]", 6, "changes nothing"),
    ] {
        let first = "[[terrain.edit]]\narea = [0, 0, 1, 1]\nfill = 'lava'";
        scratch.write("s.toml", format!("game = 'terraria'\n{first}\n[[terrain.edit]]\n{edit}"));
        assert_has(&scratch.expect(2, "check s.toml").err, &[&format!("s.toml:{line}"), cause]);
    }
}

#[test]
fn a_sampled_grid_plays_as_its_world_does() {
    let scratch = Scratch::new();
    for format in [279, 315] {
        scratch.write("w.wld", World { format, hardmode: true, ..World::default() }.bytes(varied));
        let scenario =
            format!("{HELD}\nplayer = {{ compass = 'Center', y = 347 }}\nterrain.world = 'w.wld'");
        let expected = exact_rows(&scratch.simulate(&scenario));
        scratch.write("s.toml", &scenario).ok("sample s.toml -o area.txt");
        for again in [
            format!("{HELD}\nterrain.grid = 'area.txt'"),
            scenario.replace("world = 'w.wld'", "grid = 'area.txt'"),
        ] {
            let results = scratch.simulate(&again);
            assert_eq!(exact_rows(&results), expected);
            assert_eq!(results.warnings(), [""; 0]);
        }
    }
    scratch.ok("sample s.toml -o area.svg");
    assert_has(&scratch.read("area.svg"), &["screen", "safe box", "% a tile"]);
    let grid = scratch.read("area.txt");
    let line = grid.lines().position(|line| line.starts_with("# = ")).unwrap() + 1;
    scratch.write("area.txt", grid.replace("# = stone", "# = stoen"));
    scratch.write("s.toml", "game = 'terraria'\nterrain.grid = 'area.txt'");
    assert_has(&scratch.expect(2, "check s.toml").err, &[&format!("area.txt:{line}"), "`stone`"]);
}

#[test]
#[ignore = "needs real worlds"]
fn sampled_grids_of_real_worlds_play_as_they_do() {
    let scratch = Scratch::new();
    let spots = ["choice/spots.csv", "1.4.5/spots-1.4.5.csv"]
        .map(|file| records(shared("terraria").join(file)));
    for spot in spots.iter().flatten() {
        let file = spot.iter().find(|(_, value)| value.ends_with(".wld")).unwrap().1;
        let world = shared("terraria/worlds").join(file.rsplit('/').next().unwrap());
        let scenario = format!(
            "{HELD}\nterrain.world = '{}'\nplayer = {{ x = {}, y = {} }}",
            world.display(),
            spot["player.x"],
            spot["player.y"]
        );
        scratch.write("s.toml", &scenario).ok("sample s.toml -o area.txt");
        let again = scratch.simulate(&format!("{HELD}\nterrain.grid = 'area.txt'"));
        assert_eq!(exact_rows(&again), exact_rows(&scratch.simulate(&scenario)), "{spot:?}");
    }
}

#[test]
fn a_sealed_cave_is_not_reachable_until_it_is_opened() {
    let reachable = |more: &str| {
        let results = terraria(&format!(
            "player = {{ x = 2000, y = 900 }}\nenemies.held_slots = 0\nterrain.edit = [
                {{ area = [1800, 800, 2200, 1000], fill = 'stone' }},
                {{ area = [1919, 893, 2001, 902], fill = 'air' }},
                {{ area = [1930, 893, 1990, 899], fill = 'stone' }},
                {{ area = [1930, 901, 1990, 902], fill = 'stone' }},
                {{ area = [1919, 913, 1929, 922], fill = 'air' }},
                {more}
            ]"
        ));
        let share = row(&results, "reachable_share", "all");
        assert!((share.mean.unwrap() - share.exact.unwrap()).abs() < 1e-6, "{share:?}");
        (share.exact.unwrap() * 1e9).round() / 1e9
    };
    assert_eq!(reachable(""), 0.5);
    assert_eq!(reachable("{ area = [1920, 903, 1920, 912], fill = 'platform' }"), 1.0);
    assert_eq!(reachable("{ area = [1950, 900, 1950, 900], fill = 'dirt' }"), 0.0);

    let caves = |openness: f64| {
        let results = terraria(&format!(
            "player.layer = 'cavern'\nterrain = {{ preset = 'caves', openness = {openness} }}"
        ));
        mean(&results, "reachable_share", "all")
    };
    // Smooth noise percolates once half of it is open.
    assert!(caves(0.2) < 0.05 && caves(0.8) > 0.9, "{} and {}", caves(0.2), caves(0.8));
}
