//! The cost of hot loops in draws, on one thread.

use crate::table::{Spread, Target, seconds, spread_line};
use crate::workloads::{DRAWS, Workload, draws, one_thread};

const ROUNDS: usize = 21;

/// A core may run slowly for seconds at a time, so the workloads and the draws take turns.
pub fn print(workloads: &[Workload]) {
    let mut draw_times = Vec::new();
    let mut run_times = vec![Vec::new(); workloads.len()];
    one_thread().install(|| {
        for _ in 0..ROUNDS {
            for (times, workload) in run_times.iter_mut().zip(workloads) {
                draw_times.push(seconds(draws) / f64::from(DRAWS));
                times.push(seconds(|| workload.scenario.run()) / workload.units);
            }
        }
    });
    let draw = Spread::of(draw_times);
    for (times, workload) in run_times.into_iter().zip(workloads) {
        let time = Spread::of(times);
        let cost = Spread { least: time.least / draw.least, median: time.median / draw.median };
        let target = workload.target.map_or(Target::None, Target::AtMost);
        spread_line(&workload.name, &format!("draws a {}", workload.unit), &cost, target);
    }
    spread_line("one draw, beside the above", "ns", &draw.times(1e9), Target::None);
}
