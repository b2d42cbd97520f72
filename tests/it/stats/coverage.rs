//! Every metric's 95% interval holds the truth at least 93% of the time, and is not absurdly wide.
//!
//! Each state is run from many seeds. The truth is a row's exact value, or else the mean of as many
//! replicates again from another seed. A row fails if it misses so often that an interval with 93%
//! coverage would do so once in 100,000 tries; with some 2,000 rows, a false alarm has a chance of
//! 2% at most. Add `--nocapture` for a table by metric.

use std::collections::BTreeMap;

use spawnstat::{Results, Row};
use statrs::distribution::{Binomial, DiscreteCDF};

use crate::support::*;

const REPLICATES: u64 = 20;
/// Student's quantile for 20 replicates.
const T: f64 = 2.093;
const LEAST_COVERAGE: f64 = 0.93;
const FALSE_ALARM: f64 = 1e-5;

/// A rare enemy that arrives five at a time.
const SWARM: &str = "run.duration = '2m'
enemy.Swarm = { slots = 0.1, group = 5 }
pool.p = { when = { time = 'day' }, mix = { Swarm = 1, 'Green Slime' = 100 } }
drop = [{ name = 'D', enemies = ['Swarm'], chance = 1 }]";
const SHORT_PLAYS: &str = "run.duration = '30s'\ndrop = [{ item = 'Gel' }]";
const CAVERN: &str = "run.duration = '10m'
world.hardmode = true
player = { layer = 'cavern', effects = ['battle'] }
drop = [{ name = 'D', enemies = ['Giant Bat'], chance = '1/50' }]";
const TWO_PLAYERS: &str = "run.duration = '1m'
world.time = 'night'
enemies.lifetime = '20s'
player = [{ x = 2000, town_npcs = 1 }, { x = 2060 }]";
const CAVES: &str = "run.duration = '1m'\nterrain.preset = 'caves'\nplayer.layer = 'cavern'";
/// The player is nearly always walled in.
const NARROW_CAVES: &str = "run.duration = '10m'
terrain = { preset = 'caves', openness = 0.2 }
player.layer = 'cavern'";
/// Now and then a hill fills much of the spawn area.
const STEEP_HILLS: &str = "run.duration = '20m'\nterrain = { preset = 'hills', amplitude = 50 }";
const DUEL: &str = "map.size = 'duel'";
const STARTS: &str = "map = { size = 'duel', place_starts = true, starts = 'balanced' }";
const LAKES: &str = "map = { size = 'tiny', type = 'lakes', abundance = 'random' }";

fn map_file() -> String {
    format!("map.file = '{}'", shipped_map("pangaea-standard").display())
}

fn farm(settings: &str) -> Results {
    terraria(&format!("run.spots = false\n{settings}"))
}

/// One row's intervals over all the seeds.
#[derive(Default)]
struct Intervals {
    misses: u64,
    /// The runs whose replicates all agreed.
    unanimous: u64,
    half_widths: Vec<f64>,
}

impl Intervals {
    fn add(&mut self, row: Row<'_>, truth: f64) {
        let Some(low) = row.ci_low else { return };
        let high = row.ci_high.unwrap_or(f64::INFINITY);
        // Fixed-point sums round in the ninth digit.
        let rounding = 1e-9 * (1.0 + truth.abs());
        self.misses += u64::from(!(low - rounding..=high + rounding).contains(&truth));
        self.unanimous += u64::from(row.sd == Some(0.0));
        self.half_widths.push((high - low) / 2.0);
    }

    fn count(&self) -> u64 {
        self.half_widths.len() as u64
    }

    fn misses_too_often(&self) -> bool {
        let allowed = Binomial::new(1.0 - LEAST_COVERAGE, self.count()).unwrap();
        self.misses > 0 && allowed.sf(self.misses - 1) < FALSE_ALARM
    }

    fn median_half_width(&mut self) -> f64 {
        self.half_widths.sort_by(f64::total_cmp);
        self.half_widths[self.half_widths.len() / 2]
    }
}

/// The most that a row's median half-width may be: 2.5 times Student's for its true spread. A row
/// that varies seldom or little also gets room for the unseen: a fifth of the largest in its unit.
fn widest_allowed(reference: &Results, row: Row<'_>, intervals: &Intervals) -> f64 {
    let student = T * row.sd.unwrap_or(0.0) / (REPLICATES as f64).sqrt();
    let alike = || reference.rows().filter(|other| other.unit == row.unit);
    let is_mostly_defined = alike().all(|other| other.n < 2 * row.n);
    let relative = student / row.mean.unwrap_or(0.0).abs();
    if intervals.unanimous == 0 && is_mostly_defined && (0.02..0.5).contains(&relative) {
        return 2.5 * student;
    }
    // A wait for something that a run may never see has no upper end.
    if row.metric.starts_with("wait") && relative >= 0.5 {
        return f64::INFINITY;
    }
    2.5 * student + 0.2 * alike().filter_map(|other| other.mean).fold(1.0, f64::max)
}

fn assert_honest(run: fn(&str) -> Results, state: &str, seeds: u64) {
    let reference = run(&format!("seed = 0\nrun.replicates = {}\n{state}", seeds * REPLICATES));
    let truths: BTreeMap<_, _> = reference
        .rows()
        .filter_map(|row| Some(((row.metric, row.subject), (row.exact.or(row.mean)?, row))))
        .collect();
    let sweep = format!("sweep.seed = {{ from = 1, to = {seeds} }}");
    let results = run(&format!("{sweep}\nrun.replicates = {REPLICATES}\n{state}"));
    let mut by_row = BTreeMap::<_, Intervals>::new();
    for row in results.rows() {
        if let Some(&(truth, _)) = truths.get(&(row.metric, row.subject)) {
            by_row.entry((row.metric, row.subject)).or_default().add(row, truth);
        }
    }
    // A row that most runs lack is only seen when it is unusual.
    by_row.retain(|_, intervals| intervals.count() * 2 > seeds);
    assert!(by_row.len() > 20, "only {} rows for {state}", by_row.len());

    let mut faults = Vec::new();
    let mut least_by_metric = BTreeMap::new();
    for (&(metric, subject), intervals) in &mut by_row {
        let coverage = 1.0 - intervals.misses as f64 / intervals.count() as f64;
        if intervals.misses_too_often() {
            faults.push(format!("{metric}, {subject} covers {coverage:.3}"));
        }
        let width = intervals.median_half_width();
        let allowed = widest_allowed(&reference, truths[&(metric, subject)].1, intervals);
        if width > allowed {
            faults.push(format!("{metric}, {subject} is ± {width:.4}, over {allowed:.4}"));
        }
        let least: &mut f64 = least_by_metric.entry(metric).or_insert(1.0);
        *least = least.min(coverage);
    }
    println!("{state}\nleast coverage of any subject: {least_by_metric:#.3?}");
    assert!(faults.is_empty(), "{state}\n{}", faults.join("\n"));
}

#[test]
fn of_short_plays() {
    assert_honest(farm, SHORT_PLAYS, 400);
}

#[test]
fn of_a_rare_group_and_its_drops() {
    assert_honest(farm, SWARM, 400);
}

#[test]
fn of_terrain_that_is_now_and_then_unlike_the_rest() {
    assert_honest(farm, STEEP_HILLS, 100);
}

#[test]
fn of_small_maps_with_starts() {
    assert_honest(civ6, STARTS, 100);
}

#[test]
fn of_a_map_file() {
    assert_honest(civ6, &map_file(), 200);
}

#[test]
#[ignore = "takes minutes"]
fn exhaustive_for_terraria() {
    for state in [SHORT_PLAYS, SWARM, CAVERN, TWO_PLAYERS, CAVES, NARROW_CAVES, STEEP_HILLS] {
        assert_honest(farm, state, 2000);
    }
}

#[test]
#[ignore = "takes minutes"]
fn exhaustive_for_civilization() {
    for state in [DUEL, STARTS, LAKES, &map_file()] {
        assert_honest(civ6, state, 1000);
    }
}
