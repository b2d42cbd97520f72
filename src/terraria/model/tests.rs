//! Each loop forced on the same cases, and held to exact values, to the others and to itself.

use pulp::Arch;

use super::*;
use crate::input::{FileCache, Loader, Node, Origin, Ticks};
use crate::stats::{Confidence, Estimate, Moments};
use crate::terraria::game::Engine;
use crate::terraria::scenario::Timing;

/// A [`Loop`] by name.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Which {
    Lanes,
    EventQueue,
    Tick,
}

const JUNGLE: &str =
    "world.time = 'night'\nplayer = { biomes = 'jungle', effects = 'battle water-candle' }";
/// An attempt every few ticks, so that births and deaths often share a tick.
const JOURNEY: &str = "world = { difficulty = 'journey', journey_rate = 10 }";
/// Groups, weightless and unique NPCs, and nothing.
const MIXED: &str = "world.events = 'goblin-army'
    enemy.Ogre = { slots = 2.5, unique = true }
    enemy.Gnat = { slots = 0.3, group = 2.4 }
    enemy.Wisp = { slots = 0, unique = true }
    pool.mine = { when = {}, mix = { Ogre = 3, Gnat = 2, Wisp = 1, Zombie = 2, nothing = 1 } }";
/// Groups of NPCs that are alike.
const GNATS: &str = "world.events = 'goblin-army'
    enemy.Gnat = { slots = 0.3, group = 2.4 }
    pool.mine = { when = {}, mix = { Gnat = 1 } }";
/// The first two share some NPCs, and the third has other rates.
const THREE_PLAYERS: &str = "player = [{ x = 2000 }, { x = 2200, scope = 'binoculars' }, { x = 2290, y = 600, town_npcs = 1 }]";

fn case(settings: &str, minutes: u64) -> Case {
    let origin =
        Origin::file(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/terraria/case.toml"));
    let (document, _) = Node::from_scenario_bytes(settings.as_bytes(), &origin).unwrap();
    let duration = Ticks(minutes * 60 * Ticks::SECOND.0);
    let timing = Timing { duration, warmup: None, engine: Engine::Fast, spots: true };
    let cache = FileCache::default();
    document
        .read_beside(&["rules"])
        .and_then(|read| Case::resolve(&read, timing, &document, &Loader::new(&cache)))
        .unwrap_or_else(|error| panic!("{error}\n{settings}"))
}

fn which(model: &SpawnModel<'_>) -> Which {
    match model.chosen {
        Loop::Lanes(_) => Which::Lanes,
        Loop::EventQueue => Which::EventQueue,
        Loop::Tick => Which::Tick,
    }
}

fn forced(case: &Case, which: Which) -> SpawnModel<'_> {
    let model = SpawnModel::new(case);
    let lanes = || Lanes::new(&model.possible, &model.outcomes).expect("lanes can hold this case");
    let chosen = match which {
        Which::Lanes => Loop::Lanes(Box::new(lanes())),
        Which::EventQueue => Loop::EventQueue,
        Which::Tick => Loop::Tick,
    };
    SpawnModel { chosen, ..model }
}

/// The observations of one replicate after another, played so many `together`, and their spots.
fn play(
    model: &SpawnModel<'_>,
    seed: u64,
    replicates: u64,
    together: usize,
) -> (Vec<Observation>, Spots) {
    let rows = model.metrics.len();
    let mut streams: Vec<Stream> = (0..replicates).map(|index| stream(seed, index)).collect();
    let mut observations = vec![Observation::default(); streams.len() * rows];
    let mut sampler = model.sampler();
    for (streams, observations) in
        streams.chunks_mut(together).zip(observations.chunks_mut(together * rows))
    {
        sampler.replicates(streams, observations);
    }
    (observations, sampler.spots())
}

/// One for each row, with an interval that misses once in a million times.
fn estimates(model: &SpawnModel<'_>, seed: u64, replicates: u64) -> Vec<Estimate> {
    let mut sums = vec![Moments::default(); model.metrics.len()];
    for replicate in play(model, seed, replicates, model.lanes()).0.chunks(sums.len()) {
        for (sums, &observation) in sums.iter_mut().zip(replicate) {
            sums.add(observation);
        }
    }
    let estimate = |(metric, sums)| Estimate::new(metric, sums, replicates, Confidence(1.0 - 1e-6));
    model.metrics.iter().zip(&sums).map(estimate).collect()
}

fn row_index(model: &SpawnModel<'_>, name: &str) -> usize {
    let is_it = |metric: &Metric| metric.name == name && metric.subject == "all";
    model.metrics.iter().position(is_it).unwrap_or_else(|| panic!("there is no {name}"))
}

/// Holds every row that has an exact value to it, and returns how many there were. The standard
/// error of the spawns must be under `precision` of them, so that a bias of five times that shows.
fn hold_to_exact(model: &SpawnModel<'_>, replicates: u64, precision: f64, settings: &str) -> usize {
    let ran = which(model);
    let estimates = estimates(model, 1, replicates);
    let mut checks = 0;
    for (metric, estimate) in model.metrics.iter().zip(&estimates) {
        let Some((exact, interval)) = metric.exact.zip(estimate.interval) else { continue };
        let rounding = 1e-9 * exact.abs();
        assert!(
            (interval.low - rounding..=interval.high + rounding).contains(&exact),
            "{ran:?} gives {estimate:?} for {} of {}, not {exact}, in\n{settings}",
            metric.name,
            metric.subject
        );
        checks += 1;
    }
    let spawns = row_index(model, "spawns_per_hour");
    let (exact, estimate) = (model.metrics[spawns].exact, &estimates[spawns]);
    assert!(
        exact.zip(estimate.std_error).is_some_and(|(exact, error)| error < precision * exact),
        "{ran:?} gives {estimate:?} for the spawns, against {exact:?}, in\n{settings}"
    );
    checks
}

#[test]
fn lanes_play_all_but_the_cases_that_they_cannot_hold() {
    let cases = [
        (String::new(), Which::Lanes),
        (
            format!("{JUNGLE}\nenemies = {{ lifetime = '5m', lifetime_kind = 'memoryless' }}"),
            Which::Lanes,
        ),
        (
            format!("{JUNGLE}\nenemies = {{ lifetime = '1h', lifetime_kind = 'fixed' }}"),
            Which::Lanes,
        ),
        (format!("{MIXED}\n{THREE_PLAYERS}"), Which::Lanes),
        (JOURNEY.to_owned(), Which::Lanes),
        ("enemies.held_slots = 99".to_owned(), Which::Lanes),
        ("enemies.lifetime = '1h'".to_owned(), Which::Lanes),
        ("enemies.lifetime = '2h'".to_owned(), Which::EventQueue),
        ("enemy.'Green Slime'.lifetime = 'never'".to_owned(), Which::EventQueue),
        ("world.events = 'slime-rain'".to_owned(), Which::EventQueue),
        ("terrain.preset = 'hills'".to_owned(), Which::EventQueue),
    ];
    for (settings, expected) in cases {
        assert_eq!(which(&SpawnModel::new(&case(&settings, 1))), expected, "{settings}");
    }
}

/// Under 3,000 checks: a false alarm under once in 300 seeds.
#[test]
fn every_loop_meets_the_exact_values() {
    let unnamed = |settings: &str| format!("{settings}\nenemies.pools = 'none'");
    let one_slot =
        "pool.mine = { when = {}, mix = { Ant = 70, Bee = 29, Moth = 0.01, nothing = 9 } }
        enemy = { Ant = { slots = 1 }, Bee = { slots = 1 }, Moth = { slots = 1 } }";
    let cases = [
        unnamed(""),
        format!("{JUNGLE}\n{one_slot}"),
        unnamed(&format!("{JUNGLE}\nenemies.lifetime = '40s'")),
        unnamed("player.town_npcs = 2\nenemies.lifetime = '40s'"),
        unnamed(
            "rules = '1.4.5'\nplayer = { luck = -0.7, effects = 'battle' }\nenemies.lifetime = '20s'",
        ),
        unnamed("world.events = 'invasion'\nenemies.lifetime = '3 ticks'"),
        unnamed(&format!("{JOURNEY}\nplayer.effects = 'battle'\nenemies.lifetime = '20s'")),
        format!("{JUNGLE}\nenemies.lifetime = '0s'"),
        format!("world.events = 'goblin-army'\n{THREE_PLAYERS}\nenemies.held_slots = 2"),
    ];
    let mut checks = 0;
    for settings in &cases {
        let (short, long) = (case(settings, 5), case(settings, 120));
        checks += hold_to_exact(&forced(&long, Which::Lanes), 400, 0.002, settings);
        checks += hold_to_exact(&forced(&long, Which::EventQueue), 200, 0.003, settings);
        checks += hold_to_exact(&forced(&short, Which::Tick), 200, 0.015, settings);
    }
    assert!((400..3000).contains(&checks), "{checks} checks");
}

/// Under 200 checks: a false alarm under once in 5,000 seeds.
#[test]
fn the_event_queue_meets_the_exact_values_of_slime_rain() {
    let settings =
        "world.events = 'slime-rain'\nplayer = [{}, { x = 2300 }]\nenemies.held_slots = 1.5";
    let checks =
        hold_to_exact(&forced(&case(settings, 60), Which::EventQueue), 200, 0.002, settings);
    assert!((30..200).contains(&checks), "{checks} checks");
}

/// About 20 checks: a false alarm once in 50,000 seeds.
#[test]
fn lanes_carry_a_play_past_what_32_bits_can_count() {
    let settings = "player.town_npcs = 1\nenemies = { pools = 'none', lifetime = '5m' }";
    let checks =
        hold_to_exact(&forced(&case(settings, 6000 * 60), Which::Lanes), 32, 0.001, settings);
    assert!(checks >= 10, "{checks} checks");
}

/// Under 2,000 checks at 5 standard errors, with 300 replicates a side: a false alarm about once in
/// 700 seeds. The integration tests hold both to `tick`, less closely.
#[test]
fn lanes_and_the_event_queue_agree_where_nothing_is_exact() {
    let frost_moon =
        "world = { time = 'night', hardmode = true, events = 'frost-moon', wave = 15 }";
    let cases = [
        (JUNGLE.to_owned(), 60),
        (format!("{JUNGLE}\nenemies = {{ lifetime = '25s', lifetime_kind = 'fixed' }}"), 60),
        ("world.clock = '05:00'\nplayer.town_npcs = 2\nenemies.lifetime = '2m'".to_owned(), 600),
        (format!("{frost_moon}\nplayer = [{{}}, {{ x = 2120 }}]"), 10),
        (format!("{MIXED}\nenemies.lifetime = '4 ticks'"), 10),
        (format!("{MIXED}\nenemy.Zombie.lifetime = '0s'\nenemies.lifetime_kind = 'fixed'"), 20),
        (
            format!("{MIXED}\n{THREE_PLAYERS}\nenemy.Ogre.lifetime = '1s'")
                .replace("Ogre = { slots = 2.5, unique = true }", "Ogre.slots = 2.5"),
            10,
        ),
        // Their slots add up to more than fits beside such lifetimes.
        (format!("{JUNGLE}\nenemies.lifetime = '30m'"), 1200),
        // Groups of Gnats arrive in vector code, since all lifetimes are alike.
        (format!("{GNATS}\nenemies.lifetime = '30s'"), 10),
        (format!("{GNATS}\nenemies = {{ lifetime = '1 tick' }}"), 5),
        (GNATS.replace("slots = 0.3", "slots = 0.01") + "\nenemies.lifetime = '3m'", 10),
        // Gnats fill the world before they fill the cap.
        (MIXED.replace("slots = 0.3", "slots = 0.01, lifetime = '3m'"), 10),
    ];
    let mut checks = 0;
    for (settings, minutes) in &cases {
        let case = case(settings, *minutes);
        let [lanes, queue] = [Which::Lanes, Which::EventQueue].map(|which| forced(&case, which));
        let pairs = estimates(&lanes, 1, 300).into_iter().zip(estimates(&queue, 2, 300));
        for (metric, (in_lanes, queued)) in lanes.metrics.iter().zip(pairs) {
            let gap = in_lanes.mean.unwrap_or(0.0) - queued.mean.unwrap_or(0.0);
            let error = in_lanes.std_error.unwrap_or(0.0).hypot(queued.std_error.unwrap_or(0.0));
            assert!(
                gap.abs() <= 5.0 * error,
                "{} of {} is {in_lanes:?} in lanes and {queued:?} in the queue, in\n{settings}",
                metric.name,
                metric.subject
            );
            checks += usize::from(error > 0.0);
        }
    }
    assert!((200..2000).contains(&checks), "{checks} checks");
}

/// The portable path, and every wider one that this machine has.
fn instruction_sets() -> Vec<Arch> {
    let mut sets = vec![Arch::Scalar, Arch::new()];
    #[cfg(target_arch = "x86_64")]
    sets.extend(pulp::x86::V3::try_new().map(Arch::V3));
    sets
}

#[test]
fn a_play_is_the_same_on_every_instruction_set_and_beside_any_others() {
    let cases = [
        JUNGLE.to_owned(),
        format!("{JUNGLE}\nenemies = {{ lifetime = '60s', lifetime_kind = 'fixed' }}"),
        format!("{MIXED}\n{THREE_PLAYERS}"),
        format!("{GNATS}\nenemies.lifetime = '30s'"),
        format!("{JUNGLE}\nenemies.lifetime = '30m'"),
        MIXED.replace("slots = 0.3", "slots = 0.01, lifetime = '3m'"),
    ];
    for settings in &cases {
        let case = case(settings, 5);
        let on = |arch: Arch, together: usize| {
            let mut model = forced(&case, Which::Lanes);
            if let Loop::Lanes(lanes) = &mut model.chosen {
                lanes.arch = arch;
            }
            play(&model, 1, 21, together)
        };
        let (portable, portable_spots) = on(Arch::Scalar, 1);
        for arch in instruction_sets() {
            for together in [1, 5, 21] {
                let (found, spots) = on(arch, together);
                let difference = portable.iter().zip(&found).enumerate().find(|(_, (a, b))| a != b);
                assert_eq!(difference, None, "{arch:?}, {together} together, in\n{settings}");
                assert_eq!(spots, portable_spots, "{arch:?}, {together} together, in\n{settings}");
            }
        }
    }
}

/// A change here changes users' numbers for a seed, which a release may do but should mean to.
#[test]
fn the_draws_of_each_loop_are_pinned() {
    let case = case(&format!("{MIXED}\n{THREE_PLAYERS}"), 10);
    let rows = ["spawns_per_hour", "npcs_per_hour", "mean_tries", "mean_abs_dx", "capped_share"];
    let found = [Which::Lanes, Which::EventQueue, Which::Tick].map(|which| {
        let model = forced(&case, which);
        let (observations, _) = play(&model, 7, 1, 1);
        (which, rows.map(|name| observations[row_index(&model, name)].amount))
    });
    let pinned = [
        (Which::Lanes, [1366, 2224, 15190, 158422, 36371]),
        (Which::EventQueue, [1342, 2185, 15549, 155676, 34917]),
        (Which::Tick, [1306, 2130, 15179, 150928, 37418]),
    ];
    assert_eq!(found, pinned);
}
