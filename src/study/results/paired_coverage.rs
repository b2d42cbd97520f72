//! Whether the intervals of differences and ratios cover. Each seed needs a scenario of its own, and
//! comparisons are not in the public API, so these run here, in memory.

use crate::model::Key;
use crate::stats::{Comparison, Estimate};
use crate::study::load::Scenario;

/// The second case against the first, which `settings` must make the baseline.
fn compare(settings: &str, seed: u64, key: &Key) -> Comparison {
    let scenario = Scenario::parse(&format!("seed = {seed}\n{settings}"), ".").unwrap();
    scenario.run().cases[1].comparison(key).unwrap()
}

fn holding(truth: f64, estimates: impl Iterator<Item = Estimate>) -> usize {
    let intervals = estimates.filter_map(|estimate| estimate.interval);
    intervals.filter(|interval| (interval.low..=interval.high).contains(&truth)).count()
}

/// With 400 seeds, a true 95% to 96% leaves 90.5% to 99% under once in 2,000 tries, for each of two checks.
#[test]
fn a_battle_potion_doubles_the_rate() {
    let settings = "game = 'terraria'
        baseline = 'player.effects=none'
        enemies = { held_slots = 0, pools = 'none' }
        run = { replicates = 8, spots = false }
        sweep.'player.effects' = [[], ['battle']]";
    let key = Key::new("attempt_chance", "all");
    let runs: Vec<_> = (1..=400).map(|seed| compare(settings, seed, &key)).collect();
    let differences = holding(1.0 / 180.0 - 1.0 / 360.0, runs.iter().map(|run| run.difference));
    let ratios = holding(2.0, runs.iter().map(|run| run.ratio));
    assert!((362..=396).contains(&differences), "{differences}");
    assert!((362..=396).contains(&ratios), "{ratios}");
}

/// With 30 seeds, a true 95% scores under 24 once in 1,700 tries.
#[test]
fn cases_that_seldom_differ_are_not_called_equal() {
    let settings = |replicates: u64| {
        format!(
            "game = 'civ6'
            baseline = 'resources.horses.frequency=11'
            map.size = 'duel'
            run.replicates = {replicates}
            sweep.'resources.horses.frequency' = [11, 11.5]"
        )
    };
    let key = Key::new("count", "horses");
    let truth = compare(&settings(600), 0, &key).difference.mean.unwrap();
    assert!(truth > 0.0, "{truth}");
    let runs: Vec<_> = (1..=30).map(|seed| compare(&settings(30), seed, &key).difference).collect();
    for run in &runs {
        let half_width = run.interval.unwrap().half_width();
        assert!(half_width > 0.0 && half_width < 0.5, "{run:?}");
    }
    let held = holding(truth, runs.into_iter());
    assert!(held >= 24, "{held}");
}
