//! The output folder: safe names, other mounts, namesakes, and what is found already there.

use std::path::PathBuf;

use crate::support::*;

const SMALL: &str = "game = 'terraria'\nrun = { replicates = 4, duration = '1m' }";

#[cfg(unix)]
#[test]
fn any_scenarios_name_gives_a_folder_inside_the_output_that_windows_accepts() {
    let scratch = Scratch::new();
    let names = [
        ("..", "__"),
        (".", "_"),
        ("aux", "aux_"),
        ("COM1.old", "COM1_.old"),
        ("what?", "what_"),
        ("dot.", "dot_"),
        (".spawnstat", ".spawnstat_"),
        ("index.html", "index.html_"),
        ("com10", "com10"),
        ("农场", "农场"),
    ];
    for (name, folder) in names {
        scratch.write(&format!("in/{name}.toml"), SMALL);
        scratch.ok(&format!("run in/{name}.toml -o out/deep"));
        let summary = records(scratch.path(&format!("out/deep/{folder}/summary.csv")));
        assert_eq!(summary[0]["scenario"], name);
    }
    scratch.ok("run in/...toml --shard 1/1 -o out/deep/shards");
    scratch.ok("merge out/deep/shards -o out/deep/merged");
    assert!(scratch.path("out/deep/merged/__/summary.csv").exists());
    let strays: Vec<PathBuf> =
        scratch.tree("out").into_keys().filter(|path| !path.starts_with("deep")).collect();
    assert_eq!(strays, Vec::<PathBuf>::new());
    assert_has(&scratch.read("out/deep/index.html"), &["./aux_/report.html"]);

    scratch.write("in/aux_.toml", SMALL);
    assert_has(&scratch.expect(2, "run in/aux.toml in/aux_.toml").err, &["would both write"]);
}

#[test]
fn a_table_named_like_a_device_gets_a_usable_file() {
    let scratch = Scratch::new();
    scratch
        .write("s.toml", format!("{SMALL}\ntable = [{{ name = 'AUX', metric = 'mean_tries' }}]"));
    scratch.ok("run s.toml");
    let tables: Vec<PathBuf> = scratch.tree("results/s/tables").into_keys().collect();
    assert!(tables.contains(&"aux_.md".into()), "{tables:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_scenarios_folder_may_be_on_another_mount() {
    let scratch = Scratch::new();
    let elsewhere = tempfile::tempdir_in("/dev/shm").unwrap();
    scratch.write("s.toml", SMALL).write("results/note.txt", "");
    std::os::unix::fs::symlink(elsewhere.path(), scratch.path("results/s")).unwrap();
    scratch.ok("run s.toml");
    scratch.ok("run s.toml --shard 1/2");
    for name in ["summary.csv", "shard-1-of-2.json"] {
        assert!(elsewhere.path().join(name).exists(), "no {name}");
    }
    assert!(!elsewhere.path().join(".spawnstat").exists());
}

#[test]
fn a_shard_that_is_empty_or_cut_short_is_run_again() {
    let scratch = Scratch::new();
    scratch.write("s.toml", SMALL).ok("run s.toml --shard 1/1");
    let path = "results/s/shard-1-of-1.json";
    let whole = scratch.read(path);
    for cut in [0, 5, 300, whole.len() - 8] {
        scratch.write(path, &whole.as_bytes()[..cut]);
        assert_has(&scratch.expect(2, "merge results -o merged").err, &[path, "cut short"]);
        scratch.ok("run s.toml --shard 1/1");
        assert!(scratch.read(path) == whole, "cut at {cut}");
    }
}

#[test]
fn replacing_a_namesakes_results_gets_a_notice() {
    let scratch = Scratch::new();
    scratch.write("a/s.toml", SMALL).write("b/s.toml", format!("seed = 2\n{SMALL}"));
    scratch.ok("run a/s.toml");
    let first = PathBuf::from("a").join("s.toml").display().to_string();
    assert_has(&scratch.ok("run b/s.toml").err, &["note: s: replacing", &first]);
    let edited = scratch.write("b/s.toml", SMALL).ok("run b/s.toml");
    assert!(!edited.err.contains("replacing"), "{}", edited.err);
}

#[test]
fn files_of_one_name_that_trade_contents_are_run_again() {
    let scratch = Scratch::new();
    scratch.write("s.toml", format!("{SMALL}\nsweep.rules = ['a/r.toml', 'b/r.toml']"));
    let summary_with = |rates: [f64; 2]| {
        for (folder, rate) in ["a", "b"].into_iter().zip(rates) {
            let base =
                format!("extends = '1.4.4'\nstep = [{{ id = 'z', when = [], rate = {rate} }}]");
            scratch.write(&format!("{folder}/base.toml"), base);
            scratch.write(&format!("{folder}/r.toml"), "extends = 'base.toml'");
        }
        scratch.ok("run s.toml");
        records(scratch.path("results/s/summary.csv")).remove(0)
    };
    assert_ne!(summary_with([0.5, 0.25]), summary_with([0.25, 0.5]));
}

#[test]
fn merge_names_a_folder_that_is_not_there() {
    let scratch = Scratch::new();
    for folder in ["nosuch", "shards/*"] {
        let ran = scratch.expect(2, &format!("merge {folder} -o out"));
        assert_has(&ran.err, &[folder, "cannot read"]);
    }
}

#[test]
fn a_scenario_runs_after_its_files_are_gone() {
    let scratch = Scratch::new();
    scratch.write("rules", "extends = '1.4.4'").write("c.csv", "terrain.grid\ng.txt");
    scratch
        .write("g.txt", "@")
        .write("s.toml", format!("rules = 'rules'\ncases = 'c.csv'\n{SMALL}"));
    let scenario = spawnstat::Scenario::load(scratch.path("s.toml")).unwrap();
    drop(scratch);
    assert_eq!(scenario.run().rows().next().map(|row| row.n), Some(4));
}
