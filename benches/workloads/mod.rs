//! The work that is measured. All of it goes through `Scenario::run`, as the `run` command does.

use std::hint::black_box;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use spawnstat::{Results, Scenario};

pub const DRAWS: u64 = 1_000_000;

/// [`DRAWS`] of the unit that costs are stated in.
#[inline(never)]
pub fn draws() {
    let mut stream = Xoshiro256PlusPlus::seed_from_u64(black_box(1));
    black_box((0..DRAWS).fold(0, |mixed, _| mixed ^ stream.next_u64()));
}

pub struct Workload {
    pub name: String,
    pub scenario: Scenario,
    /// What one run does so many of.
    pub unit: &'static str,
    pub units: f64,
    /// The most draws that a unit should cost.
    pub target: f64,
}

pub fn scenario(text: &str) -> Scenario {
    Scenario::parse(text, concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios"))
        .expect("the benchmarks' scenarios are sound")
}

pub fn run_on(threads: &rayon::ThreadPool, scenario: &Scenario) -> Results {
    threads.install(|| scenario.run())
}

pub fn threads(count: usize) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(count).build().expect("threads can be started")
}

/// The workloads with a target in draws. The first is `fast` in the default forest and the ninth
/// is `tick` there.
pub fn hot_loops() -> Vec<Workload> {
    const PLAYS: u32 = 400;
    let farms = [
        ("daytime forest", ""),
        (
            "jungle at night, potion and candle",
            "world.time = 'night'\nplayer = { biomes = 'jungle', effects = 'battle water-candle' }",
        ),
        ("two town NPCs", "player.town_npcs = 2"),
        ("goblin army", "world.events = 'goblin-army'"),
    ];
    let mut workloads = Vec::new();
    for (pools, label, target) in [("built-in", "enemy types", 45.0), ("none", "no pools", 25.0)] {
        for (name, state) in farms {
            let scenario = scenario(&format!(
                "game = 'terraria'\nrun.replicates = {PLAYS}\nenemies.pools = '{pools}'\n{state}"
            ));
            let spawns = scenario
                .run()
                .find("default", "spawns_per_hour", "all")
                .and_then(|row| row.mean)
                .expect("it spawns");
            workloads.push(Workload {
                name: format!("fast, {name}, {label}"),
                scenario,
                unit: "spawn",
                units: spawns * f64::from(PLAYS),
                target,
            });
        }
    }
    let others = [
        (
            "tick, daytime forest",
            "game = 'terraria'\nrun = { replicates = 16, engine = 'tick' }",
            "tick",
            16.0 * 216_000.0,
            3.0,
        ),
        (
            "placement on pangaea-standard",
            "game = 'civ6'\nrun.replicates = 1000\nmap = { file = 'civ6/maps/pangaea-standard.Civ6Map', sea_richness = 2 }",
            "map",
            1000.0,
            30_000.0,
        ),
        ("fresh Standard Pangaea", "game = 'civ6'\nrun.replicates = 40", "map", 40.0, 1_000_000.0),
    ];
    workloads.extend(others.map(|(name, text, unit, units, target)| Workload {
        name: name.to_owned(),
        scenario: scenario(text),
        unit,
        units,
        target,
    }));
    workloads
}

/// A name, a scenario, the same with ten times the work, and the most its time should grow.
pub fn tenfold() -> [(&'static str, String, String, f64); 3] {
    let farm = |replicates: u32, hours: u32| {
        format!("game = 'terraria'\nrun = {{ replicates = {replicates}, duration = '{hours}h' }}")
    };
    let maps = |width: u32, height: u32| {
        format!(
            "game = 'civ6'\nrun.replicates = 60\nmap = {{ width = {width}, height = {height}, size = 'standard' }}"
        )
    };
    [
        ("replicates", farm(2000, 1), farm(20_000, 1), 11.0),
        ("duration", farm(200, 10), farm(200, 100), 11.0),
        ("map's tiles", maps(84, 54), maps(266, 171), 13.0),
    ]
}

pub const CASES: u32 = 10_000;

pub fn one_big_case() -> String {
    "game = 'terraria'\nrun.replicates = 100000".to_owned()
}

/// [`CASES`] different places, each with these `[run]` keys.
pub fn many_cases(run: &str) -> String {
    format!(
        "game = 'terraria'\nrun = {{ {run} }}\nsweep = {{ 'player.x' = {{ from = 1001, to = 1100 }}, 'player.y' = {{ from = 301, to = 400 }} }}"
    )
}

pub const TINY: &str = "replicates = 2, duration = '1s'";
