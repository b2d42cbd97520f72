//! The terminal and the report lead with what the scenario asks about.

use unicode_width::UnicodeWidthStr;

use crate::support::*;

/// What `run` prints and what the report says under its heading, each as one line.
fn answers(scenario: &str) -> [String; 2] {
    let scratch = Scratch::new();
    let out = scratch.write("s.toml", scenario).ok("run s.toml").out;
    let report = scratch.read("results/s/report.html");
    let (_, below) = report.split_once("</h1>").unwrap();
    let (heading, _) = below.split_once("<section").unwrap();
    [&out["s\n".len()..], heading].map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "))
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest =
            rest.split_once(part).unwrap_or_else(|| panic!("no `{part}` in order in:\n{text}")).1;
    }
}

#[test]
fn a_drop_leads_though_another_case_has_more_enemies() {
    let scenario = "game = 'terraria'
run = { replicates = 20, headline = { subject = 'enemies' } }
drop = [{ name = 'Gel', enemies = ['Green Slime'], chance = '1/2' }]
sweep.'world.time' = ['night', 'day']";
    for text in answers(scenario) {
        let best = ["Across 2 cases, Gel per hour: highest", "time=day", "hours to Gel"];
        assert_in_order(&text, &[&best[..], &["lowest 0", "time=night"]].concat());
    }
}

#[test]
fn a_wait_is_best_when_it_is_shortest() {
    let scenario = "game = 'terraria'
run = { replicates = 20, headline = { metric = 'wait_median', subject = 'Shackle' } }
drop = [{ name = 'Shackle', enemies = ['Zombie'], chance = '1/50' }]
sweep = { 'world.time' = ['day', 'night'], 'player.effects' = [[], ['battle']] }";
    for text in answers(scenario) {
        let best = "time=night effects=battle";
        assert_in_order(&text, &["hours to Shackle: lowest", best, "highest never", "time=day"]);
    }
}

#[test]
fn a_comparison_leads_with_what_moved_with_or_without_a_baseline() {
    let map = shipped_map("pangaea-standard");
    let scenario = format!(
        "game = 'civ6'\nrun.replicates = 30\nmap.file = {map:?}\nsweep.'resources.copper.frequency' = [4, 12]"
    );
    for baseline in ["", "baseline = 'resources.copper.frequency=4'\n"] {
        for text in answers(&format!("{baseline}{scenario}")) {
            assert_in_order(
                &text,
                &["What moved most", "frequency=12", "copper +", "luxury tiles"],
            );
        }
    }
}

#[test]
fn noise_is_not_called_a_change() {
    let scenario = "game = 'terraria'\nbaseline = 'seed=1'\nsweep.seed = { from = 1, to = 20 }";
    // A false alarm once in 100.
    for text in answers(scenario) {
        assert_has(&text, &["No count differs from seed=1"]);
    }
}

#[test]
fn the_table_fits_the_terminal_best_first_and_counts_what_it_leaves_out() {
    let scratch = Scratch::new();
    // A spawn rate that rises with the row, under long names in wide letters.
    let row =
        |row: usize| format!("{} {row:02},{}\n", "很长的名字".repeat(5), 0.5 + row as f64 / 8.0);
    scratch
        .write("c.csv", format!("id,world.journey_rate\n{}", (0..75).map(row).collect::<String>()));
    let settings = "world.difficulty = 'journey'\nenemies.held_slots = 0\nrun.replicates = 8";
    scratch.write("s.toml", format!("game = 'terraria'\ncases = 'c.csv'\n{settings}"));
    for width in [40, 80, 200] {
        let mut command = scratch.command("run s.toml");
        let output = command.env("COLUMNS", width.to_string()).output().unwrap();
        let out = String::from_utf8(output.stdout).unwrap();
        let widest = out.lines().skip(1).map(UnicodeWidthStr::width).max();
        assert!(widest.is_some_and(|widest| widest <= width), "{widest:?} in {width}:\n{out}");
        let (_, table) = out.split_once("\n\n").unwrap();
        let figure = |line: &str| line.split_once(" ± ")?.0.rsplit(' ').next()?.parse::<f64>().ok();
        let figures: Vec<f64> = table.lines().filter_map(figure).collect();
        assert!(figures.len() == 15 && figures.is_sorted_by(|a, b| a >= b), "{figures:?}\n{out}");
        let words = table.split_whitespace().collect::<Vec<_>>().join(" ");
        assert_has(&words, &[" 74 ", "best 15 of 75 cases", "60 left out"]);
    }
}

#[test]
fn a_zero_or_a_never_comes_with_the_games_reason() {
    let town = "world.time = 'night'\nplayer.town_npcs = 3";
    let tim = "player.layer = 'cavern'\ntable = [{ metric = 'enemy_share', subject = 'Tim' }]";
    for (settings, reason) in [(town, ["town NPCs", "enemies"]), (tim, ["Tim", "row"])] {
        for text in answers(&format!("game = 'terraria'\nrun.replicates = 4\n{settings}")) {
            assert_has(&text, &reason);
            assert_lacks(&text, &["the rules allow none"]);
        }
    }
}

#[test]
fn a_zero_that_is_only_unseen_is_said_to_be_so() {
    let scenario = "game = 'terraria'
run = { replicates = 2, duration = '1 ticks', headline = { subject = 'Pinky' } }";
    for text in answers(scenario) {
        assert_has(&text, &["Pinky per hour: 0", "none was seen"]);
    }
}

#[test]
fn check_gives_the_warnings_that_run_would() {
    let scratch = Scratch::new();
    scratch.write("g.txt", "@").write("c.csv", "id,terrain.grid\nsealed,g.txt\nopen,");
    scratch.write(
        "s.toml",
        "game = 'terraria'\ncases = 'c.csv'\nrun = { replicates = 1, warmup = '1s' }",
    );
    let checked = scratch.ok("check s.toml").err;
    assert_has(&checked, &["Nothing can spawn", "`sealed`", "run.warmup", "One replicate"]);
    assert_eq!(checked, scratch.ok("run s.toml").err);
}
