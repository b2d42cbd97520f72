//! Which case each case is compared with.

use std::collections::BTreeSet;

use crate::support::*;

const SMALL: &str = "game = 'terraria'\nrun = { replicates = 4, duration = '1m' }";
const SWEEP: &str = "sweep = { 'world.time' = ['day', 'night'], 'player.town_npcs' = [0, 1] }";

/// Each compared case and its baseline, as `case / baseline`, and standard error.
fn pairs(scratch: &Scratch, settings: &str) -> (Vec<String>, String) {
    let ran = scratch.write("s.toml", format!("{SMALL}\n{settings}")).ok("run s.toml");
    let rows = records(scratch.path("results/s/differences.csv"));
    let pairs = rows.iter().map(|row| format!("{} / {}", row["case"], row["baseline"]));
    let short = |pair: String| pair.replace("world.time=", "").replace("player.town_npcs=", "");
    (pairs.map(short).collect::<BTreeSet<_>>().into_iter().collect(), ran.err)
}

#[test]
fn one_keys_value_compares_each_case_with_its_like() {
    let scratch = Scratch::new();
    for baseline in ["world.time=night", "World.Time = Night", "time=night"] {
        let (found, _) = pairs(&scratch, &format!("baseline = '{baseline}'\n{SWEEP}"));
        assert_eq!(found, ["day 0 / night 0", "day 1 / night 1"], "{baseline}");
    }
    let summary = records(scratch.path("results/s/summary.csv"));
    for row in records(scratch.path("results/s/differences.csv")) {
        let is_twin = |other: &&Record| {
            other["case"] == row["baseline"]
                && [&other["metric"], &other["subject"]] == [&row["metric"], &row["subject"]]
        };
        assert_eq!(summary.iter().find(is_twin).unwrap()["mean"], row["baseline_mean"], "{row:?}");
    }
}

#[test]
fn a_cases_id_still_means_that_case() {
    for id in ["world.time=day player.town_npcs=0", "time=day town_npcs=0"] {
        let (found, _) = pairs(&Scratch::new(), &format!("baseline = '{id}'\n{SWEEP}"));
        assert_eq!(found, ["day 1 / day 0", "night 0 / day 0", "night 1 / day 0"], "{id}");
    }
}

#[test]
fn rows_of_a_table_find_their_likes_or_are_warned_of() {
    let scratch = Scratch::new();
    scratch.write("c.csv", "id,player.effects,player.town_npcs\na,none,0\nb,battle,0\nc,battle,1");
    let (found, err) = pairs(&scratch, "cases = 'c.csv'\nbaseline = 'player.effects=none'");
    assert_eq!(found, ["b / a"]);
    assert_has(&err, &["No case with `player.effects=none`", "(Case `c`.)"]);

    scratch.write("c.csv", "id,player.town_npcs\na,0\ntwin,0");
    let settings =
        "cases = 'c.csv'\nbaseline = 'world.time=day'\nsweep.'world.time' = ['day', 'night']";
    assert_eq!(pairs(&scratch, settings).0, ["a night / a day", "twin night / twin day"]);
}

#[test]
fn a_value_that_no_case_has_is_refused() {
    let scratch = Scratch::new();
    scratch.write("s.toml", format!("{SMALL}\nbaseline = 'world.time=nigth'\n{SWEEP}"));
    assert_has(&scratch.expect(2, "check s.toml").err, &["s.toml:3: baseline", "`night`"]);
}
