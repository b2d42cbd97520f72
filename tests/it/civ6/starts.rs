//! Starts against figures measured from the game's script, and their rules on single maps.

use super::sample::Sample;
use crate::support::*;

const OPTIONS: [&str; 3] = ["map.type", "map.size", "starts"];

/// Holds the settings whose places in the table are chosen to the script: every share of starts
/// with a resource near within 0.03, plus 3 standard errors of both samples. The 0.03 is itself
/// at least 1.5 standard errors, so false alarms are under 1 in 100,000 figures.
fn check_settings(maps: u32, is_chosen: impl Fn(usize) -> bool) -> usize {
    let table = records(data("civ6/starts.csv"));
    let settings = table.chunk_by(|a, b| OPTIONS.iter().all(|&key| a[key] == b[key]));
    let mut checked = 0;
    let mut failures = Vec::new();
    for (_, rows) in settings.enumerate().filter(|&(index, _)| is_chosen(index)) {
        let [kind, size, starts] = OPTIONS.map(|key| &rows[0][key]);
        let results = civ6(&format!(
            "run.replicates = {maps}\nmap = {{ type = '{kind}', size = '{size}', starts = '{starts}', place_starts = true }}"
        ));
        for theirs in rows {
            let ours = row(&results, &theirs["metric"], &theirs["subject"]);
            let expected = number(theirs, "mean");
            let gap = ours.mean.unwrap() - expected;
            let error =
                ours.std_error.unwrap().hypot(number(theirs, "sd") / number(theirs, "runs").sqrt());
            let line = format!(
                "{kind},{size},{starts},{},{},{expected},{gap:.4},{error:.4}",
                ours.metric, ours.subject
            );
            // With --nocapture this is the whole comparison, as CSV.
            println!("{line}");
            if ours.metric.starts_with("start_presence") {
                checked += 1;
                if gap.abs() > 0.03 + 3.0 * error {
                    failures.push(line);
                }
            }
        }
    }
    assert!(failures.is_empty(), "setting, row, mean, gap and error: {failures:#?}");
    checked
}

/// Standard Pangaea and Archipelago, Tiny Continents, and each of the other two options.
#[test]
fn a_spread_of_settings_has_the_scripts_resources_near_starts() {
    assert_eq!(check_settings(150, |index| [0, 6, 13, 16, 19].contains(&index)), 100);
}

#[test]
#[ignore = "makes 20,000 maps"]
fn exhaustive_every_setting_has_the_scripts_resources_near_starts() {
    assert_eq!(check_settings(1000, |_| true), 400);
}

#[test]
fn the_rows_are_those_of_the_sampled_map() {
    let scenario =
        "map = { place_starts = true, starts = 'balanced', civilizations = 5, city_states = 7 }";
    let sample = Sample::new(&Scratch::new(), scenario, 1);
    let results = civ6(&format!("run.replicates = 1\n{scenario}"));
    let civilizations = sample.with("start", "civilization");
    let city_states = sample.with("start", "city-state");
    assert_eq!([civilizations.len(), city_states.len()], [5, 7]);
    for &start in &civilizations {
        let near = sample.within(start, 10);
        assert_eq!(civilizations.iter().filter(|other| near.contains(other)).count(), 1, "{start}");
        let near = sample.within(start, 6);
        assert_eq!(city_states.iter().find(|other| near.contains(other)), None, "{start}");
        assert_eq!(sample.tiles[start]["resource"], "");
    }
    let near = |steps, column: &str, value: &str| -> Vec<f64> {
        let count = |&start| {
            sample
                .within(start, steps)
                .iter()
                .filter(|&&tile| sample.tiles[tile][column] == value)
                .count()
        };
        civilizations.iter().map(count).map(|count| count as f64).collect()
    };
    let bonus = near(3, "class", "bonus");
    let expected = [
        ("start_count_3", "bonus", bonus.iter().sum::<f64>() / 5.0),
        ("start_count_2", "luxury", near(2, "class", "luxury").iter().sum::<f64>() / 5.0),
        (
            "start_presence_3",
            "iron",
            near(3, "resource", "iron").iter().map(|tiles| tiles.min(1.0)).sum::<f64>() / 5.0,
        ),
        (
            "start_gap",
            "bonus",
            bonus.iter().fold(0.0, |a, &b| b.max(a)) - bonus.iter().fold(99.0, |a, &b| b.min(a)),
        ),
        ("class_count", "bonus", sample.with("class", "bonus").len() as f64),
    ];
    for (metric, subject, value) in expected {
        let ours = mean(&results, metric, subject);
        assert!((ours - value).abs() < 1e-6, "{metric}, {subject}: {ours} against {value}");
    }
}

#[test]
fn the_change_is_what_placing_starts_does_to_the_counts() {
    let run = |place: bool| {
        civ6(&format!(
            "run.replicates = 10\nmap = {{ starts = 'legendary', place_starts = {place} }}"
        ))
    };
    let [before, after] = [false, true].map(run);
    for class in ["luxury", "strategic", "bonus"] {
        let change = mean(&after, "class_count", class) - mean(&before, "class_count", class);
        let reported = mean(&after, "start_change", class);
        assert!((change - reported).abs() < 1e-9, "{class}: {change} against {reported}");
    }
    assert_eq!(before.rows().find(|row| row.metric.starts_with("start")), None);
    let standard = civ6("run.replicates = 30\nmap.place_starts = true");
    let bonus = row(&standard, "start_change", "bonus");
    assert!(bonus.ci_high.is_some_and(|high| high < 0.0), "{bonus:?}");
    assert_eq!(standard.warnings(), [""; 0]);
}

#[test]
fn a_map_without_room_says_so() {
    let scratch = Scratch::new();
    map::write(&scratch.path("sea"), (20, 12), |_, _| ("OCEAN", "", String::new()));
    map::write(&scratch.path("snow"), (40, 30), |_, _| ("SNOW", "", "A".to_owned()));
    let check = |status, map: &str| {
        scratch.write("s.toml", format!("game = 'civ6'\nrun.replicates = 4\nmap = {{ {map} }}"));
        scratch.expect(status, "run s.toml").err
    };
    assert_has(
        &check(2, "file = 'sea', place_starts = true"),
        &["s.toml:3: map.place_starts", "no land"],
    );
    assert_has(&check(0, "file = 'sea'"), &["The map has no land"]);
    assert_has(
        &check(0, "file = 'snow', place_starts = true"),
        &["no room for some of the civilizations"],
    );
    assert_has(
        &check(0, "size = 'duel', place_starts = true, civilizations = 40"),
        &["too little room for 40 civilizations"],
    );
    assert_has(
        &check(
            2,
            "width = 12, height = 8, place_starts = true, civilizations = 64, city_states = 64",
        ),
        &["no room to start 64 civilizations and 64 city-states"],
    );
    assert_has(&check(0, "size = 'duel', civilizations = 3"), &["`map.place_starts` is off"]);
}

#[test]
fn a_row_about_starts_names_the_key_that_it_needs() {
    let scratch = Scratch::new();
    scratch
        .write("s.toml", "game = 'civ6'\n[[table]]\nmetric = 'start_presence_3'\nsubject = 'iron'");
    assert_has(&scratch.expect(2, "check s.toml").err, &["s.toml:3", "`map.place_starts = true`"]);
}
