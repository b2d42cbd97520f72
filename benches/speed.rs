//! Criterion throughput for every performance target, beside a raw xoshiro draw.

mod workloads;

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use workloads::{CASES, DRAWS, TINY, run_on, scenario, threads};

fn measure(criterion: &mut Criterion, group: &str, name: &str, units: u64, mut work: impl FnMut()) {
    let mut group = criterion.benchmark_group(group);
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(units));
    group.bench_function(name, |bencher| bencher.iter(&mut work));
    group.finish();
}

fn main() {
    let criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2));
    let criterion = &mut criterion.configure_from_args();
    let one = threads(1);
    measure(criterion, "draw", "xoshiro256++", DRAWS, workloads::draws);
    for workload in workloads::hot_loops() {
        let group = format!("{} (target {} draws)", workload.unit, workload.target);
        measure(criterion, &group, &workload.name, workload.units as u64, || {
            drop(run_on(&one, &workload.scenario))
        });
    }
    for (name, small, large, _) in workloads::tenfold() {
        for (size, work) in [(1, scenario(&small)), (10, scenario(&large))] {
            measure(criterion, "growth", &format!("{name} x{size}"), size, || {
                drop(run_on(&one, &work))
            });
        }
    }
    for (name, text, cases) in [
        ("one big case", workloads::one_big_case(), 1),
        ("small cases", workloads::many_cases("replicates = 16"), CASES),
    ] {
        let work = scenario(&text);
        for pool in [threads(1), threads(2)] {
            measure(
                criterion,
                "threads",
                &format!("{name} on {}", pool.current_num_threads()),
                cases.into(),
                || drop(run_on(&pool, &work)),
            );
        }
    }
    let tiny = workloads::many_cases(TINY);
    measure(criterion, "overhead", "load and run tiny cases", CASES.into(), || {
        drop(one.install(|| scenario(&tiny).run()))
    });
    criterion.final_summary();
}
