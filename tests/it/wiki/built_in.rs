//! The built-in tables, against the simulation and the games' own figures.

use super::{body, markdown_rows};
use crate::support::*;

/// One built-in table, as Markdown.
fn table(marker: &str) -> String {
    let scratch = Scratch::new();
    scratch
        .write("p.md", format!("<!-- spawnstat:{marker} --><!-- /spawnstat:{marker} -->"))
        .ok("wiki --update p.md");
    scratch.read("p.md")
}

fn percent(cell: &str) -> f64 {
    cell.trim_end_matches('%').parse().unwrap_or_else(|_| panic!("`{cell}` is no percentage"))
}

#[test]
fn the_town_table_gives_the_changes_that_the_engine_plays() {
    let results = terraria(
        "run.replicates = 2\nenemies.held_slots = 0\nsweep.'player.town_npcs' = [0, 1, 2, 3]",
    );
    let chance = |npcs: usize, subject: &str| {
        let case = format!("player.town_npcs={npcs}");
        results.find(&case, "attempt_chance", subject).unwrap().exact.unwrap()
    };
    let rows = body(&table("town"));
    assert_eq!(rows.len(), 3);
    for (npcs, row) in (1..).zip(&rows) {
        for (cell, subject) in [(&row[2], "all"), (&row[3], "hostile")] {
            let change = 100.0 * (chance(npcs, subject) / chance(0, subject) - 1.0);
            assert!((percent(cell) - change).abs() <= 0.5, "{row:?}: {subject} is {change}");
        }
    }
}

/// The cell in the row that begins with `row`, under the heading `column`.
#[track_caller]
fn cell(table: &str, row: &[&str], column: &str) -> String {
    let rows = markdown_rows(table);
    let column = rows[0].iter().position(|heading| heading == column);
    let row = rows.iter().find(|cells| cells[..row.len()] == *row);
    row.zip(column).map(|(row, column)| row[column].clone()).expect(table)
}

/// About 10 checks, each within 4.5 standard errors: a false alarm once in 3,000 seeds.
#[test]
fn a_biomes_shares_are_those_that_the_tick_engine_plays() {
    let table = table("enemies-jungle@1.4.5");
    let results = terraria(
        "rules = '1.4.5'\nrun = { engine = 'tick', duration = '10m' }\nenemies.held_slots = 0
        world = { hardmode = true, time = 'night' }\nplayer = { layer = 'cavern', biomes = 'jungle' }",
    );
    let mut checked = 0;
    for row in results.rows().filter(|row| row.metric == "enemy_share") {
        let printed = percent(&cell(&table, &[row.subject], "Hardmode: Cavern: Night")) / 100.0;
        if printed > 0.005 {
            let slack = 4.5 * row.std_error.unwrap() + 0.005 * printed;
            assert!((row.mean.unwrap() - printed).abs() <= slack, "{printed} against {row:?}");
            checked += 1;
        }
    }
    assert!(checked >= 5, "{checked} in\n{table}");
}

#[test]
fn the_shares_of_each_wave_add_up() {
    for (moon, boss, first_wave) in
        [("frost-moon", "Ice Queen", 11), ("pumpkin-moon", "Pumpking", 10)]
    {
        let table = table(moon);
        let waves = body(&table);
        assert_eq!(waves.len(), 20);
        for wave in &waves {
            let total: f64 = wave[1..].iter().filter(|it| *it != "—").map(|it| percent(it)).sum();
            assert!((total - 100.0).abs() < 0.3, "{moon}: {wave:?}");
        }
        let first = (1..=20).find(|wave| cell(&table, &[&wave.to_string()], boss) != "—");
        assert_eq!(first, Some(first_wave), "{table}");
    }
}

#[test]
fn critters_are_listed_without_enemies() {
    let table = table("critters-in-town");
    assert_eq!(cell(&table, &["Penguin"], "Snow"), "100%");
    assert!(!table.contains("Slime") && !table.contains("Zombie"), "{table}");
}

/// Two rows of 1 in 10 give a Wyvern, the second only with a Water Candle.
#[test]
fn an_npcs_page_says_where_it_spawns_and_what_helps() {
    let scratch = Scratch::new();
    scratch.ok("wiki --npc 飛龍 --rules 1.4.4 --format markdown");
    let table = scratch.read("results/wiki/npc-wyvern.en.md");
    for (circumstance, share) in [("As usual", "10%"), ("Water Candle", "19%")] {
        let row = ["No biome", "Space", circumstance];
        assert_eq!(cell(&table, &row, "Hardmode: Day"), share);
        assert_eq!(cell(&table, &row, "Pre-Hardmode: Day"), "—");
    }
    assert!(body(&table).iter().all(|row| row[1] == "Space"), "{table}");
    assert_has(&scratch.expect(2, "wiki --npc Wyvren").err, &["--npc", "did you mean `Wyvern`?"]);
    assert_has(&scratch.expect(2, "wiki --npc Wyvern --rules 1.3.5").err, &["do not say which"]);
}

/// Full luck turns 1 in 400 into the mean of 1/200 to 1/399.
#[test]
fn luck_bends_a_gold_critters_odds_as_the_game_does() {
    let table = table("luck");
    let odds = |luck: &str| -> f64 {
        cell(&table, &["Gold Frog"], luck).strip_prefix("1 in ").unwrap().parse().unwrap()
    };
    let expected: f64 = (200..400).map(|n| 400.0 / f64::from(n) / 200.0).sum();
    let gain = odds("Luck: 0") / odds("Luck: +1");
    assert!((gain / expected - 1.0).abs() < 0.005, "{gain} against {expected}");
    assert!(!table.contains("| Zombie |"), "{table}");
}

#[test]
fn the_versions_differ_in_their_npcs_and_their_ranges() {
    let enemies = table("version-enemies");
    assert_eq!(cell(&enemies, &["Orca"], "1.4.4"), "—");
    let golems =
        ["1.4.4", "1.4.5"].map(|version| percent(&cell(&enemies, &["Rock Golem"], version)));
    assert!((golems[1] / golems[0] - 60.0 / 50.0).abs() < 0.02, "{golems:?}");
    assert!(!enemies.contains("| Harpy |"), "{enemies}");
    let rates = body(&table("version-rates"));
    assert!(rates.iter().all(|row| row[2] != row[3]), "{rates:?}");
    assert!(rates.iter().any(|row| row[0].starts_with("Spawn and safe ranges")), "{rates:?}");
}

#[test]
fn a_versions_slots_are_those_of_its_own_npcs() {
    assert_has(&cell(&table("slots@1.4.5"), &["2"], "NPCs"), &["Librarian Skeleton"]);
    let older = table("slots");
    assert!(older.contains("Wyvern") && !older.contains("Librarian Skeleton"), "{older}");
}
