//! The same bytes however the work is cut up, and nothing lost when it is interrupted.

use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;

use crate::support::*;

fn mixed_batch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("in/farm.toml", "game = 'terraria'\nbaseline = 'player.town_npcs=0'\nrun.replicates = 301\nsweep.'player.town_npcs' = [0, 1]\n[[table]]\nmetric = 'placed_share'");
    scratch.write(
        "in/precise.toml",
        "game = 'terraria'\nrun.precision = '0.3%'\nsweep.'world.time' = ['day', 'night']",
    );
    scratch.write("in/deep/maps.toml", "game = 'civ6'\nrun.replicates = 31\nmap.size = 'tiny'");
    scratch.write(
        "in/caves.toml",
        "game = 'terraria'\nrun = { replicates = 2, engine = 'tick' }\nterrain.preset = 'caves'",
    );
    scratch.write("in/rules.toml", "extends = '1.4.4'");
    scratch
}

fn manifest(scratch: &Scratch, folder: &str) -> Value {
    serde_json::from_str(&scratch.read(&format!("{folder}/run.json"))).unwrap()
}

#[test]
fn threads_do_not_change_a_byte() {
    let scratch = mixed_batch();
    scratch.write("in/both.toml", "game = 'terraria'\nbaseline = 'world.time=day'\nrun.precision = '0.3%'\nsweep.'world.time' = ['day', 'night']");
    for threads in [1, 2, 7] {
        assert_eq!(scratch.ok(&format!("run in --threads {threads} -o {threads}")).err, "");
        scratch.assert_same_trees("1", &threads.to_string());
    }
    scratch.ok("run in --seed 2 -o other");
    assert_ne!(scratch.read("1/farm/summary.csv"), scratch.read("other/farm/summary.csv"));
    let replicates = |name: &str| {
        [0, 1].map(|case| manifest(&scratch, name)["cases"][case]["replicates"].as_u64().unwrap())
    };
    let [day, night] = replicates("1/precise");
    assert!(day > night, "alone, the day took {day} replicates and the night {night}");
    let [day, night] = replicates("1/both");
    assert_eq!(day, night, "paired cases stop together");
}

#[test]
fn adding_a_case_changes_no_other() {
    let [few, more] = ["[2]", "[0, 1, 2]"]
        .map(|values| terraria(&format!("sweep.'player.town_npcs' = {values}")));
    let same_case: Vec<_> = more.rows().filter(|row| row.case == "player.town_npcs=2").collect();
    assert_eq!(few.rows().collect::<Vec<_>>(), same_case);
}

#[test]
fn a_precision_target_is_met_or_warned_of() {
    let met = terraria("run.precision = '0.2%'");
    let hostile = row(&met, "spawns_per_hour", "hostile");
    let reached = hostile.ci_high.unwrap() / hostile.mean.unwrap() - 1.0;
    assert!((0.001..=0.002).contains(&reached), "{reached}: {hostile:?}");
    assert_eq!(met.warnings(), Vec::<String>::new());
    let capped = terraria("run = { precision = '0.01%', max_replicates = 100 }");
    assert_eq!(row(&capped, "spawns_per_hour", "hostile").n, 100);
    assert_has(&capped.warnings().concat(), &["0.01%", "max_replicates"]);
    let few = terraria("run = { precision = '90%', max_replicates = 70, duration = '5s' }");
    assert_has(&few.warnings().concat(), &["too few events"]);
}

#[test]
fn merged_shards_are_one_run() {
    let scratch = mixed_batch();
    scratch.ok("run in -o whole");
    for shard in 1..=3 {
        scratch.ok(&format!("run in --shard {shard}/3 -o s{shard}"));
    }
    scratch.ok("merge s3 s1 s2 -o merged");
    scratch.assert_same_trees("whole", "merged");

    assert_has(&scratch.expect(2, "merge s1 s3 -o bad").err, &["farm: shard 2/3 is missing"]);
    assert_has(&scratch.expect(2, "merge s1 s2 s2 s3 -o bad").err, &["shard 2/3 is repeated"]);
    scratch.ok("run in --shard 2/3 --seed 5 -o reseeded");
    assert_has(
        &scratch.expect(2, "merge s1 reseeded s3 -o bad").err,
        &["reseeded", "does not match", "--seed"],
    );
    scratch.write(
        "s2/farm/shard-2-of-3.json",
        scratch.read("s2/farm/shard-2-of-3.json").replacen(
            "\"replicates\":301",
            "\"replicates\":302",
            1,
        ),
    );
    assert_has(&scratch.expect(2, "merge s1 s2 s3 -o bad").err, &["shard-2-of-3.json", "damaged"]);
    assert!(!scratch.path("bad").exists());
    assert_has(
        &scratch.expect(2, "run in/farm.toml --shard 1/2 --set run.precision=1%").err,
        &["baseline", "--shard"],
    );
}

fn checkpoint(scratch: &Scratch, folder: &str) -> Option<std::path::PathBuf> {
    let paths = std::fs::read_dir(scratch.path(folder).join(".spawnstat"))
        .ok()?
        .map(|entry| entry.unwrap().path());
    paths
        .into_iter()
        .find(|path| path.extension().is_some_and(|extension| extension == "checkpoint"))
}

/// Returns whether the run lasted long enough to leave a checkpoint and be killed.
fn kill_after_checkpoint(scratch: &Scratch, folder: &str) -> bool {
    let mut child = scratch.command(&format!("run in -q --threads 1 -o {folder}")).spawn().unwrap();
    while checkpoint(scratch, folder).is_none() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(10));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    checkpoint(scratch, folder).is_some() && !scratch.path(folder).join("long/summary.csv").exists()
}

#[test]
fn a_killed_run_resumes_to_the_same_bytes() {
    let scratch = Scratch::new();
    scratch.write("in/a.toml", "game = 'terraria'");
    // The scenario grows until this machine takes long enough over it.
    let is_interrupted = |doublings: &u32| {
        scratch.write(
            "in/long.toml",
            format!(
                "game = 'terraria'\nrun.replicates = {}\nrun.precision = '1%'",
                50_000 << doublings
            ),
        );
        kill_after_checkpoint(&scratch, &format!("out{doublings}"))
    };
    let out = format!("out{}", (0..10).find(is_interrupted).unwrap());
    assert!(scratch.path(&out).join("a/summary.csv").exists());
    let saved = checkpoint(&scratch, &out).unwrap();
    let name = saved.file_name().unwrap().to_str().unwrap();

    // The same checkpoint as another build would have sealed it.
    let text = std::fs::read_to_string(&saved).unwrap();
    let data =
        text.trim_end().split_once("\"data\":").unwrap().1.strip_suffix('}').unwrap().replacen(
            "\"build\":\"",
            "\"build\":\"other ",
            1,
        );
    let checksum = stored_checksum(&data);
    scratch.write(
        &format!("whole/.spawnstat/{name}"),
        format!(r#"{{"tool":"spawnstat","format":2,"checksum":"{checksum}","data":{data}}}"#),
    );

    assert_has(&scratch.ok(&format!("run in -o {out}")).err, &["long: resuming"]);
    assert_has(&scratch.ok("run in -o whole").err, &["another build"]);
    scratch.assert_same_trees(&out, "whole");
    assert!(checkpoint(&scratch, &out).is_none());
}

#[test]
fn only_what_changed_runs_again() {
    let scratch = Scratch::new();
    scratch
        .write("in/a.toml", "game = 'terraria'\ncases = 'a.csv'")
        .write("in/a.csv", "world.time\nday")
        .write("in/b.toml", "game = 'terraria'");
    let skipped =
        |flags: &str| scratch.ok(&format!("run in{flags}")).out.matches("skipped").count();
    assert_eq!(
        [skipped(""), skipped(""), skipped(" --force"), skipped(" --engine tick"), skipped("")],
        [0, 2, 0, 0, 0]
    );
    scratch.write("in/a.csv", "world.time\nnight");
    assert_eq!(skipped(""), 1);
    std::fs::remove_file(scratch.path("results/b/spots.csv")).unwrap();
    assert_eq!((skipped(""), scratch.read("results/.spawnstat/.gitignore").as_str()), (1, "*\n"));
}

#[test]
fn files_of_the_users_are_left_alone_and_other_scenarios_still_run() {
    let scratch = Scratch::new();
    scratch
        .write("in/a.toml", "game = 'terraria'")
        .write("in/b.toml", "game = 'terraria'\n[[table]]\nmetric = 'mean_tries'");
    let mine = [
        "results/a/summary.csv",
        "results/b/notes.txt",
        "results/b/differences.csv",
        "results/b/tables/mine.md",
    ];
    for name in mine {
        scratch.write(name, "mine");
    }
    assert_has(&scratch.expect(1, "run in").err, &["a: results/a/summary.csv", "did not write"]);
    assert!(scratch.path("results/b/tables/table-1.md").exists());
    scratch.write("in/b.toml", "game = 'terraria'\nrun.spots = false").ok("run in/b.toml");
    for name in mine {
        assert_eq!(scratch.read(name), "mine", "{name}");
    }
    for stale in ["results/b/spots.csv", "results/b/tables/table-1.md"] {
        assert!(!scratch.path(stale).exists(), "{stale} is left over");
    }
}

#[test]
fn two_runs_into_one_folder_take_turns() {
    let scratch = mixed_batch();
    let racers = [1, 2].map(|seed| {
        scratch
            .command(&format!("run in -q --seed {seed} -o raced"))
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    });
    for mut racer in racers {
        assert_eq!(racer.wait().unwrap().code(), Some(0));
    }
    scratch.ok(&format!("run in --seed {} -o alone", manifest(&scratch, "raced/farm")["seed"]));
    scratch.assert_same_trees("raced", "alone");
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let scratch = mixed_batch();
    for arguments in ["run in", "schema", "completions bash", "explain in/farm.toml"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = scratch.command(arguments).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments}: {output:?}");
    }
    assert!(scratch.path("results/precise/summary.csv").exists());
}

/// A limit on file size fails a write just as a full disk does.
#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_earlier_results_whole() {
    let scratch = Scratch::new();
    scratch.write("s.toml", "game = 'terraria'").ok("run s.toml");
    let before = scratch.tree("results");
    let script = format!(
        "trap '' XFSZ; ulimit -f 20; exec '{}' run s.toml --seed 2",
        env!("CARGO_BIN_EXE_spawnstat")
    );
    let output = std::process::Command::new("sh")
        .args(["-c", &script])
        .current_dir(scratch.path(""))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_has(&String::from_utf8_lossy(&output.stderr), &["cannot write"]);
    let after = scratch.tree("results");
    assert!(after == before, "{:?} were {:?}", after.keys(), before.keys());
    // With room again, it finishes as if nothing had happened.
    scratch.ok("run s.toml --seed 2");
    scratch.ok("run s.toml --seed 2 -o fresh");
    scratch.assert_same_trees("results", "fresh");
}
