//! The built-in tables, against the simulation and the games' own figures.

use super::body;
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
