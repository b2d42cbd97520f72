//! The spawn loop's workloads, which both benchmarks time. Each goes through `Scenario::run`, as
//! the `run` command does, with NPC names on and every row counted.

use std::hint::black_box;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::{ThreadPool, ThreadPoolBuilder};
use spawnstat::Scenario;

/// How many numbers [`draws`] takes.
pub const DRAWS: u32 = 2_000_000;

/// [`DRAWS`] of the unit that costs are stated in.
#[inline(never)]
pub fn draws() {
    let mut stream = Xoshiro256PlusPlus::seed_from_u64(black_box(1));
    black_box((0..DRAWS).fold(0, |mixed, _| mixed ^ stream.next_u64()));
}

/// A scenario whose time is divided among the things that it does.
pub struct Workload {
    pub name: String,
    pub scenario: Scenario,
    /// What one run does so many of.
    pub unit: &'static str,
    pub units: f64,
    /// The most draws that a unit should cost.
    #[allow(dead_code, reason = "the criterion benchmark has no targets")]
    pub target: Option<f64>,
}

/// Paths in it start from the shipped scenarios.
pub fn scenario(text: &str) -> Scenario {
    Scenario::parse(text, concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios"))
        .unwrap_or_else(|error| panic!("{error}\n{text}"))
}

pub fn one_thread() -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(1).build().expect("a thread can be started")
}

/// `plays` of `hours` each, in a Terraria case with these settings.
pub fn spawns(name: &str, settings: &str, plays: u32, hours: u32, target: Option<f64>) -> Workload {
    let scenario = scenario(&format!(
        "game = 'terraria'\nrun = {{ replicates = {plays}, duration = '{hours}h' }}\n{settings}"
    ));
    let results = scenario.run();
    let per_hour = results.find("default", "spawns_per_hour", "all").and_then(|row| row.mean);
    let units = per_hour.expect("it spawns") * f64::from(plays * hours);
    Workload { name: name.to_owned(), scenario, unit: "spawn", units, target }
}

/// Each takes some tens of milliseconds.
pub fn spawn_loop() -> Vec<Workload> {
    const PLAYS: u32 = 32;
    const JUNGLE: &str =
        "world.time = 'night'\nplayer = { biomes = 'jungle', effects = 'battle water-candle' }";
    let fixed = format!("{JUNGLE}\nenemies.lifetime_kind = 'fixed'");
    let capped = format!("{JUNGLE}\nenemies.lifetime = '60s'");
    let moon = "world = { time = 'night', hardmode = true, events = 'frost-moon', wave = 15 }";
    vec![
        spawns("daytime forest", "", PLAYS, 150, Some(12.0)),
        spawns("night jungle, potion and candle", JUNGLE, PLAYS, 20, Some(12.0)),
        spawns("the same jungle, fixed lifetimes", &fixed, PLAYS, 20, Some(12.0)),
        spawns(
            "two players side by side at night",
            &players_at_night(2, 20),
            PLAYS,
            40,
            Some(15.0),
        ),
        spawns("the same jungle, capped by 60 s lifetimes", &capped, PLAYS, 40, None),
        spawns("two town NPCs", "player.town_npcs = 2", PLAYS, 100, None),
        spawns("Frost Moon, wave 15", moon, PLAYS, 3, None),
        spawns("eight players 100 tiles apart", &players_at_night(8, 100), PLAYS, 5, None),
        spawns("daytime forest, plays of one hour", "", 2000, 1, None),
    ]
}

fn players_at_night(players: i32, tiles_apart: i32) -> String {
    let player = |index| format!("[[player]]\nx = {}\n", 2000 + index * tiles_apart);
    format!("world.time = 'night'\n{}", (0..players).map(player).collect::<String>())
}
