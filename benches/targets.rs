//! Prints every performance target beside its measured value: `cargo bench --bench targets`.
//!
//! Other work on the machine only ever adds time, so a time is the least of several runs.
//! A word after `--` measures only the hot loops whose names have it.

mod workloads;

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use workloads::{CASES, DRAWS, TINY, run_on, scenario, threads};

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64()
}

/// The two take turns, so that a slow spell falls on both.
fn least(runs: usize, mut one: impl FnMut() -> f64, mut other: impl FnMut() -> f64) -> (f64, f64) {
    (0..runs).fold((f64::MAX, f64::MAX), |best, _| (best.0.min(one()), best.1.min(other())))
}

fn line(work: &str, measured: &str, target: &str, met: bool) {
    println!("| {work} | {measured} | {target} | {} |", if met { "yes" } else { "**no**" });
}

/// The whole `run` command, files and all.
fn command(folder: &Path, text: &str, threads: usize) -> Command {
    std::fs::write(folder.join("bench.toml"), text).expect("the scratch folder is writable");
    let mut command = Command::new(env!("CARGO_BIN_EXE_spawnstat"));
    command
        .current_dir(folder)
        .args(["run", "bench.toml", "--quiet", "--force", "--threads", &threads.to_string()])
        .stderr(std::process::Stdio::null());
    command
}

fn command_seconds(text: &str, threads: usize) -> f64 {
    let folder = tempfile::tempdir().expect("there is a scratch folder");
    seconds(|| {
        assert!(command(folder.path(), text, threads).status().is_ok_and(|status| status.success()))
    })
}

/// Linux only.
fn peak_megabytes(text: &str) -> Option<f64> {
    let folder = tempfile::tempdir().ok()?;
    let (mut child, mut peak) = (command(folder.path(), text, 1).spawn().ok()?, None);
    while child.try_wait().ok()?.is_none() {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        peak = status
            .lines()
            .find_map(|line| {
                line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<f64>().ok()
            })
            .or(peak);
        std::thread::sleep(Duration::from_micros(500));
    }
    peak.map(|kilobytes| kilobytes / 1024.0)
}

fn hot_loops(only: &str) {
    const ROUNDS: usize = 200;
    let (one, mut workloads) = (threads(1), workloads::hot_loops());
    workloads.retain(|workload| workload.name.contains(only));
    // Slow spells last for seconds, so each workload's runs are spread over the whole time.
    let (mut draw, mut runs) = (f64::MAX, vec![f64::MAX; workloads.len()]);
    for _ in 0..ROUNDS {
        draw = draw.min(one.install(|| seconds(workloads::draws)) / DRAWS as f64);
        for (run, workload) in runs.iter_mut().zip(&workloads) {
            *run = run.min(seconds(|| run_on(&one, &workload.scenario)));
        }
    }
    let mut per_play = Vec::new();
    for (run, workload) in runs.iter().zip(&workloads) {
        let cost = run / workload.units / draw;
        line(
            &workload.name,
            &format!("{cost:.*} draws a {}", usize::from(cost < 100.0), workload.unit),
            &format!("at most {}", workload.target),
            cost <= workload.target,
        );
        per_play.push(run / workload.scenario.run().rows().next().map_or(1, |row| row.n) as f64);
    }
    if only.is_empty() {
        let ratio = per_play[8] / per_play[0];
        line(
            "fast against tick, daytime forest",
            &format!("{ratio:.0} times"),
            "at least 30",
            ratio >= 30.0,
        );
    }
    println!("| one draw | {:.2} ns | | |", 1e9 * draw);
}

/// Two cores are seldom quiet together, so the least times would flatter one thread. Two separate
/// one-thread runs side by side show the most that the machine can give.
fn second_thread(name: &str, text: &str) {
    const ROUNDS: usize = 11;
    let round = |_| {
        let (one, two) = (command_seconds(text, 1), command_seconds(text, 2));
        let both = rayon::join(|| command_seconds(text, 1), || command_seconds(text, 1));
        (one / two, one / both.0 + one / both.1)
    };
    let ratios: (Vec<f64>, Vec<f64>) = (0..ROUNDS).map(round).unzip();
    let [gain, ceiling] = <[_; 2]>::from(ratios).map(|mut ratios| {
        ratios.sort_by(f64::total_cmp);
        ratios[ROUNDS / 2]
    });
    line(
        &format!("two threads against one, {name}"),
        &format!("{gain:.2} times; two processes, {ceiling:.2}"),
        "at least 1.8",
        gain >= 1.8,
    );
}

fn main() {
    let only =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    println!("| Work | Measured | Target | Met |\n|---|---|---|---|");
    hot_loops(&only);
    if !only.is_empty() {
        return;
    }
    second_thread("one big case", &workloads::one_big_case());
    second_thread("10,000 small cases", &workloads::many_cases("replicates = 16"));
    let one = threads(1);
    for (name, small, large, target) in workloads::tenfold() {
        let scenarios = [scenario(&small), scenario(&large)];
        let (less, more) = least(
            9,
            || seconds(|| run_on(&one, &scenarios[0])),
            || seconds(|| run_on(&one, &scenarios[1])),
        );
        line(
            &format!("ten times the {name}"),
            &format!("{:.1} times the time", more / less),
            &format!("at most {target}"),
            more / less <= target,
        );
        if let (Some(less), Some(more), false) =
            (peak_megabytes(&small), peak_megabytes(&large), name.contains("tiles"))
        {
            line(
                "its peak memory",
                &format!("{less:.0} MB, then {more:.0} MB"),
                "flat, under 100",
                more < 100.0 && more < less + 5.0,
            );
        }
    }
    let each =
        (0..3).map(|_| command_seconds(&workloads::many_cases(TINY), 1)).fold(f64::MAX, f64::min)
            * 1e3
            / f64::from(CASES);
    line("10,000 tiny cases", &format!("{each:.2} ms a case"), "under 1", each < 1.0);
}
