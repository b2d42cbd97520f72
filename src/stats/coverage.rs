//! Coverage on distributions whose means are known, chosen for being hard on Student's interval.
//!
//! With 10,000 samples, an interval that covers 94% of the time scores under 93% once in 60,000 tries.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::moments::Moments;
use super::{Comparison, Confidence, Cross, Estimate, Estimator, Interval, Metric, Observation};

const SAMPLES: usize = 10_000;
const LEVEL: Confidence = Confidence(0.95);

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn new() -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(1))
    }

    fn flip(&mut self, chance: f64) -> u64 {
        self.0.random_bool(chance).into()
    }

    fn exponential(&mut self) -> f64 {
        -libm::log1p(-self.0.random::<f64>())
    }

    fn poisson(&mut self, mean: f64) -> u64 {
        let mut time = self.exponential();
        let mut events = 0;
        while time < mean {
            time += self.exponential();
            events += 1;
        }
        events
    }
}

fn count() -> Metric {
    Metric::count("m", "s", "u")
}

fn of(estimator: Estimator) -> Metric {
    Metric::new("m", "s", "u", estimator)
}

/// The share of intervals that hold `truth`.
fn coverage(truth: f64, mut interval: impl FnMut() -> Option<Interval>) -> f64 {
    let holds = |interval: Interval| (interval.low..=interval.high).contains(&truth);
    let intervals: Vec<Interval> = (0..SAMPLES).filter_map(|_| interval()).collect();
    assert!(intervals.len() > SAMPLES / 2, "only {} intervals", intervals.len());
    intervals.iter().filter(|&&interval| holds(interval)).count() as f64 / intervals.len() as f64
}

#[track_caller]
fn assert_covers(name: &str, metric: &Metric, truth: f64, draw: impl Fn(&mut Dice) -> Observation) {
    for n in [20, 64] {
        let mut dice = Dice::new();
        let share = coverage(truth, || {
            let mut sums = Moments::default();
            for _ in 0..n {
                sums.add(draw(&mut dice));
            }
            Estimate::new(metric, &sums, n, LEVEL).interval
        });
        println!("{name}, {n} replicates: {share}");
        assert!(share >= 0.93, "{name}, {n} replicates: {share}");
    }
}

const CHANCES: [f64; 9] = [0.005, 0.03, 0.08, 0.14, 0.2, 0.35, 0.63, 0.86, 0.97];

#[test]
fn single_events() {
    for mean in [0.01, 0.1, 0.19, 0.27, 0.5, 1.0, 5.0] {
        let draw = |dice: &mut Dice| Observation::count(dice.poisson(mean));
        assert_covers(&format!("Poisson {mean}"), &count(), mean, draw);
    }
    for chance in CHANCES {
        let draw = |dice: &mut Dice| Observation::count(dice.flip(chance));
        assert_covers(&format!("yes or no, {chance}"), &of(Estimator::Proportion), chance, draw);
    }
}

#[test]
fn events_in_bunches() {
    for chance in CHANCES {
        let draw = |dice: &mut Dice| Observation::count(12 * dice.flip(chance));
        let metric = count().in_bunches_of(12.0);
        assert_covers(&format!("12 or none, {chance}"), &metric, 12.0 * chance, draw);
        let draw =
            |dice: &mut Dice| Observation::real(dice.flip(chance) as f64 * dice.exponential());
        let metric = of(Estimator::Mean).in_bunches_of(1.0);
        assert_covers(&format!("exponential or none, {chance}"), &metric, chance, draw);
    }
}

#[test]
fn rare_departures_from_a_usual_value() {
    for chance in CHANCES {
        let draw = |dice: &mut Dice| Observation::count(500 + dice.flip(chance));
        assert_covers(&format!("500 or 501, {chance}"), &count(), 500.0 + chance, draw);
        let draw = |dice: &mut Dice| Observation::real(50.0 + 7.0 * dice.flip(chance) as f64);
        let truth = 50.0 + 7.0 * chance;
        assert_covers(&format!("50 or 57, {chance}"), &of(Estimator::Mean), truth, draw);
    }
}

#[test]
fn long_tails() {
    for offset in [0.0, 100.0] {
        let draw = |dice: &mut Dice| Observation::real(offset + dice.exponential());
        assert_covers(&format!("{offset} + exponential"), &of(Estimator::Mean), offset + 1.0, draw);
    }
}

#[test]
fn shares_and_averages_of_few_events() {
    for events in [0.3, 5.0] {
        for chance in CHANCES {
            let draw = |dice: &mut Dice| {
                let base = dice.poisson(events);
                let hits: u64 = (0..base).map(|_| dice.flip(chance)).sum();
                Observation::ratio(hits as i64, base)
            };
            assert_covers(&format!("{chance} of {events}"), &of(Estimator::Share), chance, draw);
        }
        let draw = |dice: &mut Dice| {
            let base = dice.poisson(events);
            Observation::ratio((0..base).map(|_| dice.0.random_range(-20..=40)).sum(), base)
        };
        assert_covers(&format!("average of {events}"), &of(Estimator::Ratio), 10.0, draw);
    }
}

#[test]
fn paired_cases_that_seldom_differ() {
    const N: u64 = 20;
    for (usual, extra) in [0.3, 5.0, 30.0]
        .into_iter()
        .flat_map(|usual| [0.02, 0.15, 0.3, 2.0].map(|extra| (usual, extra)))
    {
        let compare = |dice: &mut Dice| {
            let mut case = Moments::default();
            let mut baseline = Moments::default();
            let mut cross = Cross::default();
            for _ in 0..N {
                let shared = dice.poisson(usual);
                let [x, y] = [shared + dice.poisson(extra), shared].map(Observation::count);
                case.add(x);
                baseline.add(y);
                cross.add(x, y);
            }
            Comparison::new([(&count(), &case), (&count(), &baseline)], &cross, N, LEVEL, false)
        };
        let mut dice = Dice::new();
        let difference = coverage(extra, || compare(&mut dice)?.difference.interval);
        let ratio = coverage(1.0 + extra / usual, || compare(&mut dice)?.ratio.interval);
        println!("{usual} + {extra}: {difference}, {ratio}");
        assert!(difference.min(ratio) >= 0.93, "{usual} + {extra}: {difference}, {ratio}");
    }
}
