//! Cut and mutated input to every reader: an error or a result, never a panic.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use spawnstat::Scenario;

use crate::support::world::{World, block};
use crate::support::*;

/// Property tests run the same cases every time.
pub fn runner(cases: u32) -> TestRunner {
    TestRunner::new_with_rng(
        Config { cases, failure_persistence: None, ..Config::default() },
        TestRng::deterministic_rng(RngAlgorithm::ChaCha),
    )
}

#[derive(Clone, Debug)]
enum Edit {
    Cut(Index),
    Set(Index, u8),
    /// Binary formats keep their structure near the start.
    SetEarly(usize, u8),
    Delete(Index, usize),
    Insert(Index, &'static str),
    /// Puts this in place of the next run of digits.
    Renumber(Index, &'static str),
}

impl Edit {
    fn any() -> impl Strategy<Value = Self> {
        let tokens = prop::sample::select(vec![
            "\n",
            ",",
            "\"",
            "[",
            "{",
            ".",
            "=",
            "@",
            "\\",
            "\0",
            "é",
            "丛",
            "[[player]]\n",
            "\u{feff}",
            "'",
        ]);
        let numbers = prop::sample::select(vec![
            "0",
            "1",
            "-1",
            "0.0001",
            "1e308",
            "1e-320",
            "nan",
            "255",
            "4294967296",
            "99999999999999999999999999999999999999999",
        ]);
        let byte = || prop_oneof![any::<u8>(), Just(0), Just(0x7f), Just(0xff)];
        prop_oneof![
            1 => any::<Index>().prop_map(Self::Cut),
            2 => (any::<Index>(), byte()).prop_map(|(at, byte)| Self::Set(at, byte)),
            2 => (0..500_usize, byte()).prop_map(|(at, byte)| Self::SetEarly(at, byte)),
            1 => (any::<Index>(), 1..20_usize).prop_map(|(at, length)| Self::Delete(at, length)),
            2 => (any::<Index>(), tokens).prop_map(|(at, token)| Self::Insert(at, token)),
            5 => (any::<Index>(), numbers).prop_map(|(at, number)| Self::Renumber(at, number)),
        ]
    }

    fn apply(&self, bytes: &mut Vec<u8>) {
        let length = bytes.len();
        match *self {
            _ if length == 0 => {}
            Self::Cut(at) => bytes.truncate(at.index(length)),
            Self::Set(at, byte) => bytes[at.index(length)] = byte,
            Self::SetEarly(at, byte) => bytes[at % length] = byte,
            Self::Delete(at, count) => {
                drop(bytes.drain(at.index(length)..length.min(at.index(length) + count)))
            }
            Self::Insert(at, token) => {
                drop(bytes.splice(at.index(length)..at.index(length), token.bytes()))
            }
            Self::Renumber(at, number) => {
                let start = (at.index(length)..length)
                    .find(|&at| bytes[at].is_ascii_digit())
                    .unwrap_or(length);
                let end = (start..length).find(|&at| !bytes[at].is_ascii_digit()).unwrap_or(length);
                bytes.splice(start..end, number.bytes());
            }
        }
    }
}

const BRIEF: &str = "run = { replicates = 2, duration = '20s', warmup = '1s' }";

/// Loads `scenario` with mutations of `original` as the file `f`, and runs whatever loads.
fn survives(scenario: impl Fn(&[u8]) -> String, original: &[u8]) {
    let scratch = Scratch::new();
    let load = |bytes: &[u8]| Scenario::parse(&scenario(bytes), scratch.write("f", bytes).path(""));
    load(original).unwrap_or_else(|error| panic!("the original must load: {error}"));
    let refusals = std::cell::Cell::new(0);
    let outcome = runner(400).run(&prop::collection::vec(Edit::any(), 1..3), |edits| {
        let mut bytes = original.to_vec();
        edits.iter().for_each(|edit| edit.apply(&mut bytes));
        match load(&bytes) {
            Ok(scenario) if scenario.cases().len() < 20 => {
                prop_assert!(scenario.run().rows().all(|row| row.mean.is_none_or(f64::is_finite)))
            }
            Ok(_) => {}
            Err(error) => {
                refusals.set(refusals.get() + 1);
                prop_assert!(
                    error.to_string().starts_with(scratch.path("").to_str().unwrap()),
                    "no file is named in: {error}"
                );
            }
        }
        Ok(())
    });
    outcome.unwrap();
    assert!((1..400).contains(&refusals.get()), "{} of 400 were refused", refusals.get());
}

fn naming(game: &str, key: &str) -> impl Fn(&[u8]) -> String {
    move |_| format!("game = '{game}'\n{BRIEF}\n{key} = 'f'")
}

#[test]
fn scenarios() {
    let terraria = "game = 'terraria'\nseed = 7\nworld = { width = 4200, height = 1200, surface_y = 300, rock_y = 400, difficulty = 'journey', journey_rate = 2 }
        player = [{ x = 900, y = 250, town_npcs = 2 }, { compass = '100 West', depth = '20 below' }]\nterrain = { preset = 'hills', amplitude = 9, feature_size = 30 }
        enemies.lifetime = '3s'\nenemy.Ogre = { slots = 2, group = 2 }\npool.p = { when = {}, mix = { Ogre = 3 } }
        drop = [{ name = 'x', enemies = ['Ogre'], chance = '1/5' }]\nsweep.'world.cloud_alpha' = { from = 0, to = 1, step = 0.5 }";
    let civ6 = "game = 'civ6'\nmap = { width = 20, height = 14, continents = 2, sea_bonus = 2, sea_richness = 4 }
        constants = { abundance = 30, bonus_divisor = 2, sea_luxury_quota_divisor = 2, luxuries_per_continent = 4, continent_weights = [[1, 2, 3], [3, 2, 1]] }
        resources.turtles = { frequency = 5, sea_frequency = 5 }";
    for original in [terraria, civ6] {
        survives(
            |bytes| format!("{BRIEF}\n{}", String::from_utf8_lossy(bytes)),
            original.as_bytes(),
        );
    }
}

#[test]
fn tables() {
    survives(naming("terraria", "cases"), b"id,player.y,player.biomes,enemies.held_slots,note\na,900,jungle snow,0.5,\"x, y\"\nb,100,,2,\n");
    survives(
        |_| "game = 'civ6'\nrun.replicates = 2\nmap.size = 'duel'\nresource_table = 'f'".to_owned(),
        &std::fs::read(data("civ6/resources.csv")).unwrap(),
    );
}

#[test]
fn grids() {
    survives(naming("terraria", "terrain.grid"), b"..ww..L\n.=.@.~~\n..aa...\n#######\n");
}

#[test]
fn rule_files() {
    survives(naming("terraria", "rules"), Scratch::new().ok("rules 1.4.4").out.as_bytes());
    survives(
        |_| "game = 'civ6'\nrun.replicates = 2\nmap.size = 'duel'\nrules = 'f'".to_owned(),
        Scratch::new().ok("rules gathering-storm").out.as_bytes(),
    );
}

#[test]
fn worlds() {
    survives(
        naming("terraria", "terrain.world"),
        &World { width: 700, height: 300, guides: vec![600], ..World::default() }.flat(block(2)),
    );
}

#[test]
fn maps() {
    let scratch = Scratch::new();
    map::write(&scratch.path("m"), (16, 10), |x, y| {
        (
            if y < 3 { "COAST" } else { "GRASS" },
            if x == 4 { "FOREST" } else { "" },
            format!("C{}", x / 8),
        )
    });
    survives(naming("civ6", "map.file"), &std::fs::read(scratch.path("m")).unwrap());
}
