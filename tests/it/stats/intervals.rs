//! Do 95% intervals hold the truth 95% of the time?
//!
//! With 3,000 seeds a true 95% leaves 93% to 97% about once in two million tries.

use crate::support::*;

const SEEDS: usize = 3000;
const BUSY: &str = "world.events = ['invasion']\nenemies.lifetime = '20s'";

fn coverage(state: &str, run: &str, rows: &[(&str, &str)]) -> Vec<f64> {
    let results = terraria(&format!(
        "{state}\nenemies.pools = 'none'\nrun = {{ {run} }}\nsweep.seed = {{ from = 1, to = {SEEDS} }}"
    ));
    let share = |&(metric, subject): &(&str, &str)| {
        let rows: Vec<_> =
            results.rows().filter(|row| (row.metric, row.subject) == (metric, subject)).collect();
        assert_eq!(rows.len(), SEEDS);
        assert!(rows.iter().all(|row| row.ci_low >= Some(0.0) && row.ci_high > Some(0.0)));
        rows.iter().filter(|row| row.ci_low <= row.exact && row.exact <= row.ci_high).count() as f64
            / SEEDS as f64
    };
    let shares = rows.iter().map(share).collect();
    println!("{state:?}, {run}: {rows:?} {shares:.3?}");
    shares
}

#[test]
fn intervals_are_honest_for_a_busy_farm_and_an_empty_forest() {
    let rows = [
        ("spawns_per_hour", "hostile"),
        ("attempt_chance", "all"),
        ("occupied_slots", "all"),
        ("placed_share", "all"),
        ("mean_tries", "all"),
    ];
    for (state, run) in [BUSY, ""].into_iter().flat_map(|state| {
        ["replicates = 5", "replicates = 64, duration = '10m'"].map(|run| (state, run))
    }) {
        let rows =
            [&rows[..], if state == BUSY { &[("capped_share", "all")] } else { &[] }].concat();
        let shares = coverage(state, run, &rows);
        assert!(
            shares.iter().all(|share| (0.93..=0.97).contains(share)),
            "{state}, {run}: {shares:?}"
        );
    }
}

#[test]
fn intervals_are_honest_for_rare_events() {
    // One hostile attempt in 10,800 ticks: from a third of an event to forty in a run.
    let town = "world.difficulty = 'expert'\nplayer.town_npcs = 3\nenemies.held_slots = 0";
    for run in [
        "replicates = 5, duration = '12s'",
        "replicates = 5, duration = '2m'",
        "replicates = 64, duration = '2m'",
    ] {
        assert!(
            coverage(town, run, &[("attempt_chance", "hostile"), ("spawns_per_hour", "hostile")])
                .iter()
                .all(|&share| share >= 0.93),
            "{run}"
        );
    }
    // The cap is seldom reached, and then for many ticks together.
    for run in ["replicates = 5, duration = '10m'", "replicates = 5"] {
        assert!(coverage("", run, &[("capped_share", "all")])[0] >= 0.93, "{run}");
    }
}

/// With 1,000 seeds a true 95% leaves 92.5% to 97.5% once in 2,500 tries, for each of two checks.
#[test]
fn paired_intervals_are_honest() {
    let scratch = Scratch::new();
    for seed in 1..=1000 {
        let settings = "baseline = 'player.effects=none'\nenemies.held_slots = 0\nenemies.pools = 'none'\nrun = { replicates = 8, spots = false }";
        scratch.write(&format!("in/{seed}.toml"), format!("game = 'terraria'\nseed = {seed}\n{settings}\nsweep.'player.effects' = [[], ['battle']]"));
    }
    scratch.ok("run in -q");
    let first_rows: Vec<Record> = (1..=1000)
        .map(|seed| {
            records(scratch.path(&format!("results/{seed}/differences.csv"))).swap_remove(0)
        })
        .collect();
    for (prefix, truth) in [("", 1.0 / 180.0 - 1.0 / 360.0), ("ratio_", 2.0)] {
        let held = first_rows
            .iter()
            .filter(|row| {
                (number(row, &format!("{prefix}ci_low"))..=number(row, &format!("{prefix}ci_high")))
                    .contains(&truth)
            })
            .count();
        assert!((925..=975).contains(&held), "{prefix}: {held}");
    }
}
