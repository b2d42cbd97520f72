//! Batches of more cases than are in memory at a time: the log, its windows, and what survives a kill.

use std::process::Stdio;
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};

use crate::support::*;

/// Several windows of cases, a block that is not full, and a baseline that comes last.
const PAIRED: &str = "game = 'terraria'
baseline = 'player.x=2102'
run = { replicates = 5, duration = '2m' }
sweep.'player.x' = { from = 2000, to = 2102 }
table = [{ metric = 'placed_share' }]";

/// Its cases must all stop together, after more than one round.
const PAIRED_TO_A_PRECISION: &str = "game = 'terraria'
baseline = 'world.time=night'
run = { replicates = 20, precision = '1%', duration = '10m', spots = false }
sweep = { 'world.time' = ['day', 'night'], 'player.x' = { from = 2000, to = 2019 } }";

#[test]
fn windows_threads_and_shards_do_not_change_a_byte() {
    let scratch = Scratch::new();
    scratch.write("s.toml", PAIRED).ok("run s.toml --threads 1 -o one");
    scratch.ok("run s.toml --threads 5 -o five");
    scratch.assert_same_trees("one", "five");
    // There are more shards than replicates, so some are empty.
    for shard in 1..=6 {
        scratch.ok(&format!("run s.toml --shard {shard}/6 --threads {shard} -o shards"));
    }
    scratch.ok("merge shards -o merged");
    scratch.assert_same_trees("one", "merged");
}

#[test]
fn the_files_have_what_the_library_gives_however_many_rounds_it_takes() {
    let scratch = Scratch::new();
    scratch.write("s.toml", PAIRED_TO_A_PRECISION).ok("run s.toml --threads 1");
    let written = records(scratch.path("results/s/summary.csv"));
    let results = scratch.simulate(PAIRED_TO_A_PRECISION);
    assert_eq!(written.len(), results.rows().count());
    let replicates = results.rows().next().unwrap().n;
    assert!(replicates > 20, "{replicates} replicates took one round");
    for (written, row) in written.iter().zip(results.rows()) {
        assert_eq!([&written["case"], &written["subject"]], [row.case, row.subject]);
        assert_eq!(number(written, "n") as u64, replicates, "{written:?}");
        if let Some(mean) = row.mean {
            let rounding = 0.02 * row.std_error.unwrap_or(0.0) + 1e-3 * mean.abs();
            assert!((number(written, "mean") - mean).abs() <= rounding, "{written:?} {row:?}");
        }
    }
}

#[test]
fn a_log_cut_anywhere_resumes_to_the_same_bytes() {
    let scratch = Scratch::new();
    scratch.write("s.toml", PAIRED).ok("run s.toml -o whole");
    // A shard is a copy of the log.
    scratch.ok("run s.toml --shard 1/1 -o shard");
    let log = scratch.read("shard/s/shard-1-of-1.json");
    serde_json::from_str::<serde_json::Value>(&log).expect("a finished log is one JSON document");
    let name = stored_checksum("s 1/1");
    let second_block = log.match_indices('\n').nth(2).unwrap().0;
    for cut in [0, 100, second_block, second_block + 1, log.len() / 2, log.len() - 3, log.len()] {
        scratch.write(&format!("cut{cut}/.spawnstat/{name}.0.log"), &log.as_bytes()[..cut]);
        let ran = scratch.ok(&format!("run s.toml -o cut{cut}"));
        assert_eq!(ran.err.contains("s: resuming"), cut > 100, "cut at {cut}: {}", ran.err);
        scratch.assert_same_trees("whole", &format!("cut{cut}"));
        assert!(!scratch.path(&format!("cut{cut}/.spawnstat/{name}.0.log")).exists());
    }
}

/// Kills a run at random moments, with any number of threads, until it has finished `runs` times.
fn kill_at_random(runs: usize) {
    let scratch = Scratch::new();
    scratch.write("in/paired.toml", PAIRED).write("in/precise.toml", PAIRED_TO_A_PRECISION);
    let began = Instant::now();
    scratch.ok("run in -o whole");
    let whole = began.elapsed();
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    let mut kills = 0;
    for run in 0..runs {
        for attempt in 1.. {
            let threads = random.random_range(1..=4);
            let mut command = scratch.command(&format!("run in -q --threads {threads} -o {run}"));
            let mut child = command.stderr(Stdio::null()).spawn().unwrap();
            // Later attempts last longer, so that the run ends however busy the machine is.
            std::thread::sleep(whole.mul_f64(random.random_range(0.0..0.08) * f64::from(attempt)));
            child.kill().unwrap();
            if child.wait().unwrap().success() {
                break;
            }
            kills += 1;
            assert!(attempt < 200, "run {run} never ends");
        }
        scratch.assert_same_trees("whole", &run.to_string());
        let staged = scratch.path(&format!("{run}/paired/.spawnstat"));
        assert!(!staged.exists(), "{staged:?} is left over");
    }
    println!("{runs} runs came through {kills} kills");
    assert!(kills >= runs, "only {kills} kills in {runs} runs");
}

#[test]
fn kills_at_random_moments_change_nothing() {
    kill_at_random(2);
}

#[test]
#[ignore = "takes a minute"]
fn exhaustive_many_kills_at_random_moments_change_nothing() {
    kill_at_random(25);
}

/// The peak resident memory of a run of so many cases, in MB.
#[cfg(target_os = "linux")]
fn peak_megabytes(settings: &str, cases: usize) -> f64 {
    let scratch = Scratch::new();
    map::write(&scratch.path("grass.Civ6Map"), (16, 10), |_, _| ("GRASS", "", "ASIA".to_owned()));
    scratch.write("s.toml", format!("{settings}\nsweep.seed = {{ from = 1, to = {cases} }}"));
    let mut command = scratch.command("run s.toml -q --threads 2");
    let mut child = command.stderr(Stdio::null()).spawn().unwrap();
    let mut peak = 0.0;
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id()));
        let line =
            status.iter().flat_map(|text| text.lines()).find(|line| line.starts_with("VmHWM"));
        let kilobytes = line.and_then(|line| line.split_whitespace().nth(1)?.parse::<f64>().ok());
        peak = kilobytes.map_or(peak, |kilobytes| kilobytes / 1024.0);
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(child.wait().unwrap().success() && peak > 0.0, "{cases} cases of {settings}");
    peak
}

#[cfg(target_os = "linux")]
const TINY_CASES: [&str; 2] = [
    "game = 'terraria'\nrun = { replicates = 2, duration = '10s', spots = false }",
    "game = 'civ6'\nrun.replicates = 2\nmap.file = 'grass.Civ6Map'",
];

/// Holding the cases would take 35 kB each or more, which is 24 MB here.
#[cfg(target_os = "linux")]
#[test]
fn memory_does_not_grow_with_the_cases() {
    for settings in TINY_CASES {
        let [few, many] = [100, 800].map(|cases| peak_megabytes(settings, cases));
        assert!(many < few + 12.0, "{few} MB, then {many} MB: {settings}");
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "takes minutes and writes gigabytes"]
fn exhaustive_the_most_cases_take_under_100_megabytes() {
    let with_table = format!("{}\ntable = [{{ metric = 'spawns_per_hour' }}]", TINY_CASES[0]);
    for settings in [TINY_CASES[0], TINY_CASES[1], &with_table] {
        for cases in [400, 4_000, 100_000] {
            let peak = peak_megabytes(settings, cases);
            println!("{cases} cases: {peak:.0} MB: {settings:?}");
            assert!(peak < 100.0, "{cases} cases took {peak} MB: {settings}");
        }
    }
}
