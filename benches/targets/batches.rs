//! How batches scale with threads, work and cases.

use crate::command::Invocation;
use crate::table::{Spread, Target, line, seconds, unmeasured_line};
use crate::workloads::{one_thread, scenario};

/// So many different places in Terraria, a multiple of 100, each with these `[run]` keys.
fn places(cases: u32, run: &str) -> String {
    format!(
        "game = 'terraria'\nrun = {{ {run} }}
         [sweep]
         'player.x' = {{ from = 1001, to = {} }}
         'player.y' = {{ from = 301, to = 400 }}",
        1000 + cases / 100
    )
}

/// So many cases of two fixed maps each.
fn seeds(cases: u32) -> String {
    let map = concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios/civ6/maps/pangaea-standard.Civ6Map");
    format!(
        "game = 'civ6'\nmap.file = '{map}'\nrun.replicates = 2
         sweep.seed = {{ from = 1, to = {cases} }}"
    )
}

pub fn print_threads() {
    print_second_thread("one big case", "game = 'terraria'\nrun.replicates = 60000");
    print_second_thread("2,000 small cases", &places(2000, "replicates = 32"));
}

/// Two cores are seldom quiet together, so the least times would flatter one thread. Two separate
/// one-thread runs side by side show the most that the machine can give.
fn print_second_thread(name: &str, text: &str) {
    const ROUNDS: usize = 5;
    let time = |threads| Invocation::run(text, threads).seconds();
    let mut gains = Vec::new();
    let mut ceilings = Vec::new();
    for _ in 0..ROUNDS {
        let alone = time(1);
        gains.push(alone / time(2));
        let (first, second) = rayon::join(|| time(1), || time(1));
        ceilings.push(alone / first + alone / second);
    }
    let work = format!("two threads against one, {name}");
    line(&work, "times as fast", Spread::of(gains).median, Target::AtLeast(1.8));
    line("two processes against one, the same", "times", Spread::of(ceilings).median, Target::None);
}

pub fn print_growth() {
    let farm = |replicates: u32, hours: u32| {
        format!("game = 'terraria'\nrun = {{ replicates = {replicates}, duration = '{hours}h' }}")
    };
    let maps = |width: u32, height: u32| {
        format!(
            "game = 'civ6'\nrun.replicates = 20
             map = {{ width = {width}, height = {height}, size = 'standard' }}"
        )
    };
    print_tenfold("replicates", &farm(2000, 1), &farm(20_000, 1), 11.0);
    print_tenfold("duration", &farm(192, 10), &farm(192, 100), 11.0);
    print_tenfold("map's tiles", &maps(84, 54), &maps(266, 171), 13.0);
    let tiny = Invocation::run(&places(2000, TINY), 1).seconds();
    line("2,000 tiny cases", "ms a case", 1e3 * tiny / 2000.0, Target::AtMost(1.0));
}

const TINY: &str = "replicates = 2, duration = '1s'";

/// The two take turns, so that a slow spell falls on both.
fn print_tenfold(name: &str, small: &str, large: &str, target: f64) {
    let (small, large) = (scenario(small), scenario(large));
    let ratios: Vec<f64> = one_thread()
        .install(|| (0..7).map(|_| seconds(|| large.run()) / seconds(|| small.run())).collect());
    let work = format!("ten times the {name}");
    line(&work, "times the time", Spread::of(ratios).median, Target::AtMost(target));
}

pub fn print_memory() {
    let batches = [
        ("100,000 plays of one case", "game = 'terraria'\nrun.replicates = 100000".to_owned()),
        ("400 Terraria cases", places(400, TINY)),
        ("20,000 Terraria cases", places(20_000, TINY)),
        ("400 Civilization cases", seeds(400)),
        ("4,000 Civilization cases", seeds(4000)),
    ];
    for (name, text) in batches {
        let work = format!("peak memory, {name}");
        match Invocation::run(&text, 2).peak_megabytes() {
            Some(megabytes) => line(&work, "MB", megabytes, Target::AtMost(100.0)),
            None => unmeasured_line(&work, "it needs Linux"),
        }
    }
}
