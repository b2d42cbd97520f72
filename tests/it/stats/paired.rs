//! Whether the intervals of differences and ratios cover, over many seeds.

use std::ops::RangeInclusive;

use crate::support::*;

/// For each seed, the row of `differences.csv` about this metric and subject.
fn compare(settings: &str, seeds: RangeInclusive<usize>, key: [&str; 2]) -> Vec<Record> {
    let scratch = Scratch::new();
    let sweep = format!("sweep.seed = {{ from = {}, to = {} }}", seeds.start(), seeds.end());
    scratch.write("s.toml", format!("{settings}\n{sweep}")).ok("run s.toml --quiet");
    let mut rows = records(scratch.path("results/s/differences.csv"));
    rows.retain(|row| [&row["metric"], &row["subject"]] == key);
    assert_eq!(rows.len(), seeds.count(), "{key:?}");
    rows
}

/// How many of the intervals between two columns hold the `truth`.
fn holding(truth: f64, rows: &[Record], [low, high]: [&str; 2]) -> usize {
    rows.iter().filter(|row| (number(row, low)..=number(row, high)).contains(&truth)).count()
}

const DIFFERENCE: [&str; 2] = ["ci_low", "ci_high"];
const RATIO: [&str; 2] = ["ratio_ci_low", "ratio_ci_high"];

/// With 400 seeds, a true 95% to 96% leaves 90.5% to 99% under once in 2,000 tries, for each of two checks.
#[test]
fn a_battle_potion_doubles_the_rate() {
    let settings = "game = 'terraria'
        baseline = 'player.effects=none'
        enemies = { held_slots = 0, pools = 'none' }
        run = { replicates = 8, spots = false }
        sweep.'player.effects' = [[], ['battle']]";
    let runs = compare(settings, 1..=400, ["attempt_chance", "all"]);
    let differences = holding(1.0 / 180.0 - 1.0 / 360.0, &runs, DIFFERENCE);
    let ratios = holding(2.0, &runs, RATIO);
    assert!((362..=396).contains(&differences), "{differences}");
    assert!((362..=396).contains(&ratios), "{ratios}");
}

/// With 30 seeds, a true 95% scores under 24 once in 1,700 tries.
#[test]
fn cases_that_seldom_differ_are_not_called_equal() {
    let horses = |replicates: u64, seeds| {
        let settings = format!(
            "game = 'civ6'
            baseline = 'resources.horses.frequency=11'
            map.size = 'duel'
            run.replicates = {replicates}
            sweep.'resources.horses.frequency' = [11, 11.5]"
        );
        compare(&settings, seeds, ["count", "horses"])
    };
    let truth = number(&horses(600, 0..=0)[0], "difference");
    assert!(truth > 0.0, "{truth}");
    let runs = horses(30, 1..=30);
    for run in &runs {
        let width = number(run, "ci_high") - number(run, "ci_low");
        assert!(width > 0.0 && width < 1.0, "{run:?}");
    }
    let held = holding(truth, &runs, DIFFERENCE);
    assert!(held >= 24, "{held}");
}
