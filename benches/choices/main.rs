//! Measures two roads not taken: `cargo bench --bench choices`.

mod lanes;
#[path = "../../src/civ6/generate/noise.rs"]
mod noise;

use std::hint::black_box;
use std::time::Instant;

use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};
use rand::SeedableRng;

/// The least of several runs.
fn seconds<T>(mut work: impl FnMut() -> T) -> f64 {
    let once = |_| {
        let began = Instant::now();
        black_box(work());
        began.elapsed().as_secs_f64()
    };
    (0..30).map(once).fold(f64::MAX, f64::min)
}

/// A Standard map's height field. The library gets its cheapest noise, and need not even wrap.
fn noise_fields() {
    const WIDTH: usize = 84;
    let mut field = vec![0.0; WIDTH * 54];
    let (mut ours, mut stream) =
        (noise::Noise::default(), rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1));
    let rows = seconds(|| ours.fill(black_box(&mut field), WIDTH, 14.0, 4, 0.5, &mut stream));
    let mut theirs = FastNoiseLite::new();
    theirs.set_noise_type(Some(NoiseType::Value));
    theirs.set_fractal_type(Some(FractalType::FBm));
    theirs.set_fractal_octaves(Some(4));
    theirs.set_frequency(Some(1.0 / 14.0));
    let points = seconds(|| {
        black_box(&mut field).iter_mut().enumerate().for_each(|(tile, value)| {
            *value = theirs.get_noise_2d((tile % WIDTH) as f32, (tile / WIDTH) as f32)
        })
    });
    println!(
        "noise field: ours {:.0} µs, fastnoise-lite {:.0} µs, {:.1} times as long",
        1e6 * rows,
        1e6 * points,
        points / rows
    );
}

fn spawn_lanes() {
    let (tables, seeds, arch) = (lanes::Tables::new(), [1, 2, 3, 4], pulp::Arch::new());
    let one_by_one = || seeds.map(|seed| lanes::play(&tables, [black_box(seed)])[0]);
    let together = || arch.dispatch(lanes::Together(&tables, black_box(seeds)));
    assert_eq!(one_by_one(), together(), "the lanes must give the scalar results");
    let steps = (seeds.len() * lanes::STEPS) as f64;
    let [scalar, vector] =
        [seconds(one_by_one), seconds(together)].map(|seconds| 1e9 * seconds / steps);
    println!(
        "spawn loop, a step: one play {scalar:.1} ns, four plays in vector lanes {vector:.1} ns, a gain of {:.2}",
        scalar / vector
    );
}

fn main() {
    noise_fields();
    spawn_lanes();
}
