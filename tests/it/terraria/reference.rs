//! Both engines against figures measured from the game's own routine.

use statrs::distribution::{Binomial, DiscreteCDF};

use crate::support::*;

const ENGINES: [&str; 2] = ["fast", "tick"];

/// Each rule set, the name of a table of its states, and their number.
const STATES: [(&str, &str, usize); 4] = [
    ("1.4.4", "1.4.4", 900),
    ("1.3.5", "1.3.5", 900),
    ("1.4.5", "1.4.5", 900),
    ("1.4.5", "luck-1.4.5", 100),
];

/// 11,200 exact binomial tests and eight tests of their sum, sharing a false-alarm rate of 1%.
#[test]
fn every_reference_state_has_its_attempt_chance() {
    const TICKS: u64 = 40_000;
    for ((rules, name, count), engine) in
        STATES.into_iter().flat_map(|states| ENGINES.map(|engine| (states, engine)))
    {
        let run = format!(
            "run = {{ replicates = 2, duration = '{} ticks', engine = '{engine}' }}",
            TICKS / 2
        );
        // Cases share random numbers, so each gets a seed of its own to make the checks independent.
        let (scratch, table) = (
            Scratch::new(),
            std::fs::read_to_string(data(&format!("terraria/rates-{name}.csv"))).unwrap(),
        );
        let seeded = table.lines().enumerate().map(|(line, text)| {
            format!("{text},{}\n", if line == 0 { "seed".to_owned() } else { line.to_string() })
        });
        scratch.write("states.csv", seeded.collect::<String>());
        let results = scratch.simulate(&format!("game = 'terraria'\nrules = '{rules}'\ncases = 'states.csv'\nenemies.pools = 'none'\n{run}"));
        let states = records(scratch.path("states.csv"));
        assert_eq!(states.len(), count);
        let (mut excess, mut variance) = (0.0, 0.0);
        for state in &states {
            for (subject, column) in
                [("all", "expect.attempt_chance"), ("hostile", "expect.hostile_attempt_chance")]
            {
                let (row, chance) = (
                    results.find(&state["id"], "attempt_chance", subject).unwrap(),
                    number(state, column),
                );
                assert!(
                    (row.exact.unwrap() - chance).abs() <= 1e-9 * chance,
                    "{row:?} for {state:?}"
                );
                let (seen, law) = (
                    (row.mean.unwrap() * TICKS as f64).round() as u64,
                    Binomial::new(chance, TICKS).unwrap(),
                );
                assert!(
                    law.cdf(seen).min(seen.checked_sub(1).map_or(1.0, |below| law.sf(below)))
                        > 0.0045 / 11_200.0,
                    "{engine}: {row:?}"
                );
                if subject == "all" {
                    excess += seen as f64 - chance * TICKS as f64;
                    variance += chance * (1.0 - chance) * TICKS as f64;
                }
            }
        }
        assert!(
            excess.abs() < 3.7 * variance.sqrt(),
            "{rules}, {engine}: {excess} attempts too many"
        );
    }
}

/// The chance alone cannot show a wrong cap that leaves room either way.
#[test]
fn every_tenth_state_has_its_branches() {
    let scratch = Scratch::new();
    for (rules, name, _) in STATES {
        let table = std::fs::read_to_string(data(&format!("terraria/rates-{name}.csv"))).unwrap();
        scratch.write("s.toml", format!("game = 'terraria'\nrules = '{rules}'\ncases = 's.csv'"));
        for line in table.lines().skip(1).step_by(10) {
            let out = scratch
                .write("s.csv", format!("{}\n{line}", table.lines().next().unwrap()))
                .ok("explain s.toml")
                .out;
            let branches = out
                .lines()
                .map(|line| line.split_whitespace().collect::<Vec<_>>())
                .filter(|words| matches!(words[..], ["hostile" | "friendly", _, _, _]));
            let found: Vec<String> =
                branches.map(|words| format!("{}:{}:{}", words[2], words[3], words[0])).collect();
            let expected: Vec<&str> = line
                .rsplit(',')
                .next()
                .unwrap()
                .split(';')
                .filter_map(|branch| Some(branch.split_once(':')?.1))
                .collect();
            assert_eq!(found, expected, "{line}");
        }
    }
}

/// About 1,200 checks at 4.5 standard errors: false alarms about 1%.
#[test]
fn every_reference_search_has_its_outcome() {
    const ATTEMPTS: f64 = 200_000.0;
    let (scratch, mut checks) = (Scratch::new(), 0);
    for case in ["", "-extra", "-1.4.5", "-extra-1.4.5"]
        .map(|suffix| records(data(&format!("terraria/placement{suffix}.csv"))))
        .concat()
    {
        scratch.write(
            "rules.toml",
            format!(
                "extends = '{}'\nstep = [{{ id = 'every-tick', when = [], rate = '=1' }}]",
                case["rules"]
            ),
        );
        let context = match case.get("context").map(String::as_str) {
            Some("invasion") => "world.events = ['invasion']",
            Some("pillar") => "player.biomes = ['pillar']",
            Some("friendly") => "player.town_npcs = 3",
            _ => "",
        };
        let keys = case
            .iter()
            .filter(|(key, _)| key.contains('.'))
            .map(|(key, value)| format!("{key} = '{value}'\n"))
            .collect::<String>();
        let grid = data("terraria").join(&case["grid"]);
        for engine in ENGINES {
            let results = scratch.simulate(&format!(
                "game = 'terraria'\nrules = 'rules.toml'\n{keys}{context}\nterrain.grid = '{}'\nenemies = {{ held_slots = 0, pools = 'none' }}
                 run = {{ replicates = 400, duration = '500 ticks', engine = '{engine}' }}",
                grid.display()
            ));
            for metric in [
                "placed_share",
                "mean_tries",
                "share_sky",
                "share_left_of_player",
                "mean_abs_dx",
                "mean_dy",
            ] {
                let row = row(&results, metric, "all");
                if case[metric].is_empty() {
                    assert_eq!((row.mean, row.exact), (None, None), "{case:?}");
                    continue;
                }
                let (expected, ours) = (number(&case, metric), row.std_error.unwrap());
                let theirs = ours * (ATTEMPTS / number(&case, "attempts")).sqrt();
                assert!(
                    (row.mean.unwrap() - expected).abs() <= 4.5 * ours.hypot(theirs) + 1e-6,
                    "{engine}: {row:?} for {case:?}"
                );
                assert!(
                    (row.exact.unwrap() - expected).abs() <= 4.5 * theirs + 1e-6,
                    "exact: {row:?} for {case:?}"
                );
                checks += 1;
            }
        }
    }
    assert!(checks > 700, "{checks}");
}

/// Under 150 checks at 4.5 standard errors: false alarms under 0.3%.
#[test]
fn several_players_spawn_in_index_order() {
    for (case, engine) in ["", "-1.4.5"]
        .map(|suffix| records(data(&format!("terraria/multiplayer{suffix}.csv"))))
        .concat()
        .iter()
        .flat_map(|case| ENGINES.map(|engine| (case, engine)))
    {
        let players: String =
            case["player_columns"].split(' ').map(|x| format!("[[player]]\nx = {x}\n")).collect();
        let results = terraria(&format!(
            "rules = '{}'\nworld.events = ['invasion']\nenemies.held_slots = 0\nrun = {{ replicates = 100, duration = '20000 ticks', engine = '{engine}' }}\n{players}",
            case["rules"]
        ));
        let by_player = (1..)
            .zip(case["spawns_per_tick_by_player"].split(' '))
            .map(|(player, rate)| (format!("player-{player}"), rate));
        for (subject, per_tick) in
            by_player.chain([("all".to_owned(), case["spawns_per_tick"].as_str())])
        {
            let (row, per_tick) =
                (row(&results, "spawns_per_hour", &subject), per_tick.parse::<f64>().unwrap());
            let (expected, theirs) = (
                216_000.0 * per_tick,
                216_000.0 * (per_tick * (1.0 - per_tick) / number(case, "ticks")).sqrt(),
            );
            assert!(
                (row.mean.unwrap() - expected).abs() <= 4.5 * theirs.hypot(row.std_error.unwrap()),
                "{engine}: {row:?} for {case:?}"
            );
            assert!(
                (row.exact.unwrap() - expected).abs() <= 4.5 * theirs,
                "exact: {row:?} for {case:?}"
            );
        }
        let at_slots = |slots: f64| {
            terraria(&format!(
                "rules = '{}'\nworld.events = ['invasion']\nenemies.held_slots = {slots}\nrun.replicates = 1\n{players}",
                case["rules"]
            ))
        };
        let capped = [-0.5, 0.0].map(|offset| {
            mean(&at_slots(number(case, "max_spawns") + offset), "capped_share", "all")
        });
        assert_eq!(capped, [0.0, 1.0], "{case:?}");
    }
}
