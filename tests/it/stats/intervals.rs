//! Do 95% intervals hold the truth 95% of the time?
//!
//! With 3,000 seeds a true 95% leaves 93% to 97% about once in two million tries.

use crate::support::*;

const SEEDS: usize = 3000;
const BUSY: &str = "world.events = ['invasion']\nenemies.lifetime = '20s'";

#[derive(Debug)]
struct Coverage {
    /// Of the intervals, those that hold the exact value.
    share: f64,
    /// The median interval's, over the exact value.
    width: f64,
}

fn coverage(state: &str, run: &str, keys: &[(&str, &str)]) -> Vec<Coverage> {
    let results = terraria(&format!(
        "{state}\nenemies.pools = 'none'\nrun = {{ {run} }}\nsweep.seed = {{ from = 1, to = {SEEDS} }}"
    ));
    let of_row = |&key: &(&str, &str)| {
        let mut held = 0;
        let mut widths = Vec::new();
        for row in results.rows().filter(|row| (row.metric, row.subject) == key) {
            let [low, high, exact] = [row.ci_low, row.ci_high, row.exact].map(Option::unwrap);
            assert!(0.0 <= low && low < high, "{row:?}");
            held += usize::from((low..=high).contains(&exact));
            widths.push((high - low) / exact);
        }
        assert_eq!(widths.len(), SEEDS, "{key:?}");
        widths.sort_by(f64::total_cmp);
        Coverage { share: held as f64 / SEEDS as f64, width: widths[SEEDS / 2] }
    };
    let found = keys.iter().map(of_row).collect();
    println!("{state:?}, {run}: {keys:?} {found:.3?}");
    found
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
        for (found, key) in coverage(state, run, &rows).iter().zip(&rows) {
            assert!((0.93..=0.97).contains(&found.share), "{state}, {run}, {key:?}: {found:?}");
        }
    }
}

/// An interval on a few events must err on the wide side, so its width is bounded in place of its
/// coverage: by the exact Poisson interval's, and a half more.
#[test]
fn intervals_are_honest_for_rare_events() {
    // One hostile attempt in 10,800 ticks: from a third of an event to forty in a run.
    let town = "world.difficulty = 'expert'\nplayer.town_npcs = 3\nenemies.held_slots = 0";
    // Each with the width of Garwood's interval for its median count, over its mean count.
    for (run, poisson_width) in [
        ("replicates = 5, duration = '12s'", 3.69 / 0.333),
        ("replicates = 5, duration = '2m'", 8.15 / 3.33),
        ("replicates = 64, duration = '2m'", 26.8 / 42.7),
    ] {
        let rows = [("attempt_chance", "hostile"), ("spawns_per_hour", "hostile")];
        for found in coverage(town, run, &rows) {
            assert!(found.share >= 0.93 && found.width <= 1.5 * poisson_width, "{run}: {found:?}");
        }
    }
    // The cap is seldom reached, and then for many ticks together.
    for (run, widest) in [("replicates = 5, duration = '10m'", 5.0), ("replicates = 5", 2.0)] {
        let found = &coverage("", run, &[("capped_share", "all")])[0];
        assert!(found.share >= 0.93 && found.width <= widest, "{run}: {found:?}");
    }
}
