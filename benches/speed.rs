//! The spawn loop under criterion, in spawns a second, beside a raw xoshiro256++ draw.

mod workloads;

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};

fn spawn_loop(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("spawn loop");
    group.sampling_mode(SamplingMode::Flat);
    group.throughput(Throughput::Elements(workloads::DRAWS.into()));
    group.bench_function("draws", |bencher| bencher.iter(workloads::draws));

    let thread = workloads::one_thread();
    for workload in workloads::spawn_loop() {
        group.throughput(Throughput::Elements(workload.units as u64));
        group.bench_function(format!("{}s: {}", workload.unit, workload.name), |bencher| {
            bencher.iter(|| thread.install(|| workload.scenario.run()));
        });
    }
    group.finish();
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1));
    targets = spawn_loop
}
criterion_main!(benches);
