//! Words about the spot, on terrain built to lie on either side of each one's test.

use super::choice::{assert_close, share};
use crate::support::*;

/// A shaft whose only legal spot is the floor tile at the middle of the legend's picture.
///
/// The player is at (2000, y), and the spot 70 columns east on the row of the player's feet. `tile`
/// draws anything else, given its offset from the spot. Rows above the spot are open for five tiles.
fn holds(word: &str, state: &str, legend: &str, tile: impl Fn(i32, i32) -> Option<char>) -> f64 {
    let mut grid = String::new();
    for down in -100..=40 {
        for across in -75..=75 {
            let usual = match (across, down) {
                (-70, -3) => '@',
                (-1..=0, -5..=-1) => '.',
                _ => '#',
            };
            grid.push(if usual == '@' { usual } else { tile(across, down).unwrap_or(usual) });
        }
        grid.push('\n');
    }
    let scratch = Scratch::new();
    scratch.write("grid.txt", grid);
    let results = scratch.simulate(&format!(
        "game = 'terraria'\nenemies.held_slots = 0\nrun = {{ replicates = 1, duration = '1s' }}\n{state}
        terrain = {{ grid = 'grid.txt', ground = 'stone', legend = {{ {legend} }} }}
        choice = [
            {{ id = 'spawn.no', change = 'before spawn.nebula-pillar', gives = 'Zombie' }},
            {{ id = 'spawn.yes', change = 'before spawn.no', when = ['{word}'], gives = 'Harpy' }},
        ]"
    ));
    let place =
        ["mean_abs_dx", "mean_dy"].map(|metric| row(&results, metric, "all").exact.map(f64::round));
    assert_eq!(place, [Some(70.0), Some(3.0)], "{word} with {legend}: the spot has moved");
    share(&results, "Harpy")
}

fn at(places: &[(i32, i32)]) -> impl Fn(i32, i32) -> Option<char> {
    move |across, down| places.contains(&(across, down)).then_some('X')
}

#[test]
fn rows_and_columns_have_their_exact_edges() {
    for (word, last_without, first_with) in [
        ("10-above-surface", "player.y = 437", "player.y = 436"),
        ("50-below-surface", "player.y = 497", "player.y = 498"),
        ("mechanic-depth", "player.y = 487", "player.y = 488"),
        ("rock", "player.y = 646", "player.y = 647"),
        ("underworld", "player.y = 1607", "player.y = 1608"),
        ("off-centre", "player.x = 2074", "player.x = 2073"),
        ("within-half-world", "world.spawn_x = 5270", "world.spawn_x = 5269"),
        ("upwind", "world.wind = 5", "world.wind = -5"),
    ] {
        let found = [last_without, first_with].map(|state| holds(word, state, "", |_, _| None));
        assert_eq!(found, [0.0, 1.0], "{word}");
    }
}

#[test]
fn walls_and_grounds_are_read_from_their_own_tiles() {
    const NEW: &str = "rules = '1.4.5'";
    let platform_over = |depth: i32| {
        move |across: i32, down: i32| match (across, down) {
            (0, down) if (0..depth).contains(&down) => Some('='),
            (0, down) if down == depth => Some('X'),
            _ => None,
        }
    };
    for (word, state, material, place, expected) in [
        ("wall:hive", "", "hive wall", (0, -1), 1.0),
        ("wall:hive", "", "stone + hive wall", (0, 0), 0.0),
        ("wall:dungeon-tile", "", "stone + dungeon-tile wall", (0, 0), 1.0),
        ("wall:dungeon-tile", "", "dungeon-tile wall", (0, -2), 0.0),
        ("wall:living-wood", "", "living-wood wall", (0, -2), 1.0),
        ("wall:living-wood", "", "living-wood wall", (0, -3), 0.0),
        ("wall:sandstone", "", "stone + 223 wall", (0, 0), 0.0),
        ("wall:sandstone", NEW, "stone + 223 wall", (0, 0), 1.0),
        ("open-sky", "", "stone + dirt wall", (-69, -2), 0.0),
        ("open-sky", "", "stone + 21 wall", (-69, -2), 1.0),
        ("in-living-tree", "", "stone + living-wood wall", (-69, -2), 1.0),
        ("in-living-tree", "", "stone + living-wood wall", (-70, -2), 0.0),
        ("ground:crimtane-ore", "", "204", (0, 0), 1.0),
        ("ground:demonite-ore", "", "22", (0, 0), 1.0),
        ("floor:mushroom-block", "", "190", (0, 0), 1.0),
        ("floor:red-ice", "", "red-ice", (0, 1), 0.0),
    ] {
        let found = holds(word, state, &format!("X = '{material}'"), at(&[place]));
        assert_eq!(found, expected, "{word} {state} with {material} at {place:?}");
    }
    let through = [1, 29, 30]
        .map(|depth| holds("ground:pearlstone", "", "X = 'pearlstone'", platform_over(depth)));
    assert_eq!(through, [1.0, 1.0, 0.0]);
    assert_eq!(holds("floor:sand", "", "X = 'sand'", platform_over(1)), 0.0);
    let two_belts = |across: i32, down: i32| {
        ["B", "B", "X"].get(down as usize).filter(|_| across == 0)?.chars().next()
    };
    let under_belts =
        ["", NEW].map(|state| holds("ground:sand", state, "X = 'sand', B = 'conveyor'", two_belts));
    assert_eq!(under_belts, [1.0, 0.0]);
}

#[test]
fn room_and_thickness_are_counted_tile_by_tile() {
    assert_eq!(holds("golem-room", "", "X = 'air'", at(&[])), 0.0);
    assert_eq!(holds("golem-room", "", "X = 'air'", at(&[(1, -4)])), 1.0);
    assert_eq!(holds("golem-room", "", "X = 'platform'", at(&[(1, -4)])), 1.0);
    let sand = |missing: usize| {
        let tiles: Vec<(i32, i32)> = (0..8)
            .flat_map(|down| (-2..=2).map(move |across| (across, down)))
            .take(40 - missing)
            .collect();
        holds("thick-sand", "", "X = 'pearlsand'", at(&tiles))
    };
    assert_eq!([sand(0), sand(1)], [1.0, 0.0]);
    let roof = |holes: i32| {
        holds("buried", "", "", move |across, down| {
            (down == -79 && (-60..holes - 60).contains(&across)).then_some('.')
        })
    };
    assert_eq!([roof(72), roof(73)], [1.0, 0.0]);
    let statue = |above: char| {
        holds("statue-room", "rules = '1.4.5'", "", move |across, down| match (across, down) {
            (1, -2..=-1) => Some('w'),
            (1, -3) => Some(above),
            _ => None,
        })
    };
    assert_eq!([statue('w'), statue('L')], [1.0, 1.0]);
    assert_eq!(holds("statue-room", "rules = '1.4.5'", "", |_, _| None), 0.0);
}

#[test]
fn the_top_of_the_water_is_found_with_its_walls() {
    let pond = |depth: i32, wall_at: i32| {
        move |across: i32, down: i32| match (across, down) {
            (0, down) if down == wall_at => Some('X'),
            (0, down) if (-depth..0).contains(&down) => Some('~'),
            _ => None,
        }
    };
    for (word, depth, wall_at, expected) in [
        ("water", 1, 99, 0.0),
        ("water", 2, 99, 1.0),
        ("water-top", 4, 99, 1.0),
        ("water-top", 5, 99, 0.0),
        ("deep-water", 3, 99, 0.0),
        ("deep-water", 4, 99, 1.0),
        ("house-wall-at-water-top", 4, -3, 1.0),
        ("house-wall-at-water-top", 4, -1, 0.0),
        ("house-wall-under-water-top", 4, -1, 1.0),
        ("house-wall-under-water-top", 4, -3, 0.0),
    ] {
        let found = holds(word, "", "X = 'water + house wall'", pond(depth, wall_at));
        assert_eq!(found, expected, "{word} in {depth} of water with a wall at {wall_at}");
    }
}

#[test]
fn shares_are_the_chances_of_the_games_scans() {
    const DEEP: &str = "player.layer = 'cavern'";
    let spider = |place| {
        holds(
            "near-spider-wall",
            DEEP,
            "X = 'stone + spider wall', Y = 'stone'",
            move |across, down| {
                // A block takes the wall of the tile above it, unless it is given one.
                ((across, down) == place).then_some('X')
            },
        )
    };
    assert_close(spider((5, 0)), 9.0 / 30.0, "5 east");
    assert_close(spider((-5, 0)), 10.0 / 30.0, "5 west");
    assert_close(spider((14, 0)), 0.0, "14 east");
    let sandstone = |state: &str, place| {
        holds("near-sandstone-wall", state, "X = 'stone + 223 wall'", move |across, down| {
            ((across, down) == place).then_some('X')
        })
    };
    assert_close(sandstone("rules = '1.4.5'", (-69, -2)), 2.0 / 3.0, "behind the player");
    assert_close(sandstone("rules = '1.4.4'", (-69, -2)), 0.0, "wall 223 in 1.4.4");

    // Only the widest of the 11 squares reaches its own top-left corner, and every step starts there.
    assert_close(
        holds("near-marble", DEEP, "X = 'marble'", at(&[(30, 30)])),
        1.0 / 11.0,
        "one tile in the corner",
    );
    assert_eq!(holds("near-granite", DEEP, "X = 'granite'", at(&[(0, 0)])), 1.0);
    let underfoot = ["", "rules = '1.4.5'"].map(|rules| {
        holds("near-marble", &format!("{DEEP}\n{rules}"), "X = 'marble'", at(&[(-69, 0)]))
    });
    assert!(underfoot[0] == 1.0 && (0.01..0.2).contains(&underfoot[1]), "{underfoot:?}");
}
