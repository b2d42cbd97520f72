//! `spawnstat diff`. A comparison of two seeds raises a false alarm less than once in 1,000, so the
//! 16 here do so together less than once in 60.

use crate::support::*;

const FARM: &str = "game = 'terraria'
run = { replicates = 32, duration = '20m' }
sweep.'world.time' = ['day', 'night']";

const HEADER: &str = "scenario,case,metric,subject,unit,n,mean,sd,std_error,ci_low,ci_high,exact";

/// A summary with a row for each subject, mean and standard error, from 100 replicates.
fn summary(rows: &[(&str, f64, f64)]) -> String {
    let row = |&(subject, mean, error): &(&str, f64, f64)| {
        let (low, high) = (mean - 1.984 * error, mean + 1.984 * error);
        format!(
            "s,default,count,{subject},tiles,100,{mean},{},{error},{low},{high},\n",
            10.0 * error
        )
    };
    format!("{HEADER}\n{}", rows.iter().map(row).collect::<String>())
}

#[test]
fn another_seed_moves_nothing_however_little_was_seen() {
    let scratch = Scratch::new();
    scratch.write("in/farm.toml", FARM);
    scratch.write("in/brief.toml", "game = 'terraria'\nrun = { replicates = 40, duration = '2 ticks' }\nworld.events = ['goblin-army']");
    scratch.write("in/pair.toml", "game = 'terraria'\nrun = { replicates = 2, duration = '1m' }");
    scratch.write("in/few.toml", "game = 'civ6'\nrun.replicates = 4\nmap.size = 'duel'");
    scratch.write("in/maps.toml", "game = 'civ6'\nrun.replicates = 20\nmap.size = 'duel'");
    for seed in 0..6 {
        scratch.ok(&format!("run in --seed {seed} -o {seed}"));
        for earlier in 0..seed {
            assert_has(&scratch.ok(&format!("diff {earlier} {seed}")).out, &["none moved"]);
        }
    }
}

#[test]
fn a_real_change_is_found_in_a_batch_or_in_one_scenarios_folder() {
    let scratch = Scratch::new();
    scratch.write("in/farm.toml", FARM).write("in/other.toml", FARM).ok("run in -o old");
    scratch.write("in/farm.toml", format!("{FARM}\nplayer.effects = ['water-candle']"));
    scratch.ok("run in --seed 2 -o new");
    for folders in ["old new", "old/farm new/farm", "old new/farm", "old/farm new"] {
        let out = scratch.expect(1, &format!("diff {folders}")).out;
        assert_has(&out, &["spawns_per_hour", "enemies", "world.time=night", "Moved"]);
        assert!(!out.contains(" other"), "{folders}:\n{out}");
    }
    scratch.ok("diff old/other new/other");
}

#[test]
fn moves_come_largest_first_and_allow_for_how_many_were_looked_at() {
    let scratch = Scratch::new();
    let old =
        [("small", 100.0, 0.1), ("large", 10.0, 0.1), ("slight", 50.0, 1.0), ("gone", 3.0, 0.1)];
    // `slight` moves by 4 standard errors: much for one figure, and nothing among 2,000.
    let new =
        [("small", 105.0, 0.1), ("large", 5.0, 0.1), ("slight", 55.66, 1.0), ("fresh", 7.0, 0.1)];
    scratch.write("old/summary.csv", summary(&old)).write("new/summary.csv", summary(&new));
    let out = scratch.expect(1, "diff old new").out;
    let subjects: Vec<&str> = out
        .lines()
        .filter_map(|line| line.split_once(" count ")?.1.split_whitespace().next())
        .collect();
    assert_eq!(subjects, ["large", "slight", "small", "fresh", "gone"], "{out}");
    assert_has(&out, &["-50%", "+5%", "came", "went"]);
    assert_has(&scratch.expect(1, "diff old new --top 1").out, &["Moved: 3, of which"]);

    let names: Vec<String> = (0..2000).map(|index| format!("r{index}")).collect();
    let crowd: Vec<_> = names.iter().map(|name| (name.as_str(), 1.0, 0.1)).collect();
    scratch.write("old/summary.csv", summary(&[&old[2..3], &crowd].concat()));
    scratch.write("new/summary.csv", summary(&[&new[2..3], &crowd].concat()));
    assert_has(&scratch.ok("diff old new").out, &["Of 2001 figures"]);
}

/// Version 0.1.0 gave an interval of no width to whatever its replicates happened to agree on.
#[test]
fn a_few_observations_that_agree_by_luck_have_not_moved() {
    let scratch = Scratch::new();
    for (folder, value) in [("old", 1), ("new", 4)] {
        let rows = format!(
            "{HEADER}
s,two spawns,spawns_per_hour,all,per hour,64,338,1894,237,0,1219,
s,two spawns,mean_tries,all,tries,64,{value},0,0,{value},{value},8.5
s,four maps,count,horses,tiles,4,{value},0,0,{value},{value},
"
        );
        scratch.write(&format!("{folder}/summary.csv"), rows);
    }
    assert_has(&scratch.ok("diff old new").out, &["Of 3 figures"]);
}

#[test]
fn cases_and_scenarios_that_came_or_went_take_a_line_each() {
    let scratch = Scratch::new();
    scratch.write("in/farm.toml", FARM).write("in/dropped.toml", FARM).ok("run in -o old");
    scratch.write("in/farm.toml", FARM.replace("'day', ", "")).ok("run in/farm.toml -o new");
    let out = scratch.expect(1, "diff old new").out;
    assert_has(&out, &["Came or went: 2", "dropped", "world.time=day", "none moved"]);
}

#[test]
fn it_reads_what_the_last_release_wrote() {
    let scratch = Scratch::new();
    let diff = |old: &str, new: &str| {
        let folders = [old, new].map(|name| data(&format!("format-1/printed-results/{name}")));
        let output = scratch.command("diff").args(folders).output().unwrap();
        (output.status.code(), String::from_utf8(output.stdout).unwrap())
    };
    assert_eq!(diff("", "").0, Some(0));
    let (status, out) = diff("terraria-1.3.5", "terraria-1.4.4");
    assert_eq!(status, Some(1), "{out}");
    assert_has(&out, &["came", "Zombie", "went", "unclassified"]);
}

#[test]
fn bad_input_is_named() {
    let scratch = Scratch::new();
    let good = summary(&[("a", 1.0, 0.1), ("b", 2.0, 0.1)]);
    scratch.write("good/summary.csv", &good).write("bare/note.txt", "");
    scratch.write("cut/summary.csv", &good[..good.len() - 20]);
    scratch.write("word/summary.csv", good.replace(",100,2,", ",100,two,"));
    scratch.write("other/summary.csv", good.replace(',', ";"));
    for (folder, parts) in [
        ("nosuch", ["nosuch", "no such folder"]),
        ("bare", ["bare", "no summary.csv"]),
        ("cut", ["summary.csv:3", "cut short"]),
        ("word", ["summary.csv:3: mean", "`two`"]),
        ("other", ["summary.csv:1", "not a summary"]),
    ] {
        assert_has(&scratch.expect(2, &format!("diff good {folder}")).err, &parts);
    }
}
